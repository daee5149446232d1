// Draws the floor on a canvas.

import { QUEEN_PATH } from "../board/scene.js";
import { h } from "../lib/dom.js";

/** @import { Floor } from "./floor.js" */

/** A larger screen gets a stretched canvas. */
const MOST_PIXELS = 2560 * 1440;

const SECONDS_TO_APPEAR = 0.6;

const queenShape = new Path2D(QUEEN_PATH);

/** From 0 to 1, with a small overshoot. */
function pop(/** @type {number} */ share) {
  const rest = Math.min(1, share) - 1;
  return 1 + 2.7 * rest ** 3 + 1.7 * rest ** 2;
}

export class Stage {
  canvas = h("canvas", { role: "img", "aria-label": "Queens dancing" });
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  /** @type {Record<string, string>} */
  #colours = {};

  /** Takes up the window's size and the theme's colours. */
  fit() {
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (innerWidth * innerHeight)));
    this.canvas.width = Math.round(innerWidth * ratio);
    this.canvas.height = Math.round(innerHeight * ratio);
    this.#colours = {};
  }

  /** @param {Floor} floor */
  draw(floor) {
    const [context, { formed }] = [this.#context, floor];
    const unit = this.canvas.width / floor.width;
    context.resetTransform();
    this.#use("page");
    // Wiping only what moved is no quicker: the browser then has to copy the rest.
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (floor.solution) this.#board(floor.dancers.length, floor.boardSide * unit, formed);
    for (const { x, y, tone, size, life } of floor.sparks.all) {
      this.#use(tone);
      const side = Math.ceil(size * Math.sqrt(life) * unit);
      context.fillRect(Math.round(x * unit - side / 2), Math.round(y * unit - side / 2), side, side);
    }
    const square = floor.boardSide / floor.dancers.length;
    for (const { x, y, tone, size, tilt, age } of floor.dancers) {
      const scale = ((size + (square - size) * formed) * pop(age / SECONDS_TO_APPEAR) * unit) / 100;
      const [cos, sin] = [scale * Math.cos(tilt), scale * Math.sin(tilt)];
      context.setTransform(cos, sin, -sin, cos, x * unit, y * unit);
      context.translate(-50, -50);
      this.#use(tone);
      context.fill(queenShape);
    }
  }

  /**
   * The squares grow from their centres, in a wave from the top left corner.
   * @param {number} n
   * @param {number} side in pixels
   * @param {number} formed
   */
  #board(n, side, formed) {
    const [left, top] = [(this.canvas.width - side) / 2, (this.canvas.height - side) / 2];
    const at = (/** @type {number} */ start, /** @type {number} */ line) =>
      Math.round(start + (line * side) / n);
    for (let row = 0; row < n; row++) {
      for (let column = 0; column < n; column++) {
        const inset = Math.max(0, 1 - 2 * formed + (row + column) / (2 * n)) / 2;
        if (inset >= 0.5) continue;
        const [x, y] = [at(left, column + inset), at(top, row + inset)];
        this.#use((row + column) % 2 ? "light-square" : "dark-square");
        this.#context.fillRect(x, y, at(left, column + 1 - inset) - x, at(top, row + 1 - inset) - y);
      }
    }
  }

  /** @param {string} name of a colour in the theme */
  #use(name) {
    this.#context.fillStyle = this.#colours[name] ??= getComputedStyle(this.canvas).getPropertyValue(
      `--${name}`,
    );
  }
}
