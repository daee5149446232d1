// Play: place queens and blocked squares, and learn what can still become of the board.

import { Board } from "../../board/board.js";
import { linkTo } from "../../address.js";
import { call, Latest } from "../../api.js";
import { beside, h } from "../../../shared/lib/dom.js";
import { squareName } from "../../../shared/lib/text.js";
import { shareSection } from "../../share/index.js";
import { actions } from "./actions.js";
import { BatchPanel } from "./batch.js";
import { Game } from "./game.js";
import { PasteDialog } from "./paste.js";
import { picture } from "./picture.js";
import { Position, readSquares } from "./position.js";
import { Prospects } from "./prospects.js";
import { Status } from "./status.js";
import { Tools } from "./tools.js";
import { contents, noSuchSquare } from "./words.js";

/** @import { Square } from "../../../shared/lib/text.js" */

export const title = "Play";
export const largestSize = 1000;

/** @param {import("../../main.js").Visit} visit */
export function show({ n, state, remember, signal }) {
  const lists = [state.queens, state.blocked, state.given].map((names) => readSquares(names ?? "", n));
  const [queens, blocked, given] = lists.map(({ squares }) => squares);
  const game = new Game(new Position(n, queens, blocked, given), signal, {
    onMove(move) {
      making.cancel();
      remember(game.position.toState(), { entry: true });
      tools.complain("");
      complain("");
      prospects.renew();
      refresh(move);
    },
    onNews: () => refresh(),
  });
  const board = new Board(signal, {
    onSquare: (square, secondary) => play([square], secondary),
    describe: (square) => contents(game.position, game.attacks, square) + prospects.describe(square),
  });
  const prospects = new Prospects(game, () => refresh(), signal);
  const status = new Status(signal);
  const tools = new Tools(n, play);
  const problem = h("p", { className: "problem play-problem", role: "alert" });
  const complain = (/** @type {string} */ message) => void (problem.textContent = message);
  const making = new Latest(signal, ({ message }) => complain(message));
  const batch = new BatchPanel(
    n,
    { onShow: load, onKeepSize: (...again) => paste.resubmit(...again) },
    signal,
  );
  /** @type {PasteDialog} */
  const paste = new PasteDialog(n, (pasted) => batch.load(pasted), signal);
  const buttons = actions(game, { onPaste: () => paste.open(), onPuzzle }, tools.field, signal);

  /**
   * @param {Square[]} squares
   * @param {boolean} withOtherTool
   */
  function play(squares, withOtherTool) {
    const fixed = squares.find((square) => game.position.has("given", square));
    if (fixed) complain(`The queen on ${squareName(fixed, n)} belongs to the puzzle, and stays.`);
    else game.toggle(withOtherTool ? tools.otherMark : tools.mark, squares);
  }

  function onPuzzle() {
    if (n < 4) return complain("A puzzle needs a board of size 4 or more.");
    making.run(async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const { queens } = await call("puzzle", { n, seed }, signal);
      game.replace(new Position(n, [], [], queens), "New puzzle");
    });
  }

  /** @param {Position} position */
  function load(position) {
    if (position.n === n) game.replace(position, "Pasted");
    else location.hash = linkTo({ view: "play", n: String(position.n), ...position.toState() });
  }

  /** @param {string} [move] */
  function refresh(move) {
    board.show(picture(game.position, game.attacks, game.verdict, game.hint, prospects.counts));
    board.element.classList.toggle("play-solved", game.attacks.isSolved && n > 0);
    status.show(game, move);
    buttons.refresh();
    batch.refresh(game.position);
  }

  prospects.renew();
  refresh();
  const [stray] = lists.flatMap(({ strays }) => strays);
  if (stray) tools.complain(`Part of the address was left out: ${noSuchSquare(stray, n)}`);
  const view = beside(
    board.element,
    h("div", { className: "stack" }, status.element, buttons.help, problem, prospects.element),
    batch.element,
    h(
      "div",
      { className: "stack" },
      tools.switch,
      buttons.edits,
      tools.entry,
      h(
        "p",
        { className: "muted play-tip" },
        "Right-click or ",
        h("kbd", null, "Shift"),
        " uses the other tool.",
      ),
    ),
    shareSection(board, signal),
  );
  view.classList.add("play");
  view.append(paste.element);
  return view;
}
