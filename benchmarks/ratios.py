"""Measures speed and memory against their yardsticks, side by side in one run.

Usage: python benchmarks/ratios.py [--against COMMIT] [SECTION ...]
"""

import argparse
import itertools
import math
import os
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from measuring import (
    Ratios,
    Timer,
    baseline,
    beside_commit,
    best_of,
    duration,
    from_cold,
    peak_megabytes,
    run,
    scratch_folder,
    timer,
)
from study_search import workloads

import stb_core as stb
from stb_core._match.hard_turn import duel_over_rounds as duel
from stb_core._players import hard

STANDARD, HARD = stb.Rules(), stb.Hard()
THE_300 = "stb.Rules.preset('the-300')"
SOLVING, EVALUATING = "stb.solve(rules).value()", "stb.evaluate(rules, stb.solve(rules)).mean"
DETAILING = (
    "(lambda best: stb.evaluate(rules, best).mean"
    " + (found := stb.turn_statistics(rules, best)).mean_rolls + found.left_open['1']"
    ")(stb.solve(rules))"
)
RELEASE = "cd991de"
"""The commit that the targets for a gain are set against."""
NO_SLOWER = 0.95
"""Of another commit's speed, which allows for noise."""

table = Ratios()


def value(rules: stb.Rules, goal: str = "score") -> float:
    return stb.solve(rules, goal).value()


def solve() -> None:
    for tiles, dice, rounds, repeats, target in [
        (9, 2, 25, 2000, 4),
        (12, 2, 25, 500, 15),
        (24, 4, 2, 1, 70),
    ]:
        rules = stb.Rules(tiles, dice=dice)
        right = value(rules)

        def in_c(
            tiles: int = tiles, dice: int = dice, repeats: int = repeats, right: float = right
        ) -> float:
            found, seconds = baseline(tiles, dice, repeats)
            assert math.isclose(found, right, rel_tol=1e-12)
            return seconds

        times = best_of(rounds, timer(partial(value, rules), max(repeats, 8)), in_c)
        table.faster(f"`solve`, {tiles} tiles and {dice} dice, against C", *times, target)


def new_settings(tiles: int) -> Iterator[dict]:
    """No two are equal. Every other one has dice of its own, and the rest have their own points."""
    for a, b, c in itertools.product(range(4, 34), repeat=3):
        yield {"tiles": tiles, "dice": [6, {1: 1, 2: 1, 3: 1, 4: a, 5: b, 6: c}]}
        yield {"tiles": tiles, "points": {1: a, 2: b, 3: c}}


def for_each(job: str) -> str:
    """A job's total over new `Rules`, where `rules` is a list of their settings."""
    return f"sum({job} for rules in (stb.Rules(**one) for one in rules))"


def new_rules() -> None:
    unused = {tiles: new_settings(tiles) for tiles in (9, 12)}

    def mean_time(tiles: int, job: str) -> float:
        work, some = eval(f"lambda rules: {for_each(job)}"), list(islice(unused[tiles], 20))
        return timer(partial(work, some))() / len(some)

    for name, tiles, job, most in [
        ("`Rules` and `solve`", 9, SOLVING, 3.5),
        ("`Rules`, `solve` and `evaluate`", 9, EVALUATING, 12),
        ("`Rules`, `solve`, `evaluate` and `turn_statistics`", 9, DETAILING, 50),
        ("`Rules` and `solve`", 12, SOLVING, 1),
    ]:
        ours = partial(mean_time, tiles, job)
        times = best_of(150, ours, lambda tiles=tiles: baseline(tiles, 2, 100)[1])
        table.within(f"{name}, a new rule set on {tiles} tiles, against C", *times, most)


def evaluate() -> None:
    def both(rules: stb.Rules) -> float:
        return stb.evaluate(rules, stb.solve(rules)).mean

    for name, rules, repeats in [
        ("12 tiles", stb.Rules(12), 1500),
        ("The 300", stb.Rules.preset("the-300"), 2),
    ]:
        seconds = timer(partial(both, rules), repeats)()
        table.row(f"`solve` and `evaluate`, {name}", duration(seconds))
    for name, job, most in ("`solve`", SOLVING, 450), ("`solve` and `evaluate`", EVALUATING, 700):
        peak = peak_megabytes(f"rules = {THE_300}\n{job}")
        name = f"Peak memory, {name}, The 300"
        table.row(name, f"{peak:.0f} MB", target=f"{most} MB", is_missed=peak > most)


