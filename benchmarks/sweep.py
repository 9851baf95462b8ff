"""A designer's sweep: what a new rule set costs in `compare`, and the memory of the largest one.

Usage: python benchmarks/sweep.py
"""

import itertools
import time

from measuring import Ratios, baseline, best_of, duration, peak_megabytes, timer

import stb_core as stb

_AT_ONCE = 200
_LARGEST = """
dice = [[6, dict.fromkeys(range(1, 6), 1) | {6: weight}] for weight in range(1, 101)]
points = [{1: points} for points in range(1, 251)]
grid = stb.Rules.grid(tiles=[8, 9], lives=[0, 1], dice=dice, points=points)
assert len(grid) == 100_000
"""
_numbers = itertools.count(10)
_faces = itertools.cycle(itertools.combinations(range(1, 13), 6))


def new_rule_sets(tiles: int = 9, threads: int = 1) -> float:
    """Seconds for each. Half differ in a die's weights and half in their points; none repeats."""

    def sweep() -> None:
        rule_sets = []
        for number in itertools.islice(_numbers, _AT_ONCE // 2):
            loaded = dict.fromkeys(range(1, 6), 1) | {6: number}
            rule_sets += stb.Rules(tiles, dice=[6, loaded]), stb.Rules(tiles, points={1: number})
        stb.compare(rule_sets, threads=threads)

    return timer(sweep)() / _AT_ONCE


def new_faces() -> float:
    """Seconds for each rule set, where no two can share a graph."""

    def sweep() -> None:
        dice = itertools.islice(_faces, _AT_ONCE)
        stb.compare([stb.Rules(dice=[6, faces]) for faces in dice], threads=1)

    return timer(sweep)() / _AT_ONCE


if __name__ == "__main__":
    stb.warm_up()
    table = Ratios()
    table.start(shows_targets=True)
    times = best_of(15, new_rule_sets, lambda: baseline(9, 2, 300)[1])
    table.within("A new rule set in `compare`, 9 tiles, one thread, against C", *times, 40)
    times = best_of(5, new_faces, lambda: baseline(9, 2, 300)[1])
    table.within("The same, where each has a die with new faces", *times)
    for tiles in 9, 12:
        times = best_of(5, *(lambda t=tiles, n=n: new_rule_sets(t, n) for n in (2, 1)))
        table.within(f"The same on {tiles} tiles, two threads against one", *times)
    started = time.perf_counter()
    peak = peak_megabytes(f"{_LARGEST}\nstb.compare(grid)")
    table.row("100,000 rule sets, in a new process", duration(time.perf_counter() - started))
    name = "Their peak memory, against that of the rules alone"
    table.row(name, f"{peak:.0f} MB", f"{peak_megabytes(_LARGEST):.0f} MB")
