// A conversation with the GPU's worker.

import { isForced, memory, spawn } from "../../../../shared/gpu/device.js";

/** @import { Reply, Request } from "../../../../shared/gpu/worker.js" */
/** @import { Progress } from "../../../api.js" */

/** @typedef {(request: Request, onProgress?: (progress: Progress) => void) => Promise<any>} Ask */

export class GpuFailure extends Error {}

/**
 * Opens and tests the GPU for the length of `work`. It may throw a GpuFailure.
 * @template T
 * @param {number | undefined} race the size at which to race a core first
 * @param {AbortSignal} signal
 * @param {(ask: Ask, gain: number) => Promise<T>} work `gain` is how many times faster than that core it was
 */
export async function withGpu(race, signal, work) {
  signal.throwIfAborted();
  /** @type {(reply: Reply) => void} */
  let hear = () => {};
  const worker = spawn((reply) => hear(reply));
  /** @type {Ask} */
  const ask = (request, onProgress) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
      hear = (reply) => {
        if (reply.type === "progress") onProgress?.(reply);
        else if (reply.type === "failed") reject(new GpuFailure(reply.message));
        else resolve(reply);
      };
      worker.postMessage(request);
    });
  try {
    return await work(ask, (await ask({ type: "start", memory, isForced, race })).gain ?? 0);
  } finally {
    worker.terminate();
  }
}
