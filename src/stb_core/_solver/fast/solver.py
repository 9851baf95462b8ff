"""The fast solver: runs the vector kernel over a rule set's blocks."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby

import numpy as np

from ..._base.blocks import Progress, part_of, run_blocks
from ..._rules import turn
from ..._rules.table import Table
from ..costs import FloatCosts
from ..goals import NAMED_GOALS, Goal, Maximize, stuck_cost
from ..moves.finder import Floats
from ..slots import BLOCK_BITS, LANES, row_bits_of
from .stuck import stuck_costs

_SPARE = 2 * LANES
"""Slots that align the rows with cache lines, and take the shifted loads of row 0."""


def is_fast(table: Table) -> bool:
    """Whether the fast solver takes a table. It can't follow a move that gains a life."""
    return not table.earns_lives


class FastSolver:
    """What is kept of a rule set between solves: tables, and never values."""

    def __init__(self, table: Table) -> None:
        from .kernel import solve_block
        from .row_tables import row_tables, scratch_size

        self.table, self.tables, self.kernel = table, row_tables(table), solve_block
        self.row_bits = row_bits_of(table.size)
        self.scratch_size = scratch_size(self.tables)
        # Blocks with equally many tiles open can't lead to each other.
        blocks = sorted(range(1 << max(self.row_bits - BLOCK_BITS, 0)), key=int.bit_count)
        self.stages = [list(stage) for _, stage in groupby(blocks, int.bit_count)]
        is_plain = len(blocks) == table.levels == 1 and table.openers == table.full
        self.stuck_if_plain: dict[object, Floats] = {
            goal: stuck_costs(table, goal)(0) for goal in NAMED_GOALS if is_plain
        }

    def solve(self, goal: Goal, threads: int | None, progress: Progress | None) -> FloatCosts:
        table, count = self.table, LANES << self.row_bits
        # A utility may prefer being stuck, and two rows have moves that only seem legal.
        forced = isinstance(goal, Maximize) or table.covering > 0
        if progress is None and (stuck := self.stuck_if_plain.get(goal)) is not None:
            costs = np.empty(count + _SPARE)
            origin = self._solve_block(costs, 0, stuck, forced)
            return FloatCosts(costs[origin : origin + count], table.size, self.row_bits)

        # With a life left, being stuck costs what the same board costs with one life fewer.
        costs, stuck_in = np.empty(table.levels * count + _SPARE), stuck_costs(table, goal)
        origin = 0
        for lives in range(table.levels):
            level = costs[lives * count :]

            def work(block: int, lives: int = lives, level: Floats = level) -> None:
                nonlocal origin
                below = origin + (lives - 1) * count + (block << BLOCK_BITS) * LANES
                stuck = costs[below:] if lives else stuck_in(block)
                origin = self._solve_block(level, block, stuck, forced or lives > 0)

            run_blocks(work, self.stages, threads, part_of(progress, lives, table.levels))
            slots = costs[origin : origin + (lives + 1) * count]
            if table.life < LANES:
                slots = slots.reshape(-1, LANES)[:, : table.life].ravel()
            found = FloatCosts(slots, table.size, self.row_bits)
            if table.openers != table.full:
                level[origin + table.full] = slots[-1] = self._opening_cost(found, goal, lives)
        return found

    def _solve_block(self, costs: Floats, block: int, stuck: Floats, forced: bool) -> int:
        return self.kernel(costs, block, stuck, forced, np.zeros(self.scratch_size), *self.tables)

    def _opening_cost(self, costs: FloatCosts, goal: Goal, lives: int) -> float:
        """The kernel knows no opening rule. No move leads to the full board, so it is redone."""
        table = self.table
        state, stuck = lives * table.life + table.full, stuck_cost(goal, table.score(table.full))
        return min(costs.of_throw(table, state, dice, stuck) for dice in turn.throws(table, state))


fast_solver = lru_cache(maxsize=16)(FastSolver)
