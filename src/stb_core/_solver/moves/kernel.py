"""The turn machine for kernels, on one state at a time."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import uint64

from ..compiling.jit import INT, fills, helper, kernel, reads
from ..compiling.vector import trailing_zeros
from ..slots import slot_of
from .finder import MoveFinder, fitting_moves

FINDER = types.NamedTuple(
    [
        reads("i8"), reads("f8"), reads("i8"), reads("i8"), reads("i8", 2), reads("i8", 3),
        reads("i8"), INT, INT, INT,
    ],
    MoveFinder,
)  # fmt: skip

_fitting_moves, _slot_of = helper(fitting_moves), helper(slot_of)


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


@kernel(FINDER, reads("f8"), INT, reads("i8"), reads("f8"), fills("i8"), fills("f8"), fills("f8"))
def sum_throws(
    finder: Any, costs: Any, row_bits: int, states: Any, stuck: Any, moves: Any,
    all_dice: Any, one_die: Any,
) -> None:  # fmt: skip
    """Add to `all_dice` and `one_die` each state's `exact.throw_cost`, for costs in slots."""
    for row in range(len(states)):
        state = states[row]
        for outcome in range(len(finder.ways)):
            best, rolled = inf, state + finder.earned[outcome]
            count, missed = (
                find_moves(finder, state, outcome, moves),
                after_miss(finder, state, outcome),
            )
            for index in range(count):
                best = min(best, costs[uint64(_slot_of(rolled - moves[index], row_bits))])
            if not count:
                goes_on = missed >= 0 and state & finder.full
                best = costs[_slot_of(missed, row_bits)] if goes_on else stuck[row]
            (all_dice if outcome < finder.throws[1] else one_die)[row] += (
                finder.ways[outcome] * best
            )
