// The particles of explosions and trails.

import { STEP } from "./dancer.js";

/** @import { Tone } from "../board/scene.js" */
/** @import { Dancer } from "./dancer.js" */

/**
 * It shrinks to nothing as `life` falls from 1 to 0.
 * @typedef {{x: number, y: number, vx: number, vy: number, tone: Tone, size: number, life: number, seconds: number}} Spark
 */

export const MOST_SPARKS = 400;

const BURST = 45;
const DRAG = 2.2;
const GRAVITY = 1.6;

export class Sparks {
  /** @type {Spark[]} The oldest first, which give way when there are too many. */
  all = [];
  #random;

  /** @param {import("./random.js").Random} random */
  constructor(random) {
    this.#random = random;
  }

  /** @param {Dancer} dancer */
  burst(dancer) {
    for (let count = 0; count < BURST; count++) this.#add(dancer, 9 * Math.sqrt(count / BURST), 0.15, 1.9);
  }

  /** @param {Dancer} dancer */
  trail(dancer) {
    if (this.#random.between(0, 1) < dancer.trail * STEP) this.#add(dancer, 0.3, 0.08, 1.1);
  }

  step() {
    for (const spark of this.all) {
      spark.vx -= DRAG * spark.vx * STEP;
      spark.vy += (GRAVITY - DRAG * spark.vy) * STEP;
      spark.x += spark.vx * STEP;
      spark.y += spark.vy * STEP;
      spark.life -= STEP / spark.seconds;
    }
    this.all = this.all.filter(({ life }) => life > 0);
  }

  /** @type {(from: Dancer, speed: number, size: number, seconds: number) => void} */
  #add({ x, y, tone }, speed, size, seconds) {
    const [angle, vigour] = [this.#random.angle(), this.#random.between(0.55, 1)];
    const [vx, vy] = [speed * Math.cos(angle), speed * Math.sin(angle)];
    if (this.all.length === MOST_SPARKS) this.all.shift();
    this.all.push({ x, y, vx, vy, tone, size: size * vigour, life: 1, seconds: seconds * vigour });
  }
}
