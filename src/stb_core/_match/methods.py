"""The one place that chooses a method, for Hard's turn and for a whole match.

The choice depends only on the rules and the standings: never on the back end, on the speed of the
machine or on what is cached. `work.py` says what is within the limits.

For its turn, Hard leaves out the seats that went out in earlier rounds, and takes the first of
these that applies and is within the limits:

1. in a last round, `exact.last_round`;
2. with two seats, or under `FirstTo` with any number, the induction;
3. `estimates`, in which every later turn is played for the lowest score.

Under an ending at a total it chooses for each score by itself. A score that makes the round sure to
be the last has the first method, and any other has the second if just two seats are short of the
total, this one among them. If the round has only those two, all scores have the second.

A whole match of one round goes to `exact.one_round`, and any other to the induction.

Under `FirstTo` without an instant win, two seats play the same game in every round. So the
induction solves a game to one win, and the rest is a race.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from .._base.blocks import Progress
from .._play.scoreboard import Scoreboard
from .._play.standings import FirstTo, UntilTotal
from .._solver.arrays import Flags, Numbers
from .estimates.independent import estimated_worth
from .estimates.rounds_won import RoundOdds, race, with_round_for
from .exact.induction import Induction
from .exact.last_round import last_round_chances
from .exact.listing import AnySeats, Listing
from .exact.one_round import one_round_payoffs
from .exact.two_seats import TwoSeats
from .model.limits import MAX_DUEL_SCORE, MAX_MATCH_WORK, MAX_TO_GO
from .model.positions import Positions
from .model.seats import (
    AsHard,
    Asked,
    Payoff,
    Player,
    Replying,
    Steady,
    can_merge,
    chances_of,
    shares,
)
from .model.turns import Turns
from .model.worth import Worth, makes_last_round
from .work import (
    has_alike_rounds,
    induction_size,
    is_hard_exact,
    is_solvable_last_round,
    is_solvable_over_rounds,
    is_solvable_rounds_won,
    is_solvable_to_total,
    one_round_work,
)

_MOST_CELLS_KEPT = 2**16
_MOST_TURNS_KEPT = 128


def hard_worth(turns: Turns, positions: Positions, progress: Progress | None = None) -> Worth:
    """What each score is worth to a seat that takes all the others for Hard."""
    stage, situation = positions.stage, positions.situation
    if situation.ending:
        return _to_total(turns, positions, progress)
    if stage.wins:
        is_solvable = is_solvable_rounds_won(turns, stage)
    elif situation.rounds_left == 0 and is_solvable_last_round(turns, situation):
        return Worth.exact(last_round_chances(turns, situation, progress))
    else:
        is_solvable = is_solvable_over_rounds(turns, situation)
    if is_solvable:
        return _as_hard(turns, positions, progress)
    return estimated_worth(turns, positions, [turns.for_lowest_score] * situation.seats)


def _to_total(turns: Turns, positions: Positions, progress: Progress | None) -> Worth:
    situation = positions.situation
    assert situation.ending
    to_go, seat = situation.ending.total - situation.totals, situation.seat
    shape = len(to_go), len(turns.scores)
    worth = Worth(np.ones(shape), np.broadcast_to(~turns.wins_at_once, shape).copy())

    def games_for(scores: Flags) -> Flags:
        """The games in which one of these scores has no exact figure yet."""
        return np.asarray((scores & worth.is_estimate).any(axis=1))

    def take(games: Flags, scores: Flags, found: Worth) -> None:
        wanted = scores & worth.is_estimate
        for known, new in zip(worth, found, strict=True):
            known[wanted] = new[wanted[games]]

    is_last = makes_last_round(turns, situation)
    is_in = to_go > 0
    first, second = is_in.argmax(axis=1), situation.seats - 1 - is_in[:, ::-1].argmax(axis=1)
    a, b = (to_go[np.arange(len(to_go)), one] for one in (first, second))
    is_duel = (is_in.sum(axis=1) == 2) & is_in[:, seat] & is_solvable_to_total(turns, a, b)
    for place, holder in enumerate((first, second)):
        scores = (is_duel & (holder == seat))[:, None] & (~is_last | (situation.seats == 2))
        if (games := games_for(scores)).any():
            # For two seats, both endings are the same game, whatever their total.
            duel = replace(_duel_to_total(turns.rules.instant_win), seat=place)
            totals = MAX_TO_GO - np.stack([a[games], b[games]], axis=1).astype(np.int64)
            take(games, scores, _as_hard(turns, Positions(duel, totals), progress))

    if is_solvable_last_round(turns, situation) and (games := games_for(is_last)).any():
        found = last_round_chances(turns, situation.only(games), progress)
        take(games, is_last, Worth.exact(found))

    if (games := games_for(worth.is_estimate)).any():
        lowest = [turns.for_lowest_score] * situation.seats
        estimate = estimated_worth(turns, positions.only(games), lowest, progress)
        take(games, worth.is_estimate, estimate)
    return worth


@cache
def _duel_to_total(instant_win: bool) -> Scoreboard:
    return Scoreboard.start(2, None, UntilTotal(MAX_TO_GO), instant_win)


def _as_hard(turns: Turns, positions: Positions, progress: Progress | None) -> Worth:
    players = [Replying()] * len(positions.stage.totals)
    stage = positions.stage.from_here()
    with _lasting_induction(turns, stage, players) as induction:
        return solved_worth(induction, Positions(stage, positions.totals), players, progress)


@contextmanager
def _lasting_induction(
    turns: Turns, stage: Scoreboard, players: Sequence[Player]
) -> Iterator[Induction]:
    """Hard's values last from turn to turn. Each thread takes an induction for itself."""
    ending = FirstTo(1) if has_alike_rounds(stage, players) else stage.ending
    idle, induction = _idle_inductions(turns, ending, stage.starting_totals), None
    with suppress(IndexError):
        induction = idle.pop()
    induction = induction or induction_for(turns, stage, players, shares)
    try:
        yield induction
    finally:
        idle.append(induction)


