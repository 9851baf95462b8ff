"""The graph solved for LANES goals at once: each lane of a vector is a goal, on the same node.

    cost(node) = min over throws of
                 (stuck_ways * stuck(node) + sum over branches of ways * min over links of cost(to))
                 / counted_ways

Products and sums are rounded apart, as NumPy rounds them, so `in_numpy.py` gives the same bits.
"""

from __future__ import annotations

from typing import Any

from numba import types
from numpy import int64, uint64

from ..compiling.jit import fills, helper, kernel, reads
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
_TILE = 64
"""Scores are turned into lanes this many at a time, which keeps both sides in the cache."""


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


@kernel(_GRAPH, fills("f8", 2), fills("f8", 2), fills("f8", 2))
def _solve_goals(graph: Any, stuck: Any, costs: Any, takes_second: Any) -> None:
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


@helper
def _spread_goals(
    graph: Any, costs: Any, takes_second: Any, floor: int, reached: Any, ended: Any
) -> Any:
    """Play solved goals from the last node, adding to each score's chance in `ended`.

    Scores before the place `floor` are left out. `reached` must be all 0, and is left so.
    The result is the sum of the chances of one way, over every throw.
    """
    zero = thrown = splat(0.0)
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
                thrown = add(thrown, each_way)
                stuck = multiply(each_way, graph.stuck_ways[throw])
                store(ended, score * LANES, add(load(ended, score * LANES), stuck))
                first_branch, end_branch = _parts(graph.first_branch, throw)
                for branch in range(first_branch, end_branch):
                    ways = graph.ways[graph.outcomes[branch]]
                    _play(graph, costs, branch, multiply(each_way, ways), reached)
    return thrown


@helper
def _into_lanes(goals: Any, first: int, stuck: Any) -> None:
    """Turn a batch of goals into a vector for each score. The last goal fills up a short batch."""
    for start in range(0, goals.shape[1], _TILE):
        for lane in range(LANES):
            goal = goals[min(first + lane, len(goals) - 1)]
            for score in range(uint64(start), uint64(min(start + _TILE, len(goal)))):
                stuck[score, lane] = goal[score]


@kernel(_GRAPH, reads("f8", 2), fills("f8", 2), fills("f8", 2), fills("f8", 2), fills("f8"))
def solve_batches(
    graph: Any, goals: Any, stuck: Any, costs: Any, takes_second: Any, results: Any
) -> None:
    """Fill in the start's cost for each row of `goals`. The last batch is left in the vectors."""
    for first in range(0, len(goals), LANES):
        _into_lanes(goals, first, stuck)
        _solve_goals(graph, stuck, costs, takes_second)
        for lane in range(min(LANES, len(goals) - first)):
            results[first + lane] = costs[len(costs) - 1, lane]


@kernel(_GRAPH, reads("f8", 2), reads("i8"), fills("f8", 3), fills("f8", 2), fills("f8"))
def spread_batches(
    graph: Any, goals: Any, floors: Any, vectors: Any, chances: Any, thrown: Any
) -> None:
    """Fill in each score's chance under the best play for each row of `goals`.

    `thrown` has room for whole batches, and gets each play's mean rolls over a throw's weight.
    """
    costs, takes_second, reached, by_score = vectors[0], vectors[1], vectors[2], vectors[3]
    scores, zero = goals.shape[1], splat(0.0)
    for node in range(len(reached)):
        store(reached, node * LANES, zero)
    for first in range(0, len(goals), LANES):
        count, floor = min(LANES, len(goals) - first), scores
        _into_lanes(goals, first, by_score)
        _solve_goals(graph, by_score, costs, takes_second)
        for score in range(scores):
            store(by_score, score * LANES, zero)
        for lane in range(count):
            floor = min(floor, floors[first + lane])
        store(thrown, first, _spread_goals(graph, costs, takes_second, floor, reached, by_score))
        for start in range(0, scores, _TILE):
            for lane in range(count):
                row = chances[first + lane]
                for score in range(uint64(start), uint64(min(start + _TILE, scores))):
                    row[score] = by_score[score, lane]
