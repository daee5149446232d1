// Calls to the server; docs/using/viewer-api.md describes them. Aborting a call also stops its work on the server.

import { byId } from "./dom.js";

const HEARTBEAT_MS = 2000;

/** The server refused a request, could not finish it, or has gone away. The message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} kind one of the API's, or "offline"
   */
  constructor(message, kind) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1)}${message.endsWith(".") ? "" : "."}`);
    this.kind = kind;
  }
}

/**
 * Turns a broken connection into an ApiError, and an aborted one into the signal's AbortError.
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal} signal
 */
async function connected(transfer, signal) {
  try {
    return await transfer;
  } catch {
    signal.throwIfAborted();
    byId("offline").hidden = false;
    throw new ApiError("the server did not answer", "offline");
  } finally {
    // A reply that was already on its way must not outlive its request.
    signal.throwIfAborted();
  }
}

/**
 * The raw reply to a request, for those that are not JSON.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
export async function send(route, body, signal) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  };
  const response = await connected(fetch(`api/v1/${route}`, request), signal);
  if (response.ok) return response;
  const { error } = await connected(response.json(), signal);
  throw new ApiError(error.message, error.kind);
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  return connected((await send(route, body, signal)).json(), signal);
}

/**
 * The objects of a streamed reply, as they arrive.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(route, body, signal) {
  const reader = (await send(route, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await connected(reader.read(), signal);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const object of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (object.error) throw new ApiError(object.error.message, object.error.kind);
      yield object;
    }
  }
}

/**
 * Runs one piece of work at a time: starting another aborts the one before, so a slow reply can never
 * overwrite a newer one.
 */
export class Latest {
  #controller = new AbortController();
  #lifetime;
  #onError;

  /**
   * @param {AbortSignal} lifetime
   * @param {(error: ApiError) => void} onError
   */
  constructor(lifetime, onError) {
    this.#lifetime = lifetime;
    this.#onError = onError;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async run(work) {
    this.cancel();
    const signal = AbortSignal.any([this.#lifetime, this.#controller.signal]);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.#onError(error);
    }
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}

/**
 * Shows the banner while the server is away.
 * @param {() => void} onReturn
 */
export function watchServer(onReturn) {
  const banner = byId("offline");
  const beat = async () => {
    if (!document.hidden) {
      const there = await fetch("api/v1/version").then(
        (response) => response.ok,
        () => false,
      );
      const returned = there && !banner.hidden;
      banner.hidden = there;
      if (returned) onReturn();
    }
    setTimeout(beat, HEARTBEAT_MS);
  };
  setTimeout(beat, HEARTBEAT_MS);
}
