"""The cost of being stuck on each board of a block, in slot order."""

from __future__ import annotations

import numpy as np

from ..._rules.table import Table
from ..goals import Goal, Maximize, stuck_cost, target_of
from ..moves.finder import Floats
from ..moves.masks import score_parts
from ..slots import BLOCK_BITS, LANE_BITS, LANES, mask_of, row_bits_of

_EXACT_FLOATS = 2**53
_ROUNDING = 1e-14
_REPEATS = 64  # NumPy is slow on short rows, so a block's lanes are repeated into long ones.


class BlockScores:
    """The scores of the boards of the lowest `size` tiles, with any others open.

    A score is that of the tiles within a block, shifted by the others, plus theirs.
    """

    def __init__(self, table: Table, size: int) -> None:
        self.table, self.row_bits = table, row_bits_of(size)
        self.always_open = table.full >> size << size
        inner, steps = min(self.row_bits, BLOCK_BITS), table.score_steps
        padding = ((1, 0),) * (self.row_bits + LANE_BITS - size)
        shifts, points = score_parts(steps[inner:size] + padding)
        for shift, more in steps[size:]:
            shifts, points = [old * shift for old in shifts], [old * shift + more for old in points]
        self.is_additive = shifts[-1] == 1
        self.low = np.array(score_parts(steps[:inner])[1], np.float64)[:, None]
        self.outer = np.array([shifts, points], np.float64).reshape(2, LANES, -1).T
        if self.row_bits > inner:
            self.low = self.low.repeat(LANES).reshape(-1, _REPEATS * LANES)
            self.outer = np.tile(self.outer, (1, _REPEATS, 1))
            self.outer = self.outer.transpose(0, 2, 1).copy().transpose(0, 2, 1)

    def fill(self, block: int, scores: Floats) -> None:
        shifts, points = self.outer[block].T
        scores = scores.reshape(len(self.low), -1)
        low = self.low if self.is_additive else np.multiply(self.low, shifts, out=scores)
        np.add(low, points, out=scores)


class StuckCosts:
    """The costs of those scores, for a tabulated goal."""

    def __init__(self, scores: BlockScores, goal: Goal) -> None:
        self.scores, self.goal = scores, goal
        if isinstance(goal, Maximize):
            every = scores.table.scores
            self.known = np.array([float(score) for score in every])
            self.known_costs = np.array([float(stuck_cost(goal, score)) for score in every])

    def fill(self, block: int, costs: Floats) -> None:
        self.scores.fill(block, costs)
        if self.goal == "score":
            return
        if isinstance(self.goal, Maximize):
            rounded = np.flatnonzero(costs >= _EXACT_FLOATS).tolist()
            costs[:] = self.known_costs.take(self.known.searchsorted(costs), mode="clip")
        else:
            target, rounded = float(target_of(self.goal)), []
            if target >= _EXACT_FLOATS / 2:
                rounded = np.flatnonzero(abs(costs - target) <= target * _ROUNDING).tolist()
            reached = costs <= target
            costs.fill(0.0)
            costs[reached] = -1.0
        # Boards whose digit scores are too long for a float to judge are redone in integers.
        table, first = self.scores.table, block << BLOCK_BITS + LANE_BITS
        for index in rounded:
            mask = mask_of(first + index, self.scores.row_bits) | self.scores.always_open
            costs[index] = stuck_cost(self.goal, table.score(mask))
