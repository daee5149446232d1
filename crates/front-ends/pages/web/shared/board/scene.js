// What a board shows.

/** @import { Square } from "../lib/text.js" */

/**
 * A colour of styles/theme.css, by the name of its variable.
 * @typedef {"queen" | "accent" | "good" | "bad" | "warn" | "shade" | "muted" | "card"} Tone
 */

/**
 * @typedef {object} Scene
 * @property {number} n
 * @property {Square[] | Uint32Array} queens any squares, or the column of each row from the top
 * @property {string} label what a screen reader says
 * @property {(row: number, column: number) => Tone | undefined} [queenTone] for queens that stand out
 * @property {(row: number, column: number) => Tone | undefined} [wash] a see-through colour over a square
 * @property {Square[]} [blocked]
 * @property {{square: Square, tone: Tone}[]} [ghosts] faint queens: a hint, or a square being tried
 * @property {{square: Square, text: string, tone: Tone}[]} [figures] short texts on squares
 * @property {{from: Square, to: Square, tone: Tone}[]} [lines]
 */

/** A queen, as SVG path data within a square of side 100. */
export const QUEEN_PATH =
  "M24 67 15 35l17 16-.5-25L44 49l6-27 6 27 12.5-23-.5 25 17-16-9 32zM26 71h48a4.5 4.5 0 0 1 0 9H26a4.5 4.5 0 0 1 0-9zM10.0 32a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0zM27.0 23a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0zM45.5 19a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0zM64.0 23a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0zM81.0 32a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0z";

/**
 * Calls `visit` for each queen in the rows from `top` up to, but not including, `bottom`.
 * @param {Scene} scene
 * @param {(row: number, column: number) => void} visit
 */
export function forEachQueen({ queens }, visit, top = 0, bottom = Infinity) {
  if (queens instanceof Uint32Array) {
    for (let row = top; row < Math.min(bottom, queens.length); row++) visit(row, queens[row]);
  } else {
    for (const [row, column] of queens) if (row >= top && row < bottom) visit(row, column);
  }
}

/**
 * The queen nearest to a point of the board, if one is within `reach` squares.
 * @param {Scene} scene
 * @param {number} x
 * @param {number} y
 * @returns {Square | undefined}
 */
export function nearestQueen(scene, x, y, reach = Infinity) {
  /** @type {Square | undefined} */
  let nearest;
  let least = reach * reach;
  /** @type {(row: number, column: number) => void} */
  const consider = (row, column) => {
    const squared = (column + 0.5 - x) * (column + 0.5 - x) + (row + 0.5 - y) * (row + 0.5 - y);
    if (squared < least) [nearest, least] = [[row, column], squared];
  };
  forEachQueen(scene, consider, Math.max(0, Math.floor(y - reach)), y + reach);
  return nearest;
}
