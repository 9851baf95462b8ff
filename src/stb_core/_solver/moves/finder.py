"""The table as plain arrays, and the turn machine on whole arrays of states."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ..._rules.table import Outcome, Table
from ..arrays import WORD_BITS, Floats, Ints, as_bits, frozen, runs

_WORDS_AT_ONCE = 2**16


class MoveFinder(NamedTuple):
    """Outcomes are numbered from 0: first those of all the dice, then those of one die.

    An outcome's moves fill one or more words. Those that a board allows are the set bits of the
    AND of three look-ups, one for each third of its mask, so no move is tested by itself.
    """

    throws: Ints
    """Throw t, 0 for all the dice and 1 for one die, has outcomes `throws[t]:throws[t + 1]`."""
    ways: Floats
    """The weight of each outcome, out of `Table.all_ways`."""
    earned: Ints
    """What each outcome adds to a state: a life, or 0."""
    starts: Ints
    """Outcome o has the words `starts[o]:starts[o + 1]`."""
    moves: Ints
    """For each word, WORD_BITS moves in order, padded with 0."""
    fits: Ints
    """For each third of a mask, each value of it and each word, the moves that it allows."""
    openers: Ints
    """For each word, the moves that may be played on the full board."""
    full: int
    third_bits: int
    most_moves: int
    """The most moves that any outcome has."""


def outcomes_of(table: Table) -> tuple[Outcome, ...]:
    """The outcomes in the order of a MoveFinder."""
    return table.outcomes(table.dice) + (table.outcomes(1) if table.dice > 1 else ())


@lru_cache(maxsize=32)
def move_finder(table: Table, order: Callable[[Table, int], Any] | None = None) -> MoveFinder:
    """Moves come in canonical order, unless `order` sorts them otherwise, by the table's shape."""
    ways = frozen([float(ways) for _, ways in outcomes_of(table)], np.float64)
    if table.shape is not table:
        shape = move_finder(table.shape, order) if order else move_finder(table.shape)
        return shape._replace(ways=ways)
    rolls = [roll for roll, _ in outcomes_of(table)]
    by_outcome = [table.tile_sets(roll) for roll in rolls]
    starts = [0, *accumulate(-(-len(sets) // WORD_BITS) or 1 for sets in by_outcome)]
    places, listed, footprints = list[int](), list[int](), list[int]()
    for start, sets in zip(starts, by_outcome, strict=False):
        in_order = sorted(sets, key=partial(order, table)) if order else sets
        places += range(start * WORD_BITS, start * WORD_BITS + len(sets))
        listed += in_order
        footprints += map(sets.__getitem__, in_order)
    words = np.zeros((2, starts[-1] * WORD_BITS), np.int64)
    words[:, places] = listed, footprints
    moves, prints = words.reshape(2, -1, WORD_BITS)
    bits = -(-table.size // 3)
    return MoveFinder(
        throws=frozen([0, len(table.outcomes(table.dice)), len(rolls)]),
        ways=ways,
        earned=frozen([table.earned(roll) for roll in rolls]),
        starts=frozen(starts),
        moves=frozen(moves),
        fits=frozen(_fits(moves, prints, bits)),
        openers=frozen(as_bits(moves & table.openers != 0)),
        full=table.full,
        third_bits=bits,
        most_moves=max(map(len, by_outcome)),
    )


def _fits(moves: Ints, footprints: Ints, bits: int) -> Ints:
    """A shut tile bars the moves that hold it, and an open one those that must wait for it."""
    barred = np.array([moves, footprints ^ moves], np.uint32)
    tiles = np.array([1 << bit for bit in range(3 * bits)], np.uint32).reshape(3, bits, 1, 1, 1)
    allowed = as_bits(barred & tiles == 0)  # By third, tile, shut or open, and word.
    fits = as_bits(moves != 0)[None, None]
    for bit in range(bits):
        fits = (allowed[:, bit, :, None] & fits[:, None]).reshape(3, 2 << bit, -1)
    return fits


def room_for_moves(finder: MoveFinder) -> Ints:
    """Scratch space in which a kernel lists the moves or successors of one state and outcome."""
    return np.empty(max(finder.most_moves, 1), np.int64)


def after_roll(finder: Any, state: Any, outcome: Any) -> Any:
    """As `turn.after_roll`. It takes arrays, and kernels compile it."""
    return state + finder.earned[outcome]


def fitting_moves(finder: Any, mask: Any, word: Any) -> Any:
    """The moves of a word that a board allows, as bits. It takes arrays, and kernels compile it."""
    bits, third = finder.third_bits, (1 << finder.third_bits) - 1
    low, middle, high = np.uint64(mask & third), np.uint64(mask >> bits & third), mask >> 2 * bits
    legal = finder.fits[0, low, word] & finder.fits[1, middle, word]
    return (
        legal
        & finder.fits[2, np.uint64(high), word]
        & (finder.openers[word] | -1 * (mask != finder.full))
    )


def find_all_moves(finder: MoveFinder, states: Ints, outcomes: Ints) -> tuple[Ints, Ints]:
    """Every legal move of each state and its outcome, in order: whose it is, and the move."""
    size = max(_WORDS_AT_ONCE // (finder.most_moves // WORD_BITS + 1), 1)
    owners, moves = [], []
    for first in range(0, max(len(states), 1), size):
        some = outcomes[first : first + size]
        rows, words = runs(finder.starts[some], finder.starts[some + 1])
        legal = fitting_moves(finder, states[first + rows] & finder.full, words)
        used = np.flatnonzero(legal)
        flags = np.unpackbits(legal[used].astype("<i8").view("u1"), bitorder="little")
        bits = np.flatnonzero(flags.view(np.bool_))
        used = used[bits // WORD_BITS]
        owners.append(first + rows[used])
        moves.append(finder.moves[words[used], bits % WORD_BITS])
    return np.concatenate(owners), np.concatenate(moves)


def all_successors(
    finder: MoveFinder, states: Ints, outcomes: Ints, found: tuple[Ints, Ints] | None = None
) -> tuple[Ints, Ints]:
    """`turn.successors` for each state and its outcome: whose each is, and the successor.

    `found` narrows the moves to those that a policy chose, of `find_all_moves`'s.
    """
    owners, moves = found or find_all_moves(finder, states, outcomes)
    rolled, life = after_roll(finder, states, outcomes), finder.full + 1
    spends_life = (rolled >= life) & (states & finder.full != 0)
    spends_life[owners] = False
    misses = np.flatnonzero(spends_life)
    places = owners.searchsorted(misses)
    afters = np.insert(rolled[owners] - moves, places, rolled[misses] - life)
    return np.insert(owners, places, misses), afters
