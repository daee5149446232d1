// The board on the page: a canvas that can be zoomed, panned and, if asked, played on by pointer or keys.

import { announce, h, isTyping, prefersStillness } from "../lib/dom.js";
import { grouped, squareName } from "../lib/text.js";
import { Camera } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { paint } from "./paint.js";

/** @import { Square } from "../lib/text.js" */
/** @import { Scene } from "./scene.js" */

/** Smaller boards are clear enough whole. */
const ZOOMS_FROM = 21;
const GLIDE_MS = 140;
const GLIDES_UP_TO = 100;

/** @type {Record<string, Square | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @typedef {object} Handlers
 * @property {(square: Square, secondary: boolean) => void} [onSquare] a tap, Enter or Space; secondary with Shift or the right button
 * @property {(square: Square) => string} [describe] what is on a square, said when the cursor reaches it
 * @property {(step: 1 | -1) => void} [onSwipe]
 */

export class Board {
  /** @type {Scene} */
  scene = { n: 0, queens: [], label: "" };
  /** @type {Square} */
  cursor = [0, 0];
  #camera = new Camera(0);
  #handlers;
  #canvas = h("canvas");
  #where = h("p", { className: "where muted figure", hidden: true });
  #zoomIn = h(
    "button",
    { "aria-label": "Zoom in", title: "Zoom in (+)", onclick: () => this.#zoomSmoothly(3) },
    "+",
  );
  #zoomOut = h(
    "button",
    { "aria-label": "Zoom out", title: "Zoom out (−)", onclick: () => this.#zoomSmoothly(1 / 3) },
    "−",
  );
  #fit = h("button", { title: "Show the whole board (0)", onclick: () => this.#zoom(0) }, "Fit");
  #buttons = h("div", { className: "zoom row", hidden: true }, this.#fit, this.#zoomOut, this.#zoomIn);
  element = h("div", { className: "board" }, this.#canvas, this.#where, this.#buttons);
  #isDrawDue = false;
  /** The logarithm of the zoom that is still to be eased in. */
  #zoomToCome = 0;
  /** @type {{from: Uint32Array, start: number} | undefined} */
  #glide;

  /**
   * @param {AbortSignal} signal ends the board's life
   * @param {Handlers} [handlers]
   */
  constructor(signal, handlers = {}) {
    this.#handlers = handlers;
    const canvas = this.#canvas;
    const { onSquare, onSwipe } = handlers;
    canvas.setAttribute("role", onSquare ? "application" : "img");
    if (onSquare) {
      this.element.classList.add("interactive");
      canvas.tabIndex = 0;
      canvas.addEventListener("keydown", (event) => this.#onCursorKey(event));
      canvas.addEventListener("focus", () => this.#draw());
      canvas.addEventListener("blur", () => this.#draw());
    }
    /** @type {import("./gestures.js").Gestures} */
    const gestures = {
      tap: (x, y, secondary) => {
        if (this.scene.n > 0) onSquare?.((this.cursor = this.#camera.squareAt(x, y)), secondary);
      },
      swipe: (step) => {
        if (!this.#camera.isZoomed) onSwipe?.(step);
      },
      drag: (dx, dy) => this.#pan(dx, dy),
      zoom: (factor, x, y) => this.#zoom(factor, x, y),
    };
    listenForGestures(canvas, gestures, onSquare !== undefined);
    addEventListener("keydown", (event) => this.#onViewKey(event), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw(), { signal });
    const observer = new ResizeObserver(() => this.#draw());
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {Scene} scene
   * @param {{glide?: boolean}} [options] `glide` slides each row's queen from where she stood
   */
  show(scene, { glide = false } = {}) {
    const { n, queens: from } = this.scene;
    if (scene.n !== n) [this.#camera, this.cursor] = [new Camera(scene.n), [0, 0]];
    // A change in mid-glide, as from a held key, is shown at once.
    const glides = glide && !this.#glide && scene.n === n && n <= GLIDES_UP_TO && !prefersStillness();
    this.#glide = glides && from instanceof Uint32Array ? { from, start: performance.now() } : undefined;
    this.scene = scene;
    this.#canvas.ariaLabel = scene.label;
    this.#draw();
  }

  /** @param {number} factor */
  #zoom(factor, x = 0.5, y = 0.5) {
    const { span } = this.#camera;
    if (factor === 0) this.#zoomToCome = 0;
    if (this.scene.n >= ZOOMS_FROM) this.#camera.zoom(factor, x, y);
    this.#draw();
    return this.#camera.span !== span || this.#camera.isZoomed;
  }

  /** @param {number} factor */
  #zoomSmoothly(factor) {
    this.#zoomToCome += Math.log(factor);
    this.#draw();
  }

  /** A huge board is nearly empty, so zooming without a pointer heads for the queen nearest the middle. */
  #zoomTarget() {
    const { left, top, span } = this.#camera;
    const { queens } = this.scene;
    let [target, nearest] = [[0.5, 0.5], 0.25];
    if (!(queens instanceof Uint32Array)) return target;
    for (let row = Math.ceil(top); row < Math.min(queens.length, top + span); row++) {
      const [x, y] = [(queens[row] + 0.5 - left) / span, (row + 0.5 - top) / span];
      const distance = (x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5);
      if (distance < nearest) [target, nearest] = [[x, y], distance];
    }
    return target;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    this.#camera.pan(dx, dy);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onViewKey(event) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || this.scene.n < ZOOMS_FROM)
      return;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) this.#pan(-arrow[1] / 5, -arrow[0] / 5);
    else if (event.key === "+" || event.key === "=") this.#zoomSmoothly(3);
    else if (event.key === "-") this.#zoomSmoothly(1 / 3);
    else if (event.key === "0") this.#zoom(0);
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #onCursorKey(event) {
    const { n } = this.scene;
    const arrow = ARROWS[event.key];
    if (n === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && !event.shiftKey) {
      const step = (/** @type {0 | 1} */ axis) =>
        Math.max(0, Math.min(n - 1, this.cursor[axis] + arrow[axis]));
      this.cursor = [step(0), step(1)];
      this.#camera.reveal(this.cursor);
      announce(`${squareName(this.cursor, n)}, ${this.#handlers.describe?.(this.cursor) ?? "square"}`);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#handlers.onSquare?.(this.cursor, event.shiftKey);
    } else {
      return;
    }
    event.preventDefault();
    this.#draw();
  }

  #draw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.#easeZoom();
      this.#paint();
      this.#showCamera();
      if (this.#glide || this.#zoomToCome !== 0) this.#draw();
    });
  }

  #easeZoom() {
    if (this.#zoomToCome === 0) return;
    const step =
      prefersStillness() || Math.abs(this.#zoomToCome) < 0.02 ? this.#zoomToCome : 0.3 * this.#zoomToCome;
    this.#zoomToCome -= step;
    this.#camera.zoom(Math.exp(step), ...(step > 0 ? this.#zoomTarget() : []));
  }

  #paint() {
    const canvas = this.#canvas;
    const context = canvas.getContext("2d");
    const side = Math.round(canvas.clientWidth * devicePixelRatio);
    const glide = this.#glide;
    const left = glide ? Math.max(0, 1 - (performance.now() - glide.start) / GLIDE_MS) : 0;
    if (left === 0) this.#glide = undefined;
    if (!context || side === 0) return;
    if (canvas.width !== side || canvas.height !== side) canvas.width = canvas.height = side;
    paint(context, this.scene, this.#camera, devicePixelRatio, {
      cursor: canvas.matches(":focus-visible") ? this.cursor : undefined,
      drawnColumn: glide && ((row, column) => column + ((glide.from[row] ?? column) - column) * left ** 3),
    });
  }

  #showCamera() {
    const camera = this.#camera;
    this.element.classList.toggle("zoomed", camera.isZoomed);
    this.#buttons.hidden = camera.n < ZOOMS_FROM;
    this.#zoomIn.disabled = !camera.canZoomIn;
    this.#zoomOut.disabled = this.#fit.disabled = this.#where.hidden = !camera.isZoomed;
    if (!camera.isZoomed) return;
    const [row, column] = camera.squareAt(0.5, 0.5);
    this.#where.textContent = `${grouped(Math.round(camera.span))} squares across, at row ${grouped(row + 1)}, column ${grouped(column + 1)}`;
  }
}
