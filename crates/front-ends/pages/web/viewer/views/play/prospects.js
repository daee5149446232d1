// The switch that shows, on each free square, how many completions a queen there would leave.

import { follow, Latest } from "../../api.js";
import { h } from "../../../shared/lib/dom.js";
import { several } from "../../../shared/lib/text.js";

/** @import { Square } from "../../../shared/lib/text.js" */
/** @import { Game } from "./game.js" */

/** Above this size a number is lost in its square. */
const LARGEST = 40;

/** The setting outlives the view, which a new size replaces. */
let isOn = false;

export class Prospects {
  /**
   * Of the position as it is now, or nothing.
   * @type {string[][] | undefined}
   */
  counts;
  #game;
  #onChange;
  #latest;
  #box = h("input", { type: "checkbox", checked: isOn, onchange: () => this.#toggle() });
  #note = h("span", { className: "muted" });
  element = h(
    "div",
    { className: "play-prospects" },
    h("label", null, this.#box, " Completions on each square"),
    this.#note,
  );

  /**
   * @param {Game} game
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(game, onChange, signal) {
    this.#game = game;
    this.#onChange = onChange;
    this.#latest = new Latest(signal, (error) => (this.#note.textContent = error.message));
    this.element.hidden = game.position.n > LARGEST;
  }

  /** Forgets the counts, and asks for those of the game's position. */
  renew() {
    const { position, attacks } = this.#game;
    this.counts = undefined;
    this.#note.textContent = "";
    this.#latest.cancel();
    if (!isOn || position.n > LARGEST || !attacks.isLegal || attacks.isSolved) return;
    this.#note.textContent = "Counting…";
    this.#latest.run(async (signal) => {
      const reply = await follow("per-square", position.toJSON(), signal, ({ fraction }) => {
        this.#note.textContent = `Counting… ${Math.floor(100 * fraction)}%`;
      });
      [this.counts, this.#note.textContent] = [reply.per_square, ""];
      this.#onChange();
    });
  }

  /**
   * What a screen reader adds about a free square.
   * @param {Square} square
   */
  describe([row, column]) {
    const { position, attacks } = this.#game;
    const isTaken = position.has("queens", [row, column]) || position.has("blocked", [row, column]);
    if (!this.counts || isTaken || attacks.reach(row, column)) return "";
    return `, ${several(BigInt(this.counts[row][column]), "completion")}`;
  }

  #toggle() {
    isOn = this.#box.checked;
    this.renew();
    this.#onChange();
  }
}
