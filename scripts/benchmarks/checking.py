"""Whether leases and recounts keep pace with a crowd for n = 29, in simulated time."""

from . import measure
from .report import print_table

# Browsers, GPUs and trusted cores.
CROWDS = [(1000, 0, 0), (1000, 0, 32), (1000, 1, 48), (10, 0, 0), (10, 1, 0), (10, 2, 0), (10, 2, 16)]
MINUTES = 5


def run(_queens: str, _rounds: int) -> None:
    simulation = measure.build("-pqueens", "-pqueens-volunteer", "--example=checking")
    rows = [["Browsers", "GPUs", "Trusted cores", "Done", "Recounts due at 2 min", "At the end", "GPUs busy"]]
    for crowd in CROWDS:
        lines = measure.run([simulation, *map(str, crowd), str(MINUTES)]).stdout.splitlines()
        done, due, busy = zip(*(map(float, line.split()) for line in lines), strict=True)
        figures = [f"{figure:,.0f}" for figure in (*crowd, done[-1], due[1], due[-1])]
        rows.append([*figures, f"{busy[0]:.0%}, then {busy[-1]:.0%}" if crowd[1] else ""])
    print(f"\n{MINUTES} minutes. A browser has four cores, and a GPU is 300 times as fast as that.\n")
    print_table(rows)
