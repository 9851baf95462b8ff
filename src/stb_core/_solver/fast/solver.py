"""The float solver: runs the kernel over a rule set's blocks."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby

import numpy as np

from ..._base.blocks import Progress, run_blocks
from ..._rules.table import Table
from ..costs import FloatCosts
from ..goals import NAMED_GOALS, Goal, Maximize
from ..moves.finder import Floats
from .kernel import solve_block
from .row_tables import row_tables, scratch_size
from .slots import BLOCK_BITS, LANES, row_bits_of
from .stuck import stuck_costs


class FloatSolver:
    """What is kept of a rule set between solves: tables, and never values."""

    def __init__(self, table: Table) -> None:
        self.table, self.tables = table, row_tables(table)
        self.row_bits = row_bits_of(table.size)
        self.scratch_size = scratch_size(self.tables)
        # Blocks with equally many tiles open can't lead to each other.
        blocks = sorted(range(1 << max(self.row_bits - BLOCK_BITS, 0)), key=int.bit_count)
        self.stages = [list(stage) for _, stage in groupby(blocks, int.bit_count)]
        self.stuck_if_small: dict[object, Floats] = {
            goal: stuck_costs(table, goal)(0) for goal in NAMED_GOALS if len(blocks) == 1
        }

    def solve(self, goal: Goal, threads: int | None, progress: Progress | None) -> FloatCosts:
        count = LANES << self.row_bits
        # The spare slots align the rows with cache lines, and take the shifted loads of row 0.
        costs = np.empty(count + 2 * LANES)
        if progress is None and (stuck := self.stuck_if_small.get(goal)) is not None:
            origin = self._solve_block(costs, 0, stuck, goal)
        else:
            stuck_in = stuck_costs(self.table, goal)

            def work(block: int) -> None:
                nonlocal origin
                origin = self._solve_block(costs, block, stuck_in(block), goal)

            run_blocks(work, self.stages, threads, progress)
        return FloatCosts(costs[origin : origin + count], self.table.size, self.row_bits)

    def _solve_block(self, costs: Floats, block: int, stuck: Floats, goal: Goal) -> int:
        # A utility may prefer being stuck, and two rows have moves that only seem legal.
        forced = isinstance(goal, Maximize) or self.table.covering > 0
        return solve_block(costs, block, stuck, forced, np.zeros(self.scratch_size), *self.tables)


float_solver = lru_cache(maxsize=16)(FloatSolver)
