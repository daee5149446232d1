// One message: text, a board or an announcement.

import { QUEEN_PATH } from "../../shared/board/scene.js";
import { chequers, cross, outline } from "../../shared/board/shapes.js";
import { h } from "../../shared/lib/dom.js";
import { svg } from "../../shared/lib/svg.js";
import { several, squareName } from "../../shared/lib/text.js";
import { nameTag } from "./parts.js";

/** A longer text scrolls in a box of its own, so that it cannot push the others out of sight. */
const ROOMY = { lines: 8, characters: 400 };

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** @param {Date} date */
function timeTag(date) {
  const day = date.toDateString() === new Date().toDateString() ? "" : `${DAY.format(date)}, `;
  return h("time", { dateTime: date.toISOString() }, day + CLOCK.format(date));
}

/** @param {string} text */
function paragraph(text) {
  const isLong = text.length > ROOMY.characters || text.split("\n").length > ROOMY.lines;
  return h(
    "p",
    { className: isLong ? "said long" : "said", dir: "auto", ...(isLong && { tabIndex: 0 }) },
    text,
  );
}

/**
 * @param {import("./history.js").Board} board
 * @param {string} text as it was typed
 */
function boardFigure({ n, queens, blocked, solution }, text) {
  const label = `Queens: ${queens.map((square) => squareName(square, n)).join(", ") || "none"}`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${n} ${n}`, width: String(Math.min(208, 64 + 9 * n)), role: "img", "aria-label": label },
    svg("path", { class: "dark", d: chequers(n) }),
    svg("path", { class: "blocked", d: blocked.map(outline).join("") }),
    svg("path", { class: "crossed", d: blocked.map(cross).join("") }),
    ...queens.map(([row, column]) =>
      svg("path", { class: "queen", d: QUEEN_PATH, transform: `translate(${column} ${row})scale(.01)` }),
    ),
  );
  const failing = queens.length < n ? several(queens.length, "queen") : "not a solution";
  const verdict = solution ? "a solution" : failing;
  const caption = h("summary", { className: "muted" }, `${n}\u00a0×\u00a0${n}, ${verdict}`);
  return h("div", { className: "posted-board" }, picture, h("details", null, caption, paragraph(text)));
}

/**
 * @param {import("./feed.js").Feed} feed
 * @param {import("./history.js").Message} message
 * @param {import("./parts.js").Attempt} attempt
 * @returns {import("./parts.js").Part}
 */
export function messageItem(feed, { author, text, time, board }, attempt) {
  const when = timeTag(new Date(time));
  const body = board ? boardFigure(board, text) : paragraph(text);
  if (!author) {
    const crown = h("span", { className: "crown", role: "img", "aria-label": "Announcement" });
    return { element: h("li", { className: "announcement" }, crown, body, when) };
  }
  const name = nameTag(feed, author, attempt);
  const element = h("li", null, h("div", { className: "byline" }, name.element, when), body);
  const show = () => {
    name.show?.();
    element.classList.toggle("friend", feed.friends.has(author.id));
  };
  return { element, show };
}
