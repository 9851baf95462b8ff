"""A seat's win chance over a set number of rounds, when no later turn heeds the standings."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .._solver.moves.finder import Floats
from .field import Seat, Spread, share_of_first, sums_by

_MOST_POINTS = 2**16
_MOST_LISTED = 2**12
_MOST_PAIRS = 2**20
_GRID = 256


def fixed_round_chances(
    scores: Floats, me: Seat, rivals: Sequence[Seat], rounds_left: int
) -> tuple[Floats, bool]:
    """The win chance after each score of this turn, and whether every total was listed."""
    sums = [_sum_of(rival.turn.scores, rounds_left + (not rival.has_played)) for rival in rivals]
    future, is_exact = _sum_of(me.turn.scores, rounds_left)
    is_exact &= all(exact for _, exact in sums)
    if len(scores) * len(future.totals) > _MOST_PAIRS:
        future, is_exact = _on_grid(future), False
    finals = [
        Spread(spread.totals + float(rival.total - me.total), spread.chances)
        for rival, (spread, _) in zip(rivals, sums, strict=True)
    ]

    # My share changes only at a rival's total, so it is found at each of those and just below.
    steps = np.unique(np.concatenate([*(final.totals for final in finals), [math.inf]]))
    above = [final.at_least[final.totals.searchsorted(steps, "right")] for final in finals]
    from_here = [final.at_least[final.totals.searchsorted(steps)] for final in finals]
    at_step = share_of_first(
        above, [some - more for some, more in zip(from_here, above, strict=True)]
    )
    below_step = np.prod(from_here, axis=0)
    mine = future.totals[:, None] + scores
    places = steps.searchsorted(mine)
    shares = np.where(steps[places] == mine, at_step[places], below_step[places])
    chances = (future.chances[:, None] * shares).sum(axis=0)

    for coming in range(1, rounds_left + 1 if me.turn.instant_win else 0):
        chances += me.turn.instant_win * _no_instant_win(me, rivals, coming)
    return chances, is_exact


def _no_instant_win(me: Seat, rivals: Sequence[Seat], coming: int) -> float:
    """The chance that the game lasts from after this turn until mine in a coming round."""
    lasting = (1 - me.turn.instant_win) ** (coming - 1)
    for rival in rivals:
        lasting *= (1 - rival.turn.instant_win) ** (coming + rival.is_earlier - rival.has_played)
    return lasting


@lru_cache(maxsize=128)
def _sum_of(turn: Spread, count: int) -> tuple[Spread, bool]:
    """The total of several turns, and whether it is exact or on a grid."""
    if count == 0:
        return Spread(np.zeros(1), np.ones(1)), True
    if count == 1 or not len(turn.totals):
        return turn, True
    first, first_is_exact = _sum_of(turn, count // 2)
    rest, rest_is_exact = _sum_of(turn, count - count // 2)
    if turn.totals[-1] * count <= _MOST_POINTS:
        chances = np.convolve(_by_point(first), _by_point(rest))
        return Spread(np.flatnonzero(chances).astype(float), chances[chances > 0]), True
    if first_is_exact and rest_is_exact and len(first.totals) * len(rest.totals) <= _MOST_PAIRS:
        both = _every_pair(first, rest)
        return (both, True) if len(both.totals) <= _MOST_LISTED else (_on_grid(both), False)
    return _on_grid(_every_pair(_on_grid(first), _on_grid(rest))), False


def _by_point(spread: Spread) -> Floats:
    return sums_by(spread.totals.astype(int), spread.chances)


def _every_pair(first: Spread, second: Spread) -> Spread:
    totals, which = np.unique(np.add.outer(first.totals, second.totals), return_inverse=True)
    return Spread(totals, sums_by(which, np.outer(first.chances, second.chances)))


def _on_grid(spread: Spread) -> Spread:
    """Merge neighbouring totals into their means, in groups of about equal chance."""
    if len(spread.totals) <= _GRID:
        return spread
    groups = (_GRID * (1 - spread.at_least[:-1] / spread.at_least[0])).astype(int)
    chances = sums_by(groups, spread.chances)
    weighted = sums_by(groups, spread.chances * spread.totals)
    return Spread(weighted[chances > 0] / chances[chances > 0], chances[chances > 0])
