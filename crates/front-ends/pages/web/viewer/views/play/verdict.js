// Asks what can become of a position.

import { ApiError, call, follow } from "../../api.js";
import { Attacks } from "./attacks.js";
import { Position } from "./position.js";

/** @import { Square } from "../../../shared/lib/text.js" */

/**
 * What is known so far. Only a proof makes a position "hopeless".
 * @typedef {object} Verdict
 * @property {"solved" | "illegal" | "unknown" | "open" | "hopeless"} kind
 * @property {boolean} [isPending] more is to come
 * @property {number[]} [completion] each row's column
 * @property {string} [count] of the completions
 * @property {Square[]} [blamed] a minimal set of queens that cannot be completed
 * @property {boolean} [blocksMatter] whether they could be, but for the blocked squares
 * @property {{row?: number, column?: number}} [starved] a line in which those leave no free square
 * @property {string} [problem] why no more is known
 */

/** Longer than a held key takes to repeat, so that a run of changes makes one request. */
const PAUSE_MS = 50;
const COUNT_SECONDS = 3;

/** With more free squares than both of these, no count would end in time. */
const COUNTABLE = { inAll: 400, perRow: 4 };

/**
 * What takes no search to see.
 * @param {Attacks} attacks
 * @returns {Verdict}
 */
export function atSight({ isSolved, isLegal }) {
  if (isSolved) return { kind: "solved" };
  return isLegal ? { kind: "unknown", isPending: true } : { kind: "illegal" };
}

/**
 * Reports better and better verdicts on a legal position, of which only the last is not pending.
 * @param {Position} position
 * @param {Attacks} attacks
 * @param {(verdict: Verdict) => void} report
 * @param {AbortSignal} signal
 */
export async function investigate(position, attacks, report, signal) {
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  /** @type {Verdict} */
  let known = { kind: "unknown" };
  try {
    const { columns } = await call("complete", position, signal);
    known = columns ? { kind: "open", completion: columns } : { kind: "hopeless" };
    report({ ...known, isPending: true });
    const rest = columns ? await count(position, attacks, signal) : await blame(position, signal);
    report({ ...known, ...rest });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    report({ ...known, problem: error.kind === "no_answer" ? undefined : error.message });
  }
}

/**
 * @param {Position} position
 * @param {Attacks} attacks
 * @param {AbortSignal} signal
 */
async function count(position, attacks, signal) {
  const { rows } = attacks.room();
  const free = rows.reduce((sum, row) => sum + row.free, 0);
  if (free > Math.max(COUNTABLE.inAll, COUNTABLE.perRow * rows.length)) return {};
  try {
    const { count } = await follow("count", { ...position.toJSON(), time_limit: COUNT_SECONDS }, signal);
    return { count };
  } catch (error) {
    // A count that would take years is refused.
    if (error instanceof ApiError && error.kind === "invalid") return {};
    throw error;
  }
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function blame(position, signal) {
  const { queens } = await call("explain", position, signal);
  const { n } = position;
  const blocksMatter =
    position.blocked.length > 0 && (await call("complete", { n, queens }, signal)).columns !== null;
  const { rows, columns } = new Attacks(new Position(n, queens, blocksMatter ? position.blocked : [])).room();
  const [row, column] = [rows, columns].map((lines) => lines.find(({ free }) => free === 0)?.line);
  return { blamed: queens, blocksMatter, starved: row === undefined ? { column } : { row } };
}
