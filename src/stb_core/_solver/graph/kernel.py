"""The recurrence for LANES goals at once: each lane of a vector is a goal, on the same board."""

from __future__ import annotations

from typing import Any

from numba import types
from numpy import int64, uint64

from .. import ranking
from ..compiling.jit import FLOAT, INT, fills, helper, kernel, reads
from ..compiling.vector import (
    add,
    add_product,
    divide,
    if_at_most,
    is_zero,
    load,
    lower,
    magnitude,
    splat,
    store,
)
from ..fast.slots import LANES
from ..moves.kernel import FINDER, find_moves
from ..ranking import TOLERANCE
from .graph import EITHER_THROW, ONLY_ONE_DIE, Graph

_GRAPH = types.NamedTuple(
    [reads("i8"), reads("f8"), FLOAT, *map(reads, ["u1", "u1", "i8", "u4", "u4"])], Graph
)

_tie_bound = helper(ranking.tie_bound)


@kernel(
    FINDER, fills("i8"), reads("i8"), reads("i4"), reads("u1"), reads("f8"), *[fills("u4")] * 2
)  # fmt: skip
def link_boards(
    finder: Any, moves: Any, masks: Any, index: Any, throws: Any, order: Any, starts: Any, to: Any
) -> None:
    """Fill in a Graph's `starts` and, if it isn't empty, `to`, sorted by each board's `order`."""
    outcomes, end = len(finder.ways), 0
    for board in range(len(masks)):
        for outcome in range(outcomes):
            first = end
            if throws[board] >> (outcome >= finder.throws[1]) & 1:
                end += find_moves(finder, masks[board], outcome, moves)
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
def _throw_cost(graph: Any, costs: Any, stuck: Any, board: int, one_die: bool) -> Any:
    throw = int64(one_die)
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
    """From each score's cost, fill in each board's and, where it has the choice, 1 for one die."""
    no, yes = splat(0.0), splat(1.0)
    for board in range(len(costs)):
        best = _throw_cost(graph, costs, stuck, board, graph.allowed[board] == ONLY_ONE_DIE)
        if graph.allowed[board] == EITHER_THROW:
            all_dice, one = best, _throw_cost(graph, costs, stuck, board, True)
            best = lower(all_dice, one)
            if graph.prefers_one_die[board]:
                store(one_die, board * LANES, if_at_most(one, _bound(best), yes, no))
            else:
                store(one_die, board * LANES, if_at_most(all_dice, _bound(best), no, yes))
        store(costs, board * LANES, divide(best, graph.all_ways))


@helper
def _play(graph: Any, costs: Any, first: Any, end: Any, chance: Any, reached: Any) -> None:
    """The first move that is as good as the best takes all of a lane's chance."""
    zero, bound = splat(0.0), _bound(_best(graph, costs, first, end))
    for link in range(first, end):
        at = int64(graph.to[link]) * LANES
        cost = load(costs, at)
        store(reached, at, add(load(reached, at), if_at_most(cost, bound, chance, zero)))
        chance = if_at_most(cost, bound, zero, chance)
        if is_zero(chance):
            break


@kernel(_GRAPH, reads("f8", 2), reads("f8", 2), INT, fills("f8", 2), fills("f8", 2))
def spread_goals(
    graph: Any, costs: Any, one_die: Any, floor: int, reached: Any, ended: Any
) -> None:
    """Play solved goals from the last board, adding to each score's chance in `ended`.

    Scores before the place `floor` are left out. `reached` must be all 0, and is left so.
    """
    zero = splat(0.0)
    store(reached, (len(costs) - 1) * LANES, splat(1.0))
    for board in range(len(costs) - 1, -1, -1):
        here = board * LANES
        if is_zero(load(reached, here)):
            continue
        each_way = divide(load(reached, here), graph.all_ways)
        store(reached, here, zero)
        for throw in range(2 if graph.scores[board] >= floor else 0):
            if not graph.allowed[board] >> throw & 1:
                continue
            thrown = each_way
            if graph.allowed[board] == EITHER_THROW:
                if_all, if_one = (zero, each_way) if throw else (each_way, zero)
                thrown = if_at_most(load(one_die, here), zero, if_all, if_one)
            stuck_ways = 0.0
            for outcome in range(graph.throws[throw], graph.throws[throw + 1]):
                first, end = _links(graph, board, outcome)
                ways = graph.ways[uint64(outcome)]
                if first == end:
                    stuck_ways += ways
                else:
                    _play(graph, costs, first, end, add_product(zero, thrown, ways), reached)
            at = graph.scores[board] * LANES
            store(ended, at, add_product(load(ended, at), thrown, stuck_ways))
