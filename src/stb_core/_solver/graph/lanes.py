"""The graph solved by its kernels. It answers as `Layers` does."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import slices
from ..moves.finder import Floats
from ..slots import LANES
from .graph import Graph
from .kernel import solve_goals, spread_goals

_NODES_PER_BLOCK = 2**15
_CACHE_LINE = 64


class Lanes:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.goals_at_once = LANES * min(max(_NODES_PER_BLOCK // len(graph.scores), 1), 16)

    def start_costs(self, goals: Floats) -> Floats:
        result, (costs, takes_second) = np.empty(len(goals)), self._vectors(2)
        for part in slices(len(goals), LANES):
            solve_goals(self._graph, _as_lanes(goals[part]), costs, takes_second)
            result[part] = costs[-1, : len(result[part])]
        return result

    def solve_one(self, goal: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        costs, takes_second = self._vectors(2)
        solve_goals(self._graph, _as_lanes(goal[None]), costs, takes_second)
        return costs[:, 0].copy(), (np.diff(self._graph.first_throw) > 1) & (
            takes_second[:, 0] == 1
        )

    def distributions(self, goals: Floats, floors: NDArray[Any]) -> Floats:
        costs, takes_second, reached = self._vectors(3)
        chances, reached[:] = np.empty_like(goals), 0.0
        for part in slices(len(goals), LANES):
            ended = np.zeros((goals.shape[1], LANES))
            solve_goals(self._graph, _as_lanes(goals[part]), costs, takes_second)
            spread_goals(self._graph, costs, takes_second, int(floors[part].min()), reached, ended)
            chances[part] = ended.T[: len(chances[part])]
        return chances

    def _vectors(self, count: int) -> Floats:
        """Some arrays with a vector for each node, aligned with the cache's lines."""
        size = count * len(self._graph.scores) * LANES
        spare = np.empty(size + LANES)
        start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
        return spare[start : start + size].reshape(count, -1, LANES)


def _as_lanes(goals: Floats) -> Floats:
    lanes = np.zeros((goals.shape[1], LANES))
    lanes[:, : len(goals)] = goals.T
    return lanes
