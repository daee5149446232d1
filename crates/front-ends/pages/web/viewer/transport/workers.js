// The transport of the static site: the API runs here, in workers.

import { ApiError } from "../../shared/lib/api.js";
import { either } from "../../shared/lib/signals.js";
import { trusted } from "../../shared/lib/workers.js";
import { ask, load } from "./pool.js";

/** @import { Progress } from "../api.js" */

export { timed } from "./timing.js";

export const isInBrowser = true;

/** Longer than the server's limit, since a browser is slower. */
const LIMIT_SECONDS = 30;

/** Each may take 256 MB. */
const MOST_CORES = 16;

/** A smaller board is counted before a second worker has started. */
const SHARED_FROM = 16;

/** The head start that the first board gets on the larger module. */
const FIRST_BOARD_MS = 300;

/** A browser optimises only code that has run, so this size is counted once, unasked. */
const WARM_UP = 15;

/** The small module walks to an index, and a later one is reached sooner by counting. */
const MOST_WALKED = 20000;

/**
 * @param {string} route
 * @param {object & {index?: number}} body
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  if (route === "solution" && Math.abs(body.index ?? 0) <= MOST_WALKED) route = "nearby-solution";
  await load(route);
  const late = new AbortController();
  const message = `this took over ${LIMIT_SECONDS} s, the limit in a browser; the installed program is faster`;
  const timer = setTimeout(() => late.abort(new ApiError(message, "no_answer")), 1000 * LIMIT_SECONDS);
  return ask(route, body, either(signal, late.signal)).finally(() => {
    clearTimeout(timer);
    late.abort();
  });
}

/**
 * @param {string} route
 * @param {Record<string, any>} body
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<any>}
 */
export function follow(route, body, signal, onProgress) {
  const { n, unique = false, threads = navigator.hardwareConcurrency, ...others } = body;
  const isShared = route === "count" && n >= SHARED_FROM && threads > 1 && Object.keys(others).length === 0;
  return isShared
    ? countInShares(n, unique, Math.min(threads, MOST_CORES), signal, onProgress)
    : ask(route, body, signal, { onProgress });
}

/**
 * Workers share no memory on a host without special headers, so each counts a share of its own.
 * @param {number} n
 * @param {boolean} unique
 * @param {number} cores
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 */
async function countInShares(n, unique, cores, signal, onProgress) {
  await load("count");
  const [start, ended] = [performance.now(), new AbortController()];
  /** @type {Progress[]} */
  const reports = Array.from({ length: cores }, () => ({ fraction: 0 }));
  /** @type {(index: number, report: Progress) => void} */
  const hear = (index, report) => {
    reports[index] = report;
    const longest = Math.max(...reports.map(({ seconds_left }) => seconds_left ?? Infinity));
    onProgress?.({
      fraction: reports.reduce((sum, { fraction }) => sum + fraction, 0) / cores,
      seconds_left: longest < Infinity ? longest : undefined,
    });
  };
  const wanted = either(signal, ended.signal);
  const counts = reports.map(async (_, index) => {
    const { share } = await ask("count-share", { n, index, of: cores }, wanted, {
      onProgress: (own) => hear(index, own),
    });
    reports[index] = { fraction: 1, seconds_left: 0 };
    return share;
  });
  // If one fails, the rest are of no use.
  const shares = await Promise.all(counts).finally(() => ended.abort());
  const total = await ask("count-total", { n, unique, shares }, signal);
  return { ...total, seconds: (performance.now() - start) / 1000 };
}

/** Fetches the API, and then lets the browser keep the site for a visit without a network. */
export function connect() {
  // A failure to load is told by the first call, and the page works without being kept.
  load("nearby-solution")
    .then(() => new Promise((resume) => setTimeout(resume, FIRST_BOARD_MS)))
    .then(() => countInShares(WARM_UP, false, 2, new AbortController().signal))
    .then(() => navigator.serviceWorker?.register(trusted("offline.js")))
    .catch(console.warn);
}
