// The exact number of solutions.

import { linkTo } from "../../address.js";
import { follow, isInBrowser } from "../../api.js";
import { h } from "../../../shared/lib/dom.js";
import { comparison, grouped, several } from "../../../shared/lib/text.js";
import { duration } from "../../../shared/lib/units.js";
import { hasAdapter } from "../../../shared/lib/workers.js";
import { Readout } from "./readout.js";

export const LARGEST_EXACT = 32;

/** Up to here a count takes a moment on any machine. */
const LARGEST_INSTANT = 16;

const FIRST_LONG = 21;
const IN_BROWSER = "A browser takes about three times as long as the installed program.";

/**
 * The smallest size that takes each time, on a few cores.
 * @type {[n: number, words: string][]}
 */
const EFFORT = [
  [30, "This count takes years, or lifetimes."],
  [28, "This count takes months or years."],
  [26, "This count takes days or weeks."],
  [24, "This count may take hours."],
  [22, "This count takes minutes."],
  [0, "This count takes seconds."],
];

/**
 * @param {{count: string, published: string | null, threads: number, seconds: number, device?: string, remark?: string}} reply
 * @param {boolean} unique
 * @returns {import("./readout.js").Answer}
 */
function answer({ count, published, threads, seconds, device, remark }, unique) {
  const means = device ? `the graphics card (${device})` : several(threads, "thread");
  return {
    figure: [grouped(count)],
    spoken: `${several(count, unique ? "distinct solution" : "solution")}.`,
    detail: `Counted in ${duration(seconds)} on ${means}${remark ? `; ${remark}` : ""}`,
    ...comparison(count, published, "the program or this machine"),
  };
}

/** @type {ReturnType<typeof import("./gpu/index.js").offerGpu> | undefined} */
let gpu;

/** The visitor's, if it can be used. */
export function offeredGpu() {
  const load = async () => ((await hasAdapter()) ? (await import("./gpu/index.js")).offerGpu() : undefined);
  return (gpu ??= load().catch((error) => void console.warn(error)));
}

/**
 * @param {number} n
 * @param {boolean} unique at first
 * @param {(unique: boolean) => void} onChoice
 * @param {AbortSignal} signal
 */
export function exactCount(n, unique, onChoice, signal) {
  /** @param {boolean} unique */
  const pose = (unique) => {
    const effort = EFFORT.find(([from]) => n >= from)?.[1] ?? "";
    const invitation = isInBrowser && n >= FIRST_LONG ? `${effort} ${IN_BROWSER}` : effort;
    const title = `${unique ? "Distinct solutions" : "Solutions"} for ${several(n, "queen")}`;
    const link = linkTo({ view: "count", n: String(n), unique: unique ? "1" : "" });
    const read = (/** @type {any} */ reply) => answer(reply, unique);
    const request = { n, unique };
    /** @type {import("./jobs.js").Order["whenAsked"]} */
    const whenAsked = async (signal, onProgress) =>
      (await offeredGpu())?.count(request, signal, onProgress) ??
      follow("count", request, signal, onProgress);
    readout.pose({ route: "count", request, whenAsked, title, link, invitation, read }, n <= LARGEST_INSTANT);
  };
  /** @type {(label: string, value: boolean, title: string) => HTMLElement} */
  const choice = (label, value, title) => {
    const onchange = () => {
      onChoice(value);
      pose(value);
    };
    const radio = h("input", { type: "radio", name: "count-which", checked: value === unique, onchange });
    return h("label", { title }, radio, label);
  };
  const options = h(
    "div",
    { className: "count-which", role: "radiogroup", "aria-label": "Solutions to count" },
    choice("All", false, "Count every solution"),
    choice("Distinct", true, "Count rotations and reflections as one"),
  );
  const readout = new Readout(signal, { verb: "Count", options });
  pose(unique);
  return readout;
}
