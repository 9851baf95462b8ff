"""A rule set's table, rearranged for the kernel that solves a row of boards at a time."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._base.limits import MAX_TILE_SETS
from ..._rules.move_rules import Demand
from ..._rules.subsets import bits_of
from ..._rules.table import Table
from ..arrays import Ints, frozen
from ..slots import BARRIERS, BATCH, BLOCK_BITS, GROUP, GROUP_BITS, LANE_BITS, LANES, row_bits_of
from .records import (
    FIRST_SLAB,
    GROUP_SLOTS,
    OUTCOME,
    SLAB,
    SUM,
    TERM,
    THROW,
    TOP,
    WORD,
    Asked,
    RowTables,
    zeros_from_cache_line,
)
from .table_kernel import list_moves, list_terms, mark_throws

_BARRIERS = zeros_from_cache_line(len(BARRIERS))
_BARRIERS[:] = BARRIERS
_NO_MOVES = (Demand(1, 0, 0),)
_SLOT_ORDER = frozen(
    sorted(range(GROUP * LANES), key=lambda slot: (slot // LANES, slot.bit_count()))
)


class Layout:
    """The tables of a shape, which lack only the dice's weights."""

    def __init__(self, shape: Table, throws: Sequence[Sequence[Asked]], is_grouped: bool) -> None:
        rows = GROUP if is_grouped else 1
        slots, area, free = rows * LANES, rows * LANES * BATCH, FIRST_SLAB
        places = list(range(len(throws[0]) + len(throws[1])))
        if is_grouped:
            throws, earlier, own = zip(*(in_groups(shape, one) for one in throws), strict=True)
            places = own[0] + [len(throws[0]) + place for place in own[1]]
            free = end_of_earlier(shape)
        asked, split = [*throws[0], *throws[1]], len(throws[0])
        words, fits, outcomes, inner = _moves(shape, asked, slots)
        lanes, one_die = _lanes(shape)

        # In place of its ways, each outcome that the dice can make has its number, from 1.
        self._numbers = np.array(places, np.intp) + 1
        numbers = np.zeros(len(asked) + 1)
        numbers[self._numbers] = self._numbers
        ways = numbers[1:].repeat(slots)
        if is_grouped:
            outcomes["earlier"] = earlier[0] + earlier[1]
        first_word = outcomes[split - 1]["end_word"]
        ranges = np.array(
            [(0, split, 0, free), (split, len(asked), first_word, free + area)], THROW
        )
        sums, terms = np.zeros(2 * slots, SUM), np.zeros(np.count_nonzero(inner) * slots // 2, TERM)
        end = list_terms(inner, one_die, _SLOT_ORDER[:slots], ranges, outcomes, ways, sums, terms)
        self.scratch_size: int = end + LANES
        self._of_slots, self._of_terms = ways.astype(np.intp), terms["ways"].astype(np.intp)
        batches = _batches(min(row_bits_of(shape.size), BLOCK_BITS), rows)
        self._tables = RowTables(
            batches, lanes, fits, words, outcomes, ways, _BARRIERS, ranges,
            sums[: slots + rows * one_die.bit_count()], terms, 0.0,
        )  # fmt: skip

    def weighed(self, own: Sequence[int], all_ways: int) -> RowTables:
        """The tables for any rules of this shape, from the ways of each throw's outcomes."""
        by_number = np.bincount(self._numbers, np.array(own, np.float64))
        ways, terms = zeros_from_cache_line(len(self._of_slots)), self._tables.terms
        by_number.take(self._of_slots, out=ways, mode="clip")
        terms = terms.view(np.uint8).copy().view(TERM)  # Records are copied field by field.
        terms["ways"] = by_number[self._of_terms]
        return self._tables._replace(ways=ways, terms=terms, all_ways=float(all_ways))


def _moves(
    table: Table, asked: Sequence[Asked], slots: int
) -> tuple[NDArray[Any], Ints, NDArray[Any], NDArray[np.bool_]]:
    """The `words`, `fits` and `outcomes`, and each outcome's inner moves, as flags."""
    size, row_bits, flat = table.size, row_bits_of(table.size), list[int]()
    for index, some in enumerate(asked):
        for demand in some or _NO_MOVES:
            flat.append(index)
            flat += demand
    demands = np.array(flat, np.int64).reshape(-1, 4)
    numbers = np.array(table.numbers, np.int64)
    order = numbers.argsort(kind="stable")
    # The rules were refused if any one demand had more tile sets than this.
    chosen, found = np.zeros((3, size + 1), np.int64), np.empty(MAX_TILE_SETS, np.int64)
    entries, room = TOP + (1 << max(row_bits - BLOCK_BITS, 0)), len(asked)
    while True:
        words, fits = np.zeros(room, WORD), np.zeros((entries, room), np.int64)
        outcomes, inner = np.zeros(len(asked), OUTCOME), np.zeros((len(asked), slots), np.bool_)
        room = list_moves(
            demands, numbers, order, row_bits, chosen, found, words, fits, outcomes, inner
        )
        if room == len(words):
            return words, fits, outcomes, inner


def _lanes(table: Table) -> tuple[NDArray[np.uint16], int]:
    row_bits, loads = row_bits_of(table.size), table.one_die_loads
    limit = table.one_die_limit if len(table.dice_counts) > 1 else -1
    lanes = np.empty((1 << row_bits, 2), np.uint16)
    one_die = mark_throws(
        table.covering, table.columns, np.array(loads + (0,) * LANE_BITS, np.int64), limit,
        table.dice not in table.dice_when_low, row_bits, lanes,
    )  # fmt: skip
    return lanes, one_die


@cache
def _batches(row_bits: int, rows: int) -> NDArray[np.int16]:
    """Each batch takes the lowest units that are ready, which keeps their loads close together."""
    units = (1 << row_bits) // rows
    waiting_for = [unit.bit_count() for unit in range(units)]
    ready, order = [0], []
    while ready:
        batch = [heappop(ready) for _ in range(min(BATCH, len(ready)))]
        order += [unit * rows for unit in batch] + [-1] * (BATCH - len(batch))
        for later in (unit | 1 << bit for unit in batch for bit in bits_of(units - 1 - unit)):
            waiting_for[later] -= 1
            if not waiting_for[later]:
                heappush(ready, later)
    return frozen(order, np.int16)


_FEWEST_TILES = 14
"""With fewer, there are too few groups to fill the batches."""
_HIGHEST_GROUP_TILE = 8
"""Each point of a group tile takes half a group of scratch space, which must stay in the cache."""
_HALF = GROUP_SLOTS // 2


def can_group(table: Table, throws: Sequence[Sequence[Asked]]) -> bool:
    """Whether each total takes any subset that makes it, or none, and groups would pay."""
    if table.size < _FEWEST_TILES or table.covering or table.needs_faces:
        return False
    return table.numbers[GROUP_BITS - 1] <= _HIGHEST_GROUP_TILE and all(
        _takes_any_subset(table, demands) for throw in throws for demands in throw
    )


def _takes_any_subset(table: Table, demands: Sequence[Demand]) -> bool:
    return len(demands) <= 1 and all(
        among == table.full and (most == table.size or sum(table.numbers[: most + 1]) > total)
        for total, among, most in demands
    )


def in_groups(
    table: Table, throw: Sequence[Asked]
) -> tuple[list[Asked], list[list[int]], list[int]]:
    """An outcome for every total that a later one builds on, whether the dice make it or not.

    Each comes with its `earlier`. Last is the place among them of each of the throw's own.
    """
    own = [asked[0].total if asked else 0 for asked in throw]  # No set of tiles makes 0.
    size, low, rings, thrown = table.size, table.numbers[:GROUP_BITS], _rings(table), set(own)
    with_outer_moves = set(own)
    for number in low:
        with_outer_moves |= {total - number for total in with_outer_moves}
    inner, outer = GROUP - 1 | LANES - 1 << row_bits_of(size), (1 << size) - GROUP
    outcomes: list[Asked] = []
    earlier = []
    totals = sorted({*own, *range(table.numbers[GROUP_BITS], max(own, default=0))})
    for total in totals:
        demands = [Demand(total, outer, size)] if total and total in with_outer_moves else []
        demands += [Demand(total, inner, size)] if total and total in thrown else []
        earlier.append([ring + total % n * _HALF for ring, n in zip(rings, low, strict=False)])
        outcomes.append(demands)
    return outcomes, earlier, [bisect_left(totals, total) for total in own]


def end_of_earlier(table: Table) -> int:
    return -(-_rings(table)[-1] // SLAB) * SLAB


def _rings(table: Table) -> list[int]:
    """A tile with the number n has n halves of a group, which the totals use in turn."""
    return list(accumulate((n * _HALF for n in table.numbers[:GROUP_BITS]), initial=FIRST_SLAB))
