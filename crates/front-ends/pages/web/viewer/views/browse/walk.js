// Moves along a sequence with one request at a time. Steps asked for meanwhile add up, so none is lost.

import { Latest } from "../../api.js";
import { InOrder } from "./sequences.js";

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
  #direction = 1;
  /** @type {{from: Place, step: number, arrival: Promise<Place | undefined>} | undefined} */
  #ahead;
  #lookingAhead;
  #latest;
  #listeners;

  /**
   * @param {AbortSignal} signal
   * @param {Listeners} listeners
   */
  constructor(signal, listeners) {
    this.#listeners = listeners;
    // A failure is reported only if the step is really taken, and fails again.
    this.#lookingAhead = new Latest(signal, () => {});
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
    this.#direction = step;
    if (!this.#isBusy) this.#run();
  }

  /** @param {(signal: AbortSignal) => Promise<Place>} [findStart] */
  #run(findStart) {
    this.#setBusy(true);
    this.#latest.run(async (signal) => {
      if (findStart) this.#arrive(await findStart(signal));
      while (this.place && this.#stepsDue !== 0) {
        const { place, taken } = await this.#move(this.place, this.#stepsDue, signal);
        this.#stepsDue -= taken;
        if (place !== this.place) this.#arrive(place);
      }
      this.#setBusy(false);
      if (this.place?.sequence instanceof InOrder) this.#lookAhead(this.place, this.#direction);
    });
  }

  /**
   * Fetches the likely next solution, so that its key is answered within the frame.
   * @param {Place} from
   * @param {number} step
   */
  #lookAhead(from, step) {
    /** @type {Place | undefined} */
    let found;
    const done = this.#lookingAhead.run(async (signal) => {
      found = (await from.sequence.move(from, step, signal)).place;
    });
    this.#ahead = { from, step, arrival: done.then(() => found) };
  }

  /**
   * @param {Place} from
   * @param {number} steps
   * @param {AbortSignal} signal
   */
  async #move(from, steps, signal) {
    const step = Math.sign(steps);
    const ahead = this.#ahead;
    const place = ahead?.from === from && ahead.step === step ? await ahead.arrival : undefined;
    signal.throwIfAborted();
    return place ? { place, taken: step } : from.sequence.move(from, steps, signal);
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
