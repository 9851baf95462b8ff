"""The roll of `rolls.py`, compiled, over a block of positions and as the sweep of `turns.py`.

Each lane of a vector is a column: a board of the rival, or whatever else stays as it is.
"""

from __future__ import annotations

from math import inf
from typing import Any

import numpy as np
from numba import types
from numpy import int64, uint64

from ..._solver import plan
from ..._solver.compiling.jit import FLOAT, INT, fills, helper, kernel, reads
from ..._solver.compiling.vector import (
    add,
    add_product,
    divide,
    finite_or,
    if_at_most,
    load,
    lower,
    magnitude,
    multiply,
    only_lanes,
    splat,
    store,
)
from ..._solver.slots import LANES
from .choices import LOWEST, STALLING, TIE, WEIGHED

_PLACES, _FLOATS, _TABLE = reads("i4"), reads("f8"), reads("f8", 2)
_MOVES = types.Tuple([_PLACES] * 4 + [_FLOATS])
_REOPENINGS = types.Tuple([_PLACES] * 3 + [_FLOATS])
_SEAT = types.Tuple([FLOAT, _TABLE, _FLOATS])
_ANY_COST = 2.0

_weight_of = helper(plan.weight_of)


@helper
def _links(first: Any, item: Any) -> Any:
    return range(uint64(first[uint64(item)]), uint64(first[uint64(item + 1)]))


@helper
def _backwards(first: Any, item: Any) -> Any:
    return range(int64(first[uint64(item + 1)]) - 1, int64(first[uint64(item)]) - 1, -1)


@helper
def _place(moves: Any, link: Any, width: Any, column: Any) -> Any:
    """Of the vector that a link leads to."""
    return int64(moves[2][uint64(moves[1][uint64(link)])]) * width + column


@helper
def _weights(costs: Any, best: Any, sharpness: float, spare: Any) -> Any:
    """Of a choice in each lane: 0 where its cost is infinite."""
    nothing = splat(0.0)
    store(spare, 0, finite_or(add_product(costs, best, -1.0), nothing))
    for lane in range(len(spare)):  # LLVM would unroll a constant count, and not vectorise it.
        spare[lane] = _weight_of(spare[lane], sharpness)
    return if_at_most(costs, splat(_ANY_COST), load(spare, 0), nothing)


@helper
def _unless_worse(cost: Any, value: Any, best: Any, taken: Any) -> Any:
    """Shown the choices from the last to the first, this ends on the one that Hard makes."""
    return lower(cost, best), if_at_most(cost, add(best, splat(TIE)), value, taken)


@helper
def _move(
    moves: Any, reopenings: Any, seat: Any, tables: Any, at: Any, outcome: Any, spare: Any
) -> Any:
    """For one outcome: the lowest cost, or infinity if it has no move, and the seat's value.

    A reopening is a load from further back in the same row, of which only some lanes count.
    """
    (sharpness, _, weights), (costs, values, plane), (node, column, here) = seat, tables, at
    first, outcomes, width = moves[0], len(moves[4]), values.shape[-1]
    item, lanes_item = node * outcomes + outcome, column // LANES * outcomes + outcome
    best, value, nothing = splat(inf), splat(0.0), splat(0.0)
    if sharpness == WEIGHED:
        for link in _links(first, item):
            best = nothing
            if weights[link]:
                after = load(values, plane + _place(moves, link, width, column))
                value = add_product(value, after, weights[link])
        if reopenings is not None:  # noqa: SIM102  # numba drops only a branch of this form.
            if not len(_links(first, item)):
                first_shift, shifts, lanes, lane_weights = reopenings
                for link in _links(first_shift, lanes_item):
                    best = lower(best, only_lanes(nothing, lanes[link]))
                    after = load(values, here + int64(shifts[link]))
                    value = add_product(value, after, load(lane_weights, int64(link) * LANES))
        return best, value
    if sharpness == inf:
        if reopenings is not None:
            first_shift, shifts, lanes, _ = reopenings
            for back in _backwards(first_shift, lanes_item):
                to = here + int64(shifts[uint64(back)])
                cost = only_lanes(load(costs, to), lanes[uint64(back)])
                best, value = _unless_worse(cost, load(values, to), best, value)
        for back in _backwards(first, item):
            to = _place(moves, back, width, column)
            best, value = _unless_worse(load(costs, to), load(values, plane + to), best, value)
        return best, value
    for link in _links(first, item):
        best = lower(best, load(costs, _place(moves, link, width, column)))
    if reopenings is not None:
        first_shift, shifts, lanes, _ = reopenings
        for link in _links(first_shift, lanes_item):
            best = lower(best, only_lanes(load(costs, here + int64(shifts[link])), lanes[link]))
    if sharpness == LOWEST:
        return best, finite_or(best, nothing)
    total = nothing
    for link in _links(first, item):
        to = _place(moves, link, width, column)
        weight = _weights(load(costs, to), best, sharpness, spare)
        total, value = add(total, weight), add_product(value, load(values, plane + to), weight)
    if reopenings is not None:
        first_shift, shifts, lanes, _ = reopenings
        for link in _links(first_shift, lanes_item):
            to = here + int64(shifts[link])
            weight = _weights(only_lanes(load(costs, to), lanes[link]), best, sharpness, spare)
            total, value = add(total, weight), add_product(value, load(values, to), weight)
    return best, finite_or(divide(value, total), nothing)


