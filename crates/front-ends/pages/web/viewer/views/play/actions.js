// The buttons that act on the whole board, and their keys.

import { h } from "../../../shared/lib/dom.js";
import { squareName } from "../../../shared/lib/text.js";
import { listenForKeys } from "./keys.js";

/** @import { Game } from "./game.js" */

/**
 * @param {string} label
 * @param {string} title
 * @param {() => void} act
 */
function button(label, title, act) {
  const element = h("button", { title, onclick: () => element.ariaDisabled === "true" || act() }, label);
  return element;
}

/**
 * Unlike `disabled`, this leaves the focus on a button that has just been used for the last time.
 * @param {HTMLElement} element
 * @param {boolean} isUsable
 */
function offer(element, isUsable) {
  element.ariaDisabled = String(!isUsable);
}

/**
 * @param {Game} game
 * @param {{onPaste: () => void, onPuzzle: () => void}} listeners
 * @param {HTMLInputElement} squareField
 * @param {AbortSignal} signal
 */
export function actions(game, { onPaste, onPuzzle }, squareField, signal) {
  const hint = button("Hint", "Show a good square, then take it (H)", () => game.giveHint());
  const finish = button("Finish", "Place the remaining queens (F)", () => game.finish());
  const undo = button("Undo", "Undo (Ctrl+Z)", () => game.travel(-1));
  const redo = button("Redo", "Redo (Ctrl+Shift+Z)", () => game.travel(1));
  const clear = button("Clear", "Take off all that you have placed", () => game.clear());
  const paste = button("Paste", "Read a board from text (Ctrl+V)", onPaste);
  paste.ariaHasPopup = "dialog";
  const puzzle = button("New puzzle", "Some fixed queens, and one way to finish", onPuzzle);
  listenForKeys(game.position.n, { hint, finish, undo, redo }, squareField, signal);

  return {
    help: h("div", { className: "row even" }, hint, finish, puzzle),
    edits: h("div", { className: "row even" }, undo, redo, clear, paste),
    refresh() {
      hint.textContent = game.hint ? `Place ${squareName(game.hint, game.position.n)}` : "Hint";
      offer(hint, game.canAdvance);
      offer(finish, game.canAdvance);
      offer(undo, game.canTravel(-1));
      offer(redo, game.canTravel(1));
      const { given, isUntouched } = game.position;
      clear.textContent = given.length > 0 && isUntouched ? "End puzzle" : "Clear";
      offer(clear, !game.position.isBlank);
    },
  };
}
