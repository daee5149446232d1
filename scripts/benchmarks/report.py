"""Printing measurements as Markdown, ready for the docs."""

from collections.abc import Sequence
from statistics import median

from .measure import Command, Run, memory_floor


def ratios(numerators: Sequence[Run], denominators: Sequence[Run]) -> list[float]:
    """The ratio of two commands' times in each round."""
    return [a.seconds / b.seconds for a, b in zip(numerators, denominators, strict=True)]


def with_spread(values: Sequence[float]) -> str:
    """The median, then the least and the greatest."""
    return f"{median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def peak_memory(runs: Sequence[Run], floor: int) -> str:
    """The most memory that any run took, or a bound where that is too little to measure."""
    peak = max(run.peak_bytes for run in runs)
    return f"{peak / 1e6:.0f} MB" if peak > floor else f"<= {floor / 1e6:.0f} MB"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Prints a table whose first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |")


def print_comparison(commands: Sequence[Command], runs: Sequence[Sequence[Run]]) -> None:
    """Prints each command's time and memory, and its time relative to the first command's."""
    floor = memory_floor()
    rows = [["Command", "Median time", "Peak memory", "Time / first (min to max)"]]
    for command, own in zip(commands, runs, strict=True):
        seconds = median(run.seconds for run in own)
        rows.append([command.name, f"{seconds:.3f} s", peak_memory(own, floor), with_spread(ratios(own, runs[0]))])
    print_table(rows)
