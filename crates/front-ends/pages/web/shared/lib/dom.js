// Building the page. Strings only ever become text nodes, so nothing a visitor types can become markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An element. A key with a hyphen, and `role`, is an attribute; any other is a property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string> | null} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.includes("-") || key === "role") element.setAttribute(key, String(value));
    else Reflect.set(element, key, value);
  }
  element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Leaves unchanged text alone, so that it stays selected and a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * The usual layout of a view: a stage, and a panel of sections beside or below it.
 * @param {HTMLElement} stage
 * @param {...Child} sections
 */
export function beside(stage, ...sections) {
  return h("div", { className: "beside" }, stage, h("div", { className: "panel" }, ...sections));
}

/**
 * Says something to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Whether a key press belongs to a field or a dialog, and so is no shortcut of the view.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  const { target, key, defaultPrevented } = event;
  if (defaultPrevented || !(target instanceof Element)) return defaultPrevented;
  const isMove = /^(Arrow|Page|Home$|End$)/.test(key);
  return takesText(target) || target.matches(isMove ? "select, [type=range], [type=radio]" : "select");
}

/**
 * Whether an element is a field for text, or is in a dialog.
 * @param {Element | null} element
 */
export function takesText(element) {
  const fields = "input:not([type=checkbox], [type=radio], [type=range]), textarea, dialog";
  return Boolean(element?.closest(fields));
}

/**
 * For a button that the first click of a double click turns into its opposite, or puts under the pointer.
 * @param {() => unknown} act
 */
export function onceForDoubleClick(act) {
  return (/** @type {MouseEvent} */ event) => void (event.detail > 1 || act());
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Puts a field's text on the clipboard, or else leaves it selected. The button then says which.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} button
 */
export async function copyField(field, button) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    // A page over plain HTTP has no clipboard, and any other may be refused it.
    button.textContent = "Selected";
  }
}
