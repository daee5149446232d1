"""Solutions and puzzles, and their text."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, Union

from . import _native
from ._arguments import Squares, optional, pairs_of, whole
from ._objects import is_number, opened

if TYPE_CHECKING:
    from ._native import _Parts, _Reading

LARGEST_DRAWN = 100


class Solution(tuple[int, ...]):
    """A tuple of each row's column. In a notebook it draws itself.

    >>> solution = queens.solve(4, first=True)
    >>> solution == (1, 3, 0, 2), solution.squares
    (True, ('b4', 'd3', 'a2', 'c1'))
    """

    __slots__ = ()

    @property
    def squares(self) -> tuple[str, ...]:
        """The queens' squares by name, from the top."""
        return tuple(_native.square_name(row, column, len(self)) for row, column in enumerate(self))

    def __repr__(self) -> str:
        return f"Solution({super().__repr__()})"

    def _repr_svg_(self) -> str | None:
        return write(self, "svg") if 0 < len(self) <= LARGEST_DRAWN else None


class Puzzle:
    """A board of side n with given queens, forbidden squares and rules. In a notebook it draws itself.

    `place` and `block` are squares, and `block` may have "main-diagonals". `exclude` is diagonals:
    ("rising", row + column) or ("falling", row - column + n - 1). `piece` is "queen", "rook", "superqueen" or
    "semiqueen". On a `torus`, diagonals wrap around the edges.

    >>> puzzle = queens.Puzzle(8, place="b4 d5", block=[(1, 0)])
    >>> puzzle
    Puzzle(8, place=['d5', 'b4'], block=['a7'])
    >>> puzzle.queens, queens.count(puzzle)
    (((3, 3), (4, 1)), 1)
    """

    __slots__ = ("_parts",)

    def __init__(
        self,
        n: SupportsIndex,
        place: Squares = (),
        block: Squares = (),
        exclude: Iterable[tuple[str, int]] = (),
        piece: str = "queen",
        torus: bool = False,
    ) -> None:
        size = whole("the size", n)
        diagonals = [(direction, whole("a diagonal", number)) for direction, number in exclude]
        blocked = pairs_of(block, size, diagonals)
        self._take(_native.normalise((size, pairs_of(place, size), blocked, diagonals, piece, bool(torus))))

    def _take(self, parts: _Parts) -> Puzzle:
        self._parts = (parts[0], tuple(parts[1]), tuple(parts[2]), tuple(parts[3]), parts[4], parts[5])
        return self

    @property
    def n(self) -> int:
        """The side of the board."""
        return self._parts[0]

    @property
    def queens(self) -> tuple[tuple[int, int], ...]:
        """The row and the column of each given queen."""
        return self._parts[1]

    @property
    def blocked(self) -> tuple[tuple[int, int], ...]:
        """The row and the column of each blocked square."""
        return self._parts[2]

    @property
    def excluded(self) -> tuple[tuple[str, int], ...]:
        """The direction and the number of each excluded diagonal."""
        return self._parts[3]

    @property
    def piece(self) -> str:
        """What is placed."""
        return self._parts[4]

    @property
    def torus(self) -> bool:
        """Whether diagonals wrap around the edges."""
        return self._parts[5]

    def __eq__(self, other: object) -> bool:
        return self._parts == other._parts if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts)

    def __reduce__(self) -> tuple[type[Puzzle], _Parts]:
        return Puzzle, self._parts

    def __repr__(self) -> str:
        place, block = ([_native.square_name(*it, self.n) for it in squares] for squares in (self.queens, self.blocked))
        piece = self.piece != "queen" and self.piece
        options = {"place": place, "block": block, "exclude": list(self.excluded), "piece": piece, "torus": self.torus}
        return f"Puzzle({self.n}{''.join(f', {key}={value!r}' for key, value in options.items() if value)})"

    def _repr_svg_(self) -> str | None:
        return write(self, "svg") if 0 < self.n <= LARGEST_DRAWN else None


