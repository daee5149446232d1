// A moment of the search, as a scene for the board.

import { squareName } from "../../../shared/lib/text.js";
import { attackedBelow, attackerOf } from "./attacks.js";

/** @import { Scene, Tone } from "../../../shared/board/scene.js" */
/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Moment } from "./recording.js" */
/** @import { Rung } from "./rungs.js" */

/** How far a cross reaches from the middle of its square. */
const ARM = 0.11;

/**
 * @param {Square} square
 * @returns {NonNullable<Scene["lines"]>}
 */
function cross([row, column]) {
  return [ARM, -ARM].map((lean) => ({
    from: [row - ARM, column - lean],
    to: [row + ARM, column + lean],
    tone: "muted",
  }));
}

/**
 * @param {Moment} moment
 * @param {Rung} rung
 * @param {number} n
 * @returns {Scene}
 */
export function picture({ queens, last, end }, rung, n) {
  const names = queens.map((queen) => squareName(queen, n)).join(", ");
  const label = `Board of size ${n}, with ${names ? `queens on ${names}` : "no queens"}`;
  if (end === "solved") return { n, queens, label, queenTone: () => "good" };

  const current = end ? undefined : last;
  const attacker = current?.action === "try" ? attackerOf(queens, current.square) : undefined;
  /** @type {Tone} */
  const tone = attacker ? "bad" : current?.action === "remove" ? "warn" : "accent";
  /** @type {(row: number, column: number) => boolean} */
  const isCurrent = (row, column) => row === current?.square[0] && column === current.square[1];
  const lines = attackedBelow(queens, n, rung.rowsKept)
    .filter((square) => !isCurrent(...square))
    .flatMap(cross);
  if (current && attacker) lines.push({ from: attacker, to: current.square, tone });
  return {
    n,
    queens,
    label,
    lines,
    ghosts: current && current.action !== "place" ? [{ square: current.square, tone }] : [],
    queenTone: (row, column) => (row === attacker?.[0] || isCurrent(row, column) ? tone : undefined),
    wash: (row, column) => {
      if (isCurrent(row, column)) return tone;
      return rung.mirrors && row === 0 && column >= n / 2 ? "card" : undefined;
    },
  };
}
