// The two ways through a board's solutions: in order, or, where that is out of reach, by seed.

import { ApiError, call } from "../../api.js";
import { grouped, several } from "../../../shared/lib/text.js";
import { knownTotal } from "./totals.js";

/** Up to this size, a solution's neighbours in the order take milliseconds to find. */
export const ORDERED_UP_TO = 24;

/** Up to this size, the server's solution without a seed is the first in the order. */
const FIRST_UP_TO = 32;

/** How far from either end of the order the server will go. */
const REACH = 5_000_000n;

/** Up to this size, it reaches any one of all the solutions, by counting. */
const COUNTED_UP_TO = 18;

/** Up to this size, the last of the distinct solutions is quick to find too. */
const LAST_DISTINCT_UP_TO = 20;

/** The server lists this many solutions in about the time of one request for a neighbour. */
const LISTED_PER_STEP = 50;

/** A number up to this is quick to reach from the start, even if the end is nearer. */
const NEAR = 2000n;

const LARGEST_EXACT = BigInt(Number.MAX_SAFE_INTEGER);

/**
 * A solution, and its number in a sequence.
 * @typedef {{sequence: Sequence, number: bigint, columns: Uint32Array}} Place
 */

/** @typedef {InOrder | BySeed} Sequence */

/** @param {bigint} number */
const magnitude = (number) => (number < 0n ? -number : number);

/**
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function solution(request, signal) {
  const { columns } = await call("solution", request, signal);
  return columns ? new Uint32Array(columns) : undefined;
}

/** Numbers count from 1, or back from -1: that way the ends wrap without waiting for the total. */
export class InOrder {
  first = 1n;

  /**
   * @param {number} n
   * @param {boolean} distinct
   */
  constructor(n, distinct) {
    this.n = n;
    this.distinct = distinct;
  }

  get total() {
    return knownTotal(this.n, this.distinct);
  }

  /** @param {bigint} number */
  name(number) {
    const { total } = this;
    if (number > 0n) return `Solution ${grouped(number)}`;
    if (total !== undefined) return `Solution ${grouped(total + 1n + number)}`;
    return number === -1n ? "The last solution" : `${grouped(-number)} from the end`;
  }

  /** @param {bigint} number */
  address(number) {
    return { k: number === 1n ? "" : String(number), distinct: this.distinct ? "1" : "" };
  }

  /**
   * @param {bigint} wanted
   * @param {AbortSignal} signal
   * @returns {Promise<Place>}
   */
  async at(wanted, signal) {
    const { total } = this;
    const refusal = (/** @type {string} */ why) => new ApiError(why, "invalid");
    if (wanted === 0n) throw refusal("solutions are numbered from 1");
    if (total !== undefined && magnitude(wanted) > total)
      throw refusal(
        `this board has only ${several(total, this.distinct ? "distinct solution" : "solution")}`,
      );
    const isNearerTheEnd = total !== undefined && wanted > NEAR && 2n * wanted > total;
    const number = isNearerTheEnd ? wanted - total - 1n : wanted;
    const isCounted = this.n <= COUNTED_UP_TO && !this.distinct && magnitude(number) <= LARGEST_EXACT;
    if (magnitude(number) > REACH && !isCounted)
      throw refusal(`a jump reaches only ${grouped(REACH)} from either end`);
    if (number < 0n && this.distinct && this.n > LAST_DISTINCT_UP_TO)
      throw refusal("at this size, the last distinct solutions are out of reach");
    const place = await this.#find(number, { index: Number(number) }, signal);
    if (!place) throw refusal("this board does not have that many solutions");
    return place;
  }

  /**
   * Takes all of `steps` if that is cheap, or else the first of them.
   * @param {Place} from
   * @param {number} steps
   * @param {AbortSignal} signal
   * @returns {Promise<{place: Place, taken: number}>}
   */
  async move(from, steps, signal) {
    const target = from.number + BigInt(steps);
    if (
      Math.abs(steps) > 1 &&
      target * from.number > 0n &&
      magnitude(target) <= LISTED_PER_STEP * Math.abs(steps)
    ) {
      const place = await this.#find(target, { index: Number(target) }, signal);
      if (place) return { place, taken: steps };
    }
    const step = Math.sign(steps);
    const number = from.number + BigInt(step);
    const side = { [step > 0 ? "after" : "before"]: [...from.columns] };
    const neighbour = number === 0n ? undefined : await this.#find(number, side, signal);
    return { place: neighbour ?? (await this.at(BigInt(step), signal)), taken: step };
  }

  /**
   * @param {bigint} number
   * @param {object} which
   * @param {AbortSignal} signal
   * @returns {Promise<Place | undefined>}
   */
  async #find(number, which, signal) {
    const columns = await solution({ n: this.n, unique: this.distinct, ...which }, signal);
    return columns && { sequence: this, number, columns };
  }
}

/** Number 0 is the server's own choice, and every other is a seed, so going back needs no memory. */
export class BySeed {
  first = 0n;
  distinct = false;
  total = undefined;

  /** @param {number} n */
  constructor(n) {
    this.n = n;
  }

  /** @param {bigint} number */
  name(number) {
    if (number > 0n) return `Random solution ${grouped(number)}`;
    return this.n <= FIRST_UP_TO ? "The first solution" : "A solution by formula";
  }

  /** @param {bigint} number */
  address(number) {
    return { seed: number === 0n ? "" : String(number) };
  }

  /**
   * @param {bigint} number
   * @param {AbortSignal} signal
   * @returns {Promise<Place>}
   */
  async at(number, signal) {
    if (number < 0n || number > LARGEST_EXACT)
      throw new ApiError(`random solutions are numbered from 1 to ${grouped(LARGEST_EXACT)}`, "invalid");
    const columns = await solution({ n: this.n, seed: Number(number) || undefined }, signal);
    if (!columns) throw new ApiError("the server found no solution", "failed");
    return { sequence: this, number, columns };
  }

  /**
   * @param {Place} from
   * @param {number} steps
   * @param {AbortSignal} signal
   */
  async move(from, steps, signal) {
    const target = from.number + BigInt(steps);
    const number = target < 0n ? 0n : target;
    return { place: number === from.number ? from : await this.at(number, signal), taken: steps };
  }
}
