// The workers that run the API's modules. Each has one request at a time, and a request is stopped by ending its worker.

import { ApiError } from "../../shared/lib/api.js";
import { trusted } from "../../shared/lib/workers.js";

/** @import { Progress } from "../api.js" */

/** Most dropped requests end by themselves within this time, which saves their worker. */
const GRACE_MS = 100;

/** A module's memory never shrinks, so a worker that has taken more than this is not kept. */
const MOST_IDLE_BYTES = 64 << 20;
const MOST_IDLE = navigator.hardwareConcurrency + 2;

/** @type {Worker[]} */
const idle = [];
/** @type {Map<string, Promise<any>>} */
const files = new Map();

/** A module with nothing but the type of a function that returns a SIMD vector. */
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

/**
 * @param {string} name with the edition, on an exported site
 * @param {string} fault
 */
function badFile(name, fault) {
  const advice = "if reloading does not help, tell whoever runs this site";
  return new ApiError(`the site's file ${name.split("?")[0]} ${fault}; ${advice}`, "failed");
}

/**
 * @template T
 * @param {string} name
 * @param {(bytes: ArrayBuffer) => Promise<T>} read
 * @param {RequestCache} cache
 */
async function download(name, read, cache) {
  const response = await fetch(new URL(name, import.meta.url), { cache }).catch(() => undefined);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => undefined));
  if (!bytes) throw badFile(name, "could not be loaded");
  return read(bytes).catch(() => Promise.reject(badFile(name, "is cut short or damaged")));
}

/**
 * What `read` makes of a file. It is kept, so that new workers need no network.
 * @template T
 * @param {string} name
 * @param {(bytes: ArrayBuffer) => Promise<T>} read
 * @returns {Promise<T>}
 */
function kept(name, read) {
  // The browser's cache may hold a bad file that the host has since mended.
  const file = files.get(name) ?? download(name, read, "default").catch(() => download(name, read, "reload"));
  files.set(name, file);
  file.catch(() => files.delete(name));
  return file;
}

/**
 * All that a route needs. The first board's has a small module to itself.
 * @param {string} route
 */
export async function load(route) {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE))
    throw new ApiError("this browser cannot run WebAssembly with SIMD, which the page needs", "failed");
  const name = route === "nearby-solution" ? "solution.wasm" : "api.wasm";
  const [module, script] = await Promise.all([
    kept(name, (bytes) => WebAssembly.compile(bytes)),
    kept("worker.js", async (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }))),
  ]);
  return { name, module, script };
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {object} [options]
 * @param {(progress: Progress) => void} [options.onProgress]
 * @param {number} [options.repeatMs] the worker answers again and again for this long
 * @param {(reply: any) => void} [options.onReply] gets each of those answers
 * @returns {Promise<any>}
 */
export async function ask(route, body, signal, { onProgress, repeatMs = 0, onReply } = {}) {
  const { name, module, script } = await load(route);
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(trusted(script));
  const reply = await new Promise((resolve, reject) => {
    /** @type {object | undefined} */
    let last;
    let ending = 0;
    const drop = () => {
      ending = setTimeout(() => worker.terminate(), GRACE_MS);
      resolve(undefined);
    };
    const end = (/** @type {boolean} */ isFit) => {
      clearTimeout(ending);
      signal.removeEventListener("abort", drop);
      if (isFit && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(last);
    };
    signal.addEventListener("abort", drop);
    // The script catches all that goes wrong in its work.
    worker.onerror = () => {
      reject(badFile("worker.js", "could not be run"));
      end(false);
    };
    worker.onmessage = (/** @type {MessageEvent<string | {bytes: number}>} */ { data }) => {
      if (typeof data !== "string") return end(data.bytes <= MOST_IDLE_BYTES);
      const object = signal.aborted ? {} : JSON.parse(data);
      if ("fraction" in object) return onProgress?.(object);
      last = object;
      onReply?.(object);
    };
    worker.postMessage({ name, module, route, body: JSON.stringify(body), repeatMs });
  });
  signal.throwIfAborted();
  if (!reply)
    throw new ApiError("the work stopped, most likely for lack of memory in this browser", "failed");
  if (reply.error) throw new ApiError(reply.error.message, reply.error.kind, reply.error.remedies);
  return reply;
}
