"""Benchmarks of `queens count`."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from .measure import BenchmarkError, Command, Run, interleave
from .report import print_comparison, ratios, with_spread

# Digits, perhaps in groups of three, that are no part of a decimal fraction.
WHOLE_NUMBER = re.compile(r"(?<!\d)(?<!\d\.)(?:\d{1,3}(?:[,'_]\d{3})+|\d+)(?!\.?\d)")


@dataclass
class SameCount:
    """Checks that every run prints the count that the first did.

    The first run is ours, and `queens` itself fails if its count differs from the published one.
    """

    expected: int | None = None

    def __call__(self, command: Command, run: Run) -> None:
        output = f"{run.stdout}\n{run.stderr}"
        if self.expected is None:
            if not run.stdout.strip().isdecimal():
                raise BenchmarkError(f"{command.name} printed something other than a bare count:\n{output}")
            self.expected = int(run.stdout)
        elif self.expected not in (int(re.sub(r"\D", "", text)) for text in WHOLE_NUMBER.findall(output)):
            raise BenchmarkError(f"{command.name} did not print {self.expected}:\n{output}")


def ours(queens: str, n: int, options: str) -> Command:
    """`queens count` with these options."""
    return Command(f"queens {options}".strip(), [queens, "count", str(n), "--quiet", *shlex.split(options)])


def peer(specification: str, n: int) -> Command:
    """Another program, given as NAME=COMMAND with {n} for the size."""
    name, _, template = specification.partition("=")
    argv = shlex.split(template.replace("{n}", str(n)))
    if not name or not argv:
        raise ValueError(f"expected NAME=COMMAND, found {specification!r}")
    return Command(name, argv)


def compare(commands: Sequence[Command], n: int, rounds: int) -> list[list[Run]]:
    """Times the commands, of which the first is ours, and prints the results."""
    check = SameCount()
    runs = interleave(commands, rounds, check)
    print(f"n = {n}, count {check.expected}, rounds: {rounds}\n")
    print_comparison(commands, runs)
    return runs


def scaling(queens: str, n: int, options: str, rounds: int) -> None:
    """Compares what a second thread gains with what a second process gains.

    Two cores may share a cache, a memory bus or a power budget. Two separate runs show the most that
    this machine can give, so the quotient is the part that is down to our own threading.
    """
    one, two = (ours(queens, n, f"{options} --threads {threads}".strip()) for threads in (1, 2))
    pair = Command(f"{one.name}, twice at once", one.argv, copies=2)
    one_runs, two_runs, pair_runs = compare([one, two, pair], n, rounds)
    by_threads = ratios(one_runs, two_runs)
    by_processes = [2 * ratio for ratio in ratios(one_runs, pair_runs)]
    quotients = [threads / processes for threads, processes in zip(by_threads, by_processes, strict=True)]
    print(f"\nSpeed-up of two threads:       {with_spread(by_threads)}")
    print(f"Speed-up of two separate runs: {with_spread(by_processes)}")
    print(f"Threads / separate runs:       {with_spread(quotients)}")
