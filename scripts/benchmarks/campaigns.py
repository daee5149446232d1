"""Benchmarks of campaigns. The synthetic ledgers need 6 GB in the temporary folder."""

import json
import shutil
import tempfile
from pathlib import Path

from . import measure
from .measure import BenchmarkError, Command, Run, interleave
from .report import print_comparison, print_table

Q20 = 39_029_188_884
SHARDS = 8


def overhead(queens: str, rounds: int, scratch: Path) -> None:
    """A count with a fresh ledger against one without."""
    folder = scratch / "q20"
    plain = Command("count 20", [queens, "count", "20"])
    commands = [plain, Command("count 20 --ledger DIR", [*plain.argv, "--ledger", str(folder)])]

    def check(command: Command, run: Run) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        if int(run.stdout) != Q20:
            raise BenchmarkError(f"{command.name} printed {run.stdout}")

    print_comparison(commands, interleave(commands, rounds, check))


def shards(queens: str, scratch: Path) -> None:
    """Each shard's time, from the records. They take turns, a few tasks at a time, to share the machine's drift."""
    folder = str(scratch / "q21")
    measure.run([queens, "campaign", "plan", folder, "21"])
    unfinished = set(range(SHARDS))
    while unfinished:
        for shard in sorted(unfinished):
            options = [f"--shard={shard}/{SHARDS}", f"--host={shard}", "--max-tasks=4", "--threads=1", "--json"]
            if json.loads(measure.run([queens, "campaign", "work", folder, *options]).stdout)["complete"]:
                unfinished.remove(shard)
    measure.run([queens, "campaign", "total", folder])
    hosts = json.loads(measure.run([queens, "campaign", "status", folder, "--json"]).stdout)["hosts"]
    times = [host["core_seconds"] for host in hosts]
    least, most = min(times), max(times)
    print(f"\n{SHARDS} shards of n = 21: {least:.2f} to {most:.2f} s, a ratio of {most / least:.3f}\n")


def large(queens: str, scratch: Path) -> None:
    """Planning n = 29, one real task of it, and reading made-up ledgers of its size."""
    rows = [["Command", "Time", "Peak memory"]]

    def campaign(name: str, *arguments: str | Path, statuses: tuple[int, ...] = (0,)) -> Run:
        run = measure.run([queens, "campaign", *map(str, arguments)], statuses=statuses)
        if name:
            rows.append([name, f"{run.seconds:.2f} s", f"{run.peak_bytes / 1e6:.0f} MB"])
        return run

    campaign("plan DIR 29", "plan", scratch / "real", "29")
    campaign("work DIR --max-tasks 1", "work", scratch / "real", "--max-tasks=1")
    manifest = Path(__file__).resolve().parents[2] / "Cargo.toml"
    synthetic = [
        "cargo",
        "run",
        "--release",
        f"--manifest-path={manifest}",
        "-pqueens-campaign",
        "--example=synthetic",
        "--",
    ]
    for step in (4, 1):
        source, target = scratch / "source", scratch / "target"
        for folder in (source, target):
            shutil.rmtree(folder, ignore_errors=True)
            campaign("", "plan", folder, "29")
        expected = measure.run([*synthetic, str(source), str(step)]).stdout
        size = f"1/{step} of the tasks, {sum(file.stat().st_size for file in source.glob('records/*')) / 1e9:.2f} GB"
        campaign(f"status, {size}", "status", source)
        campaign(f"merge into an empty folder, {size}", "merge", target, source)
        campaign(f"merge again, {size}", "merge", target, source)
        # The made-up total is not the published one.
        total = campaign(f"total, {size}", "total", target, statuses=(0, 1) if step == 1 else (3,)).stdout
        if step == 1 and total != expected:
            raise BenchmarkError(f"the total is {total}, not {expected}")
    print_table(rows)


def run(queens: str, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        overhead(queens, rounds, Path(scratch))
        shards(queens, Path(scratch))
        large(queens, Path(scratch))
