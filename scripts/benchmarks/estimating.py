"""The standard error that `queens estimate` reaches in ten seconds."""

import json
from statistics import median

from . import measure, report

# Q(27) is from OEIS A000170, and the estimate of Q(100) from Zhang and Ma (2009).
KNOWN = {27: 234907967154122528, 100: 2.392e117, 1000: None}


def run(queens: str, rounds: int) -> None:
    rows = [["n", "Estimate", "Standard error after 10 s"]]
    for n, known in KNOWN.items():
        argv = [queens, "estimate", str(n), "--time-limit", "10", "--json"]
        results = [json.loads(measure.run(argv).stdout) for _ in range(rounds)]
        for result in results:
            if known and abs(float(result["estimate"]) / known - 1) > 5 * result["relative_error"]:
                raise measure.BenchmarkError(f"the estimate {result['estimate']} for n = {n} is far from {known}")
        error = median(result["relative_error"] for result in results)
        rows.append([str(n), results[0]["estimate"], f"{100 * error:.3f}%"])
    report.print_table(rows)
