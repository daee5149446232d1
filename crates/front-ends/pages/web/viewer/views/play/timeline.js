// Undo and redo.

const MOST_STEPS = 1000;

/** @template T */
export class Timeline {
  #steps;
  #place = 0;

  /** @param {T} start */
  constructor(start) {
    this.#steps = [start];
  }

  get now() {
    return this.#steps[this.#place];
  }

  /** @param {T} step takes the place of all that could be redone */
  add(step) {
    this.#steps = [...this.#steps.slice(0, this.#place + 1), step].slice(-MOST_STEPS);
    this.#place = this.#steps.length - 1;
  }

  /** @param {1 | -1} direction */
  canMove(direction) {
    return this.#place + direction in this.#steps;
  }

  /** @param {1 | -1} direction */
  move(direction) {
    if (this.canMove(direction)) this.#place += direction;
  }
}
