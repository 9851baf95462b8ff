"""`spread`, for a row of boards at a time, in the slots of the fast solver.

    chance(board - move) += chance(board) * ways / all_ways

for each outcome of the board's throw and the move that the plan chooses for it. What the outcomes
with no move would add stays on the board, as the chance to be stuck there.

A row's moves are chosen with vectors, as in `_solver/fast/row_kernel.py`. For the outcomes on which
its lanes choose differently, they hand on their chances one by one, highest first, since a lane
can lead to a lower one. The other outcomes then take one vector each.
"""

from __future__ import annotations

import sys
from math import inf
from typing import Any

from numpy import int64, uint64

from ..._solver.compiling.jit import FLOAT, INT, fills, helper, kernel, reads
from ..._solver.compiling.vector import (
    add,
    add_product,
    divide,
    if_at_most,
    is_zero,
    load,
    lower,
    magnitude,
    multiply,
    prefetch,
    splat,
    store,
)
from ..._solver.moves.kernel import FINDER, find_moves
from ..._solver.ranking import TOLERANCE
from ..._solver.slots import BARRIERS, BLOCK_BITS, LANES, slot_of

_LARGEST = sys.float_info.max
_STUCK = 2 * LANES
"""Where the scratch space holds each throw's chance of no move. Two spare rows come first."""
_AHEAD = 4
"""How many rows ahead far memory is asked for."""

_slot_of = helper(slot_of)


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
def _choose(plan: Any, slot: int, moves: Any, count: int, after: Any, spare: Any) -> Any:
    """Each lane's choice among `count` moves, as the slots that it subtracts; 0 if it has none."""
    (costs, tie_costs, row_bits), best = plan, splat(inf)
    for index in range(count):
        moves[index] = _slot_of(moves[index], row_bits)
        cost = load(BARRIERS, moves[index] % LANES * LANES)
        if len(costs) and count > 1:
            cost = add(cost, _costs_after(costs, slot - moves[index], spare))
            prefetch(costs, max(slot - moves[index] - 2 * LANES, 0))  # For a row soon to come.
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


@helper
def _prefetch_targets(array: Any, row: int) -> None:
    """The moves of one tile lead to other blocks, in far memory."""
    far = row >> BLOCK_BITS << BLOCK_BITS
    while far:
        prefetch(array, (row - (far & -far)) * LANES)
        far &= far - 1


@kernel(
    FINDER, reads("f8"), reads("f8"), reads("u1", 2), reads("?"), INT, FLOAT,
    INT, INT, fills("i8"), fills("f8"), fills("f8"),
)  # fmt: skip
def spread_rows(
    finder: Any, costs: Any, tie_costs: Any, one_die: Any, has_one_die: Any, row_bits: int,
    all_ways: float, low: int, high: int, lists: Any, scratch: Any, chances: Any,
) -> None:  # fmt: skip
    """For the rows `low:high`, turn the chance to reach each board into that of being stuck there.

    `one_die` is by lane and row, and `has_one_die` by row. `lists` has a place for each outcome and
    for each move of one outcome. `scratch` has a row for each of those, after four others.
    """
    throws, ways, outcomes, one_way = finder.throws, finder.ways, len(finder.ways), 1 / all_ways
    moves, chosen_moves, after = (
        lists[outcomes:],
        scratch[4 * LANES :],
        scratch[(outcomes + 4) * LANES :],
    )
    for row in range(high - 1, low - 1, -1):
        slot, mask = row * LANES, (LANES - 1) << row_bits | row
        if row - _AHEAD >= low and not is_zero(load(chances, slot - _AHEAD * LANES)):
            _prefetch_targets(chances, row - _AHEAD)
            if len(costs):
                _prefetch_targets(costs, row - _AHEAD)
        if is_zero(load(chances, slot)):
            continue
        # Outcomes on which the lanes differ are listed from the front, and the rest from the back.
        differing, alike, is_mixed = 0, outcomes, has_one_die[row]
        for throw in range(1 + is_mixed):
            stuck_ways = splat(0.0)
            for outcome in range(throws[throw], throws[throw + 1]):
                count = find_moves(finder, mask, outcome, moves)
                chosen = _choose((costs, tie_costs, row_bits), slot, moves, count, after, scratch)
                store(chosen_moves, outcome * LANES, chosen)
                misses = if_at_most(chosen, splat(0.0), splat(1.0), splat(0.0))
                stuck_ways = add_product(stuck_ways, misses, ways[uint64(outcome)])
                first = chosen_moves[uint64(outcome * LANES)]
                prefetch(chances, slot - int64(first))
                is_alike = is_zero(add(chosen, splat(-first))) & (not is_mixed)
                lists[uint64(differing)] = lists[uint64(alike - 1)] = outcome
                differing, alike = differing + (not is_alike), alike - is_alike
            store(scratch, _STUCK + throw * LANES, divide(stuck_ways, all_ways))
        for lane in range(LANES - 1, -1, -1):
            here, first_listed, end = uint64(slot + lane), 0, differing
            chance, throw = chances[here], 0
            if is_mixed:
                throw = 1 if one_die[lane, row] else 0
                first_listed, end = throws[throw], throws[throw + 1]
            each_way = chance * one_way
            for listed in range(uint64(first_listed), uint64(end)):
                own = uint64(lists[listed])
                move = int64(chosen_moves[own * uint64(LANES) + uint64(lane)])
                chances[here - uint64(move)] += each_way * ways[own]
            scratch[lane] = each_way
            chances[here] = chance * scratch[uint64(_STUCK + throw * LANES + lane)]
        stuck, each_ways = load(chances, slot), load(scratch, 0)
        for listed in range(uint64(alike), uint64(outcomes)):
            own = uint64(lists[listed])
            target = slot - int64(chosen_moves[own * uint64(LANES)])
            store(chances, target, add_product(load(chances, target), each_ways, ways[own]))
        store(chances, slot, stuck)
