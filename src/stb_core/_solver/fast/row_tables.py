"""A move table rearranged for the kernel that solves a row of boards at a time."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._rules.subsets import bits_of
from ..._rules.table import Table
from ..moves.finder import WORD_BITS, Ints, as_bits, frozen, in_words, outcomes_of
from ..moves.masks import low_boards, possible_boards
from ..slots import BATCH, BLOCK_BITS, LANE_BITS, LANES, row_bits_of, slot_of
from .kernel import AREA, KEPT, OUTCOME, PARTS, SUM, TERM, TOTALS, WORD

_ALL_LANES = (1 << LANES) - 1


class RowTables(NamedTuple):
    """The kernel's arguments. Its module describes the records."""

    batches: NDArray[np.int16]
    """A block's rows, in batches whose rows lead only to earlier batches. -1 pads a batch."""
    lanes: NDArray[np.uint16]
    """For each row and throw, the lanes that may make it, as bits. An impossible board has none."""
    fits: Ints
    """For each value of each part of a row's number, the moves of each word that it allows."""
    words: NDArray[Any]
    outcomes: NDArray[Any]
    throws: NDArray[np.uint64]
    """Each throw's first outcome, the end of its outcomes, and its first word."""
    sums: NDArray[Any]
    terms: NDArray[Any]
    all_ways: float


def row_tables(table: Table) -> RowTables:
    row_bits = row_bits_of(table.size)
    moves = [slot_of(frozen([*table.tile_sets(roll)]), row_bits) for roll, _ in outcomes_of(table)]
    all_ways = [float(outcome.ways) for outcome in outcomes_of(table)]
    bounds = 0, len(table.outcomes(table.dice)), len(moves)
    lanes = _lanes(table, row_bits)
    in_use = [_ALL_LANES, int(np.bitwise_or.reduce(lanes[:, 1]))]
    words: list[Ints] = []
    outcomes, throws = [], []
    terms: dict[tuple[int, int], list[tuple[float, int, int]]] = {}
    free = KEPT
    for throw in range(2):
        first, end = bounds[throw : throw + 2]
        throws.append((first, end, len(words)))
        for ways, slots in zip(all_ways[first:end], moves[first:end], strict=True):
            row_moves, lane_moves = slots[slots >= LANES], slots[slots < LANES].tolist()
            words.extend(in_words(row_moves))
            lane_ways = [ways] * LANES
            for lane in bits_of(in_use[throw]):
                if after := [lane - move for move in lane_moves if lane & move == move]:
                    lane_ways[lane] = 0
                    terms.setdefault((lane, throw), []).extend(
                        (ways * (target == after[-1]), free + lane, target) for target in after
                    )
            outcomes.append((lane_ways, len(words), free * (0 in lane_ways)))
            free += AREA * (0 in lane_ways)
    sums, ordered_terms = [], []
    for lane in sorted(range(LANES), key=int.bit_count):
        for throw in range(2):
            if in_use[throw] >> lane & 1:
                ordered_terms += terms.get((lane, throw), [])
                sums.append((lane, TOTALS + throw * AREA + lane, len(ordered_terms)))
    return RowTables(
        batches=_batches(min(row_bits, BLOCK_BITS)),
        lanes=lanes,
        fits=_fits(np.stack(words) >> LANE_BITS, row_bits),
        words=_pack(np.stack(words)),
        outcomes=frozen(outcomes, OUTCOME),
        throws=frozen(throws, np.uint64),
        sums=frozen(sums, SUM),
        terms=frozen(ordered_terms, TERM),
        all_ways=float(table.all_ways),
    )


def scratch_size(tables: RowTables) -> int:
    """How many floats the kernel needs, with room to align them."""
    return max(KEPT, int(tables.outcomes["kept"].max()) + AREA) + LANES


@cache
def _batches(bits: int) -> NDArray[np.int16]:
    """Each batch takes the lowest rows that are ready, which keeps their loads close together."""
    rows = 1 << bits
    waiting_for = [row.bit_count() for row in range(rows)]
    ready, order = [0], []
    while ready:
        batch = [heappop(ready) for _ in range(min(BATCH, len(ready)))]
        order += batch + [-1] * (BATCH - len(batch))
        for later in (row | 1 << bit for row in batch for bit in bits_of(rows - 1 - row)):
            waiting_for[later] -= 1
            if not waiting_for[later]:
                heappush(ready, later)
    return frozen(order, np.int16)


def _pack(words: Ints) -> NDArray[Any]:
    packed = np.zeros(len(words), WORD)
    packed["moves"][:, :WORD_BITS] = words
    packed["plain"] = as_bits(words % LANES == 0)
    return frozen(packed, WORD)


def _fits(needed: Ints, row_bits: int) -> Ints:
    ends = (*PARTS[1:], max(row_bits, BLOCK_BITS))
    return frozen([
        as_bits((needed != 0) & (needed % (1 << end) >> start & ~part == 0))
        for start, end in zip(PARTS, ends, strict=True)
        for part in range(1 << end - start)
    ])  # fmt: skip


def _lanes(table: Table, row_bits: int) -> NDArray[np.uint16]:
    def lanes_of(chunks: Iterable[Ints]) -> NDArray[np.uint16]:
        lanes = np.zeros(1 << row_bits, np.uint16)
        for masks in chunks:
            bits = (1 << (masks >> row_bits)).astype(np.uint16)
            np.bitwise_or.at(lanes, masks & (1 << row_bits) - 1, bits)
        return lanes

    low = lanes_of(low_boards(table))
    possible = lanes_of(possible_boards(table)) if table.covering else np.full_like(low, _ALL_LANES)
    all_dice = possible if table.dice in table.dice_when_low else possible & ~low
    return frozen(np.stack([all_dice, low], axis=1), np.uint16)
