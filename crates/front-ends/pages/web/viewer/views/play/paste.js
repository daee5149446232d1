// Reading boards from text: by a paste anywhere on the view, or through a dialog.

import { ApiError, call, Latest } from "../../api.js";
import { h } from "../../../shared/lib/dom.js";
import { grouped, wholeNumber } from "../../../shared/lib/text.js";

/** @import { Batch, Request } from "./batch.js" */

/** The address names every one, and browsers cut off an address at a megabyte or two. */
const MOST_MARKS = 100_000;

/**
 * The reader's messages name options of the command line, which are fields here.
 * @param {string} message
 */
function withoutOptions(message) {
  return message
    .replace(" (N, or --size)", "")
    .replace("give --base 0 or --base 1", "choose what columns count from")
    .replace("give --base 1", "let columns count from 1")
    .replace("give --pairs row,column or --pairs column,row", "choose the order of pairs")
    .replace(/give --queen-mark .* or --block-mark .*/, "type it in as the mark of one or the other")
    .replace("give --header yes or --header no", "choose what the first line is")
    .replace(", or name them with --block", "");
}

/** @param {Record<string, string>} labels by value */
function choice(labels) {
  const options = Object.entries(labels).map(([value, label]) => h("option", { value }, label));
  return h("select", null, h("option", { value: "" }, "auto"), ...options);
}

const markField = () => h("input", { autocomplete: "off", autocapitalize: "none", placeholder: "auto" });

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
  #base = choice({ 0: "0", 1: "1" });
  #pairs = choice({ "row,column": "row, column", "column,row": "column, row" });
  #header = choice({ true: "a header", false: "a board" });
  #queenMark = markField();
  #blockMark = markField();
  #problem = h("p", { id: "play-paste-problem", className: "problem", role: "alert" });
  #form = h(
    "form",
    { className: "stack", noValidate: true },
    h("h2", { id: "play-paste-title" }, "Paste boards"),
    h(
      "p",
      { className: "muted" },
      "One board or many, as a program prints them: lists, pairs, grids, FEN, JSON or a CSPLib file.",
    ),
    this.#text,
    h(
      "div",
      { className: "row play-choices" },
      h("label", null, "Size", this.#size),
      h("label", null, "Columns count from", this.#base),
      h("label", null, "Pairs are", this.#pairs),
      h("label", null, "The first line is", this.#header),
      h("label", null, "Queens' mark", this.#queenMark),
      h("label", null, "Blocks' mark", this.#blockMark),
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
  #onBatch;
  #reading;

  /**
   * @param {number} n the size of a board that does not tell its own
   * @param {(batch: Batch) => void} onBatch
   * @param {AbortSignal} signal
   */
  constructor(n, onBatch, signal) {
    this.#n = n;
    this.#onBatch = onBatch;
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

  /**
   * Reads a text again, on a board of another size.
   * @param {Request} request
   * @param {number} n
   */
  resubmit({ text, base, pairs, header, queen_mark, block_mark }, n) {
    const fields = [
      this.#text,
      this.#size,
      this.#base,
      this.#pairs,
      this.#header,
      this.#queenMark,
      this.#blockMark,
    ];
    [text, n, base, pairs, header, queen_mark, block_mark].forEach(
      (value, at) => (fields[at].value = String(value ?? "")),
    );
    this.#submit();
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
    const [queen_mark, block_mark] = [this.#queenMark, this.#blockMark].map(
      ({ value }) => value.replace(/[\s\ufe0f]/g, "") || undefined,
    );
    if ([queen_mark, block_mark].some((mark) => mark && [...mark].length > 1)) {
      return this.#complain("A mark must be one character.", this.#queenMark);
    }
    const request = {
      text: this.#text.value,
      n: size && Number(size.value),
      base: this.#base.value === "" ? undefined : Number(this.#base.value),
      pairs: this.#pairs.value || undefined,
      header: this.#header.value === "" ? undefined : this.#header.value === "true",
      queen_mark,
      block_mark,
    };
    this.#reading.run(async (signal) => {
      /** @type {Batch} */
      const batch = { ...(await this.#read(request, signal)), request };
      if (
        batch.boards.some(({ position }) => position.queens.length + position.blocked.length > MOST_MARKS)
      ) {
        return this.#complain(
          `A board here may have ${grouped(MOST_MARKS)} queens and blocked squares at most.`,
        );
      } else if (!batch.boards.length) {
        return this.#complain(`There is no board to show. The verdict is “${batch.verdict}”.`);
      }
      this.element.close();
      this.#onBatch(batch);
    });
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #read(request, signal) {
    try {
      return await call("check", request, signal);
    } catch (error) {
      const lacksSize = error instanceof ApiError && error.message.includes("not tell the size");
      if (!lacksSize || request.n !== undefined) throw error;
      // The size on show is only a guess; if it does not fit, what lacks is still the size.
      return call("check", { ...request, n: this.#n }, signal).catch((other) =>
        Promise.reject(other.message.includes("ambiguous") ? other : error),
      );
    }
  }

  /**
   * @param {string} message
   * @param {HTMLElement} [field] where to put it right, unless it names an option
   */
  #complain(message, field = this.#text) {
    if (!this.element.open) this.element.showModal();
    this.#problem.textContent = withoutOptions(message);
    const named = Object.entries({
      base: this.#base,
      pairs: this.#pairs,
      header: this.#header,
      "queen-mark": this.#queenMark,
      size: this.#size,
    }).find(([option]) => message.includes(`--${option}`));
    (named?.[1] ?? field).focus();
  }
}
