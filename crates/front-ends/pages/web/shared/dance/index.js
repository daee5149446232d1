// The screensaver's way in and way out. docs/using/viewer.md describes it.

import { h, isTyping, onceForDoubleClick, setText } from "../lib/dom.js";
import { Show } from "./show.js";

/**
 * What the dance needs of a volunteer's session, which sends a "task" event for each finished task.
 * @typedef {EventTarget & {state: string, cores: number, device: {cores: number}}} Session
 */

/** @param {KeyboardEvent} event */
const isShortcut = ({ key, repeat, ctrlKey, metaKey, altKey }) =>
  (key === "q" || key === "Q") && !(repeat || ctrlKey || metaKey || altKey);

/**
 * Without a GPU, a frame takes about 10 ms of a core. A count that has every core gives up under a tenth.
 * @param {Session} [session]
 */
function frameRate(session) {
  if (session?.state !== "running") return 60;
  return session.cores < session.device.cores ? 30 : Math.min(30, 7.5 * session.cores);
}

/**
 * Lets a button and the key Q start the dance.
 * @param {HTMLElement} button
 * @param {Session} [session] a volunteer's, whose tasks add dancers
 */
export function offerDance(button, session) {
  button.onclick = () => open(session);
  addEventListener("keydown", (event) => {
    if (isShortcut(event) && !isTyping(event)) open(session);
  });
  button.classList.add("ready");
}

/** @param {Session} [session] */
function open(session) {
  const [opener, ending] = [document.activeElement, new AbortController()];
  const { signal } = ending;
  const caption = h("p", { className: "dance-caption" });
  const news = h("p", { className: "muted figure" });
  const show = new Show(
    () => frameRate(session),
    () => {
      const { dancers, formed } = show.floor;
      setText(caption, formed > 0.99 ? `${dancers.length} queens, none attacking another` : "");
      setText(news, session ? `${document.title} · ${dancers.length}\u00a0dancers` : "");
    },
  );
  const exit = h("button", { onclick: onceForDoubleClick(leave), "aria-keyshortcuts": "Escape Q" }, "Leave");
  // A dialog cannot itself go full screen.
  const screen = h("div", null, show.stage.canvas, caption, h("div", { className: "dance-bar" }, news, exit));
  const dialog = h("dialog", { className: "dance", "aria-label": "Dancing queens", onclose: leave }, screen);

  async function leave() {
    if (signal.aborted) return;
    ending.abort();
    if (document.fullscreenElement === screen) await document.exitFullscreen().catch(() => {});
    dialog.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }

  // Caught on their way down, so that the page beneath never hears of them.
  for (const type of ["keydown", "paste"]) {
    const intercept = (/** @type {Event} */ event) => {
      event.stopPropagation();
      if (!(event instanceof KeyboardEvent && isShortcut(event))) return;
      event.preventDefault();
      leave();
    };
    addEventListener(type, intercept, { capture: true, signal });
  }
  // In full screen, the browser keeps Escape for itself.
  screen.onfullscreenchange = () => document.fullscreenElement === screen || leave();
  addEventListener("popstate", leave, { signal });
  session?.addEventListener("task", () => show.floor.invite(), { signal });

  document.body.append(dialog);
  dialog.showModal();
  show.start(signal);
  // Where this is missing or refused, the dialog still fills the window.
  screen.requestFullscreen?.().catch(() => {});
}
