// A module Web Worker around the engine. It answers each request once, in order: with "ready" or "result",
// or else with "failed". To stop a task, terminate the worker.

import { download, progressSender, replyInOrder, secondsSince } from "../../shared/lib/replying.js";
import { loadEngine } from "./engine.js";

/**
 * @typedef {({type: "start"} & import("./engine.js").Campaign)
 *   | {type: "task", task: number}} Request
 * @typedef {{type: "ready", version: string, kernel: string}
 *   | {type: "progress", task: number, fraction: number}
 *   | {type: "result", task: number, subtotals: string[], seconds: number}
 *   | {type: "failed", message: string}} Reply
 */

/** @type {import("./engine.js").Engine | undefined} */
let engine;

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
async function answer(request) {
  if (request.type === "start") {
    engine = undefined;
    const fresh = await loadEngine(await download(new URL("queens.wasm", import.meta.url)));
    fresh.start(request);
    engine = fresh;
    return { type: "ready", version: engine.version, kernel: engine.kernel };
  }
  if (!engine) throw new Error("the engine has not been started");
  const [{ task }, began, report] = [request, performance.now(), progressSender()];
  const subtotals = engine.compute(task, (fraction) => report({ task, fraction }));
  return { type: "result", task, subtotals, seconds: secondsSince(began) };
}

replyInOrder(answer);
