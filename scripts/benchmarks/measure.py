"""Running commands, with their wall time and peak memory."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path


class BenchmarkError(Exception):
    """A command failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Command:
    """What to time. With several copies, all of them run at once. `output` is as for `run`."""

    name: str
    argv: Sequence[str]
    copies: int = 1
    output: Path | None = None


@dataclass(frozen=True)
class Run:
    """One finished process."""

    seconds: float
    peak_bytes: int
    stdout: str
    stderr: str


def run(argv: Sequence[str], output: Path | None = None, statuses: Collection[int] = (0,)) -> Run:
    """Runs a process, which must end with one of `statuses`. What it prints is kept, or goes to `output`."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", errors="replace") as stderr,
        output.open("w") if output else nullcontext(stdout) as sink,
    ):
        start = time.perf_counter()
        try:
            process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=sink, stderr=stderr)
        except OSError as error:
            raise BenchmarkError(f"cannot run {argv[0]}: {error.strerror}") from error
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        if process.returncode not in statuses:
            raise BenchmarkError(f"`{shlex.join(argv)}` ended with status {process.returncode}\n{stderr.read()}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, peak_bytes, stdout.read(), stderr.read())


def run_in_node(script: str, queens: str, rounds: int) -> None:
    """Runs a benchmark that is written in JavaScript, and prints its report."""
    path = Path(__file__).with_name(script)
    print(run(["env", f"QUEENS={queens}", "node", str(path), str(rounds)]).stdout, end="")


def memory_floor() -> int:
    """The least peak memory that `run` can report: a child starts out charged with this process's own."""
    return run(["true"]).peak_bytes


def run_copies(command: Command) -> list[Run]:
    """Runs all copies of a command at once."""
    with ThreadPoolExecutor(command.copies) as pool:
        return list(pool.map(lambda _: run(command.argv, command.output), range(command.copies)))


def interleave(commands: Sequence[Command], rounds: int, check: Callable[[Command, Run], None]) -> list[list[Run]]:
    """Runs every command once a round, and returns each command's runs; of several copies, the slowest.

    Taking turns spreads any drift in the machine's speed over all commands. The first round goes in
    the order given, and each later one starts a command further on.
    """
    runs: list[list[Run]] = [[] for _ in commands]
    for round_index in range(rounds):
        for turn in range(len(commands)):
            index = (round_index + turn) % len(commands)
            command = commands[index]
            copies = run_copies(command)
            for copy in copies:
                check(command, copy)
            slowest = max(copies, key=lambda copy: copy.seconds)
            runs[index].append(slowest)
            print(f"round {round_index + 1}/{rounds}: {slowest.seconds:8.3f} s  {command.name}", file=sys.stderr)
    return runs


@contextmanager
def serving(queens: str, folder: Path, n: int, *options: str) -> Iterator[str]:
    """Plans a campaign and serves it. Gives the server's URL, and ends it with `kill -9`."""
    run([queens, "campaign", "plan", str(folder), str(n)])
    serve = [queens, "campaign", "serve", str(folder), "--port=0", "--quiet", *options]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip() if server.stdout else ""
        finally:
            server.kill()


def build(*target: str) -> str:
    """Builds one program for release, and returns the path of the executable."""
    print("Building", *target, file=sys.stderr)
    manifest = Path(__file__).resolve().parents[2] / "Cargo.toml"
    cargo = ["cargo", "build", "--locked", "--release", f"--manifest-path={manifest}", *target]
    messages = map(json.loads, run([*cargo, "--message-format=json-render-diagnostics"]).stdout.splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))
