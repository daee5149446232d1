// The scrubber, over a profile of how many queens are on the board at each step.

import { h } from "../../../shared/lib/dom.js";
import { grouped } from "../../../shared/lib/text.js";
import { drawing } from "./drawing.js";

/** @import { Recording } from "./recording.js" */

const BARS = 300;

/**
 * @param {Recording} recording
 * @param {number} n
 */
function profile(recording, n) {
  const stepAt = (/** @type {number} */ bar) => Math.round((bar * recording.length) / BARS);
  let outline = `M0 ${n}`;
  for (let bar = 0; bar < BARS; bar++) {
    let deepest = 0;
    for (let step = stepAt(bar); step <= stepAt(bar + 1); step++) {
      deepest = Math.max(deepest, recording.depth(step));
    }
    outline += `V${n - deepest}h1`;
  }
  return `${outline}V${n}z`;
}

/**
 * @param {number} n
 * @param {(step: number) => void} onScrub
 */
export function timeline(n, onScrub) {
  const [whole, played] = ["watch-whole", "watch-played"].map((name) => drawing(name, BARS, n));
  const slider = h("input", {
    type: "range",
    max: "0",
    "aria-label": "Step",
    title: "Drag through the search. The height is the number of queens on the board.",
    oninput: () => onScrub(slider.valueAsNumber),
  });
  const element = h("div", { className: "watch-timeline" }, whole.element, played.element, slider);
  /** @type {Recording | undefined} */
  let drawn;
  return {
    element,
    /**
     * @param {Recording} recording
     * @param {number} step
     */
    show(recording, step) {
      if (recording !== drawn) {
        drawn = recording;
        const outline = profile(recording, n);
        for (const layer of [whole, played]) layer.draw(outline);
        slider.max = String(recording.length);
      }
      slider.value = String(step);
      slider.ariaValueText = `${grouped(step)} of ${grouped(recording.length)}`;
      element.style.setProperty("--played", `${(100 * step) / Math.max(1, recording.length)}%`);
    },
  };
}
