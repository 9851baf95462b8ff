"""The graph solved for LANES goals at once: each lane of a vector is a goal, on the same node.

    cost(node) = min over throws of
                 (stuck_ways * stuck(node) + sum over branches of ways * min over links of cost(to))
                 / counted_ways

Products and sums are rounded apart, as NumPy rounds them, so `layers.py` gives the same bits.
"""

from __future__ import annotations

from typing import Any

from numba import types
from numpy import int64, uint64

from ..compiling.jit import INT, fills, helper, kernel, reads
from ..compiling.vector import (
    add,
    divide,
    if_at_most,
    is_zero,
    load,
    lower,
    magnitude,
    multiply,
    splat,
    store,
)
from ..ranking import TOLERANCE
from ..slots import LANES
from .graph import Graph

_GRAPH = types.NamedTuple(list(map(reads, ["u4", "u4", "?", *["u4"] * 5, *["f8"] * 3])), Graph)


@helper
def _parts(firsts: Any, item: Any) -> Any:
    return uint64(firsts[uint64(item)]), uint64(firsts[uint64(item) + uint64(1)])


@helper
def _best(graph: Any, costs: Any, first: Any, end: Any) -> Any:
    best = load(costs, int64(graph.to[first]) * LANES)
    for link in range(first + uint64(1), end):
        best = lower(best, load(costs, int64(graph.to[link]) * LANES))
    return best


@helper
def _bound(best: Any) -> Any:
    return add(best, multiply(magnitude(best), TOLERANCE))


@helper
def _throw_cost(graph: Any, costs: Any, stuck: Any, throw: Any) -> Any:
    total = multiply(stuck, graph.stuck_ways[throw])
    first_branch, end_branch = _parts(graph.first_branch, throw)
    for branch in range(first_branch, end_branch):
        first, end = _parts(graph.first_link, branch)
        ways = graph.ways[graph.outcomes[branch]]
        total = add(total, multiply(_best(graph, costs, first, end), ways))
    return divide(total, graph.counted_ways[throw])


@kernel(_GRAPH, reads("f8", 2), fills("f8", 2), fills("f8", 2))
def solve_goals(graph: Any, stuck: Any, costs: Any, takes_second: Any) -> None:
    """From each score's cost, fill in each node's and, if it has two throws, 1 for the second."""
    no, yes = splat(0.0), splat(1.0)
    for node in range(len(costs)):
        throw, end = _parts(graph.first_throw, node)
        own = load(stuck, int64(graph.scores[node]) * LANES)
        best = first = _throw_cost(graph, costs, own, throw)
        if throw + uint64(1) < end:
            second = _throw_cost(graph, costs, own, throw + uint64(1))
            best = lower(first, second)
            if graph.prefers_second[node]:
                store(takes_second, node * LANES, if_at_most(second, _bound(best), yes, no))
            else:
                store(takes_second, node * LANES, if_at_most(first, _bound(best), no, yes))
        store(costs, node * LANES, best)


@helper
def _play(graph: Any, costs: Any, branch: Any, chance: Any, reached: Any) -> None:
    """The first link that is as good as the best takes all of a lane's chance."""
    first, end = _parts(graph.first_link, branch)
    last = end - uint64(1)
    if first < last:
        zero, bound = splat(0.0), _bound(_best(graph, costs, first, end))
        for link in range(first, last):
            at = int64(graph.to[link]) * LANES
            cost = load(costs, at)
            store(reached, at, add(load(reached, at), if_at_most(cost, bound, chance, zero)))
            chance = if_at_most(cost, bound, zero, chance)
            if is_zero(chance):
                return
    at = int64(graph.to[last]) * LANES  # Whatever is left has no other link to take.
    store(reached, at, add(load(reached, at), chance))


@kernel(_GRAPH, reads("f8", 2), reads("f8", 2), INT, fills("f8", 2), fills("f8", 2))
def spread_goals(
    graph: Any, costs: Any, takes_second: Any, floor: int, reached: Any, ended: Any
) -> None:
    """Play solved goals from the last node, adding to each score's chance in `ended`.

    Scores before the place `floor` are left out. `reached` must be all 0, and is left so.
    """
    zero = splat(0.0)
    store(reached, (len(costs) - 1) * LANES, splat(1.0))
    for layer in range(len(graph.first_node) - 2, -1, -1):
        for node in range(int64(graph.first_node[layer]), int64(graph.first_node[layer + 1])):
            chance, score = load(reached, node * LANES), int64(graph.scores[node])
            if is_zero(chance):
                continue
            store(reached, node * LANES, zero)
            first, end = _parts(graph.first_throw, node)
            for throw in range(first, end if score >= floor else first):
                each_way = divide(chance, graph.counted_ways[throw])
                if first + uint64(1) < end:
                    if_first, if_second = (each_way, zero) if throw == first else (zero, each_way)
                    each_way = if_at_most(
                        load(takes_second, node * LANES), zero, if_first, if_second
                    )
                stuck = multiply(each_way, graph.stuck_ways[throw])
                store(ended, score * LANES, add(load(ended, score * LANES), stuck))
                first_branch, end_branch = _parts(graph.first_branch, throw)
                for branch in range(first_branch, end_branch):
                    ways = graph.ways[graph.outcomes[branch]]
                    _play(graph, costs, branch, multiply(each_way, ways), reached)
