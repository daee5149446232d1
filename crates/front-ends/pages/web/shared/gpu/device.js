// The visitor's GPU. Like all in a folder named gpu, this is loaded only where the browser has an adapter.

import { Store } from "../lib/store.js";
import { startWorker } from "../lib/workers.js";

/** @import { Reply, Request } from "./worker.js" */

/**
 * @typedef {object} Device
 * @property {string} name for people
 * @property {string} kernel for a campaign's records
 */

/** With `?gpu=always` in its address, a page takes any adapter, however slow. */
export const isForced = new URLSearchParams(location.search).get("gpu") === "always";

/** A sixteenth of the machine's, which a built-in GPU shares. A browser reports at most 8 GB, or nothing. */
export const memory = Math.min(8, Reflect.get(navigator, "deviceMemory") ?? 4) * 2 ** 26;

/** It is there while the visitor refuses. The 1 is the format's version. */
const REFUSAL = "queens.gpu.1.off";

const store = new Store(() => localStorage);

/** Whether the visitor lets this site use it. */
export const consent = {
  get: () => store.read(REFUSAL) === undefined,
  set: (/** @type {boolean} */ isGiven) => (isGiven ? store.remove(REFUSAL) : store.write(REFUSAL, "")),
};

/** @returns {Promise<Device | undefined>} the best one, unless that is software */
export async function findDevice() {
  const adapter = await Reflect.get(navigator, "gpu").requestAdapter({ powerPreference: "high-performance" });
  const { vendor = "", architecture = "", description = "", isFallbackAdapter } = adapter?.info ?? {};
  const name = description || `${vendor} ${architecture}`.trim() || "unnamed";
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|basic render|\bwarp\b/i.test(name);
  const words = `webgpu ${vendor} ${architecture}`.match(/[a-z\d]+/gi) ?? [];
  return adapter && (isForced || !isSoftware) ? { name, kernel: words.join("-").slice(0, 64) } : undefined;
}

/**
 * @param {(reply: Reply) => void} hear
 * @returns {{postMessage(request: Request): void, terminate(): void}}
 */
export const spawn = (hear) => startWorker(new URL("worker.js", import.meta.url), hear);
