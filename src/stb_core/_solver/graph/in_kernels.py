"""The graph solved by its kernels. It answers as `Layers` does."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..slots import LANES
from .graph import Graph
from .kernel import solve_batches, spread_batches

_NODES_PER_BLOCK = 2**15
_CACHE_LINE = 64


class Lanes:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.goals_at_once = LANES * min(max(_NODES_PER_BLOCK // len(graph.scores), 1), 16)

    def start_costs(self, goals: Floats) -> Floats:
        result, (costs, takes_second, stuck) = np.empty(len(goals)), self._vectors(3)
        solve_batches(self._graph, _plain(goals), stuck, costs, takes_second, result)
        return result

    def solve_one(self, goal: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        costs, takes_second, stuck = self._vectors(3)
        solve_batches(self._graph, _plain(goal[None]), stuck, costs, takes_second, np.empty(1))
        has_choice = np.diff(self._graph.first_throw) > 1
        return costs[:, 0].copy(), has_choice & (takes_second[:, 0] == 1)

    def distributions(self, goals: Floats, floors: NDArray[Any]) -> tuple[Floats, Floats]:
        chances, floors = np.empty(goals.shape), np.ascontiguousarray(floors, np.int64)
        thrown = np.empty(len(goals) + LANES)
        spread_batches(self._graph, _plain(goals), floors, self._vectors(4), chances, thrown)
        return chances, thrown[: len(goals)]

    def _vectors(self, count: int) -> Floats:
        """Some arrays with a vector for each node or score, aligned with the cache's lines."""
        size = count * len(self._graph.scores) * LANES
        spare = np.empty(size + LANES)
        start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
        return spare[start : start + size].reshape(count, -1, LANES)


def _plain(goals: Floats) -> Floats:
    return np.ascontiguousarray(goals, np.float64)
