"""The turn machine for kernels, on one state at a time."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import uint64

from ..compiling.jit import INT, fills, helper, kernel, reads
from ..compiling.vector import trailing_zeros
from ..slots import slot_of
from .finder import MoveFinder, after_roll, fitting_moves

FINDER = types.NamedTuple(
    [
        reads("i8"), reads("f8"), reads("i8"), reads("i8"), reads("i8", 2), reads("i8", 3),
        reads("i8"), INT, INT, INT,
    ],
    MoveFinder,
)  # fmt: skip

_after_roll, _fitting_moves, _slot_of = helper(after_roll), helper(fitting_moves), helper(slot_of)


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
    word, end = _words(finder, outcome)
    while not _fitting_moves(finder, state & finder.full, word):
        word += uint64(1)
        if word == end:
            return False
    return True


@helper
def find_successors(finder: Any, state: int, outcome: int, afters: Any) -> int:
    """Fill `afters`, from `room_for_moves`, with `turn.successors`; count them."""
    count: int = find_moves(finder, state, outcome, afters)
    rolled = _after_roll(finder, state, uint64(outcome))
    for index in range(count):
        afters[uint64(index)] = rolled - afters[uint64(index)]
    if rolled > finder.full and count == 0 and state & finder.full:
        afters[0] = rolled - (finder.full + 1)  # The miss spends a life.
        return 1
    return count


@kernel(
    FINDER, reads("u4"), reads("i8"), reads("i8"), fills("i8"), fills("u4", 2), fills("u4", 2),
    fills("u4"),
)  # fmt: skip
def list_branches(
    finder: Any, nodes: Any, states: Any, throws: Any, afters: Any, counts: Any, by_roll: Any,
    to: Any,
) -> Any:  # fmt: skip
    """Write out a part of a graph: one throw from each of the `states`, whose `nodes` are known.

    `counts` gets each throw's number of branches, and of outcomes that change nothing. `by_roll`
    gets each branch's number of links, its outcome, and those other outcomes. `to` gets the links.
    The result is the numbers of branches, of links and of those outcomes.
    """
    branch = link = idle = uint64(0)
    for row in range(len(states)):
        state, first_branch, first_idle = states[row], branch, idle
        for outcome in range(finder.throws[throws[row]], finder.throws[throws[row] + 1]):
            count = find_successors(finder, state, outcome, afters)
            if count and afters[0] == state:
                by_roll[2, idle] = outcome
                idle += uint64(1)
            elif count:
                by_roll[0, branch], by_roll[1, branch] = count, outcome
                branch += uint64(1)
                for index in range(count):
                    to[link] = nodes[uint64(afters[index])]
                    link += uint64(1)
        counts[0, row], counts[1, row] = branch - first_branch, idle - first_idle
    return branch, link, idle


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
    finder: Any, costs: Any, row_bits: int, states: Any, stuck: Any, afters: Any,
    all_dice: Any, one_die: Any,
) -> None:  # fmt: skip
    """Add to `all_dice` and `one_die` each state's `exact.throw_cost`, for costs in slots."""
    for row in range(len(states)):
        for outcome in range(len(finder.ways)):
            count = find_successors(finder, states[row], outcome, afters)
            best = inf if count else stuck[row]
            for index in range(count):
                best = min(best, costs[uint64(_slot_of(afters[index], row_bits))])
            sums = all_dice if outcome < finder.throws[1] else one_die
            sums[row] += finder.ways[outcome] * best
