"""Solving hundreds of goals over one rule set, as match odds need."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import run_blocks
from ..._rules.table import Table
from ..fast.slots import LANES
from ..moves.finder import Floats, frozen, move_finder, room_for_moves
from ..moves.masks import low_boards, possible_boards, score_dtype, scores_of
from .graph import EITHER_THROW, ONLY_ALL_DICE, ONLY_ONE_DIE, Graph
from .kernel import link_boards, solve_goals, spread_goals

_BOARDS_PER_BLOCK = 2**15
_CACHE_LINE = 64


class GoalSolver:
    """A goal is a row of costs, one for each of `Table.scores`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.masks = np.concatenate(list(possible_boards(table)))
        self.index = np.zeros(table.full + 1, np.int32)
        self.index[self.masks] = np.arange(len(self.masks))
        self.graph = self._link(np.zeros(len(self.masks)), np.zeros(len(self.masks), np.bool_))
        self.score_costs = np.array([float(score) for score in table.scores])
        self.lowest_score, one_die = self.solve_one(self.score_costs)
        self.graph = self._link(self.lowest_score, one_die)

    def solve_one(self, goal: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """Each board's cost, and whether it chooses one die."""
        costs, one_die = self._rows(), self._rows()
        solve_goals(self.graph, _as_lanes(goal[None]), costs, one_die)
        return costs[:, 0].copy(), (self.graph.allowed == EITHER_THROW) & (one_die[:, 0] == 1)

    def costs(self, count: int, goals: Callable[[slice], Floats]) -> Floats:
        """The full board's cost for each of `count` goals, which are made a slice at a time."""
        result = np.empty(count)

        def work(part: slice) -> None:
            some, costs, one_die = goals(part), self._rows(), self._rows()
            for first in range(0, len(some), LANES):
                lanes = some[first : first + LANES]
                solve_goals(self.graph, _as_lanes(lanes), costs, one_die)
                result[part][first : first + LANES] = costs[-1, : len(lanes)]

        self._in_parts(count, work)
        return result

    def distributions(
        self,
        count: int,
        goals: Callable[[slice], Floats],
        use: Callable[[slice, Floats], None],
        floors: Sequence[int] | None = None,
    ) -> None:
        """Hand `use` each slice's chances of each score, a row for each goal, from any thread.

        It saves time to give each goal's floor: the place of the lowest score that is wanted.
        """

        def work(part: slice) -> None:
            some, costs, one_die, reached = goals(part), self._rows(), self._rows(), self._rows()
            chances, reached[:] = np.empty_like(some), 0.0
            for first in range(0, len(some), LANES):
                lanes, ended = some[first : first + LANES], np.zeros((some.shape[1], LANES))
                solve_goals(self.graph, _as_lanes(lanes), costs, one_die)
                floor = min(floors[part][first : first + LANES]) if floors else 0
                spread_goals(self.graph, costs, one_die, floor, reached, ended)
                chances[first : first + LANES] = ended.T[: len(lanes)]
            use(part, chances)

        self._in_parts(count, work)

    def _in_parts(self, count: int, work: Callable[[slice], None]) -> None:
        size = LANES * min(max(_BOARDS_PER_BLOCK // len(self.masks), 1), 16)
        parts = [range(0, count, size)]
        run_blocks(lambda first: work(slice(first, min(first + size, count))), parts)

    def _rows(self) -> Floats:
        """A vector for each board, aligned with the cache's lines."""
        spare = np.empty((len(self.masks) + 1) * LANES)
        start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
        return spare[start : start + len(self.masks) * LANES].reshape(-1, LANES)

    def _link(self, order: Floats, prefers_one_die: NDArray[np.bool_]) -> Graph:
        table, finder = self.table, move_finder(self.table)
        allowed = np.full(len(self.masks), ONLY_ALL_DICE, np.uint8)
        for low in low_boards(table):
            allowed[self.index[low]] = (
                EITHER_THROW if table.dice in table.dice_when_low else ONLY_ONE_DIE
            )
        starts = np.zeros(len(self.masks) * len(finder.ways) + 1, np.uint32)
        arguments = finder, room_for_moves(finder), self.masks, self.index, allowed, order, starts
        link_boards(*arguments, np.empty(0, np.uint32))
        to = np.empty(starts[-1], np.uint32)
        link_boards(*arguments, to)
        scores = np.array(table.scores, score_dtype(table)).searchsorted(
            scores_of(table, self.masks)
        )
        return Graph(
            finder.throws,
            finder.ways,
            float(table.all_ways),
            frozen(allowed, np.uint8),
            frozen(prefers_one_die, np.uint8),
            frozen(scores),
            frozen(starts, np.uint32),
            frozen(to, np.uint32),
        )


goal_solver = lru_cache(maxsize=4)(GoalSolver)


def _as_lanes(goals: Floats) -> Floats:
    lanes = np.zeros((goals.shape[1], LANES))
    lanes[:, : len(goals)] = goals.T
    return lanes
