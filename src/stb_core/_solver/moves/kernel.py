"""The turn machine for kernels, on one state at a time."""

from __future__ import annotations

from typing import Any

from numba import types
from numpy import uint64

from ..compiling.jit import INT, fills, helper, kernel, reads
from ..compiling.vector import trailing_zeros
from .finder import MoveFinder, fitting_moves

FINDER = types.NamedTuple(
    [
        reads("i8"), reads("f8"), reads("i8"), reads("i8"), reads("i8", 2), reads("i8", 3),
        reads("i8"), INT, INT, INT,
    ],
    MoveFinder,
)  # fmt: skip

_fitting_moves = helper(fitting_moves)


@helper
def _words(finder: Any, outcome: int) -> Any:
    return uint64(finder.starts[uint64(outcome)]), uint64(finder.starts[uint64(outcome + 1)])


@helper
def find_moves(finder: Any, state: int, outcome: int, found: Any) -> int:
    """Fill `found`, from `room_for_moves`, with a state's legal moves, in order; count them."""
    count = 0
    first, end = _words(finder, outcome)
    for word in range(first, end):
        legal = _fitting_moves(finder, state & finder.full, word)
        while legal:
            found[uint64(count)] = finder.moves[word, trailing_zeros(legal)]
            count += 1
            legal &= legal - 1
    return count


@helper
def has_move(finder: Any, state: int, outcome: int) -> Any:
    legal = 0
    first, end = _words(finder, outcome)
    for word in range(first, end):
        legal |= _fitting_moves(finder, state & finder.full, word)
    return legal != 0


@helper
def after_miss(finder: Any, state: int, outcome: int) -> Any:
    """The state after a roll with no move, on a box that isn't shut. Negative if the turn ends."""
    return state + finder.earned[uint64(outcome)] - (finder.full + 1)


@kernel(FINDER, reads("i8"), INT, fills("f8"))
def count_survivals(finder: Any, masks: Any, throw: int, ways: Any) -> None:
    """Fill in the weight of a throw's rolls that allow a move on each board."""
    for row in range(len(masks)):
        total = 0.0
        for outcome in range(finder.throws[throw], finder.throws[throw + 1]):
            total += finder.ways[outcome] * has_move(finder, masks[row], outcome)
        ways[row] = total
