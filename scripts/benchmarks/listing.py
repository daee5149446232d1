"""Benchmarks of `queens list`, and of `queens count` with constraints and other pieces."""

import os
import shutil
from pathlib import Path
from statistics import median

from . import measure
from .measure import BenchmarkError, Command, Run, interleave
from .report import print_comparison, print_table

Q15 = 2_279_184

# The first is Q(16) less the solutions with a queen in that corner, and the last is 19 * 19!. The rest are
# from the OEIS (see crates/board/src/published/).
COUNTS = {
    "16 --block a1": 14_772_512 - 436_228,
    "18 --piece superqueen": 8_924_976,
    "14 --piece semiqueen": 367_854_835,
    "19 --torus": 820_496,
    "15 --torus --piece semiqueen": 36_362_925,
    "20 --piece rook --block a20": 19 * 121_645_100_408_832_000,
}


def check_list(text: str, n: int, length: int) -> None:
    """Checks that a list has this many solutions, in rising order."""
    last: list[int] = []
    lines = text.splitlines()
    for line in lines:
        board = list(map(int, line.split()))
        diagonals = [{column + slope * row for row, column in enumerate(board)} for slope in (-1, 1)]
        if sorted(board) != list(range(1, n + 1)) or min(map(len, diagonals)) < n or board <= last:
            raise BenchmarkError(f"this is no solution, or out of order: {line}")
        last = board
    if len(lines) != length:
        raise BenchmarkError(f"expected {length} solutions, found {len(lines)}")


def whole_list(queens: str, rounds: int) -> None:
    """`list 15` against a plain bit-mask counter, which is named by $PLAIN or found on the PATH."""
    commands = [Command("queens list 15 > /dev/null", [queens, "list", "15"], output=Path(os.devnull))]
    if plain := os.environ.get("PLAIN") or shutil.which("plain"):
        commands.append(Command("plain 15", [plain, "15"]))
    else:
        print("No `plain` counter to compare with: set PLAIN to its path.\n")

    def check(command: Command, run: Run) -> None:
        if str(Q15) not in (run.stdout + run.stderr).replace(",", ""):
            raise BenchmarkError(f"{command.name} did not report {Q15} solutions")

    print_comparison(commands, interleave(commands, rounds, check))
    check_list(measure.run([queens, "list", "15"]).stdout, 15, Q15)


def run(queens: str, rounds: int) -> None:
    whole_list(queens, rounds)
    lines = [f"list {n} --limit 3" for n in (20, 30, 32)] + [f"count {board}" for board in COUNTS]
    commands = [Command(line, [queens, *line.split()]) for line in lines]

    def check(command: Command, run: Run) -> None:
        verb, board = command.name.split(" ", 1)
        if verb == "list":
            check_list(run.stdout, int(board.split()[0]), 3)
        elif int(run.stdout) != COUNTS[board]:
            raise BenchmarkError(f"{command.name} printed {run.stdout}")

    times = [median(run.seconds for run in runs) for runs in interleave(commands, rounds, check)]
    print()
    rows = [[line, f"{time:.3f} s"] for line, time in zip(lines, times, strict=True)]
    print_table([["Command", "Median time"], *rows])