@helper
def _roll(
    moves: Any, reopenings: Any, seat: Any, tables: Any, at: Any, missed: Any, spare: Any
) -> Any:
    """What `rolls.roll` gives, for one vector."""
    (sharpness, throws, _), first_outcome, chances, node = seat, moves[3], moves[4], at[0]
    nothing, one = splat(0.0), splat(1.0)
    lowest, moved, hits, is_first = nothing, nothing, nothing, True
    for throw in range(len(throws)):
        if not throws[throw, node]:
            continue
        cost, sum_, hit = nothing, nothing, nothing
        for outcome in range(int64(first_outcome[throw]), int64(first_outcome[throw + 1])):
            best, value = _move(moves, reopenings, seat, tables, at, outcome, spare)
            chance = if_at_most(best, splat(_ANY_COST), splat(chances[uint64(outcome)]), nothing)
            cost = add_product(cost, finite_or(best, nothing), chance)
            sum_, hit = add_product(sum_, value, chance), add(hit, chance)
        cost = add_product(cost, add_product(one, hit, -1.0), missed)
        if sharpness != LOWEST:
            cost = if_at_most(hit, nothing, add(cost, splat(STALLING)), cost)
        if is_first:
            lowest, moved, hits, is_first = cost, sum_, hit, False
            continue
        if sharpness == WEIGHED:
            share = splat(throws[throw, node])
        elif sharpness in (LOWEST, inf):
            share = if_at_most(lowest, add(cost, splat(TIE * (sharpness > 0))), nothing, one)
        else:
            best = lower(cost, lowest)
            share = _weights(cost, best, sharpness, spare)
            share = divide(share, add(share, _weights(lowest, best, sharpness, spare)))
        rest = add_product(one, share, -1.0)
        moved = add_product(multiply(moved, rest), sum_, share)
        hits = add_product(multiply(hits, rest), hit, share)
    return moved, hits


@kernel(_MOVES, _SEAT, reads(np.intp), INT, _TABLE, reads("f8", 3), fills("f8", 3), fills("f8"))
def roll_block(
    moves: Any, seat: Any, nodes: Any, column: int, costs: Any, stack: Any, found: Any, spare: Any
) -> None:
    """`rolls.roll`. The last table of `found` comes with the costs of a miss, and gets the hits."""
    planes, size, width = len(stack), found.shape[1] * found.shape[2], found.shape[2]
    for row in range(len(nodes)):
        for lane in range(0, width, LANES):
            place, at = row * width + lane, (int64(nodes[row]), column + lane, 0)
            missed = load(found, planes * size + place)
            for plane in range(planes):
                tables = costs, stack, plane * stack.shape[1] * stack.shape[2]
                if seat[0] == LOWEST:  # As a constant, so that the solver gets a loop of its own.
                    solver = LOWEST, seat[1], seat[2]
                    moved, hits = _roll(moves, None, solver, tables, at, missed, spare)
                else:
                    moved, hits = _roll(moves, None, seat, tables, at, missed, spare)
                store(found, plane * size + place, moved)
                store(found, planes * size + place, hits)


@helper
def _pass_dice(columns: Any, mine: int, rival: Any, sign: float, missed: Any) -> None:
    """Fill in what a miss is worth along one row. Each row's board has a column as the rival's."""
    turned = uint64(columns[mine])
    for theirs in range(uint64(1), uint64(len(columns))):
        missed[uint64(columns[theirs])] = (sign < 0) + sign * rival[theirs, turned]


@kernel(
    _MOVES, _REOPENINGS, _SEAT, _PLACES, _PLACES, INT, INT,
    _TABLE, fills("f8", 2), _TABLE, FLOAT, fills("f8", 2), fills("f8"),
)  # fmt: skip
def sweep_rows(
    moves: Any, reopenings: Any, seat: Any, nodes: Any, columns: Any, first_row: int, end_row: int,
    costs: Any, values: Any, rival: Any, sign: float, misses: Any, spare: Any,
) -> float:  # fmt: skip
    """`turns.Sweeper.sweep`, for some rows."""
    width, tables, steadiest = values.shape[1], (costs, values, 0), splat(0.0)
    for mine in range(first_row, end_row):
        node, row = int64(nodes[mine]), mine * width
        _pass_dice(columns, mine, rival, sign, misses[0])
        if seat[0] >= 0 and seat[1][:, node].sum() > 1:
            _pass_dice(columns, mine, costs, -1.0, misses[1])
        for column in range(0, columns[0], LANES):
            at, miss = (node, column, row + column), load(misses, column)
            if seat[0] == LOWEST:
                solver = LOWEST, seat[1], seat[2]
                moved, hits = _roll(moves, reopenings, solver, tables, at, miss, spare)
            else:
                cost = load(misses, width + column)
                moved, hits = _roll(moves, reopenings, seat, tables, at, cost, spare)
            new = add_product(moved, add_product(splat(1.0), hits, -1.0), miss)
            change = add_product(new, load(values, row + column), -1.0)
            steadiest = lower(steadiest, multiply(magnitude(change), -1.0))
            store(values, row + column, new)
    store(spare, 0, steadiest)
    most = 0.0
    for lane in range(LANES):
        most = max(most, -spare[lane])
    return most
