// The kinds of dancer. A new one is a class here, named in KINDS.
//
// `tone` names a colour of the theme, and `trail` is in sparks a second. `dance` is called 60 times a second, and sets the
// velocity and the tilt, from the moves of dancer.js; the floor handles walls, collisions and solutions. Take random numbers
// from `this.floor.random`, so that a seed replays the dance in the tests.

import { bearing, clamp, Dancer, distance, STEP } from "./dancer.js";

/** Circles the pointer or another waltzer, swaying in time with all the others. */
export class Waltzer extends Dancer {
  size = 1.15;
  trail = 5;

  dance() {
    const partner = this.pointerWithin(5) ?? this.nearest((other) => other instanceof Waltzer);
    const centre = partner ?? this.floor.centre;
    const inwards = clamp((distance(this, centre) - 1.8) * 0.6, -1, 1.1);
    const beat = Math.sin(this.floor.time * 3.5);
    this.steer(bearing(this, centre) + Math.PI / 2 - inwards, 2.4 + 0.7 * beat, 5);
    this.steer(bearing(this, this.floor.tour(0.13)), 2.5, 1.2);
    this.lean(0.4 * beat);
  }
}

/** Moves as in chess: a pause, then a dash along a row, a column or a diagonal. She goes for the pointer. */
export class Purist extends Dancer {
  tone = /** @type {const} */ ("accent");
  #nextMove = 0;

  dance() {
    if (this.age >= this.#nextMove) {
      const { random, centre } = this.floor;
      const pointer = this.pointerWithin(10);
      const aim = pointer ? bearing(this, pointer) : bearing(this, centre) + random.between(-2, 2);
      this.heading = (Math.round(aim / (Math.PI / 4)) * Math.PI) / 4;
      this.#nextMove = this.age + random.between(1.5, 2.3);
    }
    const isDashing = this.#nextMove - this.age > 1;
    this.steer(this.heading, isDashing ? 5.5 : 0, 7);
    this.trail = isDashing ? 18 : 0;
    this.lean(-0.05 * this.vx);
  }
}

/** Hunts the pointer, or else a queen of another kind, and turns too slowly to catch many. */
export class Huntress extends Dancer {
  tone = /** @type {const} */ ("bad");
  size = 1.3;

  dance() {
    const prey = this.pointerWithin(Infinity) ?? this.nearest((other) => !(other instanceof Huntress));
    this.steer(bearing(this, prey ?? this.floor.centre), 2.1, 0.8);
    this.lean(0.2 * this.vx + 0.08 * Math.sin(this.age * 7));
  }
}

/** Flocks with her own kind, and flees from the others and the pointer, trembling. */
export class Wallflower extends Dancer {
  tone = /** @type {const} */ ("good");
  size = 0.8;

  dance() {
    const threat = this.pointerWithin(4) ?? this.nearest((other) => !(other instanceof Wallflower));
    const isAfraid = threat !== undefined && distance(this, threat) < 2.5;
    this.steer(bearing(this, this.floor.tour(-0.17)), 2, 1.5);
    if (threat) this.avoid(threat, 4, 22);
    this.lean(0.12 * this.vx + (isAfraid ? 0.5 * Math.sin(this.age * 22) : 0));
  }
}

/** Bounces across the floor in somersaults. The pointer bats her away. */
export class Acrobat extends Dancer {
  tone = /** @type {const} */ ("warn");
  size = 0.95;
  trail = 9;

  dance() {
    const { random, height, pointer } = this.floor;
    const gravity = 4.5;
    this.vy += gravity * STEP;
    if (this.y > height - this.size && this.vy > 0) {
      this.vy = -Math.sqrt(2 * gravity * height * random.between(0.3, 0.85));
      this.vx = (Math.sign(this.vx) || 1) * random.between(1.2, 2.8);
    }
    if (pointer) this.avoid(pointer, 2.5, 90);
    if (Math.abs(this.vy) < 3.5) this.tilt += (this.vx < 0 ? -4 : 4) * STEP;
    else this.lean(0);
  }
}

/** @type {(typeof Dancer)[]} */
export const KINDS = [Waltzer, Purist, Huntress, Wallflower, Acrobat];
