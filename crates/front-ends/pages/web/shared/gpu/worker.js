// A module Web Worker around the GPU's module. It answers each request once, in order, or else with "failed". To stop
// its work, terminate it.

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

const MILLISECONDS_BETWEEN_PROGRESS = 200;

/** Fewer tasks do not tell the time left. */
const FAIR_SAMPLE = 8;

/** @type {Gpu} */
let gpu;
let queue = Promise.resolve();

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

/** @param {any} error its later lines may be a stack */
const fail = (error) => send({ type: "failed", message: String(error?.message ?? error).split("\n")[0] });

/** @param {number} began */
const secondsSince = (began) => (performance.now() - began) / 1000;

/**
 * @param {Start} request
 * @returns {Promise<Reply>}
 */
async function start({ memory, isForced, description, race }) {
  const response = await fetch(new URL("gpu.wasm", import.meta.url));
  if (!response.ok) throw new Error(`its engine could not be downloaded (status ${response.status})`);
  await load({ module_or_path: await response.arrayBuffer() });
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
  const began = performance.now();
  let [reported, tasks] = [began, 0];
  const count = await gpu.count(n, (/** @type {number} */ fraction) => {
    const left = ++tasks < FAIR_SAMPLE ? undefined : (secondsSince(began) * (1 - fraction)) / fraction;
    if (performance.now() - reported < MILLISECONDS_BETWEEN_PROGRESS) return;
    reported = performance.now();
    send({ type: "progress", fraction, seconds_left: left });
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

addEventListener("message", ({ data }) => (queue = queue.then(() => answer(data)).then(send, fail)));
// A trap in the module ends no call.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
