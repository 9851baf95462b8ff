"""The recurrence of `exact.py`, for a row of boards at a time.

    cost(board) = min over dice of the mean over rolls of
                  min over moves of cost(board - move), or stuck(board) if there is no move

A move that shuts a row tile leads to a finished row, so it is one vector load. If it shuts lane
tiles too, the load is shifted, and a barrier of infinity covers the lanes where they aren't open.
A move of lane tiles alone leads into the row itself. Those few are left for `settle`.
"""

from __future__ import annotations

from math import inf
from typing import Any

from numpy import uint64

from ..compiling.jit import helper, kernel
from ..compiling.vector import (
    add,
    add_product,
    finite_or,
    load,
    lower,
    only_lanes,
    prefetch,
    splat,
    store,
    trailing_zeros,
)
from ..slots import BATCH, BLOCK_BITS, LANES
from .unit_kernel import ARGUMENTS, aligned, fits_of, settle, stuck_row


@helper
def _best_move(
    costs: Any, slot: int, fits: Any, words: Any, barriers: Any, at: Any, end: Any
) -> Any:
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
            barrier = load(barriers, (move & LANES - 1) * LANES)
            best = lower(add(barrier, load(costs, slot - move)), best)
            shifted &= shifted - 1
        at += uint64(1)
        if at == end:
            return best
        legal = low[at] & middle[at] & top[at]
        plain = legal & words[at].plain
        shifted = legal ^ plain


@helper
def _prefetch_sources(costs: Any, slot: int, block: int) -> None:
    """Rows of other blocks come from far memory, first for the moves of one tile."""
    while block:
        prefetch(costs, slot - ((block & -block) << BLOCK_BITS) * LANES)
        block &= block - 1


@kernel(*ARGUMENTS)
def solve_rows(
    costs: Any, block: int, forced: bool, scratch: Any, stuck: Any, by_lane: Any, target: float,
    batches: Any, lanes: Any, fits: Any, words: Any, outcomes: Any, ways: Any,
    barriers: Any, throws: Any, sums: Any, terms: Any, all_ways: float,
) -> int:  # fmt: skip
    """Fill in a block's costs, and return the index of slot 0. See `RowTables` for the tables.

    Unless moves are `forced`, being stuck must be no better than any move, and so can stand among
    them, in the row's own slot.
    """
    origin: int = LANES + aligned(costs)
    scratch = scratch[aligned(scratch) :]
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
            own = stuck_row(stuck, by_lane, target, row)
            if forced:
                store(scratch, here, own)
                own = splat(inf)
            store(costs, slot, own)
            row_fits = fits_of(fits, block, row)
            for throw in range(2):
                total = splat(inf)
                allowed = lanes[uint64(first_row + row), throw]
                if allowed:
                    total = splat(0.0)
                    word = throws[throw].first_word
                    for index in range(throws[throw].first, throws[throw].end):
                        outcome = outcomes[index]
                        end = uint64(outcome.end_word)
                        best = _best_move(costs, slot, row_fits, words, barriers, word, end)
                        word = end
                        if outcome.kept[0]:
                            store(scratch, outcome.kept[0] + here, best)
                        if forced:
                            best = finite_or(best, load(scratch, here))
                        total = add_product(total, best, load(ways, index * LANES))
                    if allowed != (1 << LANES) - 1:
                        total = only_lanes(total, allowed)
                store(scratch, throws[throw].totals + here, total)
        settle(scratch, sums, terms, forced, all_ways)
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            if row >= 0:
                solved = load(scratch, throws[0].totals + place * LANES)
                store(costs, first_slot + row * LANES, solved)
    return origin
