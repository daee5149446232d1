// The state of play, and every move that changes it.

import { Latest } from "../../api.js";
import { squareName } from "../../../shared/lib/text.js";
import { Attacks } from "./attacks.js";
import { Position } from "./position.js";
import { Timeline } from "./timeline.js";
import { atSight, investigate } from "./verdict.js";
import { contents, tally } from "./words.js";

/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Mark } from "./position.js" */

/**
 * @typedef {object} Listeners
 * @property {(move: string) => void} onMove the position has changed, as `move` says
 * @property {() => void} onNews more is known of the same position
 */

/**
 * Each size's history. It outlives the view, so that even a board that a link has replaced can be had back.
 * @type {Map<number, Timeline<Position>>}
 */
const timelines = new Map();

export class Game {
  /** @type {Square | undefined} */
  hint;
  /** @type {((completion: number[]) => void) | undefined} what was asked for before a completion was found */
  #wish;
  #timeline;
  #inquiry;
  #listeners;

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @param {Listeners} listeners
   */
  constructor(position, signal, listeners) {
    this.#timeline = timelines.get(position.n) ?? new Timeline(position);
    this.#timeline.reach(position, (other) => position.equals(other));
    timelines.set(position.n, this.#timeline);
    this.#listeners = listeners;
    // A failed request ends in a verdict, so no error is left to handle.
    this.#inquiry = new Latest(signal, () => {});
    this.attacks = new Attacks(position);
    this.verdict = atSight(this.attacks);
    this.#inquire();
  }

  get position() {
    return this.#timeline.now;
  }

  /** Whether a completion is known, or may yet be found. */
  get canAdvance() {
    const { kind, isPending = false } = this.verdict;
    return kind === "open" || (kind === "unknown" && isPending);
  }

  /** @param {1 | -1} direction */
  canTravel(direction) {
    return this.#timeline.canMove(direction);
  }

  /** @param {1 | -1} direction -1 to undo, 1 to redo */
  travel(direction) {
    if (!this.canTravel(direction)) return;
    this.#timeline.move(direction);
    this.#judge();
    this.#listeners.onMove(`${direction < 0 ? "Undone" : "Redone"}: ${tally(this.position)}.`);
  }

  /**
   * @param {Mark} mark
   * @param {Square[]} squares
   */
  toggle(mark, squares) {
    this.#timeline.add(this.position.toggled(mark, squares));
    this.#judge();
    const { position, attacks } = this;
    const told = squares.map((it) => `${squareName(it, position.n)}, ${contents(position, attacks, it)}.`);
    this.#listeners.onMove(told.length === 1 ? told[0] : `${tally(position)}.`);
  }

  /**
   * @param {Position} position
   * @param {string} verb such as "Pasted"
   */
  replace(position, verb) {
    this.#timeline.add(position);
    this.#judge();
    this.#listeners.onMove(`${verb}: ${tally(position)}.`);
  }

  /** A puzzle's queens go only if they are all that is left. */
  clear() {
    const { n, given, isBlank, isUntouched } = this.position;
    if (!isBlank) this.replace(new Position(n, [], [], isUntouched ? [] : given), "Cleared");
  }

  /** Points to a queen of a completion, in the row with least choice. Asked again, it places her. */
  giveHint() {
    if (this.hint) return this.toggle("queens", [this.hint]);
    this.#withCompletion((completion) => {
      const { line } = this.attacks.room().rows.reduce((best, row) => (row.free < best.free ? row : best));
      this.hint = [line, completion[line]];
      this.#listeners.onNews();
    });
  }

  finish() {
    this.#withCompletion((completion) => {
      const { n, queens, blocked, given } = this.position;
      const all = completion.map((column, row) => /** @type {Square} */ ([row, column]));
      this.replace(new Position(n, [...queens, ...all], blocked, given), "Finished");
    });
  }

  /** @param {(completion: number[]) => void} use */
  #withCompletion(use) {
    if (this.verdict.completion) use(this.verdict.completion);
    else this.#wish = use;
  }

  #judge() {
    this.hint = this.#wish = undefined;
    this.attacks = new Attacks(this.position);
    this.verdict = atSight(this.attacks);
    this.#inquire();
  }

  #inquire() {
    if (!this.verdict.isPending) return this.#inquiry.cancel();
    this.#inquiry.run((signal) => {
      /** @param {import("./verdict.js").Verdict} verdict */
      const report = (verdict) => {
        // Granting a wish may have changed the position since the report before.
        if (signal.aborted) return;
        const wish = this.#wish;
        [this.verdict, this.#wish] = [verdict, undefined];
        this.#listeners.onNews();
        if (verdict.completion) wish?.(verdict.completion);
      };
      return investigate(this.position, this.attacks, report, signal);
    });
  }
}
