// The box to write in.

import { h, setText } from "../../shared/lib/dom.js";
import { several } from "../../shared/lib/text.js";

const MOST_ROWS = 6;

/**
 * @param {import("./feed.js").Feed} feed
 * @param {import("./parts.js").Attempt} attempt
 * @param {() => void} onSend
 */
export function composer(feed, attempt, onSend) {
  // No maxLength: that would cut a pasted board short without a word. The server names its limit.
  const box = h("textarea", { rows: 1, dir: "auto", placeholder: "Write, or paste a board" });
  box.ariaLabel = "Your message";
  box.enterKeyHint = "send";
  const fit = () => (box.rows = Math.min(MOST_ROWS, box.value.split("\n").length));
  const form = h("form", { className: "composer" }, box, h("button", { className: "primary" }, "Send"));
  const notice = h("p", { className: "muted", role: "status" });

  box.oninput = fit;
  box.onkeydown = (event) => {
    // Safari's Enter that ends a composition shows only in the key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = box.value;
    if (!text.trim()) return;
    box.value = "";
    fit();
    onSend();
    if (await attempt(feed.outbox.send(feed.history.room, text))) return;
    box.value = box.value ? `${text}\n${box.value}` : text;
    fit();
  };

  function show() {
    const waiting = feed.outbox.isStalled
      ? `${several(feed.outbox.size, "message")} will be sent when the server answers.`
      : "";
    const muted = feed.isMuted ? "The organiser has muted you. You can read, but not write." : "";
    // The marks around the name keep its direction to itself.
    const closed = feed.closedRoom && `The organiser has closed the room “\u2068${feed.closedRoom}\u2069”.`;
    setText(notice, waiting || feed.trouble || muted || closed);
    form.hidden = feed.isMuted;
  }
  return { element: h("div", { className: "stack" }, form, notice), show };
}