@lru_cache(maxsize=6)
def _idle_inductions(*kind_of_game: object) -> list[Induction]:
    return []


def induction_for(
    turns: Turns, now: Scoreboard, players: Sequence[Player], payoff: Payoff, exact: bool = False
) -> Induction:
    """For this game and all that it can lead to."""
    listing: Listing = AnySeats(turns, can_merge(players))
    has_few_margins = now.ending or turns.highest <= MAX_DUEL_SCORE
    if len(players) == 2 and can_merge(players) and has_few_margins:
        first, second = (max(now.end_total - total, 1) for total in now.totals)
        listing = TwoSeats(turns, (first, second))
    return Induction(turns, listing, players, partial(play, exact=exact), payoff, exact)


def solved_worth(
    induction: Induction,
    positions: Positions,
    players: Sequence[Player],
    progress: Progress | None = None,
    about: int = 0,
) -> Worth:
    """What each score is worth by an induction for the shares of first place."""
    stage = positions.stage
    if not has_alike_rounds(stage, players):
        return Worth.exact(induction.after_scores(positions, progress, about).clip(0, 1))
    odds = _round_odds(induction, stage, progress, about)
    in_round = induction.after_scores(Positions(_to_one_win(stage), positions.totals)).clip(0, 1)
    won, lost = (
        race(odds, with_round_for(winner, stage.rounds_won), stage.wins)
        for winner in (stage.seat, 1 - stage.seat)
    )
    best, worst = won.payoffs[stage.seat], lost.payoffs[stage.seat]
    # The standings don't say how many rounds were tied, and so how near the limit is.
    is_estimate = np.full(in_round.shape, not (won.ends_in_time and lost.ends_in_time))
    return Worth((worst + (best - worst) * in_round).clip(0, 1), is_estimate)


def _round_odds(
    induction: Induction, now: Scoreboard, progress: Progress | None, about: int
) -> RoundOdds:
    start = replace(_to_one_win(now), totals=now.starting_totals, seat=0)
    (first, second, *_), tie = induction.at_start(start, progress, about)
    return RoundOdds((first * (1 - tie), second * (1 - tie)), (0.0, 0.0), tie)


def _to_one_win(now: Scoreboard) -> Scoreboard:
    return replace(now, ending=FirstTo(1), rounds_won=(0, 0), round=0)


def play(turns: Turns, player: Player, positions: Positions, exact: bool = False) -> Numbers:
    """The chance of each score in each game, for any seat but a `Replying` one."""
    assert not isinstance(player, Replying)
    if isinstance(player, Steady):
        return player.chances[None]
    if isinstance(player, AsHard) and not exact:
        goals, played = hard_worth(turns, positions).chances, player.played
        if played is None or goals.size > _MOST_CELLS_KEPT:
            return turns.best_play(goals)
        if (chances := played.get(key := goals.tobytes())) is None:
            chances = turns.best_play(goals)
            if len(played) < _MOST_TURNS_KEPT:
                played[key] = chances
        return chances.copy()
    assert player.policy is not None
    standings = (positions.scoreboard(game).standings for game in range(len(positions.totals)))
    return np.array([chances_of(turns, player.policy, one, exact) for one in standings])


class MatchMethod(NamedTuple):
    work: int
    solve: Callable[[Payoff, Progress | None], Numbers]
    """It gives the payoffs before the first turn."""


def method_for(
    turns: Turns, start: Scoreboard, players: Sequence[Player], exact: bool = False
) -> MatchMethod | None:
    """None if computing the match is too much work."""
    is_hard_best = AsHard() not in players or is_hard_exact(turns, start)
    # Among more seats, a tied round may have no fixed point, so Hard's real play is followed.
    is_settled = len(players) == 2 or not start.wins
    if is_hard_best and is_settled and all(isinstance(one, AsHard) for one in players):
        players = [Replying()] * len(players)
    known = [one for one in players if not isinstance(one, Asked)]
    if start.rounds == 1 and is_hard_best and len(known) == len(players):
        work = one_round_work(turns, start, known, exact)
        if work <= MAX_MATCH_WORK:
            return MatchMethod(work, partial(one_round_payoffs, turns, start, known, exact))
    size = induction_size(turns, start, players, exact)
    if size is None or size.work > MAX_MATCH_WORK:
        return None

    def solve(payoff: Payoff, progress: Progress | None) -> Numbers:
        induction = induction_for(turns, start, players, payoff, exact)
        if not has_alike_rounds(start, players):
            return induction.at_start(start, progress, size.positions)[0]
        odds = _round_odds(induction, start, progress, size.positions)
        return race(odds, start.rounds_won, start.wins).payoffs

    return MatchMethod(size.work, solve)
