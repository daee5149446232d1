"""Benchmarks of `queens solve` on blank boards, and of `queens check` on what it prints.

Set QUEENS_FIRST_SECONDS (to 60, say) to also see how far `--first` gets in that time for each size.
"""

import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from . import measure
from .measure import BenchmarkError, Command, Run, interleave
from .report import print_comparison, print_table, ratios, with_spread

CONSTRUCTED = 100_000_000
RANDOM = [1_000_000, 10_000_000]
FIRST = range(28, 38)
LARGEST_FIRST = 64
OUT_OF_TIME = 3


def run(queens: str, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        constructed(queens, rounds, Path(folder))
        random(queens, rounds, Path(folder))
    first(queens, rounds)
    if seconds := os.environ.get("QUEENS_FIRST_SECONDS"):
        reach(queens, seconds)


def solve(queens: str, n: int, *options: str) -> Command:
    """`queens solve`, with its output thrown away."""
    words = ["solve", str(n), *options]
    return Command(" ".join(["queens", *words]), [queens, *words, "--quiet"], output=Path(os.devnull))


def save(queens: str, command: Command, n: int, path: Path) -> Command:
    """Runs a command into a file, and returns the one that fails unless that holds a solution of size n."""
    measure.run(command.argv, output=path)
    return Command(f"queens check, n = {n}", [queens, "check", str(path), "--size", str(n), "--quiet"])


def by_status(_command: Command, _run: Run) -> None:
    """Adds nothing to the exit status: the same output has been saved and checked."""


def constructed(queens: str, rounds: int, folder: Path) -> None:
    commands = [solve(queens, CONSTRUCTED)]
    path = folder / "constructed"
    measure.run(save(queens, commands[0], CONSTRUCTED, path).argv)
    path.unlink()
    print("### A constructed solution\n")
    if shutil.which("seq"):
        commands.insert(0, Command(f"seq {CONSTRUCTED}", ["seq", str(CONSTRUCTED)], output=Path(os.devnull)))
    else:
        print("seq is missing, so there is nothing to compare with.\n")
    print_comparison(commands, interleave(commands, rounds, by_status))


def random(queens: str, rounds: int, folder: Path) -> None:
    commands = [solve(queens, n, "--random", "--seed", "1") for n in RANDOM]
    commands += [save(queens, command, n, folder / str(n)) for command, n in zip(commands, RANDOM, strict=True)]
    runs = interleave(commands, rounds, by_status)
    print("\n### A random solution, and checking it\n")
    print_comparison(commands, runs)
    print(f"\nChecking / finding, n = {RANDOM[-1]}: {with_spread(ratios(runs[-1], runs[len(RANDOM) - 1]))}")


def first_command(queens: str, n: int, *options: str) -> Command:
    return Command(f"first, n = {n}", [queens, "solve", str(n), "--first", "--json", "--quiet", *options])


def check_solution(command: Command, run: Run) -> None:
    report = json.loads(run.stdout)
    n, columns = report["n"], report["solution"]
    lines = [{column + slope * row for row, column in enumerate(columns)} for slope in (-1, 1)]
    if sorted(columns) != list(range(n)) or any(len(line) != n for line in lines):
        raise BenchmarkError(f"{command.name} printed a board that is not a solution: {columns}")


def first_row(n: int, runs: Sequence[Run]) -> list[str]:
    steps = int(json.loads(runs[0].stdout)["steps"])
    return [str(n), f"{median(run.seconds for run in runs):.3f} s", f"{steps:,}"]


def first(queens: str, rounds: int) -> None:
    runs = interleave([first_command(queens, n) for n in FIRST], rounds, check_solution)
    rows = [["n", "Median time", "Queens placed", "`--method bitmask`"]]
    for n, own in zip(FIRST, runs, strict=True):
        rows.append([*first_row(n, own), by_backtracking(queens, n, own[0]) if n <= 32 else ""])
    print("\n### The first solution\n")
    print_table(rows)


def by_backtracking(queens: str, n: int, ours: Run) -> str:
    """The time that plain backtracking takes to find the same solution."""
    plain = measure.run([queens, "solve", str(n), "--method", "bitmask", "--json", "--quiet"])
    if json.loads(plain.stdout)["solution"] != json.loads(ours.stdout)["solution"]:
        raise BenchmarkError(f"--first and backtracking disagree at n = {n}")
    return f"{plain.seconds:.3f} s"


def reach(queens: str, seconds: str) -> None:
    """Goes on to larger boards until three in a row run out of time."""
    rows, misses = [["n", "Time", "Queens placed"]], 0
    for n in range(FIRST.stop, LARGEST_FIRST + 1):
        command = first_command(queens, n, "--time-limit", seconds)
        result = measure.run(command.argv, statuses=(0, OUT_OF_TIME))
        misses = 0 if result.stdout else misses + 1
        if result.stdout:
            check_solution(command, result)
        rows.append(first_row(n, [result]) if result.stdout else [str(n), f"over {seconds} s", ""])
        if misses == 3:
            break
    print(f"\n### The first solution within {seconds} s\n")
    print_table(rows)
