// Which part of the board is in view. Board positions are in squares; screen positions run from 0 to 1.

/** The fewest squares across that zooming in leaves. */
const CLOSEST = 8;

export class Camera {
  left = 0;
  top = 0;

  /** @param {number} n */
  constructor(n) {
    this.n = n;
    /** Squares across the view. */
    this.span = n;
  }

  get isZoomed() {
    return this.span < this.n;
  }

  get canZoomIn() {
    return this.span > CLOSEST;
  }

  /**
   * Magnifies by `factor`, keeping the screen position (x, y) where it is.
   * @param {number} factor
   */
  zoom(factor, x = 0.5, y = 0.5) {
    const span = Math.min(this.n, Math.max(CLOSEST, this.span / factor));
    const shrink = this.span - span;
    this.span = span;
    this.moveTo(this.left + x * shrink, this.top + y * shrink);
  }

  /**
   * Drags the board by a share of the view.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.moveTo(this.left - dx * this.span, this.top - dy * this.span);
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  moveTo(left, top) {
    this.left = Math.max(0, Math.min(this.n - this.span, left));
    this.top = Math.max(0, Math.min(this.n - this.span, top));
  }

  /**
   * Pans as little as brings a square into view.
   * @param {import("../../shared/lib/text.js").Square} square
   */
  reveal([row, column]) {
    const fit = (/** @type {number} */ start, /** @type {number} */ line) =>
      Math.min(line, Math.max(start, line + 1 - this.span));
    this.moveTo(fit(this.left, column), fit(this.top, row));
  }

  /**
   * Where on the screen the middle of a square is.
   * @param {import("../../shared/lib/text.js").Square} square
   * @returns {[x: number, y: number]}
   */
  placeOf([row, column]) {
    return [(column + 0.5 - this.left) / this.span, (row + 0.5 - this.top) / this.span];
  }

  /**
   * Pans a square to the middle of the view, or a share of the way there.
   * @param {import("../../shared/lib/text.js").Square} square
   */
  centre(square, share = 1) {
    const [x, y] = this.placeOf(square);
    this.pan(share * (0.5 - x), share * (0.5 - y));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {import("../../shared/lib/text.js").Square}
   */
  squareAt(x, y) {
    const line = (/** @type {number} */ at) => Math.max(0, Math.min(this.n - 1, Math.floor(at)));
    return [line(this.top + y * this.span), line(this.left + x * this.span)];
  }
}
