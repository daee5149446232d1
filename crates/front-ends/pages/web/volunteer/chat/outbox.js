// Messages on their way to the server: in order, and once each however often they must be sent.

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
  size = 0;
  /** Whether it waits for an outage to end. */
  isStalled = false;
  #queue = Promise.resolve();
  /** @type {Draft | undefined} */
  #refused;

  /**
   * @param {(draft: Draft) => Promise<void>} post
   * @param {() => void} onChange
   */
  constructor(post, onChange) {
    this.post = post;
    this.onChange = onChange;
  }

  /**
   * It waits out an outage, and throws a refusal.
   * @param {number} room
   * @param {string} text
   */
  send(room, text) {
    // A message may have been stored before the attempt that was refused.
    const again = this.#refused?.room === room && this.#refused.text === text ? this.#refused : undefined;
    const draft = again ?? { room, text, nonce: crypto.getRandomValues(new Uint32Array(3)).join("-") };
    this.#refused = undefined;
    this.size++;
    this.onChange();
    const sent = this.#queue.then(() => this.#deliver(draft));
    this.#queue = sent.catch(() => void (this.#refused = draft));
    return sent.finally(() => {
      this.size--;
      this.isStalled = false;
      this.onChange();
    });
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
