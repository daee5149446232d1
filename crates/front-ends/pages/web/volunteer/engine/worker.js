// A module Web Worker around the engine. It answers each request once, in order: with "ready" or "result",
// or else with "failed". To stop a task, terminate the worker.

import { loadEngine } from "./engine.js";

/**
 * @typedef {({type: "start"} & import("./engine.js").Campaign)
 *   | {type: "task", task: number}} Request
 * @typedef {{type: "ready", version: string, kernel: string}
 *   | {type: "progress", task: number, fraction: number}
 *   | {type: "result", task: number, subtotals: string[], seconds: number}
 *   | {type: "failed", message: string}} Reply
 */

const MILLISECONDS_BETWEEN_PROGRESS = 200;

/** @type {import("./engine.js").Engine | undefined} */
let engine;
let queue = Promise.resolve();

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

async function download() {
  const response = await fetch(new URL("queens.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the engine could not be downloaded (status ${response.status})`);
  return response.arrayBuffer();
}

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer(request) {
  if (request.type === "start") {
    engine = undefined;
    const fresh = await loadEngine(await download());
    fresh.start(request);
    engine = fresh;
    return { type: "ready", version: engine.version, kernel: engine.kernel };
  }
  if (!engine) throw new Error("the engine has not been started");
  const { task } = request;
  const began = performance.now();
  let reported = began;
  const subtotals = engine.compute(task, (fraction) => {
    if (performance.now() - reported < MILLISECONDS_BETWEEN_PROGRESS) return;
    reported = performance.now();
    send({ type: "progress", task, fraction });
  });
  return { type: "result", task, subtotals, seconds: (performance.now() - began) / 1000 };
}

addEventListener("message", ({ data }) => {
  queue = queue
    .then(() => answer(data))
    .then(send, (error) => send({ type: "failed", message: error.message }));
});
