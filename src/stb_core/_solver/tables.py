"""A rule set's outcomes and their tile sets, as plain arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._rules.box import Box, Demand, Outcome, bits_of
from .._rules.limits import MAX_TILE_SETS
from .slots import row_bits_of, slot_of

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


class MoveTable(NamedTuple):
    """Outcomes are numbered from 0: first those of all the dice, then those of one die.

    An outcome's moves fill one or more words. Those that a board allows are the set bits of the
    AND of three look-ups, one for each third of its mask, so no move is tested by itself.
    """

    throws: Ints
    """Throw t, 0 for all the dice and 1 for one die, has outcomes `throws[t]:throws[t + 1]`."""
    ways: Floats
    """How many rolls give each outcome, out of `Box.all_ways`."""
    starts: Ints
    """Outcome o has the words `starts[o]:starts[o + 1]`."""
    moves: Ints
    """For each word, WORD_BITS moves in order, padded with 0."""
    fits: Ints
    """For each third of a mask, each value of it and each word, the moves that it allows."""
    third_bits: int
    most_moves: int
    """The most moves that any outcome has."""


def outcomes_of(box: Box) -> tuple[Outcome, ...]:
    """The outcomes in the order of a MoveTable."""
    return box.outcomes(box.dice) + (box.outcomes(1) if box.dice > 1 else ())


@lru_cache(maxsize=32)
def moves_by_outcome(box: Box) -> tuple[Ints, ...]:
    """The moves that each outcome allows on some board, in canonical order."""
    demands = [box.demands(outcome.roll) for outcome in outcomes_of(box)]
    answers = {demand: _answers(box, demand) for demand in set().union(*demands)}
    found = ({move for demand in some for move in answers[demand]} for some in demands)
    return tuple(frozen(sorted(moves, key=box.canonical_key)) for moves in found)


def in_words(moves: Ints) -> Ints:
    """At least one word, padded with 0."""
    padding = -len(moves) % WORD_BITS if len(moves) else WORD_BITS
    return np.concatenate([moves, np.zeros(padding, np.int64)]).reshape(-1, WORD_BITS)


@lru_cache(maxsize=32)
def move_table(
    box: Box, in_slots: bool = False, order: Callable[[Box, int], Any] | None = None
) -> MoveTable:
    """For boards given as masks or `in_slots`. `order` sorts the moves otherwise."""
    by_outcome = moves_by_outcome(box)
    if order:
        key = partial(order, box)
        by_outcome = tuple(frozen(sorted(moves.tolist(), key=key)) for moves in by_outcome)
    words = [in_words(moves) for moves in by_outcome]
    moves = np.concatenate(words)
    # A move's own tiles must be open, and any others in front of them shut.
    footprints = moves | box.uncovered(box.full ^ moves)
    if in_slots:
        moves, footprints = (slot_of(some, row_bits_of(box.size)) for some in (moves, footprints))
    bits = -(-box.size // 3)
    fits = [
        as_bits(
            (moves != 0) & (((value << start) & footprints ^ moves) >> start & 2**bits - 1 == 0)
        )
        for start in (0, bits, 2 * bits)
        for value in range(2**bits)
    ]
    return MoveTable(
        throws=frozen([0, len(box.outcomes(box.dice)), len(words)]),
        ways=frozen([float(outcome.ways) for outcome in outcomes_of(box)], np.float64),
        starts=frozen(np.cumsum([0, *map(len, words)])),
        moves=frozen(moves),
        fits=frozen(fits).reshape(3, 2**bits, -1),
        third_bits=bits,
        most_moves=max(map(len, by_outcome)),
    )


def room_for_moves(table: MoveTable) -> Ints:
    """Scratch space for the legal moves of one board and outcome."""
    return np.empty(table.most_moves, np.int64)


def _answers(box: Box, demand: Demand) -> list[int]:
    from .kernels.subsets import list_subsets

    bits = sorted(bits_of(demand.among), key=box.numbers.__getitem__)
    numbers = [box.numbers[bit] for bit in bits]
    found = np.empty(MAX_TILE_SETS, np.int64)
    sums = frozen(np.cumsum([0, *numbers]))
    count = list_subsets(frozen(numbers), sums, demand.total, demand.most, found)
    return [sum(1 << bits[i] for i in bits_of(chosen)) for chosen in found[:count].tolist()]
