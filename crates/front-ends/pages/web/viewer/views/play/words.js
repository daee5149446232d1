// A position and its verdict, in words.

import { fileName, grouped, several, squareName } from "../../../shared/lib/text.js";

/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Attacks } from "./attacks.js" */
/** @import { Position } from "./position.js" */
/** @import { Verdict } from "./verdict.js" */

const MOST_NAMES = 12;
const MOST_CONFLICTS = 2;
const LONGEST_QUOTE = 12;

const list = new Intl.ListFormat("en-GB");

/**
 * "a1, b4 and c2".
 * @param {Square[]} squares
 * @param {number} n
 */
function names(squares, n) {
  const named = squares.toSorted((a, b) => a[1] - b[1]).slice(0, MOST_NAMES);
  const rest = squares.length - named.length;
  return list.format([...named.map((it) => squareName(it, n)), ...(rest ? [`${grouped(rest)} more`] : [])]);
}

/**
 * @param {string} word
 * @param {number} n
 */
export function noSuchSquare(word, n) {
  const quote = word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}…` : word;
  return `“${quote}” is no square${n > 1 ? ` from a1 to ${squareName([0, n - 1], n)}` : " of this board"}.`;
}

/**
 * @param {Position} position
 * @param {Attacks} attacks
 * @param {Square} square
 */
export function contents(position, attacks, square) {
  if (position.has("queens", square)) return position.has("given", square) ? "fixed queen" : "queen";
  if (position.has("blocked", square)) return "blocked";
  return attacks.reach(...square) ? "attacked" : "free";
}

/** @param {Position} position */
export function tally({ n, queens, blocked }) {
  const placed = `${grouped(queens.length)} of ${several(n, "queen")}`;
  return blocked.length > 0 ? `${placed}, ${several(blocked.length, "blocked square")}` : placed;
}

/** @param {Position} position */
export function boardLabel(position) {
  const { n, queens } = position;
  const where = queens.length > 0 ? ` Queens: ${names(queens, n)}.` : "";
  return `Board of size ${grouped(n)} with ${tally(position)}.${where} Arrow keys move, Enter places.`;
}

/**
 * @param {Position} position
 * @param {Attacks} attacks
 */
function faults({ n }, { conflicts, trespassers }) {
  const total = conflicts.length + trespassers.length;
  const sentences = [
    ...trespassers.slice(0, MOST_CONFLICTS).map((it) => `${squareName(it, n)} is on a blocked square.`),
    ...conflicts
      .slice(0, MOST_CONFLICTS)
      .map(({ from, to, along }) => `${names([from, to], n)} attack each other along a ${along}.`),
  ].slice(0, MOST_CONFLICTS);
  if (total > MOST_CONFLICTS) sentences.push(`And ${grouped(total - MOST_CONFLICTS)} more.`);
  return { headline: several(total, "conflict"), detail: sentences.join("\n") };
}

/**
 * @param {Position} position
 * @param {Verdict} verdict
 */
function blame({ n }, { blamed, blocksMatter, starved: { row, column } = {}, isPending }) {
  if (!blamed)
    return isPending ? "Looking for the queens to blame…" : "It is not known which queens to blame.";
  if (blamed.length === 0 && (n === 2 || n === 3)) return `A board of size ${n} has no solution at all.`;
  const starved = row !== undefined ? `row ${n - row}` : column !== undefined && `column ${fileName(column)}`;
  const effect = starved ? `no free square in ${starved}` : "no way to finish";
  if (blamed.length === 0) return `The blocked squares alone leave ${effect}.`;
  const help = blocksMatter ? "with the blocked squares, " : "";
  return blamed.length === 1
    ? `${names(blamed, n)} is to blame: ${help}it leaves ${effect}.`
    : `${names(blamed, n)} are to blame: ${help || "together "}they leave ${effect}.`;
}

/**
 * @param {Position} position
 * @param {Verdict} verdict
 */
function prospects({ n, queens, given, isUntouched }, { count, isPending, problem }) {
  if (given.length > 0 && isUntouched)
    return `A puzzle: the coloured queens stay. Add ${grouped(n - queens.length)} more, so that none attacks another.`;
  if (count === undefined && queens.length > 0) {
    return isPending ? "Counting them…" : (problem ?? "An exact count would take too long.");
  }
  if (queens.length === 0)
    return "Pick a square for a queen. No two may share a row, a column or a diagonal.";
  return `${several(n - queens.length, "queen")} to go.`;
}

/**
 * @param {Position} position
 * @param {Attacks} attacks
 * @param {Verdict} verdict
 * @returns {{headline: string, detail: string}}
 */
export function inWords(position, attacks, verdict) {
  const { n } = position;
  switch (verdict.kind) {
    case "solved": {
      const few = ["The empty board needs no queens.", "One queen, and none to attack."];
      return {
        headline: "Solved",
        detail: few[n] ?? `${several(n, "queen")}, and no two attack each other.`,
      };
    }
    case "illegal":
      return faults(position, attacks);
    case "hopeless":
      return { headline: "No completion", detail: blame(position, verdict) };
    case "open":
      return {
        headline: verdict.count ? several(verdict.count, "completion") : "At least one completion",
        detail: prospects(position, verdict),
      };
    case "unknown":
      if (verdict.isPending) return { headline: "Searching…", detail: "Can this board be finished?" };
      return {
        headline: "Not known",
        detail:
          verdict.problem ?? "The search ended with neither a completion nor a proof that there is none.",
      };
  }
}
