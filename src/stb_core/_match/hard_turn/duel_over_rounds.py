"""Two Hard seats over a set number of rounds, exactly.

Only the **margin** matters: how far the rival's total is above that of the seat to play. With no
turn left, a seat has won, tied or lost. With t turns left, a score s at the margin m is worth 1 if
it wins at once, and otherwise what the rival's table for t - 1 turns leaves at the margin s - m.
Each table lists the margins that the turns left can still undo, and one more at each end.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Meter, Progress
from ..._solver.arrays import Floats, Wholes
from ..model.limits import MAX_DUEL_SCORE, MAX_DUEL_WORK
from ..model.positions import Situation
from ..model.turns import Turns


class _Margins(NamedTuple):
    """Win chances before a turn, from the lowest margin up.

    Both seats' are kept, since one minus the other would lose a small chance to rounding.
    """

    lowest: int
    own: Floats
    rival: Floats


def duel_work(turns: Turns, situation: Situation) -> int:
    left = _turns_left(situation)
    return turns.highest * left * (left + 1) // 2 * turns.goal_work


def is_solvable_duel(turns: Turns, situation: Situation) -> bool:
    is_listed = situation.seats == 2 and turns.highest <= MAX_DUEL_SCORE
    return is_listed and duel_work(turns, situation) <= MAX_DUEL_WORK


def duel_chances(turns: Turns, situation: Situation, progress: Progress | None = None) -> Floats:
    """For each game, the win chance after each score."""
    later, tables = _turns_left(situation) - 1, _tables(turns)
    missing = range(len(tables), later + 1)
    meter = Meter(progress, sum(missing))
    for left in missing:
        tables[left] = _one_turn_earlier(turns, tables[left - 1], left, meter.part(left))
    margins = situation.totals[:, 1 - situation.seat] - situation.totals[:, situation.seat]
    return _after_scores(turns, tables[later], margins)[0]


def _turns_left(situation: Situation) -> int:
    return 1 + situation.turns_to_come(0) + situation.turns_to_come(1)


@lru_cache(maxsize=4)
def _tables(turns: Turns) -> dict[int, _Margins]:
    """By the number of turns left."""
    return {0: _Margins(-1, np.array([0.0, 0.5, 1.0]), np.array([1.0, 0.5, 0.0]))}


def _after_scores(turns: Turns, later: _Margins, margins: Wholes) -> tuple[Floats, Floats]:
    """Each seat's win chance, for each margin before a turn and each score that it ends on."""
    places = turns.scores - (margins[:, None] + later.lowest)
    places = places.clip(0, len(later.own) - 1).astype(np.intp, copy=False)
    own, rival = later.rival[places], later.own[places]
    own[:, turns.wins_at_once], rival[:, turns.wins_at_once] = 1.0, 0.0
    return own, rival


def _one_turn_earlier(
    turns: Turns, later: _Margins, left: int, progress: Progress | None
) -> _Margins:
    margins = np.arange(-(left // 2) * turns.highest - 1, (left + 1) // 2 * turns.highest + 2)
    is_behind = np.empty(len(margins), bool)

    def goals(part: slice) -> Floats:
        """Solve for whichever seat's chance is likely to be the smaller."""
        own, rival = _after_scores(turns, later, margins[part])
        is_behind[part] = own[:, own.shape[1] // 4] < 0.5
        return np.where(is_behind[part, None], -own, rival)

    smaller = abs(turns.solver.costs(len(margins), goals, progress=progress))
    larger = 1 - smaller
    own, rival = np.where(is_behind, smaller, larger), np.where(is_behind, larger, smaller)
    return _Margins(int(margins[0]), own, rival)
