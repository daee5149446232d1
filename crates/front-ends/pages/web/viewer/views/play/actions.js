// The buttons that act on the whole board, and their keys.

import { h, isTyping } from "../../../shared/lib/dom.js";
import { squareName } from "../../../shared/lib/text.js";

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
 * @param {() => void} onPaste
 * @param {HTMLInputElement} squareField while it is empty, the keys for undo and redo are the board's
 * @param {AbortSignal} signal
 */
export function actions(game, onPaste, squareField, signal) {
  const hint = button("Hint", "Show a good square, then take it (H)", () => game.giveHint());
  const finish = button("Finish", "Place the remaining queens (F)", () => game.finish());
  const undo = button("Undo", "Undo (Ctrl+Z)", () => game.travel(-1));
  const redo = button("Redo", "Redo (Ctrl+Shift+Z)", () => game.travel(1));
  const clear = button("Clear", "Empty the board", () => game.clear());
  const paste = button("Paste", "Read a board from text (Ctrl+V)", onPaste);
  paste.ariaHasPopup = "dialog";

  /** @param {KeyboardEvent} event */
  const buttonFor = (event) => {
    const key = event.key.toLowerCase();
    if (event.altKey) return undefined;
    if (!event.ctrlKey && !event.metaKey) return isTyping(event) ? undefined : { h: hint, f: finish }[key];
    if (isTyping(event) && (event.target !== squareField || squareField.value !== "")) return undefined;
    return { z: event.shiftKey ? redo : undo, y: event.ctrlKey ? redo : undefined }[key];
  };
  addEventListener(
    "keydown",
    (event) => {
      const target = buttonFor(event);
      if (!target) return;
      event.preventDefault();
      target.click();
    },
    { signal },
  );

  return {
    help: h("div", { className: "row even" }, hint, finish),
    edits: h("div", { className: "row even" }, undo, redo, clear, paste),
    refresh() {
      hint.textContent = game.hint ? `Place ${squareName(game.hint, game.position.n)}` : "Hint";
      offer(hint, game.canAdvance);
      offer(finish, game.canAdvance);
      offer(undo, game.canTravel(-1));
      offer(redo, game.canTravel(1));
      offer(clear, !game.position.isBlank);
    },
  };
}
