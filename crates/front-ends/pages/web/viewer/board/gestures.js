// Turns pointer and wheel events on an element into taps, swipes, drags and pinches.
// Positions and distances are shares of the element's side.

/** A press that moves less than this many pixels is a tap. */
const SLOP = 8;
const SWIPE = 40;

/**
 * @typedef {object} Gestures
 * @property {(x: number, y: number, secondary: boolean) => void} tap secondary: right button, Shift or a long press
 * @property {(step: 1 | -1) => void} swipe 1 for a swipe to the left
 * @property {(dx: number, dy: number) => void} drag
 * @property {(factor: number, x: number, y: number) => boolean} zoom whether anything changed
 */

/**
 * @param {HTMLElement} element
 * @param {Gestures} gestures
 * @param {boolean} takesSecondary
 */
export function listenForGestures(element, gestures, takesSecondary) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {PointerEvent | undefined} the press that may yet become a tap or a swipe */
  let press;
  let moved = false;

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {[number, number]}
   */
  const place = ({ clientX, clientY }) => {
    const { left, top, width } = element.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / width];
  };
  const distance = (/** @type {MouseEvent} */ a, /** @type {MouseEvent} */ b) =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    press = pointers.size === 1 ? event : undefined;
    moved = false;
  });
  element.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    moved ||= !press || distance(press, event) > SLOP;
    if (!moved) return;
    pointers.set(event.pointerId, event);
    const [[x, y], [oldX, oldY]] = [place(event), place(before)];
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) gestures.zoom(distance(event, other) / Math.max(1, distance(before, other)), ...place(other));
    else gestures.drag(x - oldX, y - oldY);
  });
  element.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !press) return;
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!moved) gestures.tap(...place(event), event.shiftKey);
    else if (Math.abs(dx) > Math.max(SWIPE, 2 * Math.abs(dy))) gestures.swipe(dx < 0 ? 1 : -1);
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("contextmenu", (event) => {
    if (!takesSecondary) return;
    event.preventDefault();
    press = undefined;
    pointers.clear();
    gestures.tap(...place(event), true);
  });
  element.addEventListener(
    "wheel",
    (event) => {
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      if (gestures.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.003)), ...place(event)))
        event.preventDefault();
    },
    { passive: false },
  );
}
