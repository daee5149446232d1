// The board size, as a visitor types it.

import { grouped, wholeNumber } from "../shared/lib/text.js";

const LARGEST = 1_000_000;

/**
 * @param {string} text
 * @returns {{n?: number, problem?: string}}
 */
export function readSize(text) {
  const { value, problem } = wholeNumber(text, "board size");
  if (value === undefined) return { problem };
  return value > LARGEST
    ? { problem: `The largest board here has size ${grouped(LARGEST)}.` }
    : { n: Number(value) };
}

/**
 * Makes a form pass on each good size, and explain each bad one.
 * @param {HTMLElement} form
 * @param {HTMLInputElement} field
 * @param {HTMLElement} message
 * @param {(n: number) => void} onSize
 */
export function acceptSizes(form, field, message, onSize) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { n, problem } = readSize(field.value);
    message.textContent = problem ?? "";
    field.ariaInvalid = problem ? "true" : null;
    if (n !== undefined) onSize(n);
  });
}
