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


class _LayerArrays:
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

    def passed_over(self, costs: Array, bound_of: Callable[[Array], Array]) -> Array:
        """In the order of `links`, how many of each branch's come before the first good enough."""
        parts = self.links.parts
        passed = np.zeros((len(self.links.order), costs.shape[1]), np.min_scalar_type(len(parts)))
        if len(parts) > 1:
            # Only the branches that have a choice are looked at, and they come first.
            each = [costs.take(to[: len(parts[1])], 0) for to in parts]
            best = each[0].copy()
            for some in each[1:]:
                np.minimum(best[: len(some)], some, out=best[: len(some)])
            bound, goes_on = bound_of(best), np.ones(best.shape, np.bool_)
            for some, later in pairwise(each):
                count = len(later)
                goes_on[:count] &= some[:count] > bound[:count]
                passed[:count] += goes_on[:count]
        return passed


class Layers:
    """For floats, or for goals and a graph in Python's integers, with `scale` for certainty."""

    def __init__(self, graph: Graph, scale: int | None = None) -> None:
        self._graph, self._certain = graph, scale or 1.0
        self._layers = [_LayerArrays(graph, *ends) for ends in pairwise(graph.first_node.tolist())]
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
            cells = np.multiply(rows, count, dtype=np.intp) + np.arange(count)
            np.add.at(sums.ravel(), cells.ravel(), amounts.ravel())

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

            # Goals that come together are alike, so none of them makes many of the throws.
            met = np.flatnonzero((each_way != 0).any(axis=1)[layer.throw_of_branch])
            amounts = each_way.take(layer.throw_of_branch[met], 0)
            amounts *= graph.ways[graph.outcomes[layer.branches][met], None]
            passed = layer.passed_over(costs, self._bound).take(layer.links.places[met], 0)
            links = graph.first_link[layer.branches][met, None].astype(np.intp) + passed
            add_to(reached, graph.to.take(links), amounts)
        return ended
