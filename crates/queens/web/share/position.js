// Writes boards that are no whole solution, which the server's `write` does not take.

import { fileName, squareName } from "../lib/text.js";

/** @import { Square } from "../lib/text.js" */

/** @typedef {{n: number, queens: Square[], blocked: Square[]}} Position */

/**
 * The text, with what a reader must be `told` to get the same board back; or what the format `cannotHold`.
 * @typedef {{text: string, told?: {n?: number, base?: number}, cannotHold?: undefined} | {cannotHold: string}} Written
 */

/** @param {Position} position */
function grid({ n, queens, blocked }) {
  const rows = Array.from({ length: n }, () => Array.from({ length: n }, () => "."));
  for (const [row, column] of blocked) rows[row][column] = "#";
  for (const [row, column] of queens) rows[row][column] = "Q";
  return rows;
}

/**
 * @param {Position} position
 * @returns {Written}
 */
function board(position) {
  const { n, queens, blocked } = position;
  // With its ranks, so small a blank board would be read as lists.
  if (n <= 2 && queens.length + blocked.length === 0) return { text: n === 1 ? "." : ". .\n. ." };
  const line = (/** @type {string} */ rank, /** @type {string[]} */ cells) =>
    [rank.padStart(String(n).length), ...cells.map((cell) => cell.padStart(fileName(n - 1).length))].join(
      " ",
    );
  const ranks = grid(position).map((cells, row) => line(String(n - row), cells));
  const files = Array.from({ length: n }, (_, column) => fileName(column));
  return { text: [...ranks, line("", files)].join("\n") };
}

/**
 * @param {Position} position
 * @returns {Written}
 */
function fen(position) {
  if (position.n === 1) return { cannotHold: "a lone square without a queen" };
  const ranks = grid(position).map((cells) => cells.join("").replace(/\.+/g, (gap) => String(gap.length)));
  return { text: ranks.join("/") };
}

/**
 * @param {Position} position
 * @returns {Written}
 */
function matrix(position) {
  if (position.n === 1) return { cannotHold: "a lone square without a queen" };
  return { text: JSON.stringify(grid(position).map((cells) => cells.map((cell) => Number(cell === "Q")))) };
}

/**
 * @param {Position} position
 * @returns {Written}
 */
function algebraic({ n, queens }) {
  if (queens.length === 0) return { cannotHold: "a board without queens" };
  const inOrder = queens.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return { text: inOrder.map((square) => squareName(square, n)).join(" "), told: { n } };
}

/**
 * @param {Position} position
 * @param {0 | 1} base
 * @returns {Written}
 */
function columns({ n, queens }, base) {
  const byRow = new Map(queens);
  if (queens.length === 0) return { cannotHold: "a board without queens" };
  if (byRow.size < queens.length) return { cannotHold: "two queens in one row" };
  const cells = Array.from({ length: n }, (_, row) => byRow.get(row));
  const text = base
    ? cells.map((cell) => (cell === undefined ? "." : cell + 1)).join(" ")
    : JSON.stringify(cells);
  // Only a 0 or an n shows where the columns count from.
  return cells.includes(base ? n - 1 : 0) ? { text } : { text, told: { base } };
}

/** @type {Record<string, (position: Position) => Written>} */
const WRITERS = {
  board,
  fen,
  matrix,
  algebraic,
  list: (position) => columns(position, 1),
  array: (position) => columns(position, 0),
};

/**
 * @param {Position} position of size 1 or more
 * @param {string} format
 * @returns {Written}
 */
export function writePosition(position, format) {
  const { queens, blocked } = position;
  const taken = new Set(queens.map(String));
  if (blocked.some((square) => taken.has(String(square))))
    return { cannotHold: "a queen on a blocked square" };
  if (blocked.length > 0 && format !== "board" && format !== "fen") return { cannotHold: "blocked squares" };
  return WRITERS[format](position);
}
