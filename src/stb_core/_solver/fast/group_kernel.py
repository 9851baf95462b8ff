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

from numpy import bool_, int64, uint64

from ..compiling.jit import helper, kernel
from ..compiling.vector import (
    add,
    add_product,
    finite_or,
    from_index,
    load,
    lower,
    only_lanes,
    prefetch,
    splat,
    store,
    trailing_zeros,
)
from ..slots import BATCH, BLOCK_BITS, GROUP, GROUP_BITS, LANES
from .records import FIRST_SLAB, GROUP_SLOTS, SLAB
from .unit_kernel import ARGUMENTS, aligned, fits_of, settle, stuck_row

# The scratch space starts with two groups: the costs of being stuck, and of the best moves so far.
# The rows that outcomes leave for later ones come next, and end where the totals start.
_SO_FAR = GROUP_SLOTS


@helper
def _next_two(costs: Any, slot: int, moves: Any, plain: int) -> Any:
    """The groups that two moves lead to, and the moves that are left.

    With no move left this picks a zero, and so the group's own slots, which hold infinity.
    """
    rest = plain & plain - 1
    first = from_index(costs, slot - moves[trailing_zeros(plain)])
    return first, from_index(costs, slot - moves[trailing_zeros(rest)]), rest & rest - 1


@helper
def _best_moves(
    costs: Any, slot: int, fits: Any, words: Any, barriers: Any, word: Any, end: Any, scratch: Any
) -> Any:
    """Two groups of costs, of which the lower is best[0].

    Few totals have more than two moves, so most take no branch that the processor has to guess.
    """
    low, middle, top = fits
    legal, so_far = low[word] & middle[word] & top[word], from_index(scratch, _SO_FAR)
    shifted = legal & ~words[word].plain
    first, second, plain = _next_two(costs, slot, words[word].moves, legal ^ shifted)
    while True:
        moves = words[word].moves
        while plain:
            third, fourth, plain = _next_two(costs, slot, moves, plain)
            for at in range(GROUP_SLOTS - LANES, -1, -LANES):
                store(so_far, at, lower(load(first, at), lower(load(third, at), load(fourth, at))))
            first = so_far
        while shifted:
            move = moves[trailing_zeros(shifted)]
            shifted &= shifted - 1
            barrier = load(barriers, move % LANES * LANES)
            for at in range(0, GROUP_SLOTS, LANES):
                after = add(barrier, load(costs, slot - move + at))
                store(so_far, at, lower(after, load(first, at)))
            first = so_far
        word += uint64(1)
        if word == end:
            return first, second
        legal = low[word] & middle[word] & top[word]
        plain = legal & words[word].plain
        shifted = legal ^ plain


@helper
def _earlier_rows(scratch: Any, at: Any) -> Any:
    return from_index(scratch, at[0]), from_index(scratch, at[1]), from_index(scratch, at[2])


@helper
def _add_to_row(member: int, usual: Any, outcome: Any, group: Any) -> None:
    """Go from best[0] to the best outer move on one row of a group, and add it to the total.

    Most outcomes are `usual`: no row is kept, and being stuck is no better than any move.
    """
    (first, second, earlier, kept, ways), (totals, scratch, here) = outcome, group
    own = member * LANES
    best = lower(load(first, own), load(second, own))
    for tile in range(GROUP_BITS):
        other_tiles = (member >> tile + 1 << tile) + (member & (1 << tile) - 1)
        if member >> tile & 1:
            best = lower(best, load(earlier[tile], other_tiles * LANES))
        else:
            store(earlier[tile], other_tiles * LANES, best)
    weights = splat(ways[0] if usual else ways[own])
    if usual:
        best = lower(best, load(scratch, own))
    else:
        if kept[member]:
            store(scratch, kept[member] + here, best)
            weights = load(ways, own)
        best = finite_or(best, load(scratch, own))
    store(totals, member * SLAB, add_product(load(totals, member * SLAB), best, weights))


