"""The recurrence of `exact.py`, for a row of boards at a time.

    cost(board) = min over dice of the mean over rolls of
                  min over moves of cost(board - move), or stuck(board) if there is no move

A move that shuts a row tile leads to a finished row, so it is one vector load. If it shuts lane
tiles too, the load is shifted, and a barrier of infinity covers the lanes where they aren't open.
A move of lane tiles alone leads into the row itself. Those few are left for last, and settled
one lane after another, for a batch of independent rows at once.
"""

from __future__ import annotations

from math import inf
from typing import Any

import numpy as np
from numpy import int64, uint64

from ..compiling.jit import BOOL, FLOAT, INT, fills, helper, kernel, reads, unchecked
from ..compiling.vector import (
    add,
    add_product,
    divide,
    finite_or,
    load,
    load_column,
    lower,
    only_lanes,
    prefetch,
    splat,
    store,
    store_column,
    trailing_zeros,
)
from ..moves.finder import WORD_BITS
from ..slots import BATCH, BLOCK_BITS, LANES

# The legal moves of a row are the AND of three look-ups, by these parts of its number.
PARTS = (0, 5, BLOCK_BITS)
_MIDDLE = 1 << PARTS[1]
_TOP = _MIDDLE + (1 << PARTS[2] - PARTS[1])

# The scratch space is areas of one batch each: these, then one for each outcome that is kept.
AREA = BATCH * LANES
COSTS, STUCK, TOTALS, KEPT = 0, AREA, 2 * AREA, 4 * AREA

WORD = np.dtype([("plain", "i8"), ("moves", "u4", WORD_BITS + 2)])
"""Moves that shut a row tile, as slot differences, then zeros. Plain ones shut no lane tile."""
OUTCOME = np.dtype([("ways", "f8", LANES), ("end_word", "u4"), ("kept", "u4")])
"""An outcome with lane moves is kept, and its `ways` are 0 on the lanes that have one."""
SUM = np.dtype([("lane", "u4"), ("total", "u4"), ("end_term", "u4")])
"""One lane's sum for one throw, to be finished by its terms."""
TERM = np.dtype([("ways", "f8"), ("kept", "u4"), ("after", "u4")])
"""A lane move, and the lane that it leads to. Only an outcome's last has ways."""

_BARRIERS = np.array(
    [0.0 if lane & tiles == tiles else inf for tiles in range(LANES) for lane in range(LANES)]
)


@helper
def _best_move(costs: Any, slot: int, fits: Any, words: Any, at: Any, end: Any) -> Any:
    """The lowest cost after a row's legal moves among `words[at:end]`."""
    low, middle, top = fits
    legal = low[at] & middle[at] & top[at]
    plain = legal & words[at].plain
    shifted = legal ^ plain
    # With no plain move this picks a zero, and so loads the row's own slot.
    best = load(costs, slot - words[at].moves[trailing_zeros(plain)])
    plain &= plain - 1
    while True:
        moves = words[at].moves
        while plain:
            best = lower(best, load(costs, slot - moves[trailing_zeros(plain)]))
            plain &= plain - 1
        while shifted:
            move = moves[trailing_zeros(shifted)]
            barrier = load(_BARRIERS, (move & LANES - 1) * LANES)
            best = lower(add(barrier, load(costs, slot - move)), best)
            shifted &= shifted - 1
        at += uint64(1)
        if at == end:
            return best
        legal = low[at] & middle[at] & top[at]
        plain = legal & words[at].plain
        shifted = legal ^ plain


@helper
def _settle(scratch: Any, sums: Any, terms: Any, forced: bool, all_ways: float) -> None:
    """Finish a batch's totals with the lane moves, and keep each lane's better throw."""
    at = uint64(0)
    for lane_sum in sums:
        total = load_column(scratch, lane_sum.total)
        end = uint64(lane_sum.end_term)
        while at < end:
            best = load_column(scratch, terms[at].kept)
            while True:
                term = terms[at]
                at += uint64(1)
                best = lower(best, load_column(scratch, COSTS + term.after))
                if term.ways:
                    break
            if forced:
                best = finite_or(best, load_column(scratch, STUCK + lane_sum.lane))
            total = add_product(total, best, term.ways)
        cost = divide(total, all_ways)
        if lane_sum.total >= TOTALS + AREA:
            cost = lower(cost, load_column(scratch, COSTS + lane_sum.lane))
        store_column(scratch, COSTS + lane_sum.lane, cost)


@helper
def _prefetch_sources(costs: Any, slot: int, block: int) -> None:
    """Rows of other blocks come from far memory, first for the moves of one tile."""
    while block:
        prefetch(costs, slot - ((block & -block) << BLOCK_BITS) * LANES)
        block &= block - 1


@helper
def _aligned(array: Any) -> Any:
    """The first index that starts a cache line."""
    return -int64(array.ctypes.data) // 8 % 8


@unchecked
@kernel(
    fills("f8"), INT, reads("f8"), BOOL, fills("f8"), reads("i2"), reads("u2", 2), reads("i8", 2),
    reads(WORD), reads(OUTCOME), reads("u8", 2), reads(SUM), reads(TERM), FLOAT,
)  # fmt: skip
def solve_block(
    costs: Any,
    block: int,
    stuck: Any,
    forced: bool,
    scratch: Any,
    batches: Any,
    lanes: Any,
    fits: Any,
    words: Any,
    outcomes: Any,
    throws: Any,
    sums: Any,
    terms: Any,
    all_ways: float,
) -> int:
    """Fill in a block's costs, and return the index of slot 0. See `RowTables` for the tables.

    Unless moves are `forced`, being stuck must be no better than any move, and so can stand among
    them, in the row's own slot.
    """
    origin: int = LANES + _aligned(costs)
    scratch = scratch[_aligned(scratch) :]
    first_row = block << BLOCK_BITS
    first_slot = origin + first_row * LANES
    for batch in range(0, len(batches), BATCH):
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            if row < 0:
                break
            slot, here = first_slot + row * LANES, place * LANES
            if block:
                ahead = batches[uint64(min(batch + place + 2, len(batches) - 1))]
                _prefetch_sources(costs, first_slot + max(ahead, 0) * LANES, block)
            if forced:
                store(costs, slot, splat(inf))
                store(scratch, STUCK + here, load(stuck, row * LANES))
            else:
                store(costs, slot, load(stuck, row * LANES))
            low, middle = uint64(row % _MIDDLE), uint64(_MIDDLE + row // _MIDDLE)
            row_fits = fits[low], fits[middle], fits[uint64(_TOP + block)]
            for throw in range(2):
                total = splat(inf)
                allowed = lanes[uint64(first_row + row), throw]
                if allowed:
                    total = splat(0.0)
                    word = throws[throw, 2]
                    for index in range(throws[throw, 0], throws[throw, 1]):
                        outcome = outcomes[index]
                        end = uint64(outcome.end_word)
                        best = _best_move(costs, slot, row_fits, words, word, end)
                        word = end
                        if outcome.kept:
                            store(scratch, outcome.kept + here, best)
                        if forced:
                            best = finite_or(best, load(scratch, STUCK + here))
                        total = add_product(total, best, load(outcome.ways, 0))
                    if allowed != (1 << LANES) - 1:
                        total = only_lanes(total, allowed)
                store(scratch, TOTALS + throw * AREA + here, total)
        _settle(scratch, sums, terms, forced, all_ways)
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            if row >= 0:
                store(costs, first_slot + row * LANES, load(scratch, COSTS + place * LANES))
    return origin
