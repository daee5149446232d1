// What was pasted: the verdict on all of it, and a way through its boards.

import { h, isTyping, setText } from "../../../shared/lib/dom.js";
import { grouped } from "../../../shared/lib/text.js";
import { Position } from "./position.js";

/** @import { Square } from "../../../shared/lib/text.js" */

/**
 * @typedef {{text: string, n?: number, base?: number, pairs?: string, header?: boolean, queen_mark?: string,
 *   block_mark?: string}} Request
 */

/**
 * @typedef {object} Batch The reply of the API's `check`, with its request.
 * @property {Request} request
 * @property {boolean} valid
 * @property {string} verdict
 * @property {string[]} remarks
 * @property {string} reading
 * @property {number} count
 * @property {{number: number, is_new_solution: boolean, size_is_certain: boolean,
 *   position: {n: number, queens: Square[], blocked: Square[]}}[]} boards
 */

/** @type {{batch: Batch, place: number, formerSize?: number} | undefined} It outlives a view that its size replaces. */
let arriving;

/** @type {Map<number, typeof arriving>} What was on show when the view was left, on each size. */
const left = new Map();

/**
 * @typedef {object} Listeners
 * @property {(position: Position) => void} onShow it may be of another size
 * @property {(request: Request, n: number) => void} onKeepSize
 */

export class BatchPanel {
  #verdict = h("p", { role: "status" });
  #remarks = h("p", { className: "muted" });
  #resized = h("p", { role: "status" });
  #keep = h("button");
  #place = h("span", { className: "figure" });
  #back = h("button", { "aria-label": "Previous board", onclick: () => this.#step(-1) }, "←");
  #on = h("button", { "aria-label": "Next board", onclick: () => this.#step(1) }, "→");
  #fault = h("button", { onclick: () => this.#go(this.#nextFault()) }, "Next fault");
  #steps = h("div", { className: "row" }, this.#back, this.#on, this.#place, this.#fault);
  element = h(
    "section",
    { className: "stack", "aria-label": "What you pasted", hidden: true },
    h("h3", null, "What you pasted"),
    ...[this.#verdict, this.#remarks, this.#resized, this.#keep, this.#steps],
  );
  /** @type {typeof arriving} */
  #shown;
  #n;
  #listeners;

  /**
   * @param {number} n the view's size
   * @param {Listeners} listeners
   * @param {AbortSignal} signal
   */
  constructor(n, listeners, signal) {
    this.#n = n;
    this.#listeners = listeners;
    [this.#shown, arriving] = [arriving ?? left.get(n), undefined];
    signal.addEventListener("abort", () => left.set(n, arriving ? undefined : this.#shown));
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || !this.#shown || isTyping(event) || event.altKey || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      this.#step(direction);
    };
    addEventListener("keydown", onKey, { signal });
  }

  /**
   * It starts at the first board that is not a new solution.
   * @param {Batch} batch
   */
  load(batch) {
    this.#shown = { batch, place: -1 };
    this.#go(Math.max(0, this.#nextFault()));
  }

  /** @param {Position} onShow the position on the board, which may have been played on since */
  refresh(onShow) {
    this.element.hidden = !this.#shown;
    if (!this.#shown) return;
    const { batch, place, formerSize } = this.#shown;
    const { number, position, size_is_certain } = batch.boards[place];
    const isSame = (/** @type {import("./position.js").Mark} */ mark) =>
      position[mark].length === onShow[mark].length &&
      position[mark].every((square) => onShow.has(mark, square));
    const changed = isSame("queens") && isSame("blocked") ? "" : " The board has changed since.";
    const [headline] = batch.verdict.split("\n");
    setText(this.#verdict, `${headline[0].toUpperCase()}${headline.slice(1)}.${changed}`);
    const rest =
      batch.boards.length < batch.count ? `Only ${grouped(batch.boards.length)} are shown here.` : "";
    setText(this.#remarks, [...batch.remarks, `It was ${batch.reading}.`, rest].join(" ").trim());
    setText(
      this.#resized,
      formerSize === undefined ? "" : `The board's size went from ${formerSize} to ${this.#n}.`,
    );
    this.#resized.hidden = formerSize === undefined;
    this.#keep.hidden = size_is_certain || (formerSize ?? 0) <= this.#n;
    setText(this.#keep, `Read it on size ${formerSize} instead`);
    this.#keep.onclick = () => this.#listeners.onKeepSize(batch.request, formerSize ?? this.#n);
    this.#steps.hidden = batch.count < 2;
    setText(this.#place, `Board ${grouped(number)} of ${grouped(batch.count)}`);
    this.#back.ariaDisabled = String(place === 0);
    this.#on.ariaDisabled = String(place === batch.boards.length - 1);
    this.#fault.hidden = batch.valid;
  }

  /** It goes round to the start. Without any fault, it is -1. */
  #nextFault() {
    const { batch, place = 0 } = this.#shown ?? {};
    const places = batch?.boards.flatMap(({ is_new_solution }, at) => (is_new_solution ? [] : [at])) ?? [];
    return places.find((at) => at > place) ?? places[0] ?? -1;
  }

  /** @param {number} direction */
  #step(direction) {
    this.#go((this.#shown?.place ?? 0) + direction);
  }

  /** @param {number} place */
  #go(place) {
    const board = this.#shown?.batch.boards[place];
    if (!this.#shown || !board) return;
    const { n, queens, blocked } = board.position;
    this.#shown.place = place;
    if (n !== this.#n) arriving = { ...this.#shown, formerSize: this.#n };
    this.#listeners.onShow(new Position(n, queens, blocked));
  }
}
