"""Completion: the CSPLib instances against CaDiCaL and CP-SAT, and large boards that are half given.

The instances are read from ../shared/data/instances, or from the folder in QUEENS_INSTANCES. CP-SAT runs
under the Python in ORTOOLS_PYTHON, or under this one if it has `ortools`. PEER_SECONDS caps each run of a peer.
"""

import ast
import csv
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import median

from .measure import BenchmarkError
from .report import print_table

Square = tuple[int, int]

# A peer is stopped after this long on one instance, so its total is then a lower bound.
PEER_SECONDS = float(os.environ.get("PEER_SECONDS", "5"))
HALF_GIVEN_TARGETS = {1_000: 1.0, 100_000: 5.0}

# Reads the lines of a model on standard input, and prints the time of the search alone, then the queens.
CP_SAT = """
import ast, sys
from ortools.sat.python import cp_model
required, optional, given, seconds = ast.literal_eval(sys.stdin.read())
model, solver = cp_model.CpModel(), cp_model.CpSolver()
queens = {square: model.new_bool_var("") for line in required for square in line}
for line in required + [[square] for square in given]:
    model.add_exactly_one(queens[square] for square in line)
for line in optional:
    model.add_at_most_one(queens[square] for square in line)
solver.parameters.num_workers = 1
solver.parameters.max_time_in_seconds = seconds
status = solver.solve(model)
found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
answer = [square for square in queens if solver.value(queens[square])] if found else None
print((solver.wall_time, answer, found or status == cp_model.INFEASIBLE))
"""


@dataclass(frozen=True)
class Instance:
    """A puzzle, read without the help of `queens`, and its known answer."""

    path: Path
    options: Sequence[str]
    n: int
    given: frozenset[Square]
    forbidden: frozenset[Square]
    solvable: bool

    def lines(self) -> tuple[list[list[Square]], list[list[Square]]]:
        """The allowed squares of each row and column, and of each diagonal."""
        straight: list[list[Square]] = [[] for _ in range(2 * self.n)]
        diagonal: dict[tuple[int, int], list[Square]] = defaultdict(list)
        for row, column in sorted(set(all_squares(self.n)) - self.forbidden):
            for line in straight[row], straight[self.n + column], diagonal[0, row + column], diagonal[1, row - column]:
                line.append((row, column))
        return straight, list(diagonal.values())

    def is_answered_by(self, queens: Sequence[Square] | None) -> bool:
        if queens is None:
            return not self.solvable
        lines = zip(*((row, column, row + column, row - column) for row, column in queens), strict=True)
        return (
            len(queens) == self.n
            and all(0 <= row < self.n and 0 <= column < self.n for row, column in queens)
            and all(len(set(numbers)) == self.n for numbers in lines)
            and self.given <= set(queens)
            and self.forbidden.isdisjoint(queens)
        )


@dataclass(frozen=True)
class Attempt:
    """One program's go at one instance."""

    seconds: float
    queens: Sequence[Square] | None
    finished: bool = True


Solver = Callable[[Instance], Attempt]


def all_squares(n: int) -> Iterable[Square]:
    return ((row, column) for row in range(n) for column in range(n))


def read_instance(folder: Path, entry: dict[str, str]) -> Instance:
    path, n = folder / entry["file"], int(entry["n"])
    lists = {name: ast.literal_eval(value) for name, value in re.findall(r"(\w+) =\s*(\[[^a-z]*\])", path.read_text())}
    excluded = {(number, kind) for number, kind in lists.get("diags", [])[: int(entry["d"] or 0)]}
    forbidden = {(row - 1, column - 1) for row, column in lists.get("blocks", [])}
    forbidden |= {(r, c) for r, c in all_squares(n) if {(r + c, 1), (r - c + n - 1, 0)} & excluded}
    given = frozenset((row, column) for row, column in lists.get("init", []))
    options = ["--diagonals", entry["d"]] if entry["d"] else []
    return Instance(path, options, n, given, frozenset(forbidden), entry["answer"] == "sat")


