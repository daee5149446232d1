// What every kind of dancer can do. Lengths are in queens' widths, times in seconds, and y points down.

/** @import { Tone } from "../board/scene.js" */
/** @import { Floor } from "./floor.js" */

/** @typedef {{x: number, y: number}} Point */

/** The fixed time step. */
export const STEP = 1 / 60;

const TOP_SPEED = 14;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Dancer {
  /** @type {Tone} */
  tone = "queen";
  size = 1;
  /** How many sparks a second she leaves behind. */
  trail = 0;
  vx = 0;
  vy = 0;
  /** Clockwise, in radians. */
  tilt = 0;
  age = 0;

  /**
   * @param {Floor} floor
   * @param {Point} place
   */
  constructor(floor, { x, y }) {
    this.floor = floor;
    this.x = x;
    this.y = y;
    this.heading = floor.random.angle();
  }

  /** One step of her own dance: it sets her velocity and tilt. */
  dance() {}

  /**
   * Eases her velocity towards a course.
   * @param {number} angle
   * @param {number} speed
   * @param {number} agility the inverse of the time that this takes
   */
  steer(angle, speed, agility) {
    this.vx += (speed * Math.cos(angle) - this.vx) * agility * STEP;
    this.vy += (speed * Math.sin(angle) - this.vy) * agility * STEP;
  }

  /** @param {number} tilt which she eases towards, the short way round */
  lean(tilt) {
    this.tilt += Math.atan2(Math.sin(tilt - this.tilt), Math.cos(tilt - this.tilt)) * 8 * STEP;
  }

  /**
   * Pushes her away from a point: the nearer, the harder.
   * @param {Point} point
   * @param {number} reach
   * @param {number} force
   */
  avoid(point, reach, force) {
    const gap = distance(this, point);
    if (gap >= reach || gap === 0) return;
    const push = (force * (1 - gap / reach) * STEP) / gap;
    this.vx += (this.x - point.x) * push;
    this.vy += (this.y - point.y) * push;
  }

  /** @param {(other: Dancer) => boolean} suits */
  nearest(suits) {
    /** @type {Dancer | undefined} */
    let best;
    let least = Infinity;
    for (const other of this.floor.dancers) {
      const gap = distance(this, other);
      if (gap < least && other !== this && suits(other)) [best, least] = [other, gap];
    }
    return best;
  }

  /**
   * The pointer, if it is that near.
   * @param {number} reach
   */
  pointerWithin(reach) {
    const { pointer } = this.floor;
    return pointer && distance(this, pointer) < reach ? pointer : undefined;
  }

  /** Moves her on by a step. She bounces off the walls. */
  move() {
    const pace = STEP * Math.min(1, TOP_SPEED / Math.hypot(this.vx, this.vy));
    const [x, y, margin] = [this.x + this.vx * pace, this.y + this.vy * pace, this.size / 2];
    this.x = clamp(x, margin, this.floor.width - margin);
    this.y = clamp(y, margin, this.floor.height - margin);
    if ((x - this.x) * this.vx > 0) this.vx *= -1;
    if ((y - this.y) * this.vy > 0) this.vy *= -1;
  }
}
