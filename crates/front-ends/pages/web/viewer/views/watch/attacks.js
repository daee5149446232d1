// Who attacks what, for the picture and its caption. The steps themselves come from the server.

/** @import { Square } from "../../../shared/lib/text.js" */

/**
 * The nearest queen that attacks a square below them all.
 * @param {Square[]} queens from the top row down
 * @param {Square} square
 */
export function attackerOf(queens, [row, column]) {
  return queens.findLast(
    ([queenRow, queenColumn]) => queenColumn === column || Math.abs(queenColumn - column) === row - queenRow,
  );
}

/**
 * The attacked squares in the first `rows` rows below the queens.
 * @param {Square[]} queens from the top row down
 * @param {number} n
 * @param {number} rows
 */
export function attackedBelow(queens, n, rows) {
  /** @type {Square[]} */
  const attacked = [];
  for (let row = queens.length; row < Math.min(n, queens.length + rows); row++) {
    for (let column = 0; column < n; column++) {
      if (attackerOf(queens, [row, column])) attacked.push([row, column]);
    }
  }
  return attacked;
}