def against(commit: str) -> None:
    nine, twelve, large = "stb.Rules(9)", "stb.Rules(12)", THE_300
    new = repr(list(islice(new_settings(9), 600)))  # More than any cache keeps.
    for name, *work in [
        ("`solve`, 9 tiles", nine, SOLVING, 60, 1000),
        ("`solve`, 12 tiles", twelve, SOLVING, 60, 300),
        ("`solve`, The 300", large, SOLVING, 8, 2),
        ("`solve`, The 300 on one thread", large, "stb.solve(rules, threads=1).value()", 6, 2),
        ("`solve` and `evaluate`, 12 tiles", twelve, EVALUATING, 30, 50),
        ("`Rules` and `solve`, 600 new rule sets", new, for_each(SOLVING), 10, 1),
        ("The same, and `evaluate`", new, for_each(EVALUATING), 5, 1),
        ("The same, and `turn_statistics`", new, for_each(DETAILING), 2, 1),
    ]:
        table.faster(f"{name}, against {commit}", *beside_commit(commit, *work), NO_SLOWER)

    job = "stb.evaluate(rules.rules, rules).mean"  # Here it is given a solution.
    times = beside_commit(commit, f"stb.solve({THE_300})", job, 4, 2)
    least = 2 if commit == RELEASE else NO_SLOWER
    table.faster(f"`evaluate`, The 300, against {commit}", *times, least)

    compiled = "import os; os.environ['STB_BACKEND'] = 'numba'; import stb_core as stb; "
    for name, code, rounds in [
        ("A first game of two seats", "import first_game; first_game.play(2)", 9),
        ("A first game of four seats", "import first_game; first_game.play(4)", 9),
        ("The first compile of `solve`", f"{compiled}stb.solve(stb.Rules())", 3),
        ("The same, and of `evaluate`", f"{compiled}rules = stb.Rules(); {EVALUATING}", 3),
    ]:
        table.faster(f"{name}, against {commit}", *from_cold(commit, code, rounds), NO_SLOWER)


def variants() -> None:
    times = best_of(25, *(timer(partial(value, stb.Rules(tiles)), 200) for tiles in (22, 12)))
    table.within("`solve`, 22 tiles and 2 dice, against 12 tiles", *times, 2)
    loaded = stb.Rules(20, dice=[{1: 5, 2: 3, 3: 2, 4: 2, 5: 7, 6: 11}] * 4)
    times = best_of(15, *(timer(partial(value, r), 2) for r in (loaded, stb.Rules(20, dice=4))))
    table.within("`solve`, 20 tiles and 4 loaded dice, against fair dice", *times, 1.2)


def goals() -> None:
    for rules, repeats in [(stb.Rules(12), 500), (stb.Rules.preset("the-300"), 1)]:
        others = [partial(value, rules.replace(scoring=scoring)) for scoring in ("count", "digits")]
        works = [partial(value, rules), partial(value, rules, "shut"), *others]
        default, *times = best_of(7, *(timer(work, repeats) for work in works))
        name = (
            f'Slowest of `"shut"`, count and digits, {len(rules.tiles)} tiles, against the default'
        )
        table.within(name, max(times), default, 1.2)


def start_up() -> None:
    numbers = itertools.count()

    def python(*arguments: str, **variables: object) -> None:
        run(sys.executable, *arguments, env=os.environ | {k: str(v) for k, v in variables.items()})

    def first_odds() -> float:
        """From a copy that Python has not even compiled to bytecode."""
        folder = scratch_folder() / f"copy{next(numbers)}"
        source, skip = Path(stb.__file__).parent, shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, folder / "stb_core", ignore=skip)
        return timer(partial(python, "-m", "stb_core", "odds", PYTHONPATH=folder))()

    def solve_in_new_process(rules: str, is_first: bool) -> Timer:
        def work() -> None:
            cache = scratch_folder() / f"cache{next(numbers) if is_first else ''}"
            code = f"import stb_core as stb; stb.solve(stb.Rules({rules}))"
            python("-c", code, NUMBA_CACHE_DIR=cache, STB_BACKEND="numba")

        return timer(work)

    times = best_of(9, first_odds, timer(partial(python, "-c", "import numpy")))
    table.within("First `stb odds`, against importing NumPy", *times, 3)
    solves = [("", True), ("16, dice=4", True), ("", False)]
    rows, groups, later, importing = best_of(
        3,
        *itertools.starmap(solve_in_new_process, solves),
        timer(partial(python, "-c", "import numba"), 3),
    )
    for tiles, first in (9, rows), (16, groups):
        table.within(
            f"First `solve` of {tiles} tiles, with its compile, against importing numba",
            first,
            importing,
            15,
        )
    name = "A later process's first compiled `solve`, likewise"
    table.row(name, duration(later), duration(importing))


