"""Benchmarks of `queens view`. They drive a browser, so viewing.js does the work."""

from pathlib import Path

from . import measure


def run(queens: str, rounds: int) -> None:
    script = Path(__file__).with_suffix(".js")
    print(measure.run(["env", f"QUEENS={queens}", "node", str(script), str(rounds)]).stdout, end="")
