/**
 * A decorative SVG of one path, stretched to whatever size the styles give it.
 * @param {string} className
 * @param {number} width
 * @param {number} height
 */
export function drawing(className, width, height) {
  const namespace = "http://www.w3.org/2000/svg";
  const element = document.createElementNS(namespace, "svg");
  const path = element.appendChild(document.createElementNS(namespace, "path"));
  element.classList.add(className);
  element.setAttribute("viewBox", `0 0 ${width} ${height}`);
  element.setAttribute("preserveAspectRatio", "none");
  element.setAttribute("aria-hidden", "true");
  return { element, draw: (/** @type {string} */ data) => path.setAttribute("d", data) };
}