def forget_games() -> None:
    for cache in (duel._tables, hard._outlook):
        cache.cache_clear()


def match() -> None:
    def five_rounds() -> None:
        forget_games()
        stb.win_chances(STANDARD, [HARD, HARD], rounds=5)

    five_rounds()
    times = best_of(5, timer(five_rounds, 3), lambda: baseline(9, 2, 1000)[1])
    table.within("Two Hard seats over five rounds, against C on 9 tiles", *times, 500)

    decisions = []
    for standings in (None, stb.Standings((12, 0), 1), stb.Standings((9, 20, 4), 1, rounds_left=2)):
        for tiles, roll in [(range(1, 10), (6, 6)), ([1, 2, 3, 4, 5], (2, 3))]:
            board = STANDARD.board(tiles)
            for decide in (
                partial(HARD.choose_move, board, roll),
                partial(HARD.choose_dice, board),
            ):
                works = partial(decide, standings), partial(board.moves, roll)
                decisions.append(best_of(3, *(timer(work, 300) for work in works)))
    slowest = max(decisions, key=lambda times: times[0] / times[1])
    table.within("Hard's slowest later decision, against `board.moves`", *slowest, 10)


def four_seats() -> None:
    def slowest_decision(rules: stb.Rules) -> float:
        forget_games()
        times = [timer(partial(HARD.choose_move, rules.board(), 8, stb.Standings((0,) * 4, 0)))()]
        for seed in range(3):
            game = stb.Game(rules, players=4, rounds=5, seed=seed)
            while not game.is_over:
                times.append(timer(partial(game.step, HARD))())
        return max(times)

    HARD.win_chance(STANDARD.board(), stb.Standings((0, 0, 0), 0))
    for scoring in stb.Scoring:
        ours = partial(slowest_decision, stb.Rules(12, scoring=scoring))
        name = f"Hard's slowest decision, four seats, 12 tiles, {scoring}, against C on 20 tiles"
        table.within(name, *best_of(2, ours, lambda: baseline(20, 4)[1]), 1)


def memory() -> None:
    def peak(games: int) -> float:
        return peak_megabytes(
            f"for seed in range({games}):\n"
            "    game = stb.Game(stb.Rules(12), players=4, rounds=5, seed=seed)\n"
            "    while not game.is_over: game.play_turn(stb.Hard())"
        )

    few, many = peak(100), peak(1000)
    name = "Peak memory over 1,000 such games, sum, against 100"
    table.row(
        name, f"{many:.0f} MB", f"{few:.0f} MB", f"{many / few:.2f} of it", "1.1", many > 1.1 * few
    )


def studies() -> None:
    ours, plain = workloads()
    table.faster(
        "`solve_studies`, against a memoised Python search",
        *best_of(3, timer(ours, 3), timer(plain)),
        30,
    )


def simulate() -> None:
    def loop() -> None:
        for seed in range(1000):
            stb.Game(STANDARD, seed=seed).play_turn(best)

    best = stb.solve(STANDARD)
    ours, theirs = best_of(5, timer(partial(stb.simulate, STANDARD, best, 10**6, 1)), timer(loop))
    table.faster(
        "A turn of `simulate`, against a loop over `Game`", ours / 10**6, theirs / 1000, 300
    )


SECTIONS = [
    solve,
    new_rules,
    evaluate,
    variants,
    goals,
    start_up,
    match,
    four_seats,
    memory,
    studies,
    simulate,
]

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(by_name))
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help="compare with a commit, then run only the sections named, and show the targets",
    )
    asked = parser.parse_args()
    if unknown := set(asked.sections) - by_name.keys():
        parser.error(f"unknown sections {sorted(unknown)}: choose from {', '.join(by_name)}")
    stb.warm_up()
    table.start(shows_targets=bool(asked.against))
    if asked.against:
        against(asked.against)
    for name in asked.sections or (() if asked.against else by_name):
        by_name[name]()
