// Play: place queens and blocked squares, and learn what can still become of the board.

import { Board } from "../../board/board.js";
import { linkTo } from "../../address.js";
import { beside, h } from "../../../shared/lib/dom.js";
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

export const title = "Play";
export const largestSize = 1000;

/** @param {import("../../main.js").Visit} visit */
export function show({ n, state, remember, signal }) {
  const [queens, blocked] = [state.queens, state.blocked].map((names) => readSquares(names ?? "", n));
  const game = new Game(new Position(n, queens.squares, blocked.squares), signal, {
    onMove(move) {
      remember(game.position.toState(), { entry: true });
      tools.complain("");
      prospects.renew();
      refresh(move);
    },
    onNews: () => refresh(),
  });
  const board = new Board(signal, {
    onSquare: (square, secondary) => game.toggle(secondary ? tools.otherMark : tools.mark, [square]),
    describe: (square) => contents(game.position, game.attacks, square) + prospects.describe(square),
  });
  const prospects = new Prospects(game, () => refresh(), signal);
  const status = new Status(signal);
  const tools = new Tools(n, (squares) => game.toggle(tools.mark, squares));
  const batch = new BatchPanel(
    n,
    { onShow: load, onKeepSize: (...again) => paste.resubmit(...again) },
    signal,
  );
  /** @type {PasteDialog} */
  const paste = new PasteDialog(n, (pasted) => batch.load(pasted), signal);
  const buttons = actions(game, () => paste.open(), tools.field, signal);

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
  const [stray] = [...queens.strays, ...blocked.strays];
  if (stray) tools.complain(`Part of the address was left out: ${noSuchSquare(stray, n)}`);
  const view = beside(
    board.element,
    h("div", { className: "stack" }, status.element, buttons.help, prospects.element),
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
