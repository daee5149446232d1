"""Puzzles with exactly one completion, and sheets of them to print."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex

from . import _native
from ._arguments import optional, whole
from ._boards import Board, Puzzle, parts_of, puzzle_of

MOST_ON_A_SHEET = 1000


def puzzle(n: SupportsIndex, *, seed: int | None = None, time_limit: float | None = None) -> Puzzle | None:
    """Given queens that have exactly one completion, and of which none can be spared. Sizes 2 and 3 give None.

    >>> queens.count(queens.puzzle(8, seed=1))
    1
    """
    made = _native.make_puzzles(whole("the size", n), 1, optional("seed", seed), time_limit)
    return puzzle_of(made[0]) if made else None


def puzzles(n: SupportsIndex, k: int, *, seed: int | None = None, time_limit: float | None = None) -> list[Puzzle]:
    """Up to 1,000 different puzzles. If the size has fewer than k, it gives them all, with a warning.

    >>> len(set(queens.puzzles(6, 24)))
    24
    """
    made = _native.make_puzzles(whole("the size", n), whole("k", k), optional("seed", seed), time_limit)
    if len(made) < k:
        warnings.warn(f"size {n} has only {len(made)} puzzles", RuntimeWarning, stacklevel=2)
    return [puzzle_of(parts) for parts in made]


def sheet(
    boards: Iterable[Board], *, title: str | None = None, instructions: str | None = None, answers: bool = False
) -> str:
    """A web page of puzzles to print in black and white, or with `answers` their key. Save it as UTF-8.

    >>> "Page 2 of 2" in queens.sheet(queens.puzzles(8, 12), title="Week 3")
    True
    """
    parts = [parts_of(board) for board in islice(boards, MOST_ON_A_SHEET + 1)]
    return _native.sheet(parts, title, instructions, bool(answers))
