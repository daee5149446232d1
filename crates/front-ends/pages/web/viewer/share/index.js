// The panel section that shares whatever a board shows.

import { flushAddress } from "../address.js";
import { Latest } from "../api.js";
import { announce, h } from "../../shared/lib/dom.js";
import { copyToClipboard, download, Refusal } from "./deliver.js";
import { toPng } from "./png.js";
import { toSvg } from "./svg.js";
import { FORMATS, toText } from "./text.js";

/** A text field with more characters than this makes the page crawl. */
const LONGEST_SHOWN = 100_000;

/** Outlives a view, so that a new size keeps the choice. */
let chosenFormat = "board";

/**
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 */
export function shareSection(board, signal) {
  const note = h("p", { className: "share-note muted" });
  const byHand = h("textarea", {
    readOnly: true,
    rows: 4,
    wrap: "off",
    hidden: true,
    "aria-label": "Text to copy",
  });
  const formats = h(
    "select",
    { "aria-label": "Text format", onchange: () => (chosenFormat = formats.value) },
    ...Object.entries(FORMATS).map(([value, name]) =>
      h("option", { value, selected: value === chosenFormat }, name),
    ),
  );
  const latest = new Latest(signal, (error) => say(error.message, true));

  /** @param {string} text */
  function say(text, isProblem = false) {
    note.textContent = text;
    note.className = `share-note ${isProblem ? "problem" : "muted"}`;
    announce(text);
  }

  /**
   * @param {Blob} file
   * @param {string} extension
   */
  function save(file, extension) {
    const name = `queens-${board.scene.n}.${extension}`;
    download(file, name);
    return `Saved ${name}.`;
  }

  /**
   * @param {Promise<{text: string, caveat?: string}>} written
   * @param {string} done what to say if it works
   */
  async function copy(written, done) {
    const isCopied = copyToClipboard(written.then(({ text }) => text));
    const { text, caveat = "" } = await written;
    if (await isCopied) return `${done} ${caveat}`.trim();
    if (text.length > LONGEST_SHOWN) return `No clipboard. ${save(new Blob([text]), "txt")}`;
    [byHand.value, byHand.hidden] = [text, false];
    byHand.focus();
    byHand.select();
    return "No clipboard. Copy the text below by hand.";
  }

  /**
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<string>} share returns what to say
   */
  function button(label, share) {
    const onclick = () =>
      latest.run(async (signal) => {
        byHand.hidden = true;
        say("");
        try {
          const outcome = await share(signal);
          if (!signal.aborted) say(outcome);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          say(error.message, true);
        }
      });
    return h("button", { onclick }, label);
  }

  const copyLink = button("Copy link", async () => {
    flushAddress();
    return copy(Promise.resolve({ text: location.href }), "Link copied.");
  });
  const saveSvg = button("Save SVG", async () =>
    save(new Blob([toSvg(board.scene)], { type: "image/svg+xml" }), "svg"),
  );
  const savePng = button("Save PNG", async () => save(await toPng(board.scene), "png"));
  const copyText = button("Copy text", (signal) =>
    copy(toText(board.scene, formats.value, signal), "Text copied."),
  );
  board.element.addEventListener("change", () => {
    latest.cancel();
    [note.textContent, byHand.hidden] = ["", true];
  });

  return h(
    "section",
    { className: "share stack", "aria-label": "Share" },
    h("h3", null, "Share"),
    h("div", { className: "share-controls" }, copyLink, saveSvg, savePng, formats, copyText),
    note,
    byHand,
  );
}
