"""The graph solved by its kernels. It answers as `Layers` does."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
        stuck, (costs, takes_second) = _as_lanes(goals), self._vectors(2)
        result = np.empty((len(stuck), LANES))
        for batch in range(len(stuck)):
            solve_goals(self._graph, stuck[batch], costs, takes_second)
            result[batch] = costs[-1]
        return result.ravel()[: len(goals)]

    def solve_one(self, goal: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        costs, takes_second = self._vectors(2)
        solve_goals(self._graph, _as_lanes(goal[None])[0], costs, takes_second)
        return costs[:, 0].copy(), (np.diff(self._graph.first_throw) > 1) & (
            takes_second[:, 0] == 1
        )

    def distributions(self, goals: Floats, floors: NDArray[Any]) -> Floats:
        costs, takes_second, reached = self._vectors(3)
        stuck, reached[:] = _as_lanes(goals), 0.0
        ended = np.zeros_like(stuck)
        for batch, floor in enumerate(np.minimum.reduceat(floors, range(0, len(goals), LANES))):
            solve_goals(self._graph, stuck[batch], costs, takes_second)
            spread_goals(self._graph, costs, takes_second, floor, reached, ended[batch])
        return np.ascontiguousarray(ended.swapaxes(1, 2)).reshape(-1, goals.shape[1])[: len(goals)]

    def _vectors(self, count: int) -> Floats:
        """Some arrays with a vector for each node, aligned with the cache's lines."""
        size = count * len(self._graph.scores) * LANES
        spare = np.empty(size + LANES)
        start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
        return spare[start : start + size].reshape(count, -1, LANES)


def _as_lanes(goals: Floats) -> Floats:
    """The goals in batches, each with a vector for every score. Zeros fill up the last."""
    padded = np.zeros((len(goals) + -len(goals) % LANES, goals.shape[1]))
    padded[: len(goals)] = goals
    return np.ascontiguousarray(padded.reshape(-1, LANES, goals.shape[1]).swapaxes(1, 2))