Board = Union[SupportsIndex, Puzzle, str, Iterable[Any], "os.PathLike[str]"]


def puzzle_of(parts: _Parts) -> Puzzle:
    """From parts that are in order already. Checking them again would take several times as long as reading them."""
    return Puzzle.__new__(Puzzle)._take(parts)


def parts_of(
    board: Board, place: Squares = (), block: Squares = (), piece: str | None = None, torus: bool = False
) -> _Parts:
    """A size, a puzzle or anything that `read` takes, with more squares or other rules."""
    if isinstance(board, Solution):
        n, squares = len(board), list(enumerate(board))
        is_plain = all(type(column) is int and 0 <= column < n for column in board)
        board = puzzle_of((n, squares, [], [], "queen", False)) if is_plain else Puzzle(n, squares)
    elif not isinstance(board, Puzzle):
        board = Puzzle(whole("the size", board)) if is_number(board) else _read_plainly(board)
    n, diagonals = board.n, list(board.excluded)
    queens, blocked = [*board.queens, *pairs_of(place, n)], [*board.blocked, *pairs_of(block, n, diagonals)]
    return n, queens, blocked, diagonals, str(piece or board.piece), bool(torus or board.torus)


def _read_plainly(source: object) -> Puzzle:
    if isinstance(source, str) and source.strip().isdigit() and len(source.strip()) < 4:
        raise ValueError(f"{source!r} is a text, and no board: a size must be an int")
    with opened(source) as contents:
        return puzzle_of(_native.read(contents, None))


def reading(
    n: SupportsIndex | None,
    base: int | None,
    pairs: str | None,
    marks: tuple[str | None, str | None, str | None],
    header: bool | None = None,
    last: bool = False,
    match: str | None = None,
) -> _Reading:
    return optional("n", n), optional("base", base), pairs, marks, header, bool(last), match


def read(
    source: object,
    *,
    n: SupportsIndex | None = None,
    base: int | None = None,
    pairs: str | None = None,
    queen_mark: str | None = None,
    block_mark: str | None = None,
    empty_mark: str | None = None,
) -> Puzzle:
    """The one board in a text, a path, an open file, a list or an array, in any format that the command reads.

    Lists and arrays count from 0 unless they hold n, with None for an empty row. Where a text has two meanings, a
    ValueError names the keyword that settles it: the size `n`, the first column's number `base`, the order of `pairs`
    ("row,column" or "column,row"), or the character that is a `queen_mark`, a `block_mark` or an `empty_mark`.

    >>> queens.read("1Q2/4/4/#3")
    Puzzle(4, place=['b4'], block=['a1'])
    >>> queens.read([1, None, None, None])
    Puzzle(4, place=['b4'])
    """
    with opened(source) as contents:
        return puzzle_of(_native.read(contents, reading(n, base, pairs, (queen_mark, block_mark, empty_mark))))


def read_all(
    source: object,
    *,
    n: SupportsIndex | None = None,
    base: int | None = None,
    pairs: str | None = None,
    queen_mark: str | None = None,
    block_mark: str | None = None,
    empty_mark: str | None = None,
    header: bool | None = None,
) -> list[Puzzle]:
    """Every board in a source, as for `read`. `header` says whether the first of several lists is a table's header.

    >>> [board.queens[0] for board in queens.read_all("2 4 1 3\\n3 1 4 2")]
    [(0, 1), (0, 2)]
    """
    with opened(source) as contents:
        boards = _native.read_all(contents, reading(n, base, pairs, (queen_mark, block_mark, empty_mark), header))
    return [puzzle_of(parts) for parts in boards]


def write(board: Board, format: str = "board") -> str:
    """A board as text: "board", "list" (from 1), "array" (from 0), "algebraic", "fen", "matrix" or "svg".

    >>> print(queens.write([1, 3, 0, 2]))
    4 . Q . .
    3 . . . Q
    2 Q . . .
    1 . . Q .
      a b c d
    """
    return _native.write(parts_of(board), format)
