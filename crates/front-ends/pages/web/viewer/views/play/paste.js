// Reading a board from text: by a paste anywhere on the view, or through a dialog.

import { ApiError, call, Latest } from "../../../shared/lib/api.js";
import { h } from "../../../shared/lib/dom.js";
import { grouped, wholeNumber } from "../../../shared/lib/text.js";
import { Position } from "./position.js";

/** The address names every one, and browsers cut off an address at a megabyte or two. */
const MOST_MARKS = 100_000;

/**
 * The reader's messages name options of the command line, which are fields here.
 * @param {string} message
 */
function withoutOptions(message) {
  return message
    .replace(" (N, or --size)", "")
    .replace("give --base 0 or --base 1", "choose what columns count from");
}

export class PasteDialog {
  #text = h("textarea", {
    rows: 8,
    wrap: "off",
    autocapitalize: "none",
    placeholder: "2 4 1 3\nb4 d3 a2 c1\n1Q2/3Q/Q3/2Q1",
    "aria-label": "Board as text",
    "aria-describedby": "play-paste-problem",
  });
  #size = h("input", { inputMode: "numeric", autocomplete: "off", placeholder: "auto" });
  #base = h(
    "select",
    null,
    h("option", { value: "" }, "auto"),
    h("option", null, "0"),
    h("option", null, "1"),
  );
  #problem = h("p", { id: "play-paste-problem", className: "problem", role: "alert" });
  #form = h(
    "form",
    { className: "stack", noValidate: true },
    h("h2", { id: "play-paste-title" }, "Paste a board"),
    h(
      "p",
      { className: "muted" },
      "A list of columns, names of squares, a grid, FEN, JSON or a CSPLib file.",
    ),
    this.#text,
    h(
      "div",
      { className: "row play-choices" },
      h("label", null, "Size", this.#size),
      h("label", null, "Columns count from", this.#base),
    ),
    this.#problem,
    h(
      "div",
      { className: "row play-ends" },
      h("button", { type: "button", onclick: () => this.#close() }, "Cancel"),
      h("button", { className: "primary" }, "Load"),
    ),
  );
  element = h("dialog", { className: "card play-paste", "aria-labelledby": "play-paste-title" }, this.#form);
  #n;
  #onPosition;
  #reading;

  /**
   * @param {number} n the size of a board that does not tell its own
   * @param {(position: Position) => void} onPosition
   * @param {AbortSignal} signal
   */
  constructor(n, onPosition, signal) {
    this.#n = n;
    this.#onPosition = onPosition;
    this.#reading = new Latest(signal, ({ message }) => this.#complain(message));
    this.#text.spellcheck = false;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#submit();
    });
    this.element.addEventListener("cancel", () => this.#reading.cancel());
    addEventListener("paste", (event) => this.#onPaste(event), { signal });
  }

  open() {
    this.#reset();
    this.element.showModal();
  }

  #reset() {
    this.#reading.cancel();
    this.#form.reset();
    this.#problem.textContent = "";
  }

  #close() {
    this.#reading.cancel();
    this.element.close();
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const text = event.clipboardData?.getData("text/plain");
    // A paste is aimed at the caret, which may linger in a field that has lost the focus.
    const isForField = document.activeElement?.closest("input:not([type=checkbox]), textarea, dialog");
    if (!text?.trim() || isForField || this.element.open) return;
    event.preventDefault();
    this.#reset();
    this.#text.value = text;
    this.#submit();
  }

  #submit() {
    const typed = this.#size.value.trim();
    const size = typed === "" ? undefined : wholeNumber(typed, "size");
    if (size?.problem) return this.#complain(size.problem, this.#size);
    const request = {
      text: this.#text.value,
      n: size && Number(size.value),
      base: this.#base.value === "" ? undefined : Number(this.#base.value),
    };
    this.#reading.run(async (signal) => {
      const { n, queens = [], blocked = [] } = await this.#read(request, signal);
      if (queens.length + blocked.length > MOST_MARKS) {
        return this.#complain(
          `A board here may have ${grouped(MOST_MARKS)} queens and blocked squares at most.`,
        );
      }
      this.element.close();
      this.#onPosition(new Position(n, queens, blocked));
    });
  }

  /**
   * @param {{text: string, n?: number, base?: number}} request
   * @param {AbortSignal} signal
   */
  async #read(request, signal) {
    try {
      return await call("read", request, signal);
    } catch (error) {
      const lacksSize = error instanceof ApiError && error.message.includes("--size");
      if (!lacksSize || request.n !== undefined) throw error;
      // The size on show is only a guess; if it does not fit, what lacks is still the size.
      return call("read", { ...request, n: this.#n }, signal).catch(() => Promise.reject(error));
    }
  }

  /**
   * @param {string} message
   * @param {HTMLElement} [field] where to put it right
   */
  #complain(message, field = message.includes("--size") ? this.#size : this.#text) {
    if (!this.element.open) this.element.showModal();
    this.#problem.textContent = withoutOptions(message);
    (message.includes("--base") ? this.#base : field).focus();
  }
}