def timed(argv: Sequence[str], statuses: Sequence[int], stdin: str = "") -> tuple[float, int, str]:
    """Runs a process that must end with one of `statuses`, and returns its time, status and output."""
    start = time.perf_counter()
    process = subprocess.run(argv, input=stdin, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if process.returncode not in statuses:
        raise BenchmarkError(f"{argv[0]} ended with status {process.returncode}\n{process.stderr}")
    return seconds, process.returncode, process.stdout


def read_list(text: str) -> list[Square]:
    return [(row, int(column) - 1) for row, column in enumerate(text.split())]


def ours(queens: str) -> Solver:
    def solve(instance: Instance) -> Attempt:
        argv = [queens, "solve", "--from", str(instance.path), *instance.options, "--format", "list", "--quiet"]
        seconds, status, output = timed(argv, [0, 1])
        return Attempt(seconds, read_list(output) if status == 0 else None)

    return solve


def cadical(instance: Instance) -> Attempt:
    """The direct encoding: a variable a square, a clause a row or column, and one for each attacking pair."""
    straight, diagonal = instance.lines()
    numbers = {square: number for number, square in enumerate(sorted(set().union(*straight)), 1)}
    clauses = [[numbers[square] for square in line] for line in straight]
    clauses += [[numbers[square]] for square in instance.given]
    clauses += [[-numbers[a], -numbers[b]] for line in straight + diagonal for a, b in combinations(line, 2)]
    text = f"p cnf {len(numbers)} {len(clauses)}\n" + "".join(" ".join(map(str, [*c, 0])) + "\n" for c in clauses)
    seconds, status, output = timed(["cadical", "-q", "-t", str(round(PEER_SECONDS))], [0, 10, 20], text)
    model = {int(word) for line in output.splitlines() if line.startswith("v") for word in line.split()[1:]}
    queens = [square for square, number in numbers.items() if number in model]
    return Attempt(seconds, queens if status == 10 else None, finished=status != 0)


def cp_sat(python: str) -> Solver:
    def solve(instance: Instance) -> Attempt:
        model = repr((*instance.lines(), list(instance.given), PEER_SECONDS))
        return Attempt(*ast.literal_eval(timed([python, "-c", CP_SAT], [0], model)[2]))

    return solve


def find_peers() -> dict[str, Solver]:
    peers: dict[str, Solver] = {}
    if shutil.which("cadical"):
        peers["CaDiCaL"] = cadical
    else:
        print("CaDiCaL is left out: `cadical` is not on PATH.\n")
    python = os.environ.get("ORTOOLS_PYTHON", sys.executable)
    if shutil.which(python) and timed([python, "-c", "import ortools"], [0, 1])[1] == 0:
        peers["CP-SAT, one worker"] = cp_sat(python)
    else:
        print("CP-SAT is left out: set ORTOOLS_PYTHON to a Python that has `ortools`.\n")
    return peers


def measure(name: str, solve: Solver, instance: Instance, rounds: int) -> Attempt:
    """The median of several checked attempts."""
    attempts = [solve(instance) for _ in range(rounds)]
    if any(attempt.finished and not instance.is_answered_by(attempt.queens) for attempt in attempts):
        raise BenchmarkError(f"{name} gave a wrong answer for {instance.path}")
    seconds = median(attempt.seconds for attempt in attempts)
    print(f"{seconds:8.3f} s  {name}, {instance.path.name}", file=sys.stderr)
    return Attempt(seconds, attempts[0].queens, all(attempt.finished for attempt in attempts))


def total(attempts: Sequence[Attempt]) -> str:
    seconds, stopped = sum(attempt.seconds for attempt in attempts), sum(not attempt.finished for attempt in attempts)
    return f"> {seconds:.2f} s ({stopped} stopped)" if stopped else f"{seconds:.2f} s"


def compare_on_instances(queens: str, rounds: int) -> None:
    beside = Path(__file__).resolve().parents[3] / "shared/data/instances"
    folder = Path(os.environ.get("QUEENS_INSTANCES", beside))
    if not (folder / "EXPECTED.tsv").exists():
        print("The CSPLib instances are left out: set QUEENS_INSTANCES to their folder.")
        return
    with (folder / "EXPECTED.tsv").open() as table:
        instances = [read_instance(folder, entry) for entry in csv.DictReader(table, delimiter="\t")]
    solvers = {"queens": ours(queens), **find_peers()}
    results = [[measure(name, solve, instance, rounds) for name, solve in solvers.items()] for instance in instances]

    families = defaultdict(list)
    for instance, attempts in zip(instances, results, strict=True):
        families[instance.path.parent.name].append(attempts)
    rows = [["Instances", *solvers]]
    for family, members in [*families.items(), ("all", results)]:
        rows.append([f"{family} ({len(members)})", *map(total, zip(*members, strict=True))])
    sums = [sum(attempt.seconds for attempt in attempts) for attempts in zip(*results, strict=True)]
    rows.append(["queens / this", *(f"{sums[0] / seconds:.3f}" for seconds in sums)])
    print_table(rows)


def complete_half_given(queens: str, rounds: int) -> None:
    rows = [["Board, a random half of a solution given", "Median time", "Target"]]
    with tempfile.TemporaryDirectory() as folder:
        for n, target in HALF_GIVEN_TARGETS.items():
            whole = read_list(timed([queens, "solve", str(n), "--random", "--seed", "1", "--format", "list"], [0])[2])
            given = sorted(random.Random(1).sample(whole, n // 2))
            path = Path(folder) / f"half-{n}.param"
            path.write_text(f"letting n = {n}\nletting init = {[list(square) for square in given]}\n")
            instance = Instance(path, [], n, frozenset(given), frozenset(), solvable=True)
            seconds = measure("queens", ours(queens), instance, rounds).seconds
            rows.append([f"n = {n:,}", f"{seconds:.3f} s", f"{target:.0f} s"])
    print_table(rows)


def run(queens: str, rounds: int) -> None:
    """Checks every answer, and prints both tables."""
    complete_half_given(queens, rounds)
    print()
    compare_on_instances(queens, rounds)
