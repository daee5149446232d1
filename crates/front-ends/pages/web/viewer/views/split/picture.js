// One solution of a term: the board, with a bar beside each row and column in the colour that holds it.

import { Board } from "../../board/board.js";
import { h } from "../../../shared/lib/dom.js";
import { squareName } from "../../../shared/lib/text.js";

/** @import { Square } from "../../../shared/lib/text.js" */

/** @type {(row: number, column: number) => boolean} */
const isDark = (row, column) => (row + column) % 2 === 0;

/** @type {(row: number, column: number) => "accent" | "warn"} */
const toneOf = (row, column) => (isDark(row, column) ? "accent" : "warn");

/**
 * A small diamond on a square. A wash would hide the square's colour, which is the point here.
 * @param {number} row
 * @param {number} column
 */
function spot(row, column) {
  const reach = 0.045;
  /** @type {Square[]} */
  const corners = [
    [row - reach, column],
    [row, column + reach],
    [row + reach, column],
    [row, column - reach],
  ];
  return corners.map((from, i) => ({ from, to: corners[(i + 1) % 4], tone: toneOf(row, column) }));
}

/**
 * "a8, c6", or "none".
 * @param {Square[]} half
 * @param {number} n
 */
export function names(half, n) {
  return half.map((square) => squareName(square, n)).join(", ") || "none";
}

/**
 * @param {number} n
 * @param {(step: 1 | -1) => void} onSwipe
 * @param {AbortSignal} signal
 */
export function picture(n, onSwipe, signal) {
  const board = new Board(signal, { onSwipe });
  const bars = [0, 1].map(() => Array.from({ length: n }, () => h("span")));
  board.show({ n, queens: [], label: `Board of size ${n}, with no queens` });
  return {
    element: h(
      "div",
      { className: "split-picture" },
      h("div", { className: "split-rows" }, ...bars[0]),
      h("div", { className: "split-columns" }, ...bars[1]),
      board.element,
    ),
    /**
     * @param {Square[]} dark
     * @param {Square[]} light
     */
    show(dark, light) {
      const darkLines = [0, 1].map((axis) => new Set(dark.map((square) => square[axis])));
      darkLines.forEach((lines, axis) => {
        bars[axis].forEach((bar, line) => (bar.className = lines.has(line) ? "split-dark" : "split-light"));
      });
      const queens = new Uint32Array(n);
      for (const [row, column] of [...dark, ...light]) queens[row] = column;
      const lines = [];
      for (let row = 0; row < n; row++) {
        for (let column = 0; column < n; column++) {
          const isOpen = [row, column].every(
            (line, axis) => darkLines[axis].has(line) === isDark(row, column),
          );
          if (isOpen && queens[row] !== column) lines.push(...spot(row, column));
        }
      }
      board.show(
        {
          n,
          queens,
          label: `Board of size ${n}. Dark queens: ${names(dark, n)}. Light queens: ${names(light, n)}.`,
          queenTone: toneOf,
          lines,
        },
        { glide: true },
      );
    },
  };
}
