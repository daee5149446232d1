// A button for each rotation and reflection of the solution, with a small picture of it.

import { h } from "../../../shared/lib/dom.js";
import { svg } from "../../../shared/lib/svg.js";
import { countImages, movedSquare, SYMMETRIES } from "./symmetry.js";

/** @import { Symmetry } from "./symmetry.js" */

/** A larger board is pictured by a sample of its rows. */
const MOST_DOTS = 200;

/**
 * @param {number} n
 * @param {(symmetry: Symmetry) => void} onChoose
 */
export function thumbnails(n, onChoose) {
  const dotCount = Math.min(n, MOST_DOTS);
  const rows = Array.from({ length: dotCount }, (_, dot) => Math.floor((dot * n) / dotCount));
  const choices = SYMMETRIES.map((symmetry) => {
    const dots = svg("path", { "stroke-width": String(Math.max(2.5, 70 / Math.max(2, n))) });
    const picture = svg("svg", { viewBox: "-6 -6 112 112", "aria-hidden": "true" }, dots);
    const { caption, phrase } = symmetry;
    const title = `The solution ${phrase}`;
    return {
      symmetry,
      dots,
      button: h("button", { title, onclick: () => onChoose(symmetry) }, picture, caption),
    };
  });
  const remark = h("p", { className: "muted browse-line" });
  const percent = (/** @type {number} */ line) => ((100 * (line + 0.5)) / n).toFixed(1);
  return {
    element: h(
      "section",
      { className: "stack" },
      h("h3", null, "Rotations and reflections"),
      h("div", { className: "browse-images" }, ...choices.map(({ button }) => button)),
      remark,
    ),

    /**
     * @param {Uint32Array} columns
     * @param {Symmetry} chosen
     */
    show(columns, chosen) {
      for (const { symmetry, dots, button } of choices) {
        const squares = rows.map((row) => movedSquare(symmetry, row, columns[row], n));
        dots.setAttribute("d", squares.map(([y, x]) => `M${percent(x)} ${percent(y)}h0`).join(""));
        button.ariaPressed = String(symmetry === chosen);
      }
      const different = countImages(columns);
      if (different === 8) remark.textContent = "All 8 are different solutions.";
      else if (different === 1) remark.textContent = "All 8 are the same.";
      else remark.textContent = `This one is symmetric: only ${different} of the 8 differ.`;
    },
  };
}
