"""A match of two seats over a set number of rounds, for any payoff.

This is the induction with its positions known beforehand: they are the margins that the turns so
far can have made, and that the turns left can still undo.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..._base.blocks import Meter, Progress, slices
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Numbers
from ..model.positions import Positions
from ..model.turns import Turns
from .seats import Payoff, Player, play

_CELLS_AT_ONCE = 2**18


def two_seat_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Player],
    payoff: Payoff,
    exact: bool = False,
    progress: Progress | None = None,
) -> Numbers:
    """What is expected before the first turn. A margin is the first total minus the second."""
    rounds, highest = start.rounds or 1, turns.reach[1]
    at_start = start.totals[0] - start.totals[1]
    margins = [_margins(at_start, turn, rounds, highest) for turn in range(2 * rounds)]
    meter = Meter(progress, sum(map(len, margins)))
    finals = (replace(start, totals=totals, is_over=True) for totals in ((0, 1), (0, 0), (1, 0)))
    lowest, values = -1, np.array(list(map(payoff, finals)), object if exact else float)
    at_once = [payoff(replace(start, seat=seat).after(0)) for seat in (0, 1)]
    for turn in reversed(range(2 * rounds)):
        round_, seat = divmod(turn, 2)
        now, stage = np.array(margins[turn]), replace(start, round=round_, seat=seat)
        later = np.concatenate([values, np.array([at_once[seat]], values.dtype)])
        values = np.empty((len(now), later.shape[1]), later.dtype)
        for part in slices(len(now), max(_CELLS_AT_ONCE // len(turns.scores), 1)):
            some = now[part, None]
            places = some - lowest + (-turns.scores if seat else turns.scores)
            places = np.minimum(np.maximum(places, 0), len(later) - 2)
            places[:, turns.wins_at_once] = -1
            after = later.take(places, axis=0)
            positions = Positions(stage, np.maximum(some * [1, -1], 0))
            chances = play(turns, players[seat], positions, after[..., seat])
            values[part] = (chances[:, None] @ after)[:, 0]
            meter.add(len(some))
        lowest = int(now[0])
    first: Numbers = values[0]
    return first


def _margins(at_start: int, turn: int, rounds: int, highest: int) -> range:
    """Before this turn of the match. Each end stands for all beyond it too."""
    first, second = (turn + 1) // 2, turn // 2
    won, lost = -(rounds - first) * highest - 1, (rounds - second) * highest + 1
    reached = at_start - second * highest, at_start + first * highest
    low, high = (min(max(margin, won), lost) for margin in reached)
    return range(low, high + 1)
