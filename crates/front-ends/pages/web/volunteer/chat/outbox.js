// Messages on their way to the server: in order, once each however often they must be sent, and kept meanwhile.

import { Outage } from "../client.js";

/** @typedef {{room: number, text: string, nonce: string}} Draft */

/**
 * Waits longer after each failure, and not in step with everyone else.
 * @param {number} failures
 * @param {Error} error
 */
export function backOff(failures, error) {
  const retryAfter = error instanceof Outage ? error.retryAfter : 0;
  const ms = Math.max(1000 * retryAfter, Math.min(8000, 250 * 2 ** failures) * (0.5 + Math.random()));
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class Outbox {
  /** @type {Draft[]} Those that this tab is sending. */
  drafts = [];
  /** Whether it waits for an outage to end. */
  isStalled = false;
  /** Whether nobody is there to take back a refused message, which then stays for the next visit. */
  isClosed = false;
  #queue = Promise.resolve();
  /** @type {Draft | undefined} */
  #refused;
  #store;
  #prefix;
  #lastTime = 0;

  /**
   * @param {import("../../shared/lib/store.js").Store} store
   * @param {string} prefix of the volunteer's keys there
   * @param {(draft: Draft) => Promise<void>} post
   * @param {() => void} onChange
   */
  constructor(store, prefix, post, onChange) {
    this.#store = store;
    // The 1 is the format's version.
    this.#prefix = `${prefix}message.1.`;
    this.post = post;
    this.onChange = onChange;
  }

  /**
   * What earlier visits did not get sent, oldest first.
   * @returns {Draft[]}
   */
  get left() {
    const keys = this.#store.keys(this.#prefix).sort();
    return keys.flatMap((key) => this.#store.readJson(key) ?? []);
  }

  /**
   * @param {number} room
   * @param {string} text
   * @returns {Draft}
   */
  draft(room, text) {
    // A message may have been stored before the attempt that was refused.
    if (this.#refused?.room === room && this.#refused.text === text) return this.#refused;
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    return { room, text, nonce: [this.#lastTime, ...crypto.getRandomValues(new Uint32Array(3))].join("-") };
  }

  /**
   * It waits out an outage, and throws a refusal.
   * @param {Draft} draft
   */
  async send(draft) {
    const key = this.#prefix + draft.nonce;
    this.#store.write(key, JSON.stringify(draft));
    this.#refused = undefined;
    this.drafts.push(draft);
    this.onChange();
    const sent = this.#queue.then(() => this.#deliver(draft));
    this.#queue = sent.catch(() => void (this.#refused = draft));
    try {
      await sent;
      this.#store.remove(key);
    } catch (error) {
      if (!this.isClosed) this.#store.remove(key);
      throw error;
    } finally {
      this.drafts.shift();
      this.isStalled = false;
      this.onChange();
    }
  }

  /** @param {Draft} draft */
  async #deliver(draft) {
    for (let failures = 0; ; failures++) {
      try {
        return await this.post(draft);
      } catch (error) {
        if (!(error instanceof Outage) || error.kind === "too_many") throw error;
        this.isStalled = true;
        this.onChange();
        await backOff(failures, error);
      }
    }
  }
}
