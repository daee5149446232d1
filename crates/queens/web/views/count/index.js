import { h } from "../../lib/dom.js";

export const title = "Count";
export const largestSize = 32;

/** @param {import("../../main.js").Visit} visit */
export function show({ n }) {
  return h("h2", null, String(n));
}
