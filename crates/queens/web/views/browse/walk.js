// Moves along a sequence with one request at a time. Steps asked for meanwhile add up, so none is lost.

import { Latest } from "../../lib/api.js";

/** @import { Place, Sequence } from "./sequences.js" */

/**
 * @typedef {object} Listeners
 * @property {(place: Place) => void} onPlace
 * @property {(isBusy: boolean) => void} onBusy
 * @property {(error: Error) => void} onError
 */

export class Walk {
  /** @type {Place | undefined} */
  place;
  #stepsDue = 0;
  #isBusy = false;
  #latest;
  #listeners;

  /**
   * @param {AbortSignal} signal
   * @param {Listeners} listeners
   */
  constructor(signal, listeners) {
    this.#listeners = listeners;
    this.#latest = new Latest(signal, (error) => {
      this.#stepsDue = 0;
      this.#setBusy(false);
      listeners.onError(error);
    });
  }

  /**
   * Drops whatever was under way.
   * @param {Sequence} sequence
   * @param {bigint} number
   */
  jump(sequence, number) {
    this.#stepsDue = 0;
    this.#run((signal) => sequence.at(number, signal));
  }

  /** @param {1 | -1} step */
  step(step) {
    this.#stepsDue += step;
    if (!this.#isBusy) this.#run();
  }

  /** @param {(signal: AbortSignal) => Promise<Place>} [findStart] */
  #run(findStart) {
    this.#setBusy(true);
    this.#latest.run(async (signal) => {
      if (findStart) this.#arrive(await findStart(signal));
      while (this.place && this.#stepsDue !== 0) {
        const { place, taken } = await this.place.sequence.move(this.place, this.#stepsDue, signal);
        this.#stepsDue -= taken;
        if (place !== this.place) this.#arrive(place);
      }
      this.#setBusy(false);
    });
  }

  /** @param {Place} place */
  #arrive(place) {
    this.place = place;
    this.#listeners.onPlace(place);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    this.#listeners.onBusy(isBusy);
  }
}
