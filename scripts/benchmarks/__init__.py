"""The code behind scripts/bench.

`measure` runs and times commands and `report` prints the figures; neither knows what is being timed.
`count` holds the benchmarks of `queens count`, and `cli` chooses among them.
"""
