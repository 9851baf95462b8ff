"""What a turn's scores are worth, and those of them that leave no doubt."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..._solver.arrays import Flags, Floats
from .positions import Positions, Situation
from .turns import Turns


class Worth(NamedTuple):
    """In a row for each game."""

    chances: Floats
    """The win chance after each score."""
    is_estimate: Flags

    @classmethod
    def exact(cls, chances: Floats) -> Worth:
        return cls(chances, np.zeros(chances.shape, np.bool_))


def with_settled(turns: Turns, positions: Positions, chances: Floats) -> Worth:
    """Estimated chances, with exactly 0 or 1 for each score that settles the result.

    It does so if it wins at once, or if the lowest and highest scores that can happen leave no
    doubt.
    """
    stage, situation = positions.stage, positions.situation
    is_won, is_lost = _settled(turns, situation)
    if stage.wins:  # That was only the round.
        is_decisive = np.array(stage.rounds_won) == stage.wins - 1
        is_won &= is_decisive[stage.seat]
        rivals = situation.totals[:, situation.rivals]
        leads = rivals == rivals.min(axis=1, keepdims=True)
        takes_game = (leads.sum(axis=1) == 1) & is_decisive[situation.rivals][leads.argmax(axis=1)]
        is_lost &= takes_game[:, None] & (stage.seat == situation.seats - 1)
    is_won[:, turns.wins_at_once] = True
    chances = np.where(is_won, 1.0, np.where(is_lost, 0.0, chances.clip(0, 1)))
    return Worth(chances, ~is_won & ~is_lost)


def makes_last_round(turns: Turns, situation: Situation) -> Flags:
    """For each game and score, whether the game is then sure to end with this round.

    A later seat is sure to reach the ending's total if the lowest score that can happen, and
    doesn't win at once, takes it there.
    """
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
