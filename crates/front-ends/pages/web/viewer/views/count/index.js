// How many solutions there are: counted, estimated, and raced for.

import { linkTo } from "../../address.js";
import { h } from "../../../shared/lib/dom.js";
import { grouped, several } from "../../../shared/lib/text.js";
import { estimatedCount, LARGEST_ESTIMATE } from "./estimate.js";
import { exactCount, LARGEST_EXACT, offeredGpu } from "./exact.js";
import { race } from "./race.js";

export const title = "Count";
export const largestSize = 1_000_000;
export const settings = ["unique", "race", "limit"];

/** From here a count is long enough to want an estimate beside it. */
const ESTIMATES_FROM = 22;

/** @param {number} n */
function outOfReach(n) {
  const link = (/** @type {string} */ view, /** @type {number} */ size, /** @type {string} */ label) =>
    h("a", { className: "button", href: linkTo({ view, n: String(size) }) }, label);
  const limits = `Exact counts stop at size ${LARGEST_EXACT}, and estimates at ${grouped(LARGEST_ESTIMATE)}.`;
  return h(
    "section",
    { className: "card count-readout" },
    h("h2", null, `Solutions for ${several(n, "queen")}`),
    h("p", { className: "count-figure count-words" }, "Too many to count"),
    h("p", { className: "count-status muted" }, limits),
    h(
      "div",
      { className: "row" },
      link("count", LARGEST_ESTIMATE, `Estimate size ${grouped(LARGEST_ESTIMATE)}`),
      link("browse", n, "See one"),
    ),
  );
}

/** @param {import("../../main.js").Visit} visit */
export function show(visit) {
  const { n, state, remember, signal } = visit;
  /** @type {import("../../address.js").State} */
  const choices = { unique: state.unique, race: state.race, limit: state.limit };
  const choose = (/** @type {typeof choices} */ changes) =>
    remember(Object.assign(choices, changes), { entry: true });
  const readouts = [];
  if (n <= LARGEST_EXACT) {
    readouts.push(
      exactCount(n, state.unique === "1", (unique) => choose({ unique: unique ? "1" : "" }), signal),
    );
  }
  if (n >= ESTIMATES_FROM && n <= LARGEST_ESTIMATE) readouts.push(estimatedCount(n, signal));
  const cards = readouts.length > 0 ? readouts.map(({ element }) => element) : [outOfReach(n)];
  const element = h(
    "div",
    { className: "count" },
    h("div", { className: "count-cards" }, ...cards),
    race(visit, choose),
  );
  offeredGpu().then((gpu) => gpu && !signal.aborted && element.append(gpu.element));
  return element;
}
