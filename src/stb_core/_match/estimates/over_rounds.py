"""A seat's win chance over a set number of rounds, when no later turn heeds the standings.

The seats are then independent. Each rival's final total is its total now plus the sum of its turns
to come, and the chance after a score is the share of first place averaged over my own later turns.

A sum of n turns is that of n // 2 and of the rest. It is listed exactly while the highest sum is at
most 2 ** 16, or the halves make at most 2 ** 20 pairs and 2 ** 12 totals. Otherwise it is put on a
grid, as are my own later turns if they and the scores make more than 2 ** 20 pairs.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..._base.blocks import slices
from ..._solver.arrays import Floats, Wholes, ascending, sums_by
from ..model.positions import Situation
from ..model.spreads import Prize, Spread, SteadyTurn, alone_in_first, share_of_first

_MOST_POINTS = 2**16
_MOST_LISTED = 2**12
_MOST_PAIRS = 2**20
_GRID = 256
_CELLS_AT_ONCE = 2**17
_EXACT_FLOATS = 2**53
_MANY_GAMES = 16
"""For so many, it pays to take my later turns off a single rival's beforehand."""
_NOTHING = Spread(np.zeros(1), np.ones(1))


def fixed_round_chances(
    scores: Wholes, turns: Sequence[SteadyTurn], situation: Situation, prize: Prize = share_of_first
) -> tuple[Floats, bool]:
    """For each game, the win chance after each score, and whether every total was listed.

    `turns` has each seat's, and no score here wins at once.
    """
    sums = [sum_of(turn.scores, situation.turns_to_come(seat)) for seat, turn in enumerate(turns)]
    future, is_listed = sums[situation.seat][0], all(is_listed for _, is_listed in sums)
    if len(scores) * len(future.totals) > _MOST_PAIRS:
        future, is_listed = _on_grid(future), False
    rivals = [sums[seat][0] for seat in situation.rivals]
    highest = float(scores[-1]) + future.totals.max(initial=0)
    is_duel = len(rivals) == 1 and len(rivals[0].totals) * len(future.totals) <= _MOST_PAIRS
    if is_duel and len(situation.totals) >= _MANY_GAMES:
        rivals, future = [_difference(rivals[0], future)], _NOTHING
    mine = future.totals[:, None] + scores.astype(float)
    gaps = (situation.totals[:, situation.rivals] - situation.mine).astype(float)
    chances = np.zeros((len(gaps), len(scores)))
    if mine.size:
        # Games share the totals at which a share changes, unless those are far apart.
        for games in slices(len(gaps), max(int(_CELLS_AT_ONCE // min(highest + 1, mine.size)), 1)):
            chances[games] = _shares(mine, future.chances, rivals, gaps[games], prize)
        is_listed &= bool(highest + 1 < _EXACT_FLOATS)
    return chances + _later_instant_win(turns, situation), is_listed


def _shares(
    mine: Floats, weights: Floats, rivals: list[Spread], gaps: Floats, prize: Prize
) -> Floats:
    """`mine` has what I add in all, with a row for each weight and a column for each score."""
    kinds, top = [np.unique(column, return_inverse=True) for column in gaps.T], mine[-1, -1]
    # My share changes only at a rival's total, so it is found at each of those and just below.
    # Where my own totals are fewer, it is found at those.
    if len(gaps) * sum(len(rival.totals) for rival in rivals) < mine.size:
        pairs = zip(kinds, rivals, strict=True)
        steps = np.concatenate([np.add.outer(some, one.totals).ravel() for (some, _), one in pairs])
        steps = ascending(np.append(steps[(mine[0, 0] <= steps) & (steps < top)], top))
    else:
        steps = ascending(mine)
    above, from_here = [], []
    for (some, _), rival in zip(kinds, rivals, strict=True):
        added = steps - some[:, None]
        below = rival.totals.searchsorted(added)
        from_here.append(rival.at_least[below])
        above.append(rival.at_least[below + (np.append(rival.totals, np.inf)[below] == added)])
    level = [some - more for some, more in zip(from_here, above, strict=True)]
    rows = [which for _, which in kinds]
    just_below = alone_in_first(from_here, level, rows)
    shares = np.concatenate([just_below.T, prize(above, level, rows).T])
    places = steps.searchsorted(mine)
    places += len(steps) * (steps[places] == mine)
    total = np.zeros((mine.shape[1], len(gaps)))
    for part in slices(len(weights), max(_CELLS_AT_ONCE // total.size, 1)):
        total += np.einsum("f,fsg->sg", weights[part], shares[places[part]])
    return total.T


def _later_instant_win(turns: Sequence[SteadyTurn], situation: Situation) -> float:
    """The chance that one of my later turns is the first to win at once."""
    mine = turns[situation.seat].instant_win
    misses = [1 - turn.instant_win for turn in turns]
    first = math.prod(misses[seat] for seat in situation.rivals)
    first *= math.prod(misses[: situation.seat] if situation.is_before_round else ())
    rounds = range(situation.turns_to_come(situation.seat) if mine else 0)
    return sum(mine * first * math.prod(misses) ** missed for missed in rounds)


@lru_cache(maxsize=128)
def sum_of(turn: Spread, count: int) -> tuple[Spread, bool]:
    """The total of several turns, and whether it is exact or on a grid."""
    if count == 0:
        return _NOTHING, True
    if count == 1 or not len(turn.totals):
        return turn, True
    first, first_is_exact = sum_of(turn, count // 2)
    rest, rest_is_exact = sum_of(turn, count - count // 2)
    if turn.totals[-1] * count <= _MOST_POINTS:
        chances = np.convolve(_by_point(first), _by_point(rest))
        return Spread(np.flatnonzero(chances).astype(float), chances[chances > 0]), True
    if first_is_exact and rest_is_exact and len(first.totals) * len(rest.totals) <= _MOST_PAIRS:
        both = _every_pair(first, rest)
        return (both, True) if len(both.totals) <= _MOST_LISTED else (_on_grid(both), False)
    return _on_grid(_every_pair(_on_grid(first), _on_grid(rest))), False


@lru_cache(maxsize=8)
def _difference(first: Spread, second: Spread) -> Spread:
    return _every_pair(first, Spread(-second.totals, second.chances))


def _by_point(spread: Spread) -> Floats:
    return sums_by(spread.totals.astype(np.intp), spread.chances)


def _every_pair(first: Spread, second: Spread) -> Spread:
    totals, which = np.unique(np.add.outer(first.totals, second.totals), return_inverse=True)
    return Spread(totals, sums_by(which, np.outer(first.chances, second.chances)))


def _on_grid(spread: Spread) -> Spread:
    """Merge neighbouring totals into their means, in 256 groups of about equal chance."""
    if len(spread.totals) <= _GRID:
        return spread
    groups = (_GRID * (1 - spread.at_least[:-1] / spread.at_least[0])).astype(np.intp)
    chances = sums_by(groups, spread.chances)
    weighted = sums_by(groups, spread.chances * spread.totals)
    return Spread(weighted[chances > 0] / chances[chances > 0], chances[chances > 0])
