"""The speed of matches against their yardsticks, and the error of Hard's estimate.

Usage: python benchmarks/matches.py [--against COMMIT] [speed] [estimate]

With a commit, it times the odds of three and four Hard seats beside it, and gives their errors.
"""

import argparse
import random
from functools import partial
from itertools import product

from measuring import Ratios, baseline, beside_commit, best_of, duration, timer

import stb_core as stb
from stb_core._match.hard_turn import duel_to_total
from stb_core._match.model.turns import turns_of
from stb_core._match.whole.induction import Induction
from stb_core._match.whole.seats import AsHard, Best, Steady, chances_of, first_place
from stb_core._play.scoreboard import Scoreboard
from stb_core._players import hard

STANDARD, HARD = stb.Rules(), stb.Hard()
POSITIONS = 30
MOST_ERROR = 0.1
"""In percentage points."""


def speed() -> None:
    def first_decision() -> None:
        duel_to_total._pairs.cache_clear()
        hard._outlook.cache_clear()
        standings = stb.Standings((0, 0), 0, ending=stb.UntilTotal(100))
        HARD.choose_move(STANDARD.board(), 8, standings)

    def one_by_one(games: int = 50) -> float:
        def play() -> None:
            for seed in range(games):
                game = stb.Game(STANDARD, 4, rounds=3, seed=seed)
                while not game.is_over:
                    game.play_turn(HARD)

        hard._outlook.cache_clear()
        return timer(play)() / games

    table = Ratios()
    table.start()
    three, first, in_c = best_of(
        3,
        timer(partial(stb.win_chances, STANDARD, [HARD] * 3, 3)),
        timer(first_decision),
        lambda: baseline(20, 4)[1],
    )
    table.within("Three Hard seats over three rounds, against C on 20 tiles", three, in_c, 4)
    table.within("Hard's first decision under `UntilTotal(100)`, likewise", first, in_c, 1)
    in_batches = timer(partial(stb.win_chances, STANDARD, [HARD] * 4, 3, games=2_000))
    batched, single = best_of(3, in_batches, one_by_one)
    name = "A simulated game of four Hard seats over three rounds, against a loop over `Game`"
    table.faster(name, batched / 2_000, single, 20)
    for name, seats, rounds in [("one round of four", 4, 1), ("three rounds of two", 2, 3)]:
        exact = timer(partial(stb.win_chances, STANDARD, [HARD] * seats, rounds, exact=True))
        table.row(f"Fractions for {name} Hard seats", duration(exact()))


def against(commit: str) -> None:
    table = Ratios()
    table.start(shows_targets=True)
    for seats, rounds in product((3, 4), range(1, 6)):
        name = f"{seats} Hard seats, rounds={rounds}"
        job = f"len(stb.win_chances(rules, [stb.Hard()] * {seats}, {rounds}).shares)"
        table.within(name, *beside_commit(commit, "stb.Rules()", job, 3, 1), 5)
        odds = stb.win_chances(STANDARD, [HARD] * seats, rounds)
        if odds.is_simulated:
            error = 100 * max(odds.standard_errors)
            name, is_missed = f"{name}: the standard error in points", error > MOST_ERROR
            table.row(name, f"{error:.3f}", target=str(MOST_ERROR), is_missed=is_missed)


def estimate() -> None:
    """In percentage points, on matches that the induction can also solve."""
    print("| Match | Worst error | Worst loss in a turn | Loss in the match | Gain on lowest |")
    print("| --- | --: | --: | --: | --: |")
    for name, rules, seats, rounds, ending in [
        ("three seats, two standard rounds", STANDARD, 3, 2, None),
        ("three seats, three standard rounds", STANDARD, 3, 3, None),
        ("three seats, two rounds, instant win", stb.Rules(instant_win=True), 3, 2, None),
        ("four seats, three rounds, count scoring", stb.Rules(scoring="count"), 4, 3, None),
        ("two seats, two rounds, digits on five tiles", stb.Rules(5, scoring="digits"), 2, 2, None),
        ("three seats, six tiles, `Elimination(12)`", stb.Rules(6), 3, 1, stb.Elimination(12)),
        ("three seats, six tiles, `UntilTotal(12)`", stb.Rules(6), 3, 1, stb.UntilTotal(12)),
    ]:
        start = Scoreboard.start(seats, rounds, ending, rules.instant_win)
        errors, losses = zip(
            *(in_one_turn(rules, now) for now in positions(rules, start)), strict=True
        )
        lost, gained = zip(*(over_match(rules, start, seat) for seat in range(seats)), strict=True)
        figures = max(errors), max(losses), max(lost), min(gained)
        print(f"| {name} | {' | '.join(f'{100 * one:.2g}' for one in figures)} |", flush=True)


def positions(rules: stb.Rules, start: Scoreboard) -> list[Scoreboard]:
    """Where Hard estimates, in games whose turns end on any score that can happen."""
    luck, found = random.Random(1), {}
    scores, chances = zip(*stb.evaluate(rules, HARD).distribution.items(), strict=True)
    weights = [chance**0.5 for chance in chances]  # So that rare standings come up too.
    for _ in range(POSITIONS):
        now = start
        while not now.is_over and HARD.win_chance(rules.board(), now.standings).is_estimate:
            found[now] = None
            now = now.after(luck.choices(scores, weights)[0])
    return list(found)[:POSITIONS]


def in_one_turn(rules: stb.Rules, now: Scoreboard) -> tuple[float, float]:
    """Against every seat's best play: the error of Hard's figure, and what its turn gives away."""
    turns = turns_of(rules)
    truth = Induction(turns, now, [Best()] * len(now.totals), first_place)
    played = chances_of(turns, HARD, now.standings, False) @ truth.after_scores[:, now.seat]
    best = truth.payoffs[now.seat]
    return abs(HARD.win_chance(rules.board(), now.standings) - best), best - played


def over_match(rules: stb.Rules, start: Scoreboard, seat: int) -> tuple[float, float]:
    """Among Hard seats: what the best play would add to a seat's share, and what Hard's does."""
    turns = turns_of(rules)
    shares = []
    for player in (Best(), AsHard(), Steady(chances_of(turns, HARD, None, False))):
        players = [player if other == seat else AsHard() for other in range(len(start.totals))]
        shares.append(Induction(turns, start, players, first_place).payoffs[seat])
    return shares[0] - shares[1], shares[1] - shares[2]


if __name__ == "__main__":
    sections = {"speed": speed, "estimate": estimate}
    parser = argparse.ArgumentParser()
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--against", metavar="COMMIT", help="then only the sections named are run")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - sections.keys():
        parser.error(f"unknown sections {sorted(unknown)}: choose from {', '.join(sections)}")
    stb.warm_up()
    if arguments.against:
        against(arguments.against)
    for name in arguments.sections or ([] if arguments.against else sections):
        sections[name]()
