// Getting things out of the page.

import { h } from "../../shared/lib/dom.js";

/** The board cannot be shared in the way asked for. The message says why. */
export class Refusal extends Error {}

/** Long enough for a browser that first asks where to save. */
const KEEP_FILE_MS = 60_000;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/**
 * Whether the browser let the text onto the clipboard. WebKit does only within a click, so call it before the text is ready.
 * @param {Promise<string>} text
 */
export async function copyToClipboard(text) {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  // The caller deals with a text that fails.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
