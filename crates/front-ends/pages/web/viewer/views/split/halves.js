// All the placements of one colour in a term, as small boards to choose from.

import { h } from "../../../shared/lib/dom.js";
import { names } from "./picture.js";

/** @import { Square } from "../../../shared/lib/text.js" */

/**
 * @param {Square[]} half
 * @param {number} n
 */
function thumbnail(half, n) {
  const dots = half.map(([row, column]) => {
    const dot = h("span");
    dot.style.gridArea = `${row + 1} / ${column + 1}`;
    return dot;
  });
  const board = h("span", { className: "split-thumbnail" }, ...dots);
  board.style.setProperty("--n", String(Math.max(1, n)));
  return board;
}

/**
 * @param {"dark" | "light"} colour
 * @param {number} n
 * @param {(index: number) => void} onChoose
 */
export function halfChooser(colour, n, onChoose) {
  const heading = h("h3");
  const hint = h("span", { className: "muted split-key" }, h("kbd", null, colour[0].toUpperCase()), " swaps");
  const choices = h("div", {
    className: "split-choices",
    role: "group",
    "aria-label": `The ${colour} halves`,
  });
  /** @type {Square[][] | undefined} */
  let listed;

  /** @param {Square[][]} halves */
  const list = (halves) => {
    const hadFocus = choices.contains(document.activeElement);
    const buttons = halves.map((half, index) => {
      const label = `${colour} half ${index + 1}: ${names(half, n)}`;
      return h("button", { "aria-label": label, onclick: () => onChoose(index) }, thumbnail(half, n));
    });
    choices.replaceChildren(...buttons);
    if (hadFocus) buttons[0].focus({ preventScroll: true });
    heading.textContent = `${halves.length} ${colour} ${halves.length === 1 ? "half" : "halves"}`;
    hint.hidden = halves.length === 1;
    listed = halves;
  };

  return {
    element: h("div", { className: `split-halves split-${colour}` }, h("div", null, heading, hint), choices),
    /**
     * @param {Square[][]} halves
     * @param {number} chosen
     */
    show(halves, chosen) {
      if (halves !== listed) list(halves);
      [...choices.children].forEach((button, index) => (button.ariaPressed = String(index === chosen)));
    },
  };
}
