"""A move table applied to single boards, and to arrays of them."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import uint64

from ..compiling.jit import INT, fills, helper, kernel, reads
from ..compiling.vector import trailing_zeros
from .finder import MoveFinder

FINDER = types.NamedTuple(
    [reads("i8"), reads("f8"), reads("i8"), reads("i8", 2), reads("i8", 3), INT, INT], MoveFinder
)


@helper
def _legal(finder: Any, board: int, word: Any) -> Any:
    """The moves of a word that a board allows, as bits."""
    bits = finder.third_bits
    low, middle = uint64(board & (1 << bits) - 1), uint64(board >> bits & (1 << bits) - 1)
    high = uint64(board >> 2 * bits)
    return finder.fits[0, low, word] & finder.fits[1, middle, word] & finder.fits[2, high, word]


@helper
def _words(finder: Any, outcome: int) -> Any:
    return uint64(finder.starts[uint64(outcome)]), uint64(finder.starts[uint64(outcome + 1)])


@helper
def find_moves(finder: Any, board: int, outcome: int, found: Any) -> int:
    """Fill `found` with a board's legal moves, in order and as far as they fit; count them all."""
    count = 0
    first, end = _words(finder, outcome)
    for word in range(first, end):
        legal = _legal(finder, board, word)
        while legal:
            if count < len(found):
                found[uint64(count)] = finder.moves[word, trailing_zeros(legal)]
            count += 1
            legal &= legal - 1
    return count


@kernel(FINDER, reads("i8"), reads("i8"), fills("i8", 2))
def list_moves(finder: Any, boards: Any, outcomes: Any, found: Any) -> int:
    """Fill each row of `found` as `find_moves` does, and return the highest count."""
    most = 0
    for row in range(len(boards)):
        most = max(most, find_moves(finder, boards[row], outcomes[row], found[row]))
    return most


@kernel(FINDER, reads("i8"), INT, fills("f8"))
def count_survivals(finder: Any, boards: Any, throw: int, ways: Any) -> None:
    """Fill in how many rolls of a throw allow a move on each board."""
    for row in range(len(boards)):
        total = 0.0
        for outcome in range(finder.throws[throw], finder.throws[throw + 1]):
            first, end = _words(finder, outcome)
            legal = 0
            for word in range(first, end):
                legal |= _legal(finder, boards[row], word)
            total += finder.ways[outcome] * (legal != 0)
        ways[row] = total


@kernel(FINDER, fills("i8"), reads("f8"), reads("i8"), reads("f8"), fills("f8", 2))
def cost_throws(finder: Any, moves: Any, costs: Any, boards: Any, stuck: Any, totals: Any) -> None:
    """Fill in the cost of each throw on each board: `exact.throw_cost`, compiled."""
    for throw in range(2):
        for row in range(len(boards)):
            totals[throw, row] = 0
            for outcome in range(finder.throws[throw], finder.throws[throw + 1]):
                count = find_moves(finder, boards[row], outcome, moves)
                best = inf if count else stuck[row]
                for index in range(count):
                    best = min(best, costs[boards[row] ^ moves[index]])
                totals[throw, row] += finder.ways[outcome] * best
