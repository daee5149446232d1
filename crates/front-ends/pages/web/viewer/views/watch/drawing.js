import { svg } from "../../../shared/lib/svg.js";

/**
 * A decorative SVG of one path, stretched to whatever size the styles give it.
 * @param {string} className
 * @param {number} width
 * @param {number} height
 */
export function drawing(className, width, height) {
  const path = svg("path");
  const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
  const element = svg("svg", { class: className, ...frame, "aria-hidden": "true" }, path);
  return { element, draw: (/** @type {string} */ data) => path.setAttribute("d", data) };
}
