// The first screen: what the puzzle is, and a request for a size.

import { Board } from "../board/board.js";
import { call, Latest } from "../api.js";
import { beside, h } from "../../shared/lib/dom.js";
import { grouped } from "../../shared/lib/text.js";
import { acceptSizes } from "../size.js";

/**
 * @param {(n: number) => void} onSize
 * @param {string | undefined} problem with the size in the address
 * @param {AbortSignal} signal
 */
export function welcome(onSize, problem, signal) {
  const board = new Board(signal);
  board.show({ n: 8, queens: [], label: "An empty chessboard" });
  new Latest(signal, () => {}).run(async (signal) => {
    const { columns } = await call("solution", { n: 8 }, signal);
    board.show({
      n: 8,
      queens: Uint32Array.from(columns),
      label: "Eight queens on a chessboard, none attacking another",
    });
  });
  const field = h("input", {
    inputMode: "numeric",
    autocomplete: "off",
    "aria-describedby": "welcome-error",
  });
  const message = h("p", { id: "welcome-error", className: "problem", role: "alert" }, problem);
  const form = h(
    "form",
    { className: "row", noValidate: true },
    h("label", null, "Board size", field),
    h("button", { className: "primary" }, "Show"),
  );
  acceptSizes(form, field, message, onSize);
  const examples = [8, 20, 100, 1_000_000].map((n) => h("button", { onclick: () => onSize(n) }, grouped(n)));
  // On a touch screen, focus would cover the page with a keyboard.
  if (matchMedia("(pointer: fine)").matches) queueMicrotask(() => field.focus({ preventScroll: true }));
  const view = beside(
    board.element,
    h(
      "div",
      { className: "stack" },
      h("h2", null, "How many queens?"),
      h("p", null, "Put n queens on an n × n board so that no two share a row, a column or a diagonal."),
    ),
    h("div", { className: "stack" }, form, message),
    h("div", { className: "stack" }, h("h3", null, "Or try"), h("div", { className: "row" }, ...examples)),
  );
  view.classList.add("welcome");
  return view;
}
