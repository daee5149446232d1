// Browse: one solution at a time, on a board of any size.

import { Board } from "../../board/board.js";
import { linkTo } from "../../address.js";
import { announce, beside, h } from "../../../shared/lib/dom.js";
import { grouped, squareName } from "../../../shared/lib/text.js";
import { shareSection } from "../../share/index.js";
import { controls } from "./controls.js";
import { Heading } from "./heading.js";
import { BySeed, InOrder, ORDERED_UP_TO } from "./sequences.js";
import { IDENTITY, imageOf, SYMMETRIES } from "./symmetry.js";
import { thumbnails } from "./thumbnails.js";
import { tinyBoard } from "./tiny.js";
import { Walk } from "./walk.js";

/** @import { Visit } from "../../main.js" */
/** @import { Place } from "./sequences.js" */
/** @import { Symmetry } from "./symmetry.js" */

export const title = "Browse";
export const largestSize = 1_000_000;
export const settings = ["distinct"];

/** Up to this size, the queens' squares are read out, and fit in a link to Play. */
const NAMED_UP_TO = 32;

/** A held key is announced once, when it is let go. */
const ANNOUNCE_AFTER_MS = 250;

/** @param {Visit} visit */
export function show(visit) {
  return tinyBoard(visit.n, visit.signal) ?? solutions(visit);
}

/**
 * Where the address says to begin.
 * @param {Visit} visit
 */
function start({ n, state }) {
  const isOrdered = n <= ORDERED_UP_TO;
  const sequence = isOrdered ? new InOrder(n, state.distinct === "1") : new BySeed(n);
  const written = (isOrdered ? state.k : state.seed) ?? "";
  return {
    sequence,
    number: /^-?\d{1,30}$/.test(written) ? BigInt(written) : sequence.first,
    symmetry: SYMMETRIES.find(({ key }) => key === state.turn) ?? IDENTITY,
  };
}

/** @param {Visit} visit */
function solutions(visit) {
  const { n, signal, remember } = visit;
  const opening = start(visit);
  const isOrdered = opening.sequence instanceof InOrder;
  let announcement = 0;

  const walk = new Walk(signal, {
    onPlace,
    onError,
    onBusy: (isBusy) => (board.element.ariaBusy = String(isBusy)),
  });
  const board = new Board(signal, { onSwipe: (step) => walk.step(step) });
  const heading = new Heading(n, signal);
  const images = thumbnails(n, (symmetry) => walk.place && change(walk.place, symmetry));
  const playLink = h("a", { href: linkTo({ view: "play", n: String(n) }) }, "Play with this solution");
  const { rows, previous, distinct, problem } = controls(
    isOrdered,
    {
      step: (step) => walk.step(step),
      jump: (number) => walk.jump(sequence, number),
      setDistinct: (isDistinct) => walk.jump((sequence = new InOrder(n, isDistinct)), 1n),
    },
    signal,
  );
  let { sequence } = opening;

  /**
   * @param {Place} place
   * @param {Symmetry} symmetry
   * @param {boolean} isChange whether the visitor moved here, rather than opened the page here
   */
  function display(place, symmetry, isChange) {
    const queens = imageOf(symmetry, place.columns);
    const squares = n <= NAMED_UP_TO ? Array.from(queens, (column, row) => squareName([row, column], n)) : [];
    const label = `A board of ${grouped(n)} queens${squares.length > 0 ? `, on ${squares.join(", ")}` : ""}`;
    board.show({ n, queens, label }, { glide: true });
    heading.show(place);
    images.show(place.columns, symmetry);
    playLink.href = linkTo({ view: "play", n: String(n), queens: squares.join(",") });
    previous.ariaDisabled = String(!isOrdered && place.number === sequence.first);
    remember({ ...place.sequence.address(place.number), turn: symmetry.key }, { entry: isChange });
  }

  /**
   * @param {Place} place
   * @param {Symmetry} symmetry
   */
  function change(place, symmetry) {
    display(place, symmetry, true);
    problem.textContent = "";
    clearTimeout(announcement);
    const say = () =>
      announce(symmetry === IDENTITY ? heading.spoken : `${heading.spoken}, ${symmetry.phrase}`);
    announcement = setTimeout(say, ANNOUNCE_AFTER_MS);
  }

  /** @param {Place} place */
  function onPlace(place) {
    if (board.scene.queens.length === 0) display(place, opening.symmetry, false);
    else change(place, IDENTITY);
  }

  /** @param {Error} error */
  function onError(error) {
    problem.textContent = error.message;
    if (walk.place) {
      sequence = walk.place.sequence;
      distinct.checked = sequence.distinct;
    } else if (opening.number !== sequence.first) {
      // The address named a solution that cannot be had.
      opening.number = sequence.first;
      walk.jump(sequence, sequence.first);
    }
  }

  signal.addEventListener("abort", () => clearTimeout(announcement));
  distinct.checked = sequence.distinct;
  board.element.classList.add("browse-board");
  board.show({ n, queens: [], label: `A board of size ${grouped(n)}, waiting for its queens` });
  if (n <= NAMED_UP_TO) images.element.append(h("p", { className: "muted" }, playLink));
  walk.jump(sequence, opening.number);
  return beside(
    board.element,
    h("section", { className: "stack" }, heading.element, ...rows),
    images.element,
    shareSection(board, signal),
  );
}
