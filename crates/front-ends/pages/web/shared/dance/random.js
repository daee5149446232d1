// Chance that can be replayed.

export class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /**
   * A number from `low` up to, but not including, `high`: a counter through MurmurHash3's finaliser.
   * @param {number} low
   * @param {number} high
   */
  between(low, high) {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + ((high - low) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  }

  angle() {
    return this.between(0, 2 * Math.PI);
  }

  /**
   * @template T
   * @param {readonly T[]} choices
   */
  pick(choices) {
    return choices[Math.floor(this.between(0, choices.length))];
  }
}