@helper
def _add_to_rows(*arguments: Any) -> None:
    """Written out, so that each row gets straight code. A row must read before lower ones write."""
    last: Any = int64(GROUP - 1)  # Not a literal: numba would compile a copy for each.
    _add_to_row(last, *arguments)
    _add_to_row(last - 1, *arguments)
    _add_to_row(last - 2, *arguments)
    _add_to_row(last - 3, *arguments)
    _add_to_row(last - 4, *arguments)
    _add_to_row(last - 5, *arguments)
    _add_to_row(last - 6, *arguments)
    _add_to_row(last - 7, *arguments)


@helper
def _start_totals(totals: Any, lanes: Any, row: int, throw: int) -> Any:
    """Put 0 on a group's boards that may make a throw, and infinity elsewhere. Say if any may."""
    anywhere = 0
    for member in range(GROUP):
        allowed = lanes[uint64(row + member), throw]
        total = splat(0.0 if allowed else inf)
        if 0 < allowed < (1 << LANES) - 1:
            total = only_lanes(total, allowed)
        store(totals, member * SLAB, total)
        anywhere |= allowed
    return anywhere


@helper
def _prefetch_group(costs: Any, slot: int) -> None:
    for at in range(0, GROUP_SLOTS, LANES):
        prefetch(costs, slot + at)


@kernel(*ARGUMENTS)
def solve_groups(
    costs: Any, block: int, forced: bool, scratch: Any, stuck: Any, by_lane: Any, target: float,
    batches: Any, lanes: Any, fits: Any, words: Any, outcomes: Any, ways: Any,
    barriers: Any, throws: Any, sums: Any, terms: Any, all_ways: float,
) -> int:  # fmt: skip
    """As `solve_rows`."""
    origin: int = LANES + aligned(costs)
    scratch = scratch[aligned(scratch) :]
    first_row, one_die = block << BLOCK_BITS, 0
    for row in range(first_row, min(first_row + (1 << BLOCK_BITS), len(lanes))):
        one_die |= lanes[uint64(row), 1]
    for at in range(0, GROUP * SLAB, LANES):
        store(scratch, throws[1].totals + at, splat(inf))
    for batch in range(0, len(batches), BATCH):
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            if row < 0:
                break
            slot, here = origin + (first_row + row) * LANES, place * LANES
            for member in range(GROUP):
                store(scratch, member * LANES, stuck_row(stuck, by_lane, target, row + member))
                store(costs, slot + member * LANES, splat(inf))
            # The next group, and those of other blocks that one tile leads it to, are far away.
            ahead = max(batches[uint64(min(batch + place + 1, len(batches) - 1))], 0)
            ahead, far = origin + (first_row + ahead) * LANES, block
            _prefetch_group(costs, ahead)
            own_fits = fits_of(fits, block, row)
            for throw in range(2 if one_die else 1):
                totals = from_index(scratch, throws[throw].totals + here)
                if not _start_totals(totals, lanes, first_row + row, throw):
                    continue
                for at in range(FIRST_SLAB, int64(throws[0].totals), LANES):
                    store(scratch, at, splat(inf))
                word, group = throws[throw].first_word, (totals, scratch, here)
                for index in range(throws[throw].first, throws[throw].end):
                    if far and index & uint64(1):
                        _prefetch_group(costs, ahead - ((far & -far) << BLOCK_BITS) * LANES)
                        far &= far - 1
                    end, kept = uint64(outcomes[index].end_word), outcomes[index].kept
                    first, second = _best_moves(
                        costs, slot, own_fits, words, barriers, word, end, scratch
                    )
                    word, earlier = end, _earlier_rows(scratch, outcomes[index].earlier)
                    outcome = first, second, earlier, kept, from_index(ways, index * GROUP_SLOTS)
                    if forced or kept[GROUP - 1]:  # Each call is compiled for its own case.
                        _add_to_rows(bool_(False), outcome, group)
                    else:
                        _add_to_rows(bool_(True), outcome, group)
        settle(scratch, sums, terms, False, all_ways)
        for place in range(BATCH):
            row = batches[uint64(batch + place)]
            for member in range(GROUP if row >= 0 else 0):
                solved = load(scratch, throws[0].totals + member * SLAB + place * LANES)
                store(costs, origin + (first_row + row + member) * LANES, solved)
    return origin
