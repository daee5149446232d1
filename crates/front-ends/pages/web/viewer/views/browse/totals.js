// How many solutions a board has. Each total is counted once, and kept while the page is open.

import { follow } from "../../api.js";

/** A larger board would keep the machine busy for minutes, unasked. */
export const COUNTED_UP_TO = 20;

/** Leaves cores for the browser, and for the solutions that it asks for meanwhile. */
const THREADS = Math.max(1, Math.min(4, Math.floor(navigator.hardwareConcurrency / 2)));

/** @type {Map<string, bigint>} */
const totals = new Map();

/**
 * @param {number} n
 * @param {boolean} distinct
 */
export function knownTotal(n, distinct) {
  return totals.get(`${n} ${distinct}`);
}

/**
 * @param {number} n
 * @param {boolean} distinct
 * @param {(fraction: number) => void} onProgress
 * @param {AbortSignal} signal
 */
export async function countTotal(n, distinct, onProgress, signal) {
  if (n > COUNTED_UP_TO || knownTotal(n, distinct) !== undefined) return;
  const request = { n, unique: distinct, threads: THREADS };
  const { count } = await follow("count", request, signal, ({ fraction }) => onProgress(fraction));
  totals.set(`${n} ${distinct}`, BigInt(count));
}
