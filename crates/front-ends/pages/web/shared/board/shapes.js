// The parts of a board as SVG path data, in which a square is one unit wide.

/** @import { Square } from "../lib/text.js" */

/** @param {Square} square */
export const outline = ([row, column]) => `M${column} ${row}h1v1h-1z`;

/** @param {Square} square */
export const middle = ([row, column]) => `${column + 0.5} ${row + 0.5}`;

/** @param {Square} square */
export const cross = (square) => `M${middle(square)}m-.17-.17l.34.34m0-.34l-.34.34`;

/**
 * Stripes down and across, which the even-odd rule turns into the dark squares.
 * @param {number} n
 */
export function chequers(n) {
  let stripes = "";
  for (let line = 0; line < n; line++) stripes += line % 2 ? `M0 ${line}h${n}v1H0z` : `M${line} 0h1v${n}h-1z`;
  return stripes;
}
