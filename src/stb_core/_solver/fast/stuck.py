"""The cost of being stuck on each board of a block, in slot order."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..._rules.table import Table
from ..goals import Goal, Maximize, stuck_cost, target_of
from ..moves.finder import Floats
from ..moves.masks import score_parts
from ..slots import BLOCK_BITS, LANE_BITS, LANES, mask_of, row_bits_of

_EXACT_FLOATS = 2**53
_ROUNDING = 1e-14
_REPEATS = 64  # NumPy is slow on short rows, so a block's lanes are repeated into long ones.


def stuck_costs(table: Table, goal: Goal) -> Callable[[int], Floats]:
    """A function from a block's number to its costs, for a tabulated goal."""
    low, shifts, points = _score_tables(table)
    row_bits = row_bits_of(table.size)

    def scores_in(block: int) -> Floats:
        scores: Floats = low * shifts[block]
        scores += points[block]
        return scores.ravel()

    def settled(costs: Floats, block: int, rounded: ArrayLike) -> Floats:
        """Redo in integers the boards whose digit scores are too long for a float to judge."""
        for index in np.flatnonzero(rounded).tolist():
            mask = mask_of((block << BLOCK_BITS + LANE_BITS) + index, row_bits) & table.full
            costs[index] = stuck_cost(goal, table.score(mask))
        return costs

    if goal == "score":
        return scores_in

    if isinstance(goal, Maximize):
        known = np.array([float(score) for score in table.scores])
        known_costs = np.array([float(stuck_cost(goal, score)) for score in table.scores])

        def utility_costs(block: int) -> Floats:
            scores = scores_in(block)
            costs = known_costs.take(known.searchsorted(scores), mode="clip")
            return settled(costs, block, scores >= _EXACT_FLOATS)

        return utility_costs

    target = float(target_of(goal))

    def target_costs(block: int) -> Floats:
        scores = scores_in(block)
        costs = np.where(scores <= target, -1.0, 0.0)
        if target < _EXACT_FLOATS / 2:
            return costs
        return settled(costs, block, abs(scores - target) <= target * _ROUNDING)

    return target_costs


@lru_cache(maxsize=16)
def _score_tables(table: Table) -> tuple[Floats, Floats, Floats]:
    """A score is that of the tiles within a block, shifted by the others, plus theirs."""
    row_bits = row_bits_of(table.size)
    inner = min(row_bits, BLOCK_BITS)
    padding = [(1, 0)] * (row_bits + LANE_BITS - table.size)
    repeats = min(_REPEATS, 1 << inner)
    _, low = score_parts(table.score_steps[:inner], np.float64)
    shifts, points = (
        np.tile(part.reshape(LANES, -1).T, repeats)
        for part in score_parts([*table.score_steps[inner:], *padding], np.float64)
    )
    return low.repeat(LANES).reshape(-1, repeats * LANES), shifts, points
