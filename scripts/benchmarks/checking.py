"""Whether recounts keep pace with 1,000 volunteers for n = 29, in simulated time."""

from . import measure
from .report import print_table

VOLUNTEERS = 1000
TRUSTED_CORES = [0, 16, 32]
MINUTES = 10


def run(_queens: str, _rounds: int) -> None:
    simulation = measure.build("release", "-pqueens", "-pqueens-volunteer", "--example=checking")
    rows = [["Trusted cores", "Tasks done", "Recounts due after 2 minutes", "After 5", f"After {MINUTES}"]]
    for cores in TRUSTED_CORES:
        lines = measure.run([simulation, str(VOLUNTEERS), str(cores), str(MINUTES)]).stdout.splitlines()
        done, due = zip(*(map(int, line.split()) for line in lines), strict=True)
        rows.append([f"{figure:,}" for figure in (cores, done[-1], due[1], due[4], due[-1])])
    print(f"\n{VOLUNTEERS:,} browsers with four cores each, and 2% of the agreed results recounted.\n")
    print_table(rows)
