"""The cost of being stuck on each board of a block."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ..._rules.table import Table
from ..arrays import Floats
from ..goals import Goal, Maximize, stuck_cost, target_of
from ..moves.masks import Steps, score_parts
from ..slots import BLOCK_BITS, LANE_BITS, LANES, mask_of, row_bits_of

Stuck: TypeAlias = tuple[Floats, Floats, float]
"""What a kernel finds these costs from: `stuck`, `by_lane` and `target`. See `stuck_row`."""

NO_LANES, NO_TARGET = np.empty(0), -1.0
_EXACT_FLOATS = 2**53
_ROUNDING = 1e-14


class BlockScores:
    """The scores of all the boards.

    A score is that of the tiles that choose a row within a block, shifted by all the higher tiles,
    plus theirs. `by_lane` holds the shifts and then the points, for each block.
    """

    def __init__(self, steps: Steps) -> None:
        self.row_bits = row_bits_of(len(steps))
        inner = min(self.row_bits, BLOCK_BITS)
        padding = ((1, 0),) * (self.row_bits + LANE_BITS - len(steps))
        shifts, points = score_parts(steps[inner:] + padding)
        self.by_row = np.array(score_parts(steps[:inner])[1], np.float64)
        self.by_lane = np.array(shifts + points, np.float64).reshape(2 * LANES, -1).T.copy()


block_scores = lru_cache(maxsize=16)(BlockScores)


class StuckCosts:
    """The costs of those scores, for a tabulated goal."""

    def __init__(self, table: Table, goal: Goal) -> None:
        self._table, self._scores, self._goal = table, block_scores(table.score_steps), goal
        if isinstance(goal, Maximize):
            every = table.scores
            self._known = np.array([float(score) for score in every])
            self._known_costs = np.array([float(stuck_cost(goal, score)) for score in every])

    def of(self, block: int) -> Stuck:
        """The kernel works out a score or a target by itself. Other costs are listed for it."""
        goal, by_row, by_lane = self._goal, self._scores.by_row, self._scores.by_lane[block]
        if goal == "score":
            return by_row, by_lane, NO_TARGET
        if not isinstance(goal, Maximize) and target_of(goal) < _EXACT_FLOATS / 2:
            return by_row, by_lane, float(target_of(goal))
        scores = (by_row[:, None] * by_lane[:LANES] + by_lane[LANES:]).ravel()
        if isinstance(goal, Maximize):
            costs = self._known_costs.take(self._known.searchsorted(scores), mode="clip")
            rounded = scores >= _EXACT_FLOATS
        else:
            target = float(target_of(goal))
            costs = np.where(scores <= target, -1.0, 0.0)
            rounded = abs(scores - target) <= target * _ROUNDING
        # Boards whose digit scores are too long for a float to judge are redone in integers.
        table, first = self._table, block << BLOCK_BITS + LANE_BITS
        for index in np.flatnonzero(rounded).tolist():
            mask = mask_of(first + index, self._scores.row_bits)
            costs[index] = stuck_cost(goal, table.score(mask))
        return costs, NO_LANES, NO_TARGET
