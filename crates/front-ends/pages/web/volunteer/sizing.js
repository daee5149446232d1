// How much work suits this device, in memory and in time.

/** @typedef {{cores: number, memory: number}} Device Its memory is in bytes. */
/** @typedef {{least_memory: number, ample_memory: number}} Needs */

/** The rest of the device's memory stays its owner's. */
const MEMORY_SHARE = 1 / 4;

/** A closed tab loses the tasks in hand, so longer ones are left to faster machines. */
export const LONGEST_TASK_SECONDS = 1800;

/** How many times its cost a task is thought to take, until one has been timed. */
const ASSUMED_SLOWNESS = 4;

/** Less work cannot show that a device is slow: a task that costs next to nothing still takes a moment. */
const TELLING_SECONDS = 1;

/** Quick tasks are fetched this far ahead, so that no core waits for the network. */
const AHEAD_SECONDS = 3;

/** The weight that earlier timings keep with each new one: devices warm up, and get unplugged. */
const FADING = 0.9;

/**
 * How many workers the device has cores and memory for. It may be 0.
 * @param {Device} device
 * @param {Needs} needs
 */
export function mostWorkers({ cores, memory }, { least_memory }) {
  return Math.min(cores, Math.floor((memory * MEMORY_SHARE) / least_memory));
}

/**
 * The bytes for each of so many workers.
 * @param {Device} device
 * @param {Needs} needs
 * @param {number} workers
 */
export function memoryEach({ memory }, { ample_memory }, workers) {
  return Math.min(ample_memory, Math.floor((memory * MEMORY_SHARE) / workers));
}

/** The measured speed of one of this device's cores, or of its GPU. */
export class Pace {
  #tasks = 0;
  #cost = 0;
  #seconds = 0;

  /**
   * @param {number} cost
   * @param {number} seconds
   */
  note(cost, seconds) {
    this.#tasks = FADING * this.#tasks + 1;
    this.#cost = FADING * this.#cost + cost;
    // Browsers coarsen their clocks, so a quick task may seem to take no time.
    this.#seconds = FADING * this.#seconds + Math.max(seconds, 0.001);
  }

  /** The cost that it does in a second, once it has been timed. */
  get speed() {
    return this.#tasks ? this.#cost / this.#seconds : undefined;
  }

  get maxCost() {
    const assumed = this.#seconds < TELLING_SECONDS ? 1 / ASSUMED_SLOWNESS : 0;
    return LONGEST_TASK_SECONDS * Math.max(assumed, this.speed ?? 0);
  }

  /** How many tasks to keep in reserve for each worker. */
  get reserve() {
    if (!this.#tasks) return 0;
    return Math.floor((AHEAD_SECONDS * this.#tasks) / this.#seconds);
  }
}
