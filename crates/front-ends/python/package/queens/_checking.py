"""Judging boards."""

from __future__ import annotations

from typing import Any, NamedTuple, SupportsIndex

from . import _native
from ._boards import Board, Puzzle, Solution, parts_of, reading
from ._sources import is_text, read_with


class Fault(NamedTuple):
    """What is wrong with a board, whose number is from 1.

    `kind` is "attack", "blocked", "excluded" or "missing" (a given queen). An attack is `along` a line.
    """

    board: int
    kind: str
    squares: tuple[str, ...]
    along: str | None


class Check:
    """The result of `check`: true if all is well, and its text says why not. In a notebook it draws the faults."""

    valid: bool
    verdict: str
    """One of "solution", "attacks", "breaks-puzzle", "unfinished", "repeats" and "incomplete"."""
    faults: list[Fault]
    """Those of the first faulty boards."""
    boards: int
    solutions: int
    """How many of the boards are different solutions."""
    missing: int | None
    """How many solutions are not there, if that is known."""
    first_missing: Solution | None

    def __init__(self, reply: dict[str, Any]) -> None:
        report = reply["report"]
        self.valid, self.verdict = report["valid"], report["verdict"]
        self.faults = [
            Fault(problem["board"], fault["kind"], tuple(fault["squares"]), fault["along"])
            for problem in report["problems"]
            for fault in problem["faults"]
        ]
        self.boards, self.solutions = int(report["boards"]), int(report["solutions"])
        self.missing = None if report["missing"] is None else int(report["missing"])
        self.first_missing = None if report["first_missing"] is None else Solution(report["first_missing"])
        self._text: str = "\n".join([reply["text"], *reply["remarks"]])
        self._svg: str | None = reply["svg"]

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        # A failed assert shows one line.
        return f"<Check: {'; '.join(line.strip() for line in self._text.splitlines())}>"

    def _repr_svg_(self) -> str | None:
        if self.verdict == "incomplete" and self.first_missing:
            return self.first_missing._repr_svg_()
        return self._svg

    def _repr_html_(self) -> str:
        from html import escape

        return f"<pre>{escape(self._text)}</pre>{self._repr_svg_() or ''}"


def check(
    boards: object,
    *,
    all: bool = False,
    unique: bool = False,
    puzzle: Board | None = None,
    piece: str | None = None,
    torus: bool = False,
    n: SupportsIndex | None = None,
    base: int | None = None,
    pairs: str | None = None,
    queen_mark: str | None = None,
    block_mark: str | None = None,
    header: bool | None = None,
    time_limit: float | None = None,
) -> Check:
    """Judges one board or many, in any form that `read` takes.

    Each must be a solution, of `puzzle` if one is given, and none may be repeated. With `all`, none may be missing
    either; `time_limit` is for that search. `unique` takes rotations and reflections as one.

    >>> bool(queens.check([1, 3, 0, 2]))
    True
    >>> queens.check([1, 3, 0, 4, 2]).faults[0]
    Fault(board=1, kind='attack', squares=('b5', 'e2'), along='falling-diagonal')
    >>> print(queens.check([[1, 3, 0, 2]], all=True))
    incomplete: 1 solution, all different
      there should be 2 solutions, and this one is missing: 3 1 4 2 (from 0, [2, 0, 3, 1])
    """
    import json

    if isinstance(boards, Puzzle):
        piece, torus = piece or boards.piece, torus or boards.torus
    parts = parts_of(0 if puzzle is None else puzzle, piece=piece, torus=torus)
    if puzzle is not None and n not in (None, parts[0]):
        raise ValueError(f"the puzzle has size {parts[0]}, not {n}")
    standard: dict[str, object] = {
        "puzzle": None if puzzle is None else parts,
        "piece": parts[4],
        "torus": parts[5],
        "all": bool(all),
        "unique": bool(unique),
        "time_limit": time_limit,
    }
    options = reading(n, base, pairs, (queen_mark, block_mark), header)
    reply = json.loads(read_with(boards, options, lambda text, options: _native.check(text, options, standard)))
    if not is_text(boards):
        # A list was all on one line.
        reply["text"] = reply["text"].replace("line 1, ", "")
    return Check(reply)
