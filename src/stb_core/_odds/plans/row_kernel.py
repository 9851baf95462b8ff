"""`spread`, for a row of boards at a time, in the slots of the fast solver.

    chance(board - move) += chance(board) * ways / all_ways

for each outcome of the board's throw and the move that the plan chooses for it. What the outcomes
with no move would add stays on the board, as the chance to be stuck there.

The choices of a *run* of neighbouring rows are made first, a move at a time, so that each move is
looked up once for all its rows. Then each row, highest first, settles its *inner* moves, which shut
only lane tiles, and hands on its chances with one vector for each other move that a lane chose.

A `run` is its first slot, its number of slots, the highest of its rows that can be reached (`top`),
each board's throw, and two spare rows. Places within it, such as `top` and `at`, count slots.
"""

from __future__ import annotations

import sys
from math import inf
from typing import Any

from numpy import bool_, int64, uint64

from ..._solver.compiling.jit import FLOAT, INT, fills, helper, kernel, reads
from ..._solver.compiling.vector import (
    add,
    add_product,
    divide,
    from_index,
    if_at_most,
    if_equal,
    is_zero,
    lanes_above,
    load,
    load_wholes,
    lower,
    magnitude,
    multiply,
    prefetch,
    splat,
    splat_whole,
    store,
    trailing_zeros,
    unrecognised,
)
from ..._solver.fast import records
from ..._solver.moves.kernel import FINDER, find_moves
from ..._solver.plan import ONE_DIE
from ..._solver.ranking import TOLERANCE
from ..._solver.slots import BARRIERS, BLOCK_BITS, LANES, mask_of, slot_of

_LARGEST = sys.float_info.max

_mask_of, _slot_of, _aligned = helper(mask_of), helper(slot_of), helper(records.aligned)


@helper
def _costs_after(is_shifted: bool, costs: Any, slot: int, spare: Any) -> Any:
    """The row from `slot` on. A shifted load can start before the first row, in barred lanes."""
    if not is_shifted or slot >= 0:
        return load(costs, slot)
    store(spare, -slot, load(costs, 0))
    return load(spare, 0)


@helper
def _try_move(kind: Any, move: int, run: Any, ranking: Any, chosen: Any) -> None:
    """Choose a move, on each board of a run that allows it, unless an earlier try was better.

    `bounds` holds the `tie_bound` of the best so far. If there are `tie_costs`, those decide among
    the moves whose `costs` are `within` their bound. `kind` says whether the move is shifted, by
    shutting a lane tile, and whether there are each of those costs.
    """
    (first, size, top, _, spare), (costs, bounds, tie_costs, within) = run, ranking
    is_shifted, has_costs, has_ties = kind
    barrier = load(BARRIERS, move % LANES * LANES) if is_shifted else splat(0.0)
    own = move & top
    others = free = top - own
    source, is_far = first + own - move, has_costs and move >= LANES << BLOCK_BITS
    ahead = max(source - size, 0)
    bounds, within, chosen = (
        from_index(bounds, own),
        from_index(within, own),
        from_index(chosen, own),
    )
    before = from_index(chosen, unrecognised(0))
    while True:
        cost = barrier
        if has_costs:
            cost = _costs_after(is_shifted, costs, source + others, spare)
            if is_shifted:
                cost = add(cost, barrier)
        if is_far:  # The next run will need these, from far memory.
            prefetch(costs, ahead + others)
        if has_ties:
            tie_cost = _costs_after(is_shifted, tie_costs, source + others, spare)
            cost = if_at_most(cost, load(within, others), tie_cost, splat(inf))
        bound, old = load(bounds, others), load_wholes(before, others)
        store(chosen, others, if_at_most(cost, bound, splat_whole(move), old))
        if has_costs:
            store(bounds, others, lower(add_product(cost, magnitude(cost), TOLERANCE), bound))
        if not others:
            break
        others = others - 1 & free


@helper
def _choose(
    finder: Any, row_bits: int, outcome: int, moves: Any, run: Any, ranking: Any, chosen: Any
) -> None:
    """Fill in each board's choice, as the slots that it subtracts, or 0 if it has none.

    The moves are tried last to first, so the first that is as good as the best stays.
    """
    (first, _, top, thrown, _), throw = run, int64(outcome >= finder.throws[1])
    at = top
    while at >= 0:  # Each row with no tile that `top` lacks.
        store(chosen, at, splat_whole(0))
        # Finite, so that no barred move is within it. Boards of the other throw take no move.
        bound = if_equal(load_wholes(thrown, at), throw, splat(_LARGEST), splat(-inf))
        store(ranking[1], at, bound)
        at = at - 1 & top if at else -1
    yes, no, has_costs, has_ties = (
        bool_(True),
        bool_(False),
        len(ranking[0]) > 0,
        len(ranking[2]) > 0,
    )
    fullest = _mask_of(first + top + LANES - 1, row_bits)
    for index in range(find_moves(finder, fullest, outcome, moves) - 1, -1, -1):
        move = _slot_of(moves[uint64(index)], row_bits)
        # Each call is compiled for its own case.
        if move % LANES:
            _try_move((yes, has_costs, has_ties), move, run, ranking, chosen)
        elif has_ties:
            _try_move((no, yes, yes), move, run, ranking, chosen)
        elif has_costs:
            _try_move((no, yes, no), move, run, ranking, chosen)
        else:
            _try_move((no, no, no), move, run, ranking, chosen)


