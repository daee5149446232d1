// Solutions for the dancers to form. The volunteers' server offers none, and these boards are small.

/**
 * The column of each row's queen. Each goes on a random safe square, and a dead end starts the board again.
 * @param {number} n at least 4
 * @param {import("./random.js").Random} random
 */
export function randomSolution(n, random) {
  const all = [...Array(n).keys()];
  /** @type {number[]} */
  const columns = [];
  const isSafe = (/** @type {number} */ column) =>
    columns.every((other, row) => other !== column && Math.abs(other - column) !== columns.length - row);
  while (columns.length < n) {
    const safe = all.filter(isSafe);
    if (safe.length > 0) columns.push(random.pick(safe));
    else columns.length = 0;
  }
  return columns;
}
