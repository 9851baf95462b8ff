"""The solvers beside plain C ones, in one run. Each checks that both find the same value.

Usage: python benchmarks/beside_c.py
"""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

from measuring import PROJECT, Timer, baseline, best_of, built, duration, processor, run, timer

import stb_core as stb
from stb_core import versus

_BATCH = 50


def row(name: str, ours: Timer, theirs: Timer, rounds: int) -> None:
    here, in_c = best_of(rounds, ours, theirs)
    verdict = "as fast" if here < in_c else "as long"
    ratio = max(here / in_c, in_c / here)
    print(
        f"| {name} | {duration(here)} | {duration(in_c)} | {ratio:.3g} times {verdict} |",
        flush=True,
    )


def known_rules(tiles: int, dice: int, rounds: int, repeats: int) -> None:
    rules = stb.Rules(tiles, dice=dice)

    def in_c() -> float:
        value, seconds = baseline(tiles, dice, repeats)
        assert math.isclose(value, stb.solve(rules).value(), rel_tol=1e-12)
        return seconds

    ours = timer(lambda: stb.solve(rules).value(), max(repeats, 8))
    row(f"`solve`, {tiles} tiles and {dice} dice", ours, in_c, rounds)


def new_rules(
    name: str, tiles: int, dice: Iterator[object], job: Callable[[stb.Rules], object]
) -> None:
    """The second die is new each time, so nothing that an earlier rule set left can be used."""

    def batch() -> None:
        for die in itertools.islice(dice, _BATCH):
            job(stb.Rules(tiles, dice=[6, die]))

    row(name, lambda: timer(batch)() / _BATCH, lambda: baseline(tiles, 2, 100)[1], 15)


def loaded_dice() -> Iterator[dict[int, int]]:
    return (dict.fromkeys(range(1, 6), 1) | {6: weight} for weight in itertools.count(2))


def head_to_head(name: str, tiles: int) -> None:
    """Each solve gets rules that play alike but aren't equal, so that it lists its moves anew."""
    points, values = itertools.count(tiles), []

    def ours() -> None:
        rules = stb.Rules(tiles, max_tiles=next(points))
        values.append(versus.solve(versus.form_named(name, rules)).value())

    def in_node() -> float:
        value, seconds = run(
            "node", PROJECT / "benchmarks" / "first_solve.mjs", name, tiles
        ).split()
        values.append(float(value))
        return float(seconds)

    def in_c() -> float:
        value, seconds, _ = run(built("versus"), name, tiles).split()
        assert math.isclose(float(value), values[-1], abs_tol=1e-10)
        return float(seconds)

    job = f"{name.capitalize()} on {tiles} tiles"
    row(f"`versus.solve`, {job}", timer(ours), in_c, 3)
    row(f"a first `versus.solve` in node, {job}", in_node, in_c, 3)


if __name__ == "__main__":
    stb.warm_up()
    print(f"{processor()}\n\n| Job | stb_core | C | Beside C |\n| --- | --: | --: | --- |")
    known_rules(9, 2, 25, 2000)
    known_rules(12, 2, 25, 500)
    known_rules(24, 4, 1, 1)
    for size in 9, 12:
        new_rules(f"`Rules` and `solve`, new rules on {size} tiles", size, loaded_dice(), stb.solve)
    compared = partial(new_rules, job=lambda rules: stb.compare([rules], threads=1))
    compared("a row of `compare`, new weights on a die", 9, loaded_dice())
    compared("a row of `compare`, new faces on a die", 9, itertools.combinations(range(1, 13), 6))
    for form, size in ("race", 10), ("freeze", 10), ("canoga", 9):
        head_to_head(form, size)
