"""`spread`, for a row of boards at a time, in the slots of the fast solver.

    chance(board - move) += chance(board) * ways / all_ways

for each outcome of the board's throw and the move that the plan chooses for it. What the outcomes
with no move would add stays on the board, as the chance to be stuck there.

A row's moves are chosen with vectors, as in `_solver/fast/row_kernel.py`. Its lanes then hand on
their chances one by one, highest first, since a lane can lead to a lower one.
"""

from __future__ import annotations

import sys
from math import inf
from typing import Any

from numpy import int64, uint64

from .._solver import slots
from .._solver.compiling.jit import FLOAT, INT, fills, helper, kernel, reads
from .._solver.compiling.vector import (
    add,
    add_product,
    if_at_most,
    is_zero,
    load,
    lower,
    magnitude,
    multiply,
    splat,
    store,
)
from .._solver.moves.kernel import FINDER, find_moves
from .._solver.ranking import TOLERANCE
from .._solver.slots import BARRIERS, LANES

_LARGEST = sys.float_info.max
_slot_of = helper(slots.slot_of)


@helper
def _costs_after(costs: Any, slot: int, spare: Any) -> Any:
    """The row from `slot` on. A shifted load can start before the first row, in barred lanes."""
    if slot >= 0:
        return load(costs, slot)
    store(spare, 0, splat(0.0))
    store(spare, -slot, load(costs, 0))
    return load(spare, 0)


@helper
def _tie_bound(best: Any) -> Any:
    """`ranking.tie_bound`, kept finite so that no barred move is equal to the best."""
    return lower(add(best, multiply(magnitude(best), TOLERANCE)), splat(_LARGEST))


@helper
def _choose(
    costs: Any, tie_costs: Any, slot: int, moves: Any, count: int, after: Any, spare: Any
) -> Any:
    """Each lane's choice among `count` moves, as the slots that it subtracts; 0 if it has none."""
    best = splat(inf)
    for index in range(count):
        cost = load(BARRIERS, moves[index] % LANES * LANES)
        if len(costs) and count > 1:
            cost = add(cost, _costs_after(costs, slot - moves[index], spare))
        store(after, index * LANES, cost)
        best = lower(cost, best)
    bound = _tie_bound(best)
    if len(tie_costs) and count > 1:
        best = splat(inf)
        for index in range(count):
            cost = _costs_after(tie_costs, slot - moves[index], spare)
            cost = if_at_most(load(after, index * LANES), bound, cost, splat(inf))
            store(after, index * LANES, cost)
            best = lower(cost, best)
        bound = _tie_bound(best)
    chosen = splat(0.0)
    for index in range(count - 1, -1, -1):  # So the first that is good enough stays.
        move = splat(float(moves[uint64(index)]))
        chosen = if_at_most(load(after, index * LANES), bound, move, chosen)
    return chosen


@kernel(
    FINDER, reads("f8"), reads("f8"), reads("u1", 2), reads("?"), INT, FLOAT,
    INT, INT, fills("i8"), fills("f8"), fills("f8"),
)  # fmt: skip
def spread_rows(
    finder: Any, costs: Any, tie_costs: Any, one_die: Any, has_one_die: Any, row_bits: int,
    all_ways: float, low: int, high: int, moves: Any, scratch: Any, chances: Any,
) -> None:  # fmt: skip
    """For the rows `low:high`, turn the chance to reach each board into that of being stuck there.

    `one_die` is by lane and row, and `has_one_die` by row. The scratch space has a row for each
    outcome, one for each move of an outcome, and four more.
    """
    throws, ways, outcomes = finder.throws, finder.ways, len(finder.ways)
    stuck, spare = scratch[outcomes * LANES :], scratch[(outcomes + 2) * LANES :]
    after = scratch[(outcomes + 4) * LANES :]
    for row in range(high - 1, low - 1, -1):
        slot, mask = row * LANES, (LANES - 1) << row_bits | row
        if is_zero(load(chances, slot)):
            continue
        for throw in range(1 + has_one_die[row]):
            stuck_ways = splat(0.0)
            for outcome in range(throws[throw], throws[throw + 1]):
                count = find_moves(finder, mask, outcome, moves)
                for index in range(count):
                    moves[index] = _slot_of(moves[index], row_bits)
                chosen = _choose(costs, tie_costs, slot, moves, count, after, spare)
                store(scratch, outcome * LANES, chosen)
                misses = if_at_most(chosen, splat(0.0), splat(1.0), splat(0.0))
                stuck_ways = add_product(stuck_ways, misses, ways[uint64(outcome)])
            store(stuck, throw * LANES, stuck_ways)
        for lane in range(LANES - 1, -1, -1):
            here = uint64(slot + lane)
            chance = chances[here]
            if chance:
                throw = 1 if has_one_die[row] and one_die[lane, row] else 0
                each_way = chance / all_ways
                for own in range(uint64(throws[throw]), uint64(throws[throw + 1])):
                    move = int64(scratch[own * uint64(LANES) + uint64(lane)])
                    chances[here - uint64(move)] += each_way * ways[own]
                chances[here] = chance * (stuck[throw * LANES + lane] / all_ways)
