"""The volunteers' server under a crowd of simulated volunteers, on a plan of n = 29 with made-up results."""

import json
import os
import resource
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import measure
from .measure import BenchmarkError
from .report import print_table

VOLUNTEERS = 1000
# Results a second. The last is near what the limit on each token's requests lets 1,000 volunteers send.
RATES = [500, 1000, 1500, 2000, 3000, 4000, 6000, 9000]
SECONDS_A_ROUND = 10
TARGET_P99 = 0.1


@dataclass(frozen=True)
class Trial:
    """What one crowd saw, and what it cost the server."""

    latencies: list[float]
    acknowledged: int
    failures: list[str]
    cpu_seconds: float

    def latency(self, quantile: float) -> float:
        return self.latencies[int(quantile * (len(self.latencies) - 1))]


def check_nothing_is_lost(folder: Path, logs: list[dict[str, Any]]) -> None:
    """Each acknowledged result must be in the ledger under its sender's name, or else await its turn in SQLite."""
    lines = (line.split() for path in folder.glob("records/*.txt") for line in path.read_text().splitlines())
    results = (words for words in lines if words[0] == "result" and len(words) == 10)
    recorded = {(int(words[1]), origin.split("/")[0][-8:]) for words in results for origin in words[8].split(",")}
    with closing(sqlite3.connect(folder / "server" / "volunteers.sqlite")) as database:
        query = "SELECT task, printf('%08x', volunteer) FROM attempts WHERE subtotals IS NOT NULL"
        stored = recorded | set(database.execute(query))
    for log in logs:
        for task, receipt in log["acknowledged"]:
            if (task, log["id"]) not in (recorded if receipt == "accepted" else stored):
                raise BenchmarkError(f"the result of {log['id']} for task {task} was {receipt}, and is lost")


def trial(queens: str, crowd: str, rate: int, seconds: int) -> Trial:
    """A fresh server under this load, which ends with `kill -9`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with measure.serving(queens, folder, 29, "--behind-proxy", "--check-share=0", "--lease-seconds=3600") as url:
            logs = json.loads(measure.run([crowd, *map(str, [folder, url, VOLUNTEERS, rate, seconds])]).stdout)
            before = os.times()
        cpu_seconds = sum(os.times()[2:4]) - sum(before[2:4])
        check_nothing_is_lost(folder, logs)
    return Trial(
        latencies=sorted(latency for log in logs for latency in log["latencies"]),
        acknowledged=sum(len(log["acknowledged"]) for log in logs),
        failures=[log["failure"] for log in logs if log["failure"]],
        cpu_seconds=cpu_seconds,
    )


def run(queens: str, rounds: int) -> None:
    files, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, 2 * VOLUNTEERS), most_files))
    # Naming queens too gives the libraries the features that they were built with for it.
    crowd = measure.build("-pqueens", "-pqueens-volunteer", "--example=crowd")
    seconds, sustained = rounds * SECONDS_A_ROUND, 0
    rows = [["Results a second", "Acknowledged", "Failures", "p50", "p99", "Slowest", "Server's CPU time"]]
    for rate in RATES:
        outcome = trial(queens, crowd, rate, seconds)
        latencies = [f"{outcome.latency(quantile) * 1e3:.1f} ms" for quantile in (0.5, 0.99, 1)]
        failures = f"{len(outcome.failures)}, such as {outcome.failures[0]}" if outcome.failures else "0"
        rows.append([f"{rate:,}", f"{outcome.acknowledged:,}", failures, *latencies, f"{outcome.cpu_seconds:.1f} s"])
        if outcome.failures or outcome.latency(0.99) >= TARGET_P99:
            break
        sustained = rate
    print(f"\n{VOLUNTEERS:,} volunteers for {seconds} s at each rate. Each result takes two requests.\n")
    print_table(rows)
    print("\nAfter `kill -9`, every acknowledged result was found.")
    print(f"The highest rate with no failure and p99 under {TARGET_P99 * 1e3:.0f} ms: {sustained:,} results a second.")
