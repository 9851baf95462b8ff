"""The recurrence of `row_kernel.py`, with the lowest tiles factored out of the moves.

The lowest tiles are in most of the moves. The rows that differ only in those tiles form a group,
and its outcomes are the totals, taken in rising order. Let best[k][t](board) be the lowest cost
after an outer move of total t that shuts, of the group's tiles, only some of the first k. Where any
subset with the right total is a move, and the k-th tile is open and bears the number n,

    best[k][t](board) = min(best[k - 1][t](board), best[k - 1][t - n](board without that tile))

Only best[0] has moves to try. They are the same for every row of the group, and lead to
neighbouring rows. For the rest, each outcome leaves best[k - 1] of the rows that lack the k-th tile
in the scratch space, at `earlier[k - 1]`, where it first finds those of n totals before.
"""

from __future__ import annotations

from math import inf
from typing import Any

from numpy import int64, uint64

from ..compiling.jit import helper, kernel, unchecked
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
from ..slots import BARRIERS, BATCH, BLOCK_BITS, GROUP, GROUP_BITS, LANES
from .records import BATCH_ROWS, FIRST_AREA, GROUP_SLOTS
from .unit_kernel import ARGUMENTS, aligned, fits_of, settle

# The scratch space starts with two groups: one of infinities, and one for the best moves so far.
# The rows that outcomes leave for later ones come next, and end where the totals start.
_NOTHING, _SO_FAR = 0, GROUP_SLOTS


@helper
def _best_moves(
    costs: Any, slot: int, fits: Any, words: Any, first_word: Any, end: Any, scratch: Any
) -> Any:
    """Two groups of costs, of which the lower is best[0], and whether some board may have no move.

    Few totals have more than two moves, so most need no more than a note of where they lead.
    """
    low, middle, top = fits
    first = second = scratch[_NOTHING:]
    so_far, count, may_miss = scratch[_SO_FAR:], 0, True
    for word in range(first_word, end):
        legal, moves = low[word] & middle[word] & top[word], words[word].moves
        plain = legal & words[word].plain
        shifted = legal ^ plain
        may_miss &= not plain
        while plain:
            after = costs[uint64(slot - moves[trailing_zeros(plain)]) :]
            plain &= plain - 1
            if count == 2:
                for at in range(0, GROUP_SLOTS, LANES):
                    best = lower(load(first, at), load(second, at))
                    store(so_far, at, lower(best, load(after, at)))
                first, second, count = so_far, scratch[_NOTHING:], 1
            else:
                first, second, count = after, first, count + 1
        while shifted:
            move = moves[trailing_zeros(shifted)]
            shifted &= shifted - 1
            barrier = load(BARRIERS, move % LANES * LANES)
            for at in range(0, GROUP_SLOTS, LANES):
                best = lower(load(first, at), load(second, at))
                store(so_far, at, lower(add(barrier, load(costs, slot - move + at)), best))
            first, second, count = so_far, scratch[_NOTHING:], 1
    return first, second, may_miss


@helper
def _add_to_row(member: int, arguments: Any) -> None:
    """Go from best[0] to the best outer move on one row of a group, and add it to the total."""
    (first, second, may_miss), earlier, stuck, is_kept, kept, ways, totals = arguments
    own, in_area = member * LANES, member * BATCH_ROWS
    best = lower(load(first, own), load(second, own))
    for tile in range(GROUP_BITS):
        other_tiles = (member >> tile + 1 << tile) + (member & (1 << tile) - 1)
        if member >> tile & 1:
            best = lower(best, load(earlier[tile], other_tiles * LANES))
        else:
            store(earlier[tile], other_tiles * LANES, best)
    if is_kept:
        store(kept, in_area, best)
    if may_miss:
        best = finite_or(best, load(stuck, own))
    weights = load(ways, own) if is_kept else splat(ways[0])
    store(totals, in_area, add_product(load(totals, in_area), best, weights))


@helper
def _add_to_rows(*arguments: Any) -> None:
    """Written out, so that each row gets straight code. A row must read before lower ones write."""
    last: Any = int64(GROUP - 1)  # Not a literal: numba would compile a copy for each.
    _add_to_row(last - 0, arguments), _add_to_row(last - 1, arguments)
    _add_to_row(last - 2, arguments), _add_to_row(last - 3, arguments)
    _add_to_row(last - 4, arguments), _add_to_row(last - 5, arguments)
    _add_to_row(last - 6, arguments), _add_to_row(last - 7, arguments)


@unchecked
@kernel(*ARGUMENTS)
def solve_groups(
    costs: Any, block: int, stuck: Any, forced: bool, scratch: Any, batches: Any, lanes: Any,
    fits: Any, words: Any, outcomes: Any, ways: Any, throws: Any, sums: Any, terms: Any,
    all_ways: float,
) -> int:  # fmt: skip
    """As `solve_rows`. Here moves are always forced, which costs no more."""
    origin: int = LANES + aligned(costs)
    scratch = scratch[aligned(scratch) :]
    first_row = block << BLOCK_BITS
    for at in range(0, GROUP_SLOTS, LANES):
        store(scratch, _NOTHING + at, splat(inf))
    for batch in range(0, len(batches), BATCH):
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            if row < 0:
                break
            slot, here = origin + (first_row + row) * LANES, place * LANES
            ahead = max(batches[uint64(min(batch + place + 1, len(batches) - 1))], 0)
            ahead, far = origin + (first_row + ahead) * LANES, block
            own_fits, own_stuck = fits_of(fits, block, row), stuck[uint64(row * LANES) :]
            for throw in range(2):
                totals, allowed = scratch[uint64(throws[throw].totals + here) :], 0
                for member in range(GROUP):
                    own = lanes[uint64(first_row + row + member), throw]
                    store(totals, member * BATCH_ROWS, only_lanes(splat(0.0), own))
                    allowed |= own
                if not allowed:
                    continue
                for at in range(FIRST_AREA, int64(throws[0].totals), LANES):
                    store(scratch, at, splat(inf))
                word = throws[throw].first_word
                for index in range(throws[throw].first, throws[throw].end):
                    if far and index & uint64(1):
                        # The next group's moves of one tile lead to other blocks, in far memory.
                        for at in range(0, GROUP_SLOTS, LANES):
                            prefetch(costs, ahead + at - ((far & -far) << BLOCK_BITS) * LANES)
                        far &= far - 1
                    outcome = outcomes[index]
                    end, rings = uint64(outcome.end_word), outcome.earlier
                    best = _best_moves(costs, slot, own_fits, words, word, end, scratch)
                    earlier = scratch[rings[0] :], scratch[rings[1] :], scratch[rings[2] :]
                    kept = scratch[uint64(outcome.kept + here) :]
                    own_ways, word = ways[uint64(index * GROUP_SLOTS) :], end
                    _add_to_rows(best, earlier, own_stuck, outcome.kept > 0, kept, own_ways, totals)
        settle(scratch, sums, terms, False, all_ways)
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            for member in range(GROUP if row >= 0 else 0):
                solved = load(scratch, throws[0].totals + member * BATCH_ROWS + place * LANES)
                store(costs, origin + (first_row + row + member) * LANES, solved)
    return origin
