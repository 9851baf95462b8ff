"""A rule set's outcomes and their tile sets, as plain arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.limits import MAX_TILE_SETS
from ..._rules.table import Demand, Outcome, Table, bits_of
from ..fast.slots import row_bits_of, slot_of

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

WORD_BITS = 64


def frozen(values: Any, dtype: Any = np.int64) -> NDArray[Any]:
    array = np.ascontiguousarray(values, dtype)
    array.flags.writeable = False
    return array


def as_bits(flags: NDArray[np.bool_]) -> Ints:
    """Rows of WORD_BITS flags as one integer each."""
    return np.packbits(flags, axis=-1, bitorder="little").view("<i8")[..., 0]


class MoveFinder(NamedTuple):
    """Outcomes are numbered from 0: first those of all the dice, then those of one die.

    An outcome's moves fill one or more words. Those that a board allows are the set bits of the
    AND of three look-ups, one for each third of its mask, so no move is tested by itself.
    """

    throws: Ints
    """Throw t, 0 for all the dice and 1 for one die, has outcomes `throws[t]:throws[t + 1]`."""
    ways: Floats
    """How many rolls give each outcome, out of `Table.all_ways`."""
    starts: Ints
    """Outcome o has the words `starts[o]:starts[o + 1]`."""
    moves: Ints
    """For each word, WORD_BITS moves in order, padded with 0."""
    fits: Ints
    """For each third of a mask, each value of it and each word, the moves that it allows."""
    third_bits: int
    most_moves: int
    """The most moves that any outcome has."""


def outcomes_of(table: Table) -> tuple[Outcome, ...]:
    """The outcomes in the order of a MoveFinder."""
    return table.outcomes(table.dice) + (table.outcomes(1) if table.dice > 1 else ())


@lru_cache(maxsize=32)
def moves_by_outcome(table: Table) -> tuple[Ints, ...]:
    """The moves that each outcome allows on some board, in canonical order."""
    demands = [table.demands(outcome.roll) for outcome in outcomes_of(table)]
    answers = {demand: _answers(table, demand) for demand in set().union(*demands)}
    found = ({move for demand in some for move in answers[demand]} for some in demands)
    return tuple(frozen(sorted(moves, key=table.canonical_key)) for moves in found)


def in_words(moves: Ints) -> Ints:
    """At least one word, padded with 0."""
    padding = -len(moves) % WORD_BITS if len(moves) else WORD_BITS
    return np.concatenate([moves, np.zeros(padding, np.int64)]).reshape(-1, WORD_BITS)


@lru_cache(maxsize=32)
def move_finder(
    table: Table, in_slots: bool = False, order: Callable[[Table, int], Any] | None = None
) -> MoveFinder:
    """For boards given as masks or `in_slots`. `order` sorts the moves otherwise."""
    by_outcome = moves_by_outcome(table)
    if order:
        key = partial(order, table)
        by_outcome = tuple(frozen(sorted(moves.tolist(), key=key)) for moves in by_outcome)
    words = [in_words(moves) for moves in by_outcome]
    moves = np.concatenate(words)
    # A move's own tiles must be open, and any others in front of them shut.
    footprints = moves | table.uncovered(table.full ^ moves)
    if in_slots:
        moves, footprints = (slot_of(some, row_bits_of(table.size)) for some in (moves, footprints))
    bits = -(-table.size // 3)
    fits = [
        as_bits(
            (moves != 0) & (((value << start) & footprints ^ moves) >> start & 2**bits - 1 == 0)
        )
        for start in (0, bits, 2 * bits)
        for value in range(2**bits)
    ]
    return MoveFinder(
        throws=frozen([0, len(table.outcomes(table.dice)), len(words)]),
        ways=frozen([float(outcome.ways) for outcome in outcomes_of(table)], np.float64),
        starts=frozen(np.cumsum([0, *map(len, words)])),
        moves=frozen(moves),
        fits=frozen(fits).reshape(3, 2**bits, -1),
        third_bits=bits,
        most_moves=max(map(len, by_outcome)),
    )


def room_for_moves(finder: MoveFinder) -> Ints:
    """Scratch space for the legal moves of one board and outcome."""
    return np.empty(finder.most_moves, np.int64)


def _answers(table: Table, demand: Demand) -> list[int]:
    from .subsets import list_subsets

    bits = sorted(bits_of(demand.among), key=table.numbers.__getitem__)
    numbers = [table.numbers[bit] for bit in bits]
    found = np.empty(MAX_TILE_SETS, np.int64)
    sums = frozen(np.cumsum([0, *numbers]))
    count = list_subsets(frozen(numbers), sums, demand.total, demand.most, found)
    return [sum(1 << bits[i] for i in bits_of(chosen)) for chosen in found[:count].tolist()]
