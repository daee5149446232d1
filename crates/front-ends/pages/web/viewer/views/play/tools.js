// The switch between queens and blocked squares, and the field that takes a square's name.

import { h } from "../../../shared/lib/dom.js";
import { squareName } from "../../../shared/lib/text.js";
import { readSquares } from "./position.js";
import { noSuchSquare } from "./words.js";

/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Mark } from "./position.js" */

/** @type {Mark} It outlives the view. */
let chosen = "queens";

export class Tools {
  #buttons = {
    queens: h(
      "button",
      { onclick: () => this.#choose("queens") },
      h("span", { className: "crown" }),
      "Queen",
    ),
    blocked: h(
      "button",
      { onclick: () => this.#choose("blocked") },
      h("span", { className: "cross" }),
      "Block",
    ),
  };
  #problem = h("p", { id: "play-square-problem", className: "problem", role: "alert" });
  field = h("input", {
    autocomplete: "off",
    autocapitalize: "none",
    enterKeyHint: "enter",
    "aria-label": "Square",
    "aria-describedby": "play-square-problem",
    oninput: () => this.complain(""),
  });

  /**
   * @param {number} n
   * @param {(squares: Square[], withOtherTool: boolean) => void} onSquares
   */
  constructor(n, onSquares) {
    const { field } = this;
    field.spellcheck = false;
    field.placeholder = `Or type a square: ${n >= 4 ? "b4" : squareName([0, 0], Math.max(1, n))}`;
    // A form's own event does not tell of Shift.
    const submit = (/** @type {KeyboardEvent | MouseEvent} */ event) => {
      event.preventDefault();
      const { squares, strays } = readSquares(field.value, n);
      if (strays.length > 0 || squares.length === 0) {
        this.complain(strays.length > 0 ? noSuchSquare(strays[0], n) : "Type a square’s name, such as a1.");
        field.ariaInvalid = "true";
      } else {
        field.value = "";
        onSquares(squares, event.shiftKey);
      }
    };
    field.addEventListener("keydown", (event) => event.key === "Enter" && submit(event));
    const form = h("form", { className: "row play-square" }, field, h("button", { onclick: submit }, "Set"));
    this.switch = h(
      "div",
      { className: "play-switch", role: "group", "aria-label": "What to place" },
      ...Object.values(this.#buttons),
    );
    this.entry = h("div", null, form, this.#problem);
    this.#choose(chosen);
  }

  get mark() {
    return chosen;
  }

  /** @returns {Mark} */
  get otherMark() {
    return this.mark === "queens" ? "blocked" : "queens";
  }

  /** @param {string} problem empty if there is none */
  complain(problem) {
    this.#problem.textContent = problem;
    this.field.ariaInvalid = null;
  }

  /** @param {Mark} mark */
  #choose(mark) {
    chosen = mark;
    for (const [own, button] of Object.entries(this.#buttons)) button.ariaPressed = String(own === mark);
  }
}
