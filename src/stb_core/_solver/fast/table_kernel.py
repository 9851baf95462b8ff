"""Filling in the fast solver's tables, which would take longer in Python than a small solve."""

from __future__ import annotations

from typing import Any, NamedTuple

from numpy import int64

from ..._rules.subsets import list_subsets
from ..._rules.table import Table
from ..arrays import WORD_BITS
from ..compiling.jit import BOOL, INT, fills, helper, kernel, reads
from ..compiling.vector import trailing_zeros
from ..slots import BLOCK_BITS, LANE_BITS, LANES, SQUARE, slot_of
from .records import LOW_BITS, MIDDLE, OUTCOME, SLAB, SUM, TERM, THROW, TOP, WORD


class _Rows(NamedTuple):
    """As much of a table as says which tiles hide which."""

    covering: int
    columns: int


_list_subsets, _slot_of = helper(list_subsets), helper(slot_of)
_uncovered: Any = helper(Table.uncovered)
_exposed: Any = helper(Table.exposed)


@kernel(
    reads("i8", 2), reads("i8"), reads("i8"), INT, fills("i8", 2), fills("i8"),
    fills(WORD), fills("i8", 2), fills(OUTCOME), fills("?", 2),
)  # fmt: skip
def list_moves(
    demands: Any,
    tiles: Any,
    order: Any,
    row_bits: int,
    chosen: Any,
    found: Any,
    words: Any,
    fits: Any,
    outcomes: Any,
    inner: Any,
) -> int:
    """List the moves that meet some demands, and return how many words they need.

    A row of `demands` is the number of an outcome, and a Demand; each outcome has at least one.
    `order` sorts the numbers of the `tiles`, lowest first. Inner moves are marked in their
    outcome's row of `inner`. The rest go into `words` and `fits`, as far as there is room.
    """
    numbers, sums, slots = chosen[0], chosen[1], chosen[2]
    word, place = -1, WORD_BITS
    for index in range(len(demands)):
        own, count = demands[index, 0], 0
        if not outcomes[own].end_word:
            word, place = word + 1, 0
        for tile in order:
            bit = 1 << tile
            if demands[index, 2] & bit:
                numbers[count], slots[count] = tiles[tile], _slot_of(bit, row_bits)
                sums[count + 1] = sums[count] + numbers[count]
                count += 1
        total, most = demands[index, 1], demands[index, 3]
        for subset in range(_list_subsets(numbers[:count], sums, total, most, found)):
            move, left = 0, found[subset]
            while left:
                move += slots[trailing_zeros(left)]
                left &= left - 1
            if move < inner.shape[1]:
                inner[own, move] = True
                continue
            if place == WORD_BITS:
                word, place = word + 1, 0
            if word < len(words):
                words[word].moves[place] = move
                words[word].plain |= (move % LANES == 0) << place
                row = move >> LANE_BITS
                for entry in range(len(fits)):
                    if entry < MIDDLE:
                        missing = row % MIDDLE & ~entry
                    elif entry < TOP:
                        missing = (row >> LOW_BITS) % (TOP - MIDDLE) & ~(entry - MIDDLE)
                    else:
                        missing = row >> BLOCK_BITS & ~(entry - TOP)
                    fits[entry, word] |= (missing == 0) << place
            place += 1
        outcomes[own].end_word = word + 1
    return word + 1


@kernel(INT, INT, reads("i8"), INT, BOOL, INT, fills("u2", 2))
def mark_throws(
    covering: int, columns: int, loads: Any, limit: int, is_forced: bool, row_bits: int, lanes: Any
) -> int:
    """Fill in `RowTables.lanes`, and return the lanes that throw one die in any row.

    One die is allowed where the `loads` of the exposed tiles come to `limit` or less, and it then
    replaces all the dice if it `is_forced`.
    """
    rows, in_use = _Rows(covering, columns), 0
    for row in range(len(lanes)):
        all_dice, one_die = (1 << LANES) - 1, 0
        for lane in range(LANES):
            mask = lane << row_bits | row
            if _uncovered(rows, mask):
                all_dice ^= 1 << lane
                continue
            left, exposed = limit, _exposed(rows, mask)
            while exposed and left >= 0:
                left -= loads[trailing_zeros(exposed)]
                exposed &= exposed - 1
            if left >= 0:
                one_die |= 1 << lane
            elif not lane and not covering:
                break  # Opening more tiles only adds to the load.
        lanes[row, 0], lanes[row, 1] = all_dice ^ one_die * is_forced, one_die
        in_use |= one_die
    return in_use


@helper
def _column_of(slot: int) -> int:
    """Where a slot's column starts, in turned slabs that hold a batch of units."""
    lane = slot % LANES
    return slot // LANES * SLAB + lane % SQUARE * LANES + lane - lane % SQUARE


@kernel(
    reads("?", 2), INT, reads("i8"), reads(THROW), fills(OUTCOME), fills("f8"), fills(SUM),
    fills(TERM),
)  # fmt: skip
def list_terms(
    inner: Any, one_die: int, order: Any, throws: Any, outcomes: Any, ways: Any, sums: Any,
    terms: Any,
) -> int:  # fmt: skip
    """Turn the inner moves into sums and terms, and return where the scratch space ends.

    A unit's slots are taken in the given `order`, and only the lanes in `one_die` get a sum for one
    die. The slabs that are kept follow those of the totals, in the order in which they are read.
    """
    slots, results = len(order), int64(throws[0].totals)
    free: Any = int64(throws[1].totals) + slots // LANES * SLAB
    count = term = 0
    for slot in order:
        row, column = slot // LANES, _column_of(slot)
        for throw in range(1 + (one_die >> slot % LANES & 1)):
            for index in range(int64(throws[throw].first), int64(throws[throw].end)):
                kept, own_ways, first, move = outcomes[index].kept, index * slots + slot, term, slot
                while move and ways[own_ways]:  # Groups have totals with no ways.
                    if inner[index, move]:
                        if not kept[row]:
                            kept[row], free = free, free + SLAB
                        terms[term].kept = kept[row] + column % SLAB
                        terms[term].after = results + _column_of(slot - move)
                        term += 1
                    move = move - 1 & slot
                if term > first:
                    terms[term - 1].ways, ways[own_ways] = ways[own_ways], 0.0
            one = sums[count]
            one.total, one.result = throws[throw].totals + column, results + column
            one.end_term, one.end_slab = term, free
            count += 1
    return int(free)
