"""A move table applied to single boards, and to arrays of them."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import uint64

from ..tables import MoveTable
from .jit import INT, fills, helper, kernel, reads
from .vector import trailing_zeros

TABLE = types.NamedTuple(
    [reads("i8"), reads("f8"), reads("i8"), reads("i8", 2), reads("i8", 3), INT, INT], MoveTable
)


@helper
def _legal(table: Any, board: int, word: Any) -> Any:
    """The moves of a word that a board allows, as bits."""
    bits = table.third_bits
    low, middle = uint64(board & (1 << bits) - 1), uint64(board >> bits & (1 << bits) - 1)
    high = uint64(board >> 2 * bits)
    return table.fits[0, low, word] & table.fits[1, middle, word] & table.fits[2, high, word]


@helper
def _words(table: Any, outcome: int) -> Any:
    return uint64(table.starts[uint64(outcome)]), uint64(table.starts[uint64(outcome + 1)])


@helper
def find_moves(table: Any, board: int, outcome: int, found: Any) -> int:
    """Fill `found` with a board's legal moves, in order and as far as they fit; count them all."""
    count = 0
    first, end = _words(table, outcome)
    for word in range(first, end):
        legal = _legal(table, board, word)
        while legal:
            if count < len(found):
                found[uint64(count)] = table.moves[word, trailing_zeros(legal)]
            count += 1
            legal &= legal - 1
    return count


@kernel(TABLE, reads("i8"), reads("i8"), fills("i8", 2))
def list_moves(table: Any, boards: Any, outcomes: Any, found: Any) -> int:
    """Fill each row of `found` as `find_moves` does, and return the highest count."""
    most = 0
    for row in range(len(boards)):
        most = max(most, find_moves(table, boards[row], outcomes[row], found[row]))
    return most


@kernel(TABLE, reads("i8"), INT, fills("f8"))
def count_survivals(table: Any, boards: Any, throw: int, ways: Any) -> None:
    """Fill in how many rolls of a throw allow a move on each board."""
    for row in range(len(boards)):
        total = 0.0
        for outcome in range(table.throws[throw], table.throws[throw + 1]):
            first, end = _words(table, outcome)
            legal = 0
            for word in range(first, end):
                legal |= _legal(table, boards[row], word)
            total += table.ways[outcome] * (legal != 0)
        ways[row] = total


@kernel(TABLE, fills("i8"), reads("f8"), reads("i8"), reads("f8"), fills("f8", 2))
def cost_throws(table: Any, moves: Any, costs: Any, boards: Any, stuck: Any, totals: Any) -> None:
    """Fill in the cost of each throw on each board: `exact.throw_cost`, compiled."""
    for throw in range(2):
        for row in range(len(boards)):
            totals[throw, row] = 0
            for outcome in range(table.throws[throw], table.throws[throw + 1]):
                count = find_moves(table, boards[row], outcome, moves)
                best = inf if count else stuck[row]
                for index in range(count):
                    best = min(best, costs[boards[row] ^ moves[index]])
                totals[throw, row] += table.ways[outcome] * best
