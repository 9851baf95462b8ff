"""The graph solved in NumPy, a layer at a time: in floats, or exactly in Python's integers.

Arrays have a column for each goal. Every sum is taken in the order that `kernel.py` takes it, so
the two agree to the last bit.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import Progress
from ..ranking import tie_bound
from .graph import Graph, Places

Array = NDArray[Any]

_CELLS_AT_ONCE = 2**17
_MOST_GOALS_AT_ONCE = 64


class _Groups(NamedTuple):
    """Groups of parts, arranged so that one NumPy call takes the k-th part of every group."""

    order: Array
    """The groups, the largest first, so that those with a k-th part come first."""
    places: Array
    """Each group's place in that order."""
    parts: list[Array]
    """For each k, the k-th part of each group that has one."""

    @classmethod
    def of(cls, starts: Places, name: Callable[[Array], Array]) -> _Groups:
        counts = np.diff(starts).astype(np.intp)
        order = (-counts).argsort(kind="stable")
        firsts, longer = starts[order].astype(np.intp), len(counts) - np.bincount(counts).cumsum()
        parts = [name(firsts[:count] + k) for k, count in enumerate(longer[:-1].tolist())]
        return cls(order, order.argsort(), parts)


class _Layer:
    def __init__(self, graph: Graph, first: int, end: int) -> None:
        self.nodes = slice(first, end)
        first_throw = graph.first_throw[first : end + 1].astype(np.intp)
        self.throws = slice(first_throw[0], first_throw[-1])
        first_branch = graph.first_branch[first_throw[0] : first_throw[-1] + 1]
        low, high = int(first_branch[0]), int(first_branch[-1])
        self.branches = slice(low, high)
        self.links = _Groups.of(
            graph.first_link[low : high + 1], lambda links: graph.to[links].astype(np.intp)
        )
        self.sums = _Groups.of(first_branch, lambda branches: self.links.places[branches - low])
        self.throwers = np.arange(first, end).repeat(np.diff(first_throw))
        self.throw_of_branch = np.arange(len(self.throwers)).repeat(
            np.diff(first_branch).astype(np.intp)
        )
        self.choosers = np.flatnonzero(np.diff(first_throw) > 1)
        self.firsts = first_throw[:-1] - first_throw[0]

    def best_links(self, costs: Array) -> Array:
        """The lowest cost after each branch, in the order of `links`."""
        first, *others = self.links.parts or [self.links.order]
        best = costs.take(first, 0)
        for to in others:
            np.minimum(best[: len(to)], costs.take(to, 0), out=best[: len(to)])
        return best


class Layers:
    """For floats, or for goals and a graph in Python's integers, with `scale` for certainty."""

    def __init__(self, graph: Graph, scale: int | None = None) -> None:
        self._graph, self._certain = graph, scale or 1.0
        self._layers = [_Layer(graph, *ends) for ends in pairwise(graph.first_node.tolist())]
        self._divide: Any = np.floor_divide if scale else np.divide
        self._bound: Any = (lambda best: best) if scale else tie_bound
        widest = max(len(layer.links.order) + len(layer.throwers) for layer in self._layers)
        self.goals_at_once = min(max(_CELLS_AT_ONCE // widest, 1), _MOST_GOALS_AT_ONCE)

    def start_costs(self, goals: Array) -> Array:
        start: Array = self._backward(goals.T)[0][-1]
        return start

    def solve_one(self, goal: Array, progress: Progress | None = None) -> tuple[Array, Array]:
        costs, takes_second = self._backward(goal[:, None], progress)
        return costs[:, 0], takes_second[:, 0]

    def distributions(self, goals: Array, floors: Array) -> tuple[Array, Array]:
        """Each score's chance, and each play's mean rolls over a throw's weight."""
        ended = self._forward(*self._backward(goals.T), goals.shape[1])
        return ended[:-1].T, ended[-1]

    def _backward(self, stuck: Array, progress: Progress | None = None) -> tuple[Array, Array]:
        graph, stuck = self._graph, np.ascontiguousarray(stuck)
        costs = np.empty((len(graph.scores), stuck.shape[1]), stuck.dtype)
        takes_second = np.zeros(costs.shape, np.bool_)
        for done, layer in enumerate(self._layers, start=1):
            weighted = layer.best_links(costs)
            weighted *= graph.ways[graph.outcomes[layer.branches][layer.links.order], None]
            order = layer.sums.order
            totals = stuck[graph.scores[layer.throwers[order]]]
            totals *= graph.stuck_ways[layer.throws][order, None]
            for branches in layer.sums.parts:
                totals[: len(branches)] += weighted.take(branches, 0)
            throws = self._divide(totals[layer.sums.places], graph.counted_ways[layer.throws, None])
            costs[layer.nodes] = throws[layer.firsts]
            if len(layer.choosers):
                nodes, firsts = layer.nodes.start + layer.choosers, layer.firsts[layer.choosers]
                first, second = throws[firsts], throws[firsts + 1]
                costs[nodes] = best = np.minimum(first, second)
                bound, prefers = self._bound(best), graph.prefers_second[nodes, None]
                takes_second[nodes] = np.where(prefers, second <= bound, first > bound)
            if progress:
                progress(done, len(self._layers))
        return costs, takes_second

    def _forward(self, costs: Array, takes_second: Array, scores: int) -> Array:
        graph, count = self._graph, costs.shape[1]
        reached, ended = np.zeros_like(costs), np.zeros((scores + 1, count), costs.dtype)
        reached[-1] = self._certain

        def add_to(sums: Array, rows: Array, amounts: Array) -> None:
            np.add.at(sums.ravel(), (rows * count + np.arange(count)).ravel(), amounts.ravel())

        for layer in reversed(self._layers):
            each_way = self._divide(reached[layer.throwers], graph.counted_ways[layer.throws, None])
            seconds, firsts = (
                takes_second[layer.nodes][layer.choosers],
                layer.firsts[layer.choosers],
            )
            each_way[firsts] *= ~seconds
            each_way[firsts + 1] *= seconds
            ended[-1] = np.vstack([ended[-1], each_way]).cumsum(0)[-1]  # `sum` has its own order.
            places = graph.scores[layer.throwers, None].astype(np.intp)
            add_to(ended, places, each_way * graph.stuck_ways[layer.throws, None])

            bound = self._bound(layer.best_links(costs))
            chosen = np.empty(bound.shape, np.intp)
            for to in reversed(layer.links.parts):  # So the first that is good enough stays.
                is_best = costs.take(to, 0) <= bound[: len(to)]
                np.copyto(chosen[: len(to)], to[:, None], where=is_best)
            ways = graph.ways[graph.outcomes[layer.branches], None]
            add_to(reached, chosen[layer.links.places], each_way[layer.throw_of_branch] * ways)
        return ended
