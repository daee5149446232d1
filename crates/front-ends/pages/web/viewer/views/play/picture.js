// A position and its verdict, as a scene for the board.

import { Position } from "./position.js";
import { boardLabel } from "./words.js";

/** @import { Scene, Tone } from "../../../shared/board/scene.js" */
/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Attacks } from "./attacks.js" */
/** @import { Verdict } from "./verdict.js" */

/** Above this size a dot is lost in its square, and a faint queen on the board. */
const CLEAR_UP_TO = 40;

/**
 * An outline around a square. It does not shrink with the squares, so it shows on the largest board.
 * @param {Square} square
 * @param {number} n
 * @param {Tone} tone
 */
function frame([row, column], n, tone) {
  const radius = Math.max(0.47, n / 70);
  /** @type {Square[]} */
  const corners = [
    [row - radius, column - radius],
    [row - radius, column + radius],
    [row + radius, column + radius],
    [row + radius, column - radius],
  ];
  return corners.map((from, corner) => ({ from, to: corners[(corner + 1) % 4], tone }));
}

/**
 * A dot on each free square, because a shaded light square looks much like a free dark one.
 * @param {Position} position
 * @param {Attacks} attacks
 */
function dots(position, attacks) {
  const { n, queens } = position;
  /** @type {NonNullable<Scene["lines"]>} */
  const lines = [];
  if (queens.length === 0 || n > CLEAR_UP_TO) return lines;
  for (let row = 0; row < n; row++) {
    for (let column = 0; column < n; column++) {
      if (attacks.reach(row, column) || position.has("blocked", [row, column])) continue;
      // A canvas may skip a line of no length.
      lines.push({ from: [row, column], to: [row, column + 0.001], tone: "accent" });
    }
  }
  return lines;
}

/**
 * @param {Position} position
 * @param {Attacks} attacks
 * @param {Verdict} verdict
 * @param {Square} [hint]
 * @returns {Scene}
 */
export function picture(position, attacks, { blamed = [], starved = {} }, hint) {
  const { n, queens, blocked } = position;
  const plain = { n, queens, blocked, label: boardLabel(position) };
  if (attacks.isSolved) return { ...plain, queenTone: () => "good" };
  const attackers = attacks.conflicts.flatMap(({ from, to }) => [from, to]);
  const culprits = new Position(n, [...attackers, ...attacks.trespassers, ...blamed]);
  /** @type {(row: number, column: number) => boolean} */
  const isHint = (row, column) => row === hint?.[0] && column === hint[1];
  return {
    ...plain,
    queenTone: (row, column) => (culprits.has("queens", [row, column]) ? "bad" : undefined),
    wash(row, column) {
      if (position.has("queens", [row, column]))
        return culprits.has("queens", [row, column]) ? "card" : undefined;
      if (row === starved.row || column === starved.column) return "bad";
      if (isHint(row, column)) return "card";
      return attacks.reach(row, column) ? "shade" : undefined;
    },
    ghosts: hint && [{ square: hint, tone: "accent" }],
    lines: [
      ...dots(position, attacks).filter(({ from }) => !isHint(...from)),
      ...attacks.conflicts.map(({ from, to }) => ({ from, to, tone: /** @type {Tone} */ ("bad") })),
      ...blamed.flatMap((square) => frame(square, n, "bad")),
      ...(hint && n > CLEAR_UP_TO ? frame(hint, n, "accent") : []),
    ],
  };
}
