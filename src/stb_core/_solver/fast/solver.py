"""The fast solver: runs the vector kernel over a rule set's blocks."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from ..._base.blocks import Progress, part_of, run_blocks
from ..._base.forks import LateModule
from ..._rules import turn
from ..._rules.table import Table
from ..arrays import Floats
from ..costs import FloatCosts
from ..goals import Goal, Maximize, stuck_cost
from ..slots import BLOCK_BITS, LANES, row_bits_of
from .records import Asked, RowTables, aligned
from .stuck import NO_LANES, NO_TARGET, StuckCosts

if TYPE_CHECKING:
    from . import group_kernel, row_kernel, row_tables
    from .row_tables import Layout
else:
    group_kernel = LateModule(".group_kernel", __package__)
    row_kernel = LateModule(".row_kernel", __package__)
    row_tables = LateModule(".row_tables", __package__)

_SPARE = 2 * LANES
"""Slots that align the rows with cache lines, and take the shifted loads of row 0."""


def is_fast(table: Table) -> bool:
    """Whether the fast solver takes a table. It can't follow a move that gains a life."""
    return not table.earns_lives


class FastSolver:
    """What is kept of a rule set between solves: tables, and never values."""

    def __init__(self, table: Table) -> None:
        self.table, (layout, self.kernel) = table, _laid_out(table.shape)
        ways = tuple([ways for dice in table.dice_counts for _, ways in table.outcomes(dice)])
        self.tables, self.scratch_size = _weighed(layout, ways, table.all_ways), layout.scratch_size
        self.row_bits = row_bits_of(table.size)
        self.count = LANES << self.row_bits
        self.is_plain = self.row_bits <= BLOCK_BITS and table.life_counts == 1
        self.is_plain &= table.openers == table.full
        self.tables_by_goal: dict[str, tuple[object, ...]] = {}

    def solve(self, goal: Goal, threads: int | None, progress: Progress | None) -> FloatCosts:
        # One call of the kernel solves most boxes, and takes little longer than a few in Python.
        if progress is None and self.is_plain and type(goal) is str:
            if (tables := self.tables_by_goal.get(goal)) is None:
                stuck = StuckCosts(self.table, goal).of(0)
                tables = self.tables_by_goal[goal] = (*stuck, *self.tables)
            costs, scratch = np.empty(self.count + _SPARE), np.zeros(self.scratch_size)
            origin = self.kernel(costs, 0, self.table.covering > 0, scratch, *tables)
            return FloatCosts(costs[origin : origin + self.count], self.table.size, self.row_bits)
        return self._solve_by_lives(goal, threads, progress)

    def _solve_by_lives(
        self, goal: Goal, threads: int | None, progress: Progress | None
    ) -> FloatCosts:
        table, count = self.table, self.count
        # A utility may prefer being stuck, and two rows have moves that only seem legal.
        forced = isinstance(goal, Maximize) or table.covering > 0
        costs = np.empty(table.life_counts * count + _SPARE)
        stuck_costs = StuckCosts(table, goal)
        origin = LANES + aligned(costs)

        def work(lives: int, block: int) -> None:
            if lives:  # Being stuck then costs what the same board costs with one life fewer.
                below = origin + (lives - 1) * count + (block << BLOCK_BITS) * LANES
                self._solve_block(costs[lives * count :], block, costs[below:], True)
            else:
                stuck, by_lane, target = stuck_costs.of(block)
                self._solve_block(costs, block, stuck, forced, by_lane, target)

        for lives in range(table.life_counts):
            reports = part_of(progress, lives, table.life_counts)
            run_blocks(partial(work, lives), self._stages, threads, reports)
            slots = costs[origin : origin + (lives + 1) * count]
            if table.life < LANES:
                slots = slots.reshape(-1, LANES)[:, : table.life].ravel()
            found = FloatCosts(slots, table.size, self.row_bits)
            if table.openers != table.full:
                full = origin + lives * count + table.full
                costs[full] = slots[-1] = self._opening_cost(found, goal, lives)
        return found

    def _solve_block(
        self,
        costs: Floats,
        block: int,
        stuck: Floats,
        forced: bool,
        by_lane: Floats = NO_LANES,
        target: float = NO_TARGET,
    ) -> int:
        scratch = np.zeros(self.scratch_size)
        return self.kernel(costs, block, forced, scratch, stuck, by_lane, target, *self.tables)

    def _opening_cost(self, costs: FloatCosts, goal: Goal, lives: int) -> float:
        """The kernel knows no opening rule. No move leads to the full board, so it is redone."""
        table = self.table
        state, stuck = lives * table.life + table.full, stuck_cost(goal, table.score(table.full))
        return min(costs.of_throw(table, state, dice, stuck) for dice in turn.throws(table, state))

    @cached_property
    def _stages(self) -> list[list[int]]:
        """Blocks with equally many tiles open can't lead to each other."""
        blocks = sorted(range(1 << max(self.row_bits - BLOCK_BITS, 0)), key=int.bit_count)
        return [list(stage) for _, stage in groupby(blocks, int.bit_count)]


fast_solver = lru_cache(maxsize=16)(FastSolver)


@lru_cache(maxsize=16)
def _laid_out(shape: Table) -> tuple[Layout, Callable[..., int]]:
    """The tables and the kernel. The imports load and compile it."""
    throws = [_asked(shape, shape.dice), _asked(shape, 1) if len(shape.dice_counts) > 1 else []]
    is_grouped = row_tables.can_group(shape, throws)
    kernel = group_kernel.solve_groups if is_grouped else row_kernel.solve_rows
    return row_tables.Layout(shape, throws, is_grouped), kernel


@lru_cache(maxsize=16)
def _weighed(layout: Layout, ways: tuple[int, ...], all_ways: int) -> RowTables:
    return layout.weighed(ways, all_ways)


def _asked(table: Table, dice: int) -> list[Asked]:
    return [table.demands(roll) for roll, _ in table.outcomes(dice)]
