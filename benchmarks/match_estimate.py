"""The error of Hard's estimate, and what its play loses.

Usage: python benchmarks/match_estimate.py [TEXT]
With TEXT, only the matches whose names hold it are measured.
"""

import random
import sys

import stb_core as stb
from stb_core._match import work
from stb_core._match.methods import induction_for
from stb_core._match.model.positions import Positions
from stb_core._match.model.seats import AsHard, Replying, Steady, chances_of, first_place
from stb_core._match.model.turns import turns_of
from stb_core._play.scoreboard import Scoreboard

STANDARD, HARD = stb.Rules(), stb.Hard()
POSITIONS = 30


def estimate(only: str = "") -> None:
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
        ("three seats, `FirstTo(2)`", STANDARD, 3, 1, stb.FirstTo(2)),
        ("four seats, `FirstTo(2)`", STANDARD, 4, 1, stb.FirstTo(2)),
        (
            "three seats, instant win, `FirstTo(3)`",
            stb.Rules(instant_win=True),
            3,
            1,
            stb.FirstTo(3),
        ),
    ]:
        if only not in name:
            continue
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
    truth = induction_for(turns, now, [Replying()] * len(now.totals), first_place)
    worth = truth.after_scores(Positions.of(turns, now))
    played = chances_of(turns, HARD, now.standings, False) @ worth[0]
    best = turns.best_play(worth)[0] @ worth[0]
    return abs(HARD.win_chance(rules.board(), now.standings) - best), best - played


def over_match(rules: stb.Rules, start: Scoreboard, seat: int) -> tuple[float, float]:
    """Among Hard seats: what the best play would add to a seat's share, and what Hard's does."""
    turns = turns_of(rules)
    shares = []
    for player in (Replying(), AsHard(), Steady(chances_of(turns, HARD, None, False))):
        players = [player if other == seat else AsHard() for other in range(len(start.totals))]
        shares.append(induction_for(turns, start, players, first_place).at_start(start)[0][seat])
    return shares[0] - shares[1], shares[1] - shares[2]


if __name__ == "__main__":
    stb.warm_up()
    work.MAX_ROUNDS_WON_WORK = 0  # Hard would solve these short games, and estimates longer ones.
    estimate(*sys.argv[1:])
