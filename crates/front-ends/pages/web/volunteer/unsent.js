// One volunteer's finished results, kept in the browser until the server has them.

import { ApiError } from "../shared/lib/api.js";

/** @import { Client, Me, Overview, Result } from "./client.js" */

/** @typedef {{version: string, kernel: string}} Engine */

/** The start of the key of anything that the server has yet to get. */
export const UNSENT = "queens.unsent.";

const MOST_IN_REPORT = { results: 256, bytes: 32_000 };

/**
 * Where all that a volunteer has yet to send is stored.
 * @param {Pick<Overview, "fingerprint" | "server">} campaign
 * @param {string} id
 */
export const unsentPrefix = ({ fingerprint, server }, id) => `${UNSENT}${fingerprint}.${server}.${id}.`;

/** Each result has a key of its own, so tabs cannot overwrite each other's. Any may send it: twice does no harm. */
export class Unsent {
  /** How many were damaged, or of no use to the server. */
  wasted = 0;
  #store;
  #prefix;
  #fingerprint;
  #client;
  #mostAtOnce = MOST_IN_REPORT.results;

  /**
   * @param {Pick<Overview, "fingerprint" | "server">} campaign
   * @param {string} id the volunteer's
   * @param {Pick<Client, "call">} client which speaks as the volunteer
   * @param {import("../shared/lib/store.js").Store} store
   */
  constructor(campaign, id, client, store) {
    this.#store = store;
    // The 1 is the format's version.
    this.#prefix = `${unsentPrefix(campaign, id)}result.1.`;
    this.#fingerprint = campaign.fingerprint;
    this.#client = client;
  }

  get tasks() {
    return this.#store.keys(this.#prefix).map((key) => Number(key.slice(this.#prefix.length)));
  }

  /**
   * @param {Result} result
   * @param {Engine} engine what computed it, which a later visit may not have
   */
  add(result, engine) {
    this.#store.write(this.#prefix + result.task, JSON.stringify({ engine, result }));
  }

  /**
   * Sends as many as suit one request. If it throws they stay, but for one that the server calls malformed.
   * @returns {Promise<Me | undefined>}
   */
  async send() {
    const { engine, results } = this.#batch();
    if (!results.length) return undefined;
    const forget = () => results.forEach(({ task }) => this.#store.remove(this.#prefix + task));
    try {
      /** @type {{me: Me, receipts: string[]}} */
      const reply = await this.#client.call("results", {
        fingerprint: this.#fingerprint,
        ...engine,
        results,
      });
      forget();
      this.wasted += reply.receipts.filter((receipt) => receipt === "ignored").length;
      return reply.me;
    } catch (error) {
      if (!(error instanceof ApiError) || error.kind !== "invalid") throw error;
      // One bad result must not hold up the others for ever.
      this.#mostAtOnce = Math.ceil(results.length / 2);
      if (results.length > 1) return undefined;
      forget();
      this.wasted++;
      this.#mostAtOnce = MOST_IN_REPORT.results;
      throw error;
    }
  }

  /** Some that one engine computed. */
  #batch() {
    /** @type {Engine | undefined} */
    let engine;
    /** @type {Result[]} */
    const results = [];
    let bytes = 0;
    for (const task of this.tasks.slice(0, this.#mostAtOnce)) {
      const kept = this.#store.readJson(this.#prefix + task);
      if (kept?.result?.task !== task || !kept.engine) {
        this.#store.remove(this.#prefix + task);
        this.wasted++;
        continue;
      }
      engine ??= kept.engine;
      if (JSON.stringify(kept.engine) !== JSON.stringify(engine)) continue;
      bytes += JSON.stringify(kept.result).length;
      if (results.length && bytes > MOST_IN_REPORT.bytes) break;
      results.push(kept.result);
    }
    return { engine, results };
  }
}
