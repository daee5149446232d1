// The sizes that have nothing to browse.

import { Board } from "../../board/board.js";
import { linkTo } from "../../address.js";
import { beside, h } from "../../../shared/lib/dom.js";

/** @type {Record<number, [heading: string, reason: string] | undefined>} */
const TINY = {
  0: [
    "The empty board",
    "With no squares and no queens, nothing attacks anything. That counts as one solution.",
  ],
  2: ["No solution", "A queen on any square attacks the other three, so a second has nowhere to stand."],
  3: ["No solution", "Two queens fit, but between them they attack every square left for the third."],
};

/**
 * The whole view, if the size is one of these.
 * @param {number} n
 * @param {AbortSignal} signal
 */
export function tinyBoard(n, signal) {
  const [heading, reason] = TINY[n] ?? [];
  if (!heading) return undefined;
  const board = new Board(signal);
  board.show({ n, queens: [], label: `An empty board of size ${n}` });
  /** @type {(view: string, size: number, text: string) => HTMLElement} */
  const link = (view, size, text) =>
    h("a", { className: "button", href: linkTo({ view, n: String(size) }) }, text);
  return beside(
    board.element,
    h(
      "section",
      { className: "stack" },
      h("h2", null, heading),
      h("p", null, reason),
      h(
        "div",
        { className: "row" },
        link("browse", 4, "Show size 4"),
        n > 0 && link("play", n, "Try it yourself"),
      ),
    ),
  );
}
