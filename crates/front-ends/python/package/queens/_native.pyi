from collections.abc import Callable, Sequence
from typing import TypeVar, final

from typing_extensions import Self, TypeAlias

_T = TypeVar("_T")
_Squares: TypeAlias = Sequence[tuple[int, int]]
_Parts: TypeAlias = tuple[int, _Squares, _Squares, Sequence[tuple[str, int]], str, bool]
_OnProgress: TypeAlias = Callable[[float], object] | None

__all__ = [
    "METHODS",
    "VERSION",
    "Listing",
    "check",
    "count",
    "estimate",
    "explain",
    "make_puzzle",
    "normalise",
    "per_square",
    "read",
    "run_command",
    "sample",
    "solve",
    "square_name",
    "square_named",
    "write",
]

VERSION: str
METHODS: list[str]

@final
class Listing:
    def __new__(cls, parts: _Parts, unique: bool, skip: int, time_limit: float | None) -> Self: ...
    def batch(self, kind: Callable[[Sequence[int]], _T]) -> list[_T]: ...

def normalise(parts: _Parts) -> _Parts: ...
def square_named(name: str, n: int) -> tuple[int, int]: ...
def square_name(row: int, column: int, n: int) -> str: ...
def count(
    parts: _Parts,
    options: dict[str, object],
    time_limit: float | None,
    on_progress: _OnProgress,
    on_warning: Callable[[str], object],
) -> bytes: ...
def per_square(
    parts: _Parts, threads: int | None, time_limit: float | None, on_progress: _OnProgress
) -> tuple[list[list[bytes]], bytes, str]: ...
def estimate(
    n: int,
    samples: int | None,
    seed: int | None,
    threads: int | None,
    time_limit: float | None,
    on_progress: _OnProgress,
) -> tuple[str, float, int, int]: ...
def solve(
    parts: _Parts, first: bool, random: bool, seed: int | None, method: str | None, time_limit: float | None
) -> list[int] | None: ...
def explain(parts: _Parts, time_limit: float | None) -> list[str] | None: ...
def sample(
    parts: _Parts, samples: int, seed: int | None, time_limit: float | None, on_progress: _OnProgress
) -> list[list[int]]: ...
def make_puzzle(n: int, seed: int | None, time_limit: float | None) -> _Parts | None: ...
def read(text: bytes, reading: dict[str, object], is_many: bool) -> list[_Parts]: ...
def write(parts: _Parts, format: str) -> str: ...
def check(text: bytes, reading: dict[str, object], standard: dict[str, object]) -> str: ...
def run_command(arguments: list[str], launcher: str) -> int: ...
