// The buttons, keys and fields that choose a solution.

import { h, isTyping } from "../../../shared/lib/dom.js";
import { wholeNumber } from "../../../shared/lib/text.js";

/**
 * @typedef {object} Actions
 * @property {(step: 1 | -1) => void} step
 * @property {(number: bigint) => void} jump
 * @property {(distinct: boolean) => void} setDistinct
 */

/** @type {Record<string, 1 | -1 | undefined>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {boolean} isOrdered
 * @param {Actions} actions
 * @param {AbortSignal} signal
 */
export function controls(isOrdered, { step, jump, setDistinct }, signal) {
  const previous = h("button", { title: "Left arrow key", onclick: () => step(-1) }, "Previous");
  const next = h(
    "button",
    { className: "primary", title: "Right arrow key", onclick: () => step(1) },
    isOrdered ? "Next" : "Another",
  );
  const distinct = h("input", { type: "checkbox", onchange: () => setDistinct(distinct.checked) });
  const problem = h("p", { id: "browse-problem", className: "problem", role: "alert" });
  const field = h("input", {
    inputMode: "numeric",
    autocomplete: "off",
    placeholder: "Jump to",
    "aria-label": "Jump to solution number",
    "aria-describedby": problem.id,
  });
  const go = h("button", null, "Go");

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = wholeNumber(field.value, "solution number");
    problem.textContent = typed.problem ?? "";
    if (typed.value === undefined) return;
    // Out of the field, so that the arrow keys work at once.
    go.focus();
    jump(typed.value);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const direction = STEP_KEYS[event.key];
    if (!direction || isTyping(event) || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    step(direction);
  }
  addEventListener("keydown", onKey, { signal });
  field.addEventListener("focus", () => field.select());

  const explanation = "Count a solution's rotations and reflections as one";
  const rows = [
    h("div", { className: "row even browse-steps" }, previous, next),
    isOrdered
      ? h(
          "div",
          { className: "row browse-options" },
          h("label", { title: explanation }, distinct, "Distinct only"),
          h("form", { className: "row", noValidate: true, onsubmit }, field, go),
        )
      : h(
          "p",
          { className: "muted" },
          "At this size the solutions are too many to put in order. The arrows give random ones, and going back returns to those you saw.",
        ),
    problem,
  ];
  return { rows, previous, distinct, problem };
}
