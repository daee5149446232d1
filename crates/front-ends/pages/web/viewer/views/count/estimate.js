// The number of solutions by sampling, for boards that take too long to count.

import { linkTo } from "../../address.js";
import { h } from "../../../shared/lib/dom.js";
import { several } from "../../../shared/lib/text.js";
import { duration, rounded } from "../../../shared/lib/units.js";
import { LARGEST_EXACT } from "./exact.js";
import { Readout } from "./readout.js";

export const LARGEST_ESTIMATE = 1000;

/** Up to here an estimate takes about a second. */
const LARGEST_INSTANT = 100;

/** Past this relative error, the error is itself unsure. */
const ROUGH = 0.15;

/**
 * @param {{estimate: string, relative_error: number, samples: number, seconds: number}} reply
 * @returns {import("./readout.js").Answer}
 */
function answer({ estimate, relative_error, samples, seconds }) {
  // The whole number may be far past the largest float, so its two parts stay apart.
  const [mantissa, exponent = "0"] = estimate.split("e");
  // Down to the first digit that the error reaches.
  const decimals = Math.ceil(-Math.log10(relative_error * Number(mantissa)));
  const digits = Number(mantissa).toFixed(Math.max(1, Math.min(5, decimals)));
  const error = `± ${rounded(100 * relative_error, 2)}%`;
  const isRough = relative_error > ROUGH;
  return {
    figure: [`≈ ${digits} × 10`, h("span", { className: "unseen" }, "^"), h("sup", null, exponent)],
    spoken: `About ${digits} times 10 to the power ${exponent} solutions.`,
    verdict: isRough ? `${error} or more: the error is itself unsure` : `${error}, one standard error`,
    tone: isRough ? "warn" : undefined,
    detail: `Estimated from ${several(samples, "sample")} in ${duration(seconds)}`,
  };
}

/**
 * @param {number} n
 * @param {AbortSignal} signal
 */
export function estimatedCount(n, signal) {
  const isAlone = n > LARGEST_EXACT;
  const title = `${isAlone ? "Solutions" : "An estimate"} for ${several(n, "queen")}`;
  const link = linkTo({ view: "count", n: String(n) });
  const invitation = `${isAlone ? "Too many to count, but sampling" : "Sampling"} takes only seconds.`;
  const readout = new Readout(signal, { verb: "Estimate" });
  readout.pose(
    { route: "estimate", request: { n }, title, link, invitation, read: answer },
    isAlone && n <= LARGEST_INSTANT,
  );
  return readout;
}
