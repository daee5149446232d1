// A count on the GPU if that is right and faster, and otherwise on the processor.

import { consent, isForced } from "../../../../shared/gpu/device.js";
import { follow, isInBrowser } from "../../../api.js";
import { GpuFailure, withGpu } from "./link.js";

/** @import { Progress } from "../../../api.js" */

/** The processor counts a smaller board in about the time that a GPU's trial takes. */
export const SMALLEST = 22;

/** The processor's speed, in cores of a browser. The installed program's are about three times as fast. */
const RIVAL = navigator.hardwareConcurrency * (isInBrowser ? 1 : 3);

/**
 * The reply of the route `count`, with the `device` that made it, or a `remark` on why that did not.
 * @param {string} device
 * @param {{n: number, unique: boolean}} request
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress
 */
export async function count(device, { n, unique }, signal, onProgress) {
  const onProcessor = () => follow("count", { n, unique }, signal, onProgress);
  if (!consent.get() || (n < SMALLEST && !isForced)) return onProcessor();
  let remark = "the graphics card is slower";
  const counted = await withGpu(n, signal, async (ask, gain) =>
    gain > RIVAL || isForced ? ask({ type: "count", n }, onProgress) : undefined,
  ).catch((error) => {
    if (!(error instanceof GpuFailure)) throw error;
    remark = `the graphics card failed: ${error.message}`;
    onProgress({ fraction: 0 });
  });
  if (!counted) return { ...(await onProcessor()), remark };
  const total = await follow("count-total", { n, unique, shares: [counted.count] }, signal);
  return { ...total, seconds: counted.seconds, device };
}
