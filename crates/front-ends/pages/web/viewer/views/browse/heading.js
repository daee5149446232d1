// "Solution 5 of 92". The total is counted in the background, and nothing waits for it.

import { Latest } from "../../api.js";
import { h } from "../../../shared/lib/dom.js";
import { grouped } from "../../../shared/lib/text.js";
import { ORDERED_UP_TO } from "./sequences.js";
import { COUNTED_UP_TO, countTotal } from "./totals.js";

/** @import { Place } from "./sequences.js" */

/** From this size, the total is too long and too slow to share a line with the solution's number. */
const TWO_LINES_FROM = 13;

/** From this size the count takes long enough to slow the keys down, so it waits for a pause in them. */
const YIELDS_FROM = 19;
const PAUSE_MS = 800;

export class Heading {
  #name = h("span", null, "Solution");
  #total = h("span", { className: "browse-total" });
  element = h("h2", { className: "browse-heading figure" }, this.#name, " ", this.#total);
  /** @type {Place | undefined} */
  #place;
  /** What stands in for the total until it is known. */
  #standIn = "";
  #hasTwoLines;
  #counting;

  /**
   * @param {number} n
   * @param {AbortSignal} signal
   */
  constructor(n, signal) {
    this.#hasTwoLines = n >= TWO_LINES_FROM && n <= ORDERED_UP_TO;
    this.element.classList.toggle("browse-two-lines", this.#hasTwoLines);
    this.#counting = new Latest(signal, () => this.#write("the total could not be counted"));
  }

  /** For a screen reader, without the count's progress. */
  get spoken() {
    return [this.#name.textContent, this.#ofTotal()].filter(Boolean).join(" ");
  }

  /** @param {Place} place */
  show(place) {
    const isNewSequence = place.sequence !== this.#place?.sequence;
    this.#place = place;
    const startsOver = place.sequence.n >= YIELDS_FROM && place.sequence.total === undefined;
    if (isNewSequence || startsOver) this.#count(place.sequence);
    else this.#write();
  }

  /** @param {Place["sequence"]} sequence */
  #count({ n, distinct }) {
    if (n > COUNTED_UP_TO) return this.#write("(too many to count them all here)");
    const onProgress = (/** @type {number} */ fraction) =>
      this.#write(`counting them all: ${Math.floor(100 * fraction)}%`);
    onProgress(0);
    this.#counting.run(async (signal) => {
      // The board is painted first: on the static site, a count may start a download.
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve, n >= YIELDS_FROM ? PAUSE_MS : 0));
      await countTotal(n, distinct, onProgress, signal);
      this.#write("");
    });
  }

  #ofTotal() {
    const sequence = this.#place?.sequence;
    if (sequence?.total === undefined) return "";
    return `of ${grouped(sequence.total)}`;
  }

  #write(standIn = this.#standIn) {
    this.#standIn = standIn;
    if (!this.#place) return;
    this.#name.textContent = this.#place.sequence.name(this.#place.number);
    this.#total.textContent = this.#ofTotal() || (this.#hasTwoLines ? standIn : "");
  }
}
