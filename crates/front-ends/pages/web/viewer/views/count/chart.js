// The race's chart: a lane for each rung of the ladder, on a log scale of time.

import { h, prefersStillness } from "../../../shared/lib/dom.js";
import { duration } from "../../../shared/lib/units.js";

/** The axis runs between these powers of ten, in seconds. Only a bar that is too slow reaches into the last. */
const [SHORTEST, LONGEST] = [-6, 2];

const RUNGS = [
  ["brute-force", "Brute force", "Build every board, then test it"],
  ["quick-check", "Quick check", "The same, with a cheaper test"],
  ["pruned", "Pruned", "Turn back at the first conflict"],
  ["array", "Array", "Keep one column a row"],
  ["mask", "Mask", "Track the free squares"],
  ["bitmask", "Bitmask", "Hold a row in one word"],
  ["symmetry", "Symmetry", "Search half, and mirror it"],
  ["colour-split", "Colour split", "Count dark and light apart"],
];

/** @param {number} seconds */
function alongAxis(seconds) {
  const share = (Math.log10(seconds) - SHORTEST) / (LONGEST - SHORTEST);
  return `${100 * Math.max(0, Math.min(1, share))}%`;
}

export class Lane {
  #bar = h("div", { className: "race-bar" });
  #result = h("span", { className: "race-result figure" });

  /** @param {string[]} rung */
  constructor([method, name, idea]) {
    this.method = method;
    this.name = name;
    this.element = h(
      "li",
      { className: "race-lane" },
      h("span", { className: "race-name" }, name),
      h("span", { className: "race-idea muted" }, idea),
      h("div", { className: "race-track" }, this.#bar),
      this.#result,
    );
    this.clear();
  }

  get isRunning() {
    return this.element.dataset.state === "running";
  }

  clear() {
    this.#show("waiting", 0, "");
  }

  /** Grows the bar with the clock until there is a result. */
  start() {
    this.#show("running", 0, "running…");
    const start = performance.now();
    const grow = () => {
      if (!this.isRunning || !this.element.isConnected) return;
      const seconds = (performance.now() - start) / 1000;
      // Until then the wait is mostly the request's, and the bar would have to shrink again.
      if (seconds > 0.1) this.#bar.style.width = alongAxis(seconds);
      requestAnimationFrame(grow);
    };
    if (!prefersStillness()) requestAnimationFrame(grow);
  }

  /**
   * @param {number} seconds
   * @param {boolean} isWrong
   */
  finish(seconds, isWrong) {
    const time = seconds > 0 ? duration(seconds) : "too quick";
    this.#show(isWrong ? "wrong" : "finished", seconds, isWrong ? "wrong count" : time);
  }

  giveUp() {
    this.#show("slow", Infinity, "too slow");
  }

  win() {
    this.element.dataset.state = "fastest";
  }

  /**
   * @param {string} state
   * @param {number} seconds
   * @param {string} result
   */
  #show(state, seconds, result) {
    this.element.dataset.state = state;
    this.#bar.style.width = alongAxis(seconds);
    this.#result.textContent = result;
  }
}

export function raceChart() {
  const lanes = RUNGS.map((rung) => new Lane(rung));
  const ticks = Array.from({ length: LONGEST - SHORTEST }, (_, step) => {
    const seconds = Number(`1e${SHORTEST + step}`);
    const tick = h("span", null, duration(seconds));
    tick.style.left = alongAxis(seconds);
    return tick;
  });
  const element = h(
    "div",
    { className: "race-chart" },
    h("ol", { "aria-label": "Each method's time" }, ...lanes.map((lane) => lane.element)),
    h(
      "div",
      { className: "race-lane", "aria-hidden": "true" },
      h("div", { className: "race-axis" }, ...ticks),
    ),
  );
  element.style.setProperty("--decades", String(LONGEST - SHORTEST));
  return { lanes, element };
}
