"""The recurrence for LANES goals at once: each lane of a vector is a goal, on the same board."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import int64, uint64

from .. import ranking
from ..graph import Graph
from ..ranking import TOLERANCE
from ..slots import LANES
from .jit import FLOAT, fills, helper, kernel, reads
from .moves import TABLE, find_moves
from .vector import add, add_product, divide, if_at_most, load, lower, magnitude, splat, store

_GRAPH = types.NamedTuple(
    [reads("i8"), reads("f8"), FLOAT, *map(reads, ["u1", "u1", "i8", "u4", "u4"])], Graph
)

_tie_bound = helper(ranking.tie_bound)


@kernel(
    TABLE, fills("i8"), reads("i8"), reads("i4"), reads("u1"), reads("f8"), fills("u4"), fills("u4")
)  # fmt: skip
def link_boards(
    table: Any, moves: Any, masks: Any, index: Any, throws: Any, order: Any, starts: Any, to: Any
) -> None:
    """Fill in a Graph's `starts` and, if it isn't empty, `to`, sorted by each board's `order`."""
    outcomes, end = len(table.ways), 0
    for board in range(len(masks)):
        for outcome in range(outcomes):
            first = end
            if throws[board] >> (outcome >= table.throws[1]) & 1:
                end += find_moves(table, masks[board], outcome, moves)
            starts[board * outcomes + outcome + 1] = end
            for place in range(first, end if len(to) else 0):
                target, free = index[masks[board] ^ moves[place - first]], place
                while free > first and order[to[free - 1]] > _tie_bound(order[target]):
                    to[free] = to[free - 1]
                    free -= 1
                to[free] = target


@helper
def _links(graph: Any, board: int, outcome: int) -> Any:
    at = uint64(board * len(graph.ways) + outcome)
    return uint64(graph.starts[at]), uint64(graph.starts[at + uint64(1)])


@helper
def _best(graph: Any, costs: Any, first: Any, end: Any) -> Any:
    best = load(costs, int64(graph.to[first]) * LANES)
    for link in range(first + uint64(1), end):
        best = lower(best, load(costs, int64(graph.to[link]) * LANES))
    return best


@helper
def _bound(best: Any) -> Any:
    return add_product(best, magnitude(best), TOLERANCE)


@helper
def _throw_cost(graph: Any, costs: Any, stuck: Any, board: int, throw: int) -> Any:
    if not graph.allowed[board] >> throw & 1:
        return splat(inf)
    total, stuck_ways = splat(0.0), 0.0
    for outcome in range(graph.throws[throw], graph.throws[throw + 1]):
        first, end = _links(graph, board, outcome)
        if first == end:
            stuck_ways += graph.ways[uint64(outcome)]
        else:
            total = add_product(total, _best(graph, costs, first, end), graph.ways[uint64(outcome)])
    return add_product(total, load(stuck, graph.scores[board] * LANES), stuck_ways)


@kernel(_GRAPH, reads("f8", 2), fills("f8", 2), fills("f8", 2))
def solve_goals(graph: Any, stuck: Any, costs: Any, one_die: Any) -> None:
    """From each score's cost, fill in each board's, and 1 or 0 for whether to throw one die."""
    no, yes = splat(0.0), splat(1.0)
    for board in range(len(costs)):
        all_dice = _throw_cost(graph, costs, stuck, board, 0)
        one = _throw_cost(graph, costs, stuck, board, 1)
        best = lower(all_dice, one)
        store(costs, board * LANES, divide(best, graph.all_ways))
        if graph.prefers_one_die[board]:
            store(one_die, board * LANES, if_at_most(one, _bound(best), yes, no))
        else:
            store(one_die, board * LANES, if_at_most(all_dice, _bound(best), no, yes))


@kernel(_GRAPH, reads("f8", 2), reads("f8", 2), fills("f8", 2), fills("f8", 2))
def spread_goals(graph: Any, costs: Any, one_die: Any, reached: Any, ended: Any) -> None:
    """Play solved goals from the last board, adding to each score's chance in `ended`."""
    zero = splat(0.0)
    reached[:] = 0.0
    reached[-1] = 1.0
    for board in range(len(costs) - 1, -1, -1):
        each_way = divide(load(reached, board * LANES), graph.all_ways)
        for throw in range(2):
            if not graph.allowed[board] >> throw & 1:
                continue
            if throw:
                thrown = if_at_most(load(one_die, board * LANES), zero, zero, each_way)
            else:
                thrown = if_at_most(load(one_die, board * LANES), zero, each_way, zero)
            stuck_ways = 0.0
            for outcome in range(graph.throws[throw], graph.throws[throw + 1]):
                first, end = _links(graph, board, outcome)
                ways = graph.ways[uint64(outcome)]
                if first == end:
                    stuck_ways += ways
                    continue
                # The first move that is as good as the best takes all of a lane's chance.
                bound, left = (
                    _bound(_best(graph, costs, first, end)),
                    add_product(zero, thrown, ways),
                )
                for link in range(first, end):
                    at = int64(graph.to[link]) * LANES
                    cost = load(costs, at)
                    store(reached, at, add(load(reached, at), if_at_most(cost, bound, left, zero)))
                    left = if_at_most(cost, bound, zero, left)
            at = graph.scores[board] * LANES
            store(ended, at, add_product(load(ended, at), thrown, stuck_ways))
