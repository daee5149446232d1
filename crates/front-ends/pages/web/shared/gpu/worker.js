// A module Web Worker around the GPU's module. It answers each request once, in order, or else with "failed". To stop
// its work, terminate it.

import { download, fail, progressSender, replyInOrder, secondsSince } from "../lib/replying.js";
import load, { Gpu, published, version } from "./bindings.js";

/**
 * @typedef {object} Start
 * @property {number} memory the budget on the device, in bytes
 * @property {boolean} isForced whether to take a software adapter, and to wait for a slow one
 * @property {string} [description] the plan of a campaign
 * @property {number} [race] the size at which to race a core
 *
 * @typedef {({type: "start"} & Start) | {type: "task", task: number} | {type: "count" | "project", n: number}} Request
 *
 * @typedef {{type: "ready", version: string, gain?: number}
 *   | {type: "result", task: number, subtotals: string[], seconds: number}
 *   | {type: "progress", fraction: number, seconds_left?: number}
 *   | {type: "counted", count: string, published?: string, seconds: number}
 *   | {type: "projected", hours: number, error: number}
 *   | {type: "failed", message: string}} Reply
 */

/** Fewer tasks do not tell the time left. */
const FAIR_SAMPLE = 8;

/** @type {Gpu} */
let gpu;

/**
 * @param {Start} request
 * @returns {Promise<Reply>}
 */
async function start({ memory, isForced, description, race }) {
  await load({ module_or_path: await download(new URL("gpu.wasm", import.meta.url)) });
  gpu = await Gpu.open(isForced, memory);
  if (description) gpu.join(description);
  const gain = race === undefined ? undefined : await gpu.race(race, isForced);
  return { type: "ready", version: version(), gain };
}

/**
 * @param {number} n
 * @returns {Promise<Reply>}
 */
async function count(n) {
  await gpu.prepare(n);
  const [began, report] = [performance.now(), progressSender()];
  let tasks = 0;
  const count = await gpu.count(n, (/** @type {number} */ fraction) => {
    const left = ++tasks < FAIR_SAMPLE ? undefined : (secondsSince(began) * (1 - fraction)) / fraction;
    report({ fraction, seconds_left: left });
  });
  return { type: "counted", count, published: published(n), seconds: secondsSince(began) };
}

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer(request) {
  if (request.type === "start") return start(request);
  if (request.type === "task") {
    const [{ task }, began] = [request, performance.now()];
    return { type: "result", task, subtotals: await gpu.compute(BigInt(task)), seconds: secondsSince(began) };
  }
  if (request.type === "count") return count(request.n);
  const [hours, error] = await gpu.project(request.n);
  return { type: "projected", hours, error };
}

replyInOrder(answer);
// A trap in the module ends no call.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
