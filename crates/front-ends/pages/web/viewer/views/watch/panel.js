// The counts, and the choice of rung.

import { h } from "../../../shared/lib/dom.js";
import { grouped } from "../../../shared/lib/text.js";
import { RUNGS } from "./rungs.js";

/** @import { Counts } from "./recording.js" */
/** @import { Rung } from "./rungs.js" */

/** @param {string} word */
function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function tally() {
  const figures = /** @type {const} */ (["tries", "placements", "backtracks"]).map((name) => ({
    name,
    figure: h("dd", { className: "figure" }, "0"),
  }));
  return {
    element: h(
      "dl",
      { className: "watch-tally" },
      ...figures.map(({ name, figure }) =>
        h("div", null, h("dt", { className: "muted" }, capitalised(name)), figure),
      ),
    ),
    /** @param {Counts} counts */
    show(counts) {
      for (const { name, figure } of figures) figure.textContent = grouped(counts[name]);
    },
  };
}

/** @param {(rung: Rung) => void} onChoose */
export function rungChooser(onChoose) {
  const gain = h("p", { className: "muted watch-gain" });
  const buttons = RUNGS.map((rung) =>
    h("button", { onclick: () => onChoose(rung) }, capitalised(rung.method)),
  );
  return {
    element: h(
      "section",
      { className: "stack" },
      h("h3", null, "Method, slowest to fastest"),
      h("div", { className: "watch-rungs", role: "group", "aria-label": "Method" }, ...buttons),
      gain,
    ),
    /** @param {Rung} chosen */
    show(chosen) {
      RUNGS.forEach((rung, i) => (buttons[i].ariaPressed = String(rung === chosen)));
      gain.textContent = chosen.gain;
    },
  };
}
