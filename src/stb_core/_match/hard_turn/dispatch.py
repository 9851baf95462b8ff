"""Which method gives Hard its win chance after each score of a turn.

Seats that went out in earlier rounds are left out first. Over a set number of rounds, Hard takes
the first of these that applies and is within the limits:

1. in the last round, `last_round`;
2. with two seats, `duel_over_rounds`;
3. `estimates.over_rounds`, in which every later turn is played for the lowest score.

Under an ending it chooses for each score by itself, in the same way:

1. if just two seats are short of the ending's total, this one among them, `duel_to_total`. With
   more seats in the round, that leaves out the scores of the next case;
2. if the score makes this round sure to be the last, `last_round`. A later seat is sure to reach
   the total if the lowest score that can happen, and doesn't win at once, takes it there;
3. `estimates.to_total`. If no total can reach the ending's within the limit on rounds, it is
   `estimates.over_rounds` instead.

Last, a score that settles the result is given exactly 0 or 1, in place of an estimate. It does so
if it wins at once, or if the lowest and highest scores that can happen leave no doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Progress
from ..._base.limits import MAX_ROUNDS
from ..._solver.arrays import Flags, Floats
from ..estimates.over_rounds import fixed_round_chances
from ..estimates.to_total import open_ended_chances
from ..model.limits import MAX_THINKING
from ..model.positions import Situation
from ..model.spreads import SteadyTurn
from ..model.turns import Turns
from .duel_over_rounds import duel_chances, is_solvable_duel
from .duel_to_total import is_solvable_to_total, to_total_chances
from .last_round import last_round_chances, last_round_work


class Worth(NamedTuple):
    """What a turn's scores are worth, in a row for each game."""

    chances: Floats
    """The win chance after each score."""
    is_estimate: Flags

    @classmethod
    def exact(cls, chances: Floats) -> Worth:
        return cls(chances, np.zeros(chances.shape, np.bool_))


def hard_worth(turns: Turns, situation: Situation, progress: Progress | None = None) -> Worth:
    """What each score is worth to a seat that takes all the others for Hard."""
    if situation.ending:
        return _under_ending(turns, situation, progress)
    if situation.rounds_left == 0 and is_solvable_last_round(turns, situation):
        return Worth.exact(last_round_chances(turns, situation, progress))
    if is_solvable_duel(turns, situation):
        return Worth.exact(duel_chances(turns, situation, progress))
    return estimated_worth(turns, situation, [turns.for_lowest_score] * situation.seats)


def is_solvable_last_round(turns: Turns, situation: Situation) -> bool:
    return last_round_work(turns, situation) <= MAX_THINKING


def _under_ending(turns: Turns, situation: Situation, progress: Progress | None) -> Worth:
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
            found = to_total_chances(turns, a[games], b[games], place, progress)
            take(games, scores, Worth.exact(found))

    if is_solvable_last_round(turns, situation) and (games := games_for(is_last)).any():
        found = last_round_chances(turns, situation.only(games), progress)
        take(games, is_last, Worth.exact(found))

    if (games := games_for(worth.is_estimate)).any():
        lowest = [turns.for_lowest_score] * situation.seats
        take(
            games,
            worth.is_estimate,
            estimated_worth(turns, situation.only(games), lowest, progress),
        )
    return worth


def makes_last_round(turns: Turns, situation: Situation) -> Flags:
    """For each game and score, whether the game is then sure to end with this round."""
    assert situation.ending
    lowest, ending = turns.reach[0], situation.ending
    reached = (situation.mine + turns.scores >= ending.total).astype(np.intp)
    for seat in situation.rivals:
        at_least = (
            situation.totals[:, seat, None] + turns.scores[:1] + lowest * (seat > situation.seat)
        )
        reached += at_least >= ending.total
    is_last: Flags = ending._is_met(reached, situation.seats)
    return is_last


def estimated_worth(
    turns: Turns,
    situation: Situation,
    seats: Sequence[SteadyTurn],
    progress: Progress | None = None,
) -> Worth:
    """What each score is worth if every later turn is played like that seat's in `seats`."""
    ending, scores = situation.ending, turns.scores
    if ending and int(situation.totals.max()) + MAX_ROUNDS * turns.highest < ending.total:
        longest = situation._replace(rounds_left=MAX_ROUNDS - 1, ending=None)
        chances, _ = fixed_round_chances(scores, seats, longest)
    elif ending:
        chances, _ = open_ended_chances(scores, seats, situation, progress=progress)
    else:
        chances, _ = fixed_round_chances(scores, seats, situation)
    return with_settled(turns, situation, chances)


def with_settled(turns: Turns, situation: Situation, chances: Floats) -> Worth:
    """Estimated chances, with exactly 0 or 1 for each score that settles the result."""
    is_won, is_lost = _settled(turns, situation)
    is_won[:, turns.wins_at_once] = True
    chances = np.where(is_won, 1.0, np.where(is_lost, 0.0, chances.clip(0, 1)))
    return Worth(chances, ~is_won & ~is_lost)


def _settled(turns: Turns, situation: Situation) -> tuple[Flags, Flags]:
    """For each game and score, whether the seat then can't lose, and whether it can't win."""
    to_come = np.array(
        list(map(situation.turns_to_come, range(situation.seats))), turns.scores.dtype
    )
    best, worst = (situation.totals + to_come * score for score in turns.reach)
    me, rivals = situation.seat, situation.rivals
    is_won = worst[:, me, None] + turns.scores < best[:, rivals].min(axis=1)[:, None]
    is_lost = best[:, me, None] + turns.scores > worst[:, rivals].min(axis=1)[:, None]
    if turns.can_win_at_once:
        is_won &= not to_come[rivals].any()
        is_lost &= not to_come[me]
    if situation.ending:
        is_last = makes_last_round(turns, situation)
        is_won &= is_last
        is_lost &= is_last | (situation.mine + turns.scores >= situation.ending.total)
    return is_won, is_lost
