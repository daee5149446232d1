// A position and its verdict, as a scene for the board.

import { Position } from "./position.js";
import { boardLabel } from "./words.js";

/** @import { Scene, Tone } from "../../../shared/board/scene.js" */
/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Attacks } from "./attacks.js" */
/** @import { Verdict } from "./verdict.js" */

/** Above this size a dot is lost in its square, and a faint queen on the board. */
const CLEAR_UP_TO = 40;

const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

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
 * @param {Position} position
 * @param {Attacks} attacks
 */
function freeSquares(position, attacks) {
  /** @type {Square[]} */
  const free = [];
  for (let row = 0; row < position.n; row++) {
    for (let column = 0; column < position.n; column++) {
      const isTaken = position.has("queens", [row, column]) || position.has("blocked", [row, column]);
      if (!isTaken && !attacks.reach(row, column)) free.push([row, column]);
    }
  }
  return free;
}

/**
 * A shaded light square looks much like a free dark one, so those get a dot. A canvas may skip a line of no length.
 * @param {Square} square
 * @returns {NonNullable<Scene["lines"]>[number]}
 */
const dot = ([row, column]) => ({ from: [row, column], to: [row, column + 0.001], tone: "accent" });

/**
 * @param {Square} square
 * @param {string} count
 * @returns {NonNullable<Scene["figures"]>[number]}
 */
function figure(square, count) {
  const text = count.length < 5 ? count : brief.format(BigInt(count));
  return { square, text, tone: count === "0" ? "bad" : "queen" };
}

/**
 * @param {Position} position
 * @param {Attacks} attacks
 * @param {Verdict} verdict
 * @param {Square} [hint]
 * @param {string[][]} [counts] of the completions that each square would leave
 * @returns {Scene}
 */
export function picture(position, attacks, { blamed = [], starved = {} }, hint, counts) {
  const { n, queens, blocked } = position;
  const plain = { n, queens, blocked, label: boardLabel(position) };
  if (attacks.isSolved) return { ...plain, queenTone: () => "good" };
  const attackers = attacks.conflicts.flatMap(({ from, to }) => [from, to]);
  const culprits = new Position(n, [...attackers, ...attacks.trespassers, ...blamed]);
  /** @type {(row: number, column: number) => boolean} */
  const isHint = (row, column) => row === hint?.[0] && column === hint[1];
  const free = n > CLEAR_UP_TO ? [] : freeSquares(position, attacks).filter((square) => !isHint(...square));
  return {
    ...plain,
    figures: counts && free.map((square) => figure(square, counts[square[0]][square[1]])),
    queenTone(row, column) {
      if (position.has("given", [row, column])) return "accent";
      return culprits.has("queens", [row, column]) ? "bad" : undefined;
    },
    wash(row, column) {
      if (position.has("queens", [row, column]))
        return culprits.has("queens", [row, column]) ? "card" : undefined;
      if (row === starved.row || column === starved.column) return "bad";
      if (isHint(row, column)) return "card";
      return attacks.reach(row, column) ? "shade" : undefined;
    },
    ghosts: hint && [{ square: hint, tone: "accent" }],
    lines: [
      ...(counts || queens.length === 0 ? [] : free.map(dot)),
      ...attacks.conflicts.map(({ from, to }) => ({ from, to, tone: /** @type {Tone} */ ("bad") })),
      ...blamed.flatMap((square) => frame(square, n, "bad")),
      ...(hint && n > CLEAR_UP_TO ? frame(hint, n, "accent") : []),
    ],
  };
}
