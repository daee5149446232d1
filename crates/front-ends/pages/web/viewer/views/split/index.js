// The colour split: why the number of solutions is a sum of products. docs/developing/method.md has the whole story.

import { linkTo } from "../../address.js";
import { call, Latest } from "../../api.js";
import { beside, h } from "../../../shared/lib/dom.js";
import { grouped } from "../../../shared/lib/text.js";
import { Explorer } from "./explorer.js";
import { picture } from "./picture.js";

export const title = "Colour split";
export const largestSize = 1_000_000;

/** The largest size whose terms the API lists. */
const LARGEST_DRAWN = 12;

function explanation() {
  return h(
    "p",
    { className: "split-why" },
    "A diagonal keeps to one colour. So share out the rows and columns between ",
    h("strong", { className: "split-dark" }, "dark"),
    " and ",
    h("strong", { className: "split-light" }, "light"),
    " queens, as the bars show, and the colours cannot attack each other. Each way to share them is a ",
    h("dfn", null, "term"),
    ". Backtrack for one colour alone, on its dots: each result is a ",
    h("dfn", null, "half"),
    ". Multiply the numbers of halves, and add up the terms.",
  );
}

/** @param {number} n the size asked for */
function noteOnSize(n) {
  if (n === LARGEST_DRAWN) return null;
  const link = h("a", { href: linkTo({ view: "split", n: String(LARGEST_DRAWN) }) }, `size ${LARGEST_DRAWN}`);
  const words =
    n > LARGEST_DRAWN
      ? [`Size ${grouped(n)} has too many terms to list, so this is size ${LARGEST_DRAWN}.`]
      : ["Products grow with the board: ", link, " has 3\u00a0×\u00a03."];
  return h("p", { className: "muted" }, ...words);
}

/**
 * @param {string} heading
 * @param {HTMLElement} [text]
 */
function notice(heading, text) {
  return h("section", { className: "stack split-explorer" }, h("h2", null, heading), text);
}

/** @param {import("../../main.js").Visit} visit */
export function show(visit) {
  const { signal } = visit;
  const n = Math.min(visit.n, LARGEST_DRAWN);
  /** @type {Explorer | undefined} */
  let explorer;
  const stage = picture(n, (step) => explorer?.move(step), signal);
  const waiting = notice("Listing the terms…");
  const loading = new Latest(signal, ({ message }) =>
    waiting.replaceWith(notice("No terms to show", h("p", { className: "problem", role: "alert" }, message))),
  );
  loading.run(async (signal) => {
    const { terms } = await call("split", { n }, signal);
    if (terms.length > 0) explorer = new Explorer({ ...visit, n }, terms, stage.show);
    const why = `However the rows and columns are shared out, one colour has no half. So size ${n} has no solution.`;
    waiting.replaceWith(explorer?.element ?? notice("Every term is 0", h("p", null, why)));
  });
  return beside(stage.element, h("div", { className: "stack" }, explanation(), waiting, noteOnSize(visit.n)));
}
