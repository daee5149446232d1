// The dance: who is on the floor, their collisions, and the solutions that they form. It knows nothing of the
// page, and the same seed and the same calls give the same dance.

import { clamp, distance, STEP } from "./dancer.js";
import { KINDS } from "./kinds.js";
import { Random } from "./random.js";
import { randomSolution } from "./solution.js";
import { Sparks } from "./sparks.js";

/** @import { Dancer, Point } from "./dancer.js" */

/** Nobody explodes if that would leave fewer. */
export const FEWEST_DANCERS = 6;
export const MOST_DANCERS = 24;

/** The sizes that the company refills to by itself. It changes after each solution. */
const COMPANIES = [8, 10, 11, 12, 13, 14];

/** The floor has this area whatever its shape, so every screen is equally crowded. */
const AREA = 380;

/** The share of the floor's shorter side that the board takes. */
const BOARD_SHARE = 0.8;

const SECONDS = { dance: 22, glide: 2.5, hold: 4, part: 1, entrance: 0.25, grace: 1.5, pointer: 3 };

export class Floor {
  time = 0;
  width = 1;
  height = 1;
  /** @type {Dancer[]} */
  dancers = [];
  /** @type {Point | undefined} */
  pointer;
  /** @type {{columns: number[], began: number} | undefined} While it lasts, dancer i has row i. */
  solution;
  #company = 12;
  #invited = 0;
  #times = { entrance: 0, solution: SECONDS.dance, pointer: 0 };

