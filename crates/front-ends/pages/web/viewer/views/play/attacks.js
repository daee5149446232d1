// What plain geometry tells of a position: who attacks what, and where there is still room.

/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Position } from "./position.js" */

/** @typedef {"row" | "column" | "diagonal"} Along */

/**
 * Each direction, and the number of the line in it that runs through a square.
 * @type {[Along, (row: number, column: number) => number][]}
 */
const DIRECTIONS = [
  ["row", (row) => row],
  ["column", (_, column) => column],
  ["diagonal", (row, column) => row + column],
  ["diagonal", (row, column) => row - column],
];

export class Attacks {
  #position;
  /** @type {Map<number, Square>[]} for each direction, the last queen on each line that has one */
  #lines = DIRECTIONS.map(() => new Map());
  /** @type {{from: Square, to: Square, along: Along}[]} queens that are neighbours on a line */
  conflicts = [];

  /** @param {Position} position */
  constructor(position) {
    this.#position = position;
    for (const to of position.queens.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
      DIRECTIONS.forEach(([along, lineOf], direction) => {
        const [lines, line] = [this.#lines[direction], lineOf(...to)];
        const from = lines.get(line);
        if (from) this.conflicts.push({ from, to, along });
        lines.set(line, to);
      });
    }
    /** Queens on blocked squares, as a pasted puzzle or an address may have. */
    this.trespassers = position.queens.filter((queen) => position.has("blocked", queen));
    this.isLegal = this.conflicts.length + this.trespassers.length === 0;
    this.isSolved = this.isLegal && position.queens.length === position.n;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  reach(row, column) {
    return DIRECTIONS.some(([, lineOf], direction) => this.#lines[direction].has(lineOf(row, column)));
  }

  /** How many free squares each row and each column has, of those that lack a queen. */
  room() {
    const { n } = this.#position;
    const [rows, columns] = this.#lines
      .slice(0, 2)
      .map((taken) => [...Array(n).keys()].filter((line) => !taken.has(line)));
    const [inRow, inColumn] = [new Uint32Array(n), new Uint32Array(n)];
    const [, , rising, falling] = this.#lines;
    for (const row of rows) {
      for (const column of columns) {
        if (rising.has(row + column) || falling.has(row - column)) continue;
        inRow[row]++;
        inColumn[column]++;
      }
    }
    for (const [row, column] of this.#position.blocked) {
      if (this.reach(row, column)) continue;
      inRow[row]--;
      inColumn[column]--;
    }
    return {
      rows: rows.map((line) => ({ line, free: inRow[line] })),
      columns: columns.map((line) => ({ line, free: inColumn[line] })),
    };
  }
}
