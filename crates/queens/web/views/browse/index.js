import { Board } from "../../board/board.js";
import { beside, h } from "../../lib/dom.js";
export const title = "Browse";
export const largestSize = 1e6;
/** @param {import("../../main.js").Visit} visit */
export function show({ n, signal }) {
  const b = new Board(signal);
  b.show({
    n,
    label: "x",
    queens: Uint32Array.from({ length: n }, (_, i) => (i < n / 2 ? 2 * i + 1 : 2 * i - n)),
  });
  return beside(b.element, h("h2", null, "Solution 5 of 92"));
}