@helper
def _mark_throws(one_die: Any, has_one_die: Any, run: Any) -> int:
    """Fill in each board's throw, and count the throws that a run needs."""
    (first, _, top, thrown, _), throws = run, 1
    for at in range(0, top + 1, LANES):
        row = uint64((first + at) // LANES)
        store(thrown, at, splat_whole(0))
        if has_one_die[row]:
            throws = 2
            for lane in range(LANES):
                thrown[uint64(at + lane)] = one_die[uint64(lane), row] != 0
    return throws


@helper
def _list_inner(finder: Any, row_bits: int, moves: Any, inner: Any) -> int:
    """Fill `inner` with each pair of an outcome and an inner move, as lanes; count them."""
    count = 0
    for outcome in range(len(finder.ways)):
        for index in range(find_moves(finder, LANES - 1 << row_bits, outcome, moves)):
            inner[count, 0], inner[count, 1] = outcome, moves[index] >> row_bits
            count += 1
    return count


@helper
def _arriving(chosen: Any, at: int, move: Any, spare: Any) -> Any:
    """The row in `spare`, from the lanes that chose a move, in the lanes that it leads them to."""
    shift = move % LANES
    return if_equal(load_wholes(chosen, at + shift), move, load(spare, shift), splat(0.0))


@helper
def _spread_row(
    finder: Any, inner: Any, throws: int, all_ways: float, run: Any, at: int, choices: Any,
    chances: Any,
) -> None:  # fmt: skip
    """Hand on the chances of the row `at` a run's slot. `choices` has those of each outcome."""
    (first, size, _, thrown, spare), ways, one_way = run, finder.ways, 1 / all_ways
    slot, outcomes, stride = first + at, finder.throws[throws], size + LANES
    reached = new = load(chances, slot)
    while not is_zero(new):
        store(spare, 0, multiply(new, one_way))
        new = splat(0.0)
        for index in range(len(inner)):
            outcome = inner[index, 0]
            if outcome < outcomes:
                arriving = _arriving(choices, outcome * stride + at, inner[index, 1], spare)
                new = add_product(new, arriving, ways[uint64(outcome)])
        reached = add(reached, new)
    each_way, stuck = multiply(reached, one_way), splat(0.0)
    store(spare, 0, each_way)
    for throw in range(throws):
        stuck_ways = splat(0.0)
        for outcome in range(finder.throws[throw], finder.throws[throw + 1]):
            here, own_ways = outcome * stride + at, ways[uint64(outcome)]
            chosen, move = load_wholes(choices, here), choices[uint64(here)]
            stuck_ways = if_equal(chosen, 0, add(stuck_ways, splat(own_ways)), stuck_ways)
            # Most lanes choose as the lowest does. Its lack of a move does no harm here.
            arriving = if_equal(chosen, move, each_way, splat(0.0))
            while True:
                target = slot - (move & -LANES)
                store(chances, target, add_product(load(chances, target), arriving, own_ways))
                prefetch(chances, max(target - size, 0))  # The next run will often go there.
                chosen = if_equal(chosen, move, splat_whole(0), chosen)
                left = lanes_above(chosen, LANES - 1)
                if not left:
                    break
                move = choices[uint64(here + trailing_zeros(left))]
                arriving = _arriving(choices, here, move, spare)
        stuck = if_equal(load_wholes(thrown, at), throw, stuck_ways, stuck)
    store(chances, slot, multiply(reached, divide(stuck, all_ways)))


@kernel(
    FINDER, reads("f8"), reads("f8"), reads("u1", 2), reads("?"), INT, FLOAT,
    INT, INT, INT, fills("i8"), fills("i8", 2), fills("i4"), fills("f8"), fills("f8"),
)  # fmt: skip
def spread_rows(
    finder: Any, costs: Any, tie_costs: Any, one_die: Any, has_one_die: Any, row_bits: int,
    all_ways: float, low: int, high: int, rows: int, moves: Any, inner: Any, wholes: Any,
    scratch: Any, chances: Any,
) -> None:  # fmt: skip
    """For the rows `low:high`, turn the chance to reach each board into that of being stuck there.

    `one_die` is by lane and row, and `has_one_die` by row. A run has `rows` rows. `moves` is from
    `room_for_moves`, and `inner` has LANES pairs for each outcome. `wholes` has a run and a row for
    each outcome and one more, and `scratch` has two runs and three rows.
    """
    inner, size = inner[: _list_inner(finder, row_bits, moves, inner)], rows * LANES
    spare = from_index(scratch, _aligned(scratch))  # Two rows, for shifting one.
    bounds, tie_bounds = from_index(spare, 2 * LANES), from_index(spare, 2 * LANES + size)
    thrown = from_index(wholes, 2 * _aligned(wholes))
    choices = from_index(thrown, size)
    for first in range(high * LANES - size, low * LANES - 1, -size):
        # No row can be reached that has a tile which `top` lacks. A literal would compile twice.
        top: Any = int64(0)
        is_reached = False
        for at in range(0, size, LANES):
            if not is_zero(load(chances, first + at)):
                top, is_reached = top | at, True
        if not is_reached:
            continue
        run = first, size, top, thrown, spare
        throws = _mark_throws(one_die, has_one_die, run)
        store(spare, 0, splat(0.0))
        for outcome in range(finder.throws[throws]):
            chosen = from_index(choices, outcome * (size + LANES))
            ranking = costs, bounds, tie_costs[:0], bounds
            for _ in range(2 if len(tie_costs) else 1):
                _choose(finder, row_bits, outcome, moves, run, ranking, chosen)
                ranking = costs, tie_bounds, tie_costs[:], bounds
        store(spare, LANES, splat(0.0))
        for at in range(top, -1, -LANES):
            if not is_zero(load(chances, first + at)):
                _spread_row(finder, inner, throws, all_ways, run, at, choices, chances)


@helper
def _if_open(move: int, row: Any) -> Any:
    """A row, with 0 in the lanes that lack a move's lane tiles."""
    return if_at_most(load(BARRIERS, move % LANES * LANES), splat(0.0), row, splat(0.0))


@helper
def _after_move(move: int, row: Any, spare: Any) -> Any:
    """A row's lanes that allow a move, in the lanes that it leads them to."""
    if not move % LANES:
        return row
    store(spare, 0, _if_open(move, row))
    return load(spare, move % LANES)


@kernel(
    FINDER, reads("u1", 2), reads("?"), INT, FLOAT, INT, INT, fills("i8"), fills("i8", 2),
    fills("f8"), fills("f8"),
)  # fmt: skip
def spread_rows_evenly(
    finder: Any, one_die: Any, has_one_die: Any, row_bits: int, all_ways: float, low: int,
    high: int, moves: Any, inner: Any, scratch: Any, chances: Any,
) -> None:  # fmt: skip
    """As `spread_rows`, for random play. `scratch` has a row for each outcome, and four more."""
    inner = inner[: _list_inner(finder, row_bits, moves, inner)]
    spare = from_index(scratch, _aligned(scratch))
    thrown, shares = from_index(spare, 2 * LANES), from_index(spare, 3 * LANES)
    zero, one = splat(0.0), splat(1.0)
    store(spare, LANES, zero)
    for row in range(high - 1, low - 1, -1):
        slot, fullest = row * LANES, _mask_of(row * LANES + LANES - 1, row_bits)
        reached = new = load(chances, slot)
        if is_zero(reached):
            continue
        # Each outcome's share is the chance of any one of its moves.
        stuck, outcomes, of_one_die = zero, finder.throws[1], zero
        if has_one_die[row]:
            for lane in range(LANES):
                thrown[lane] = one_die[lane, row] / ONE_DIE
            outcomes, of_one_die = finder.throws[2], load(thrown, 0)
        for outcome in range(outcomes):
            throw = (
                of_one_die if outcome >= finder.throws[1] else add_product(one, of_one_die, -1.0)
            )
            ways, count = multiply(throw, finder.ways[outcome]), zero
            for index in range(find_moves(finder, fullest, outcome, moves)):
                count = add(count, _if_open(moves[uint64(index)] >> row_bits, one))
            stuck = add(stuck, if_at_most(count, zero, ways, zero))
            share = divide(ways, multiply(if_at_most(count, one, one, count), all_ways))
            store(shares, outcome * LANES, share)
        while not is_zero(new):
            before, new = new, zero
            for index in range(len(inner)):
                if inner[index, 0] < outcomes:
                    leaving = multiply(before, load(shares, inner[index, 0] * LANES))
                    new = add(new, _after_move(inner[index, 1], leaving, spare))
            reached = add(reached, new)
        for outcome in range(outcomes):
            leaving = multiply(reached, load(shares, outcome * LANES))
            for index in range(find_moves(finder, fullest, outcome, moves)):
                move = _slot_of(moves[uint64(index)], row_bits)
                if move >= LANES:
                    target = slot - (move & -LANES)
                    arriving = _after_move(move, leaving, spare)
                    store(chances, target, add(load(chances, target), arriving))
        store(chances, slot, multiply(reached, divide(stuck, all_ways)))