  /**
   * @param {number} seed
   * @param {number} aspect the width over the height
   */
  constructor(seed, aspect) {
    this.random = new Random(seed);
    this.sparks = new Sparks(this.random);
    this.reshape(aspect);
    while (this.dancers.length < this.#company) this.#enter();
  }

  get centre() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  get boardSide() {
    return BOARD_SHARE * Math.min(this.width, this.height);
  }

  /** From 0 while they dance to 1 while they stand on the board. */
  get formed() {
    if (!this.solution) return 0;
    const { glide, hold, part } = SECONDS;
    const time = this.time - this.solution.began;
    const share = clamp(Math.min(time / glide, (glide + hold + part - time) / part), 0, 1);
    return share * share * (3 - 2 * share);
  }

  /** Whether they stand on the board, and have stopped. */
  get isAtRest() {
    return this.formed === 1 && this.dancers.every(({ vx, vy }) => Math.hypot(vx, vy) < 0.02);
  }

  /**
   * A point that wanders over the floor, for dancers to follow together.
   * @param {number} pace in radians a second
   */
  tour(pace) {
    const angle = pace * this.time + Math.sign(pace);
    return {
      x: this.width * (0.5 + 0.38 * Math.sin(angle)),
      y: this.height * (0.5 + 0.3 * Math.sin(1.7 * angle)),
    };
  }

  /** @param {number} aspect */
  reshape(aspect) {
    const [width, height] = [Math.sqrt(AREA * aspect), Math.sqrt(AREA / aspect)];
    for (const dancer of this.dancers) {
      dancer.x *= width / this.width;
      dancer.y *= height / this.height;
    }
    [this.width, this.height] = [width, height];
  }

  /** @param {Point} pointer which is forgotten when it has rested a while */
  point(pointer) {
    this.pointer = pointer;
    this.#times.pointer = this.time + SECONDS.pointer;
  }

  /** Adds a dancer, if there is room. They enter one by one, and not during a solution. */
  invite() {
    if (this.dancers.length + this.#invited < MOST_DANCERS) this.#invited++;
  }

  step() {
    this.time += STEP;
    if (this.time > this.#times.pointer) this.pointer = undefined;
    this.sparks.step();
    for (const dancer of this.dancers) dancer.age += STEP;
    if (this.solution) this.#glide(this.solution);
    else if (this.time >= this.#times.solution && this.dancers.length >= this.#company) this.#gather();
    else this.#dance();
  }

  /** Goes straight to a new solution, with nothing left in motion. */
  pose() {
    for (; this.#invited > 0; this.#invited--) this.#enter();
    this.#gather();
    for (let time = 0; time < SECONDS.glide + SECONDS.hold / 2; time += STEP) this.step();
  }

  #dance() {
    const isWanted = this.#invited > 0 || this.dancers.length < this.#company;
    if (isWanted && this.time >= this.#times.entrance) {
      this.#invited = Math.max(0, this.#invited - 1);
      this.#times.entrance = this.time + SECONDS.entrance;
      this.#enter();
    }
    for (const dancer of this.dancers) {
      dancer.dance();
      dancer.move();
      this.sparks.trail(dancer);
    }
    this.#meet();
  }

  /** One of the rarest kind appears, in the emptiest of a few places. */
  #enter() {
    const { random, dancers } = this;
    const counts = KINDS.map((Kind) => dancers.filter((dancer) => dancer instanceof Kind).length);
    const Kind = random.pick(KINDS.filter((_, index) => counts[index] === Math.min(...counts)));
    const room = (/** @type {Point} */ place) => Math.min(...dancers.map((other) => distance(place, other)));
    const places = Array.from({ length: 6 }, () => ({
      x: this.width * random.between(0.1, 0.9),
      y: this.height * random.between(0.1, 0.9),
    }));
    const emptiest = places.reduce((best, place) => (room(place) > room(best) ? place : best));
    dancers.push(new Kind(this, emptiest));
  }

  /** Neighbours make room for each other, and explode if that fails. */
  #meet() {
    // Copies of one shape are much quicker to compare in pairs than dancers of many classes.
    const bodies = this.dancers.map((dancer) => ({ dancer, x: dancer.x, y: dancer.y, size: dancer.size }));
    for (let first = 0; first < bodies.length; first++) {
      for (let second = 0; second < first; second++) {
        const one = bodies[first];
        const other = bodies[second];
        const reach = one.size + other.size;
        if (Math.abs(one.x - other.x) > reach || Math.abs(one.y - other.y) > reach) continue;
        one.dancer.avoid(other, reach, 14);
        other.dancer.avoid(one, reach, 14);
        if (distance(one, other) < reach / 3) this.#explode([one.dancer, other.dancer]);
      }
    }
  }

  /** @param {Dancer[]} pair */
  #explode(pair) {
    const rest = this.dancers.filter((dancer) => !pair.includes(dancer) || dancer.age < SECONDS.grace);
    if (rest.length !== this.dancers.length - 2 || rest.length < FEWEST_DANCERS) return;
    for (const dancer of pair) this.sparks.burst(dancer);
    this.dancers = rest;
  }

  #gather() {
    // Rows go by height, so that few paths cross.
    this.dancers.sort((a, b) => a.y - b.y);
    this.solution = { columns: randomSolution(this.dancers.length, this.random), began: this.time };
  }

  /** @param {{columns: number[], began: number}} solution */
  #glide({ columns, began }) {
    const { centre, boardSide } = this;
    const offset = (/** @type {number} */ line) => ((line + 0.5) / columns.length - 0.5) * boardSide;
    // A critically damped spring that stiffens, so that each keeps her momentum at first.
    const rate = Math.min(6, 0.5 + 2.2 * (this.time - began));
    this.dancers.forEach((dancer, row) => {
      dancer.vx += (rate * (centre.x + offset(columns[row]) - dancer.x) - 2 * dancer.vx) * rate * STEP;
      dancer.vy += (rate * (centre.y + offset(row) - dancer.y) - 2 * dancer.vy) * rate * STEP;
      dancer.x += dancer.vx * STEP;
      dancer.y += dancer.vy * STEP;
      dancer.lean(0.04 * dancer.vx);
    });
    if (this.time - began < SECONDS.glide + SECONDS.hold + SECONDS.part) return;
    this.solution = undefined;
    this.#times.solution = this.time + SECONDS.dance;
    this.#company = this.random.pick(COMPANIES);
  }
}
