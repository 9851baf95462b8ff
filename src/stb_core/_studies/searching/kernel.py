"""The passes of the study search: for one large study, and for many small ones."""

from __future__ import annotations

from typing import Any

from numba import types
from numpy import uint64

from ..._solver.arrays import WORD_BITS
from ..._solver.compiling.jit import INT, fills, helper, kernel, reads
from ..._solver.moves.kernel import FINDER, find_successors
from .results import Layer

_LAYER = types.NamedTuple([fills("i8"), fills("i8"), fills("f8"), fills("i8")], Layer)


@helper
def _place(state: int) -> tuple[Any, int]:
    """A state's word in a set of marks, and its bit there."""
    return uint64(state // WORD_BITS), 1 << state % WORD_BITS


@helper
def _index(marks: Any, firsts: Any, state: int) -> Any:
    """How many marked states are lower than this one."""
    word, bit = _place(state)
    lower, count = marks[word] & bit - 1, 0
    while lower:
        lower &= lower - 1
        count += 1
    return uint64(firsts[word] + count)


@kernel(FINDER, fills("i8"), INT, reads("i8"), fills("i8"))
def mark_successors(finder: Any, afters: Any, outcome: int, states: Any, marks: Any) -> None:
    """Mark every state that the outcome leads to."""
    for state in states:
        for index in range(find_successors(finder, state, outcome, afters)):
            word, bit = _place(afters[index])
            marks[word] |= bit


@kernel(reads("i8"), fills("i8"), fills("i8"))
def index_states(states: Any, marks: Any, firsts: Any) -> None:
    """Mark ascending states, and fill in the index of each word's first."""
    for index in range(len(states) - 1, -1, -1):
        word, bit = _place(states[index])
        marks[word] |= bit
        firsts[word] = index


@kernel(FINDER, fills("i8"), INT, INT, reads("i8"), reads("i8"), _LAYER, _LAYER)
def look_ahead(
    finder: Any,
    afters: Any,
    outcome: int,
    most: int,
    marks: Any,
    firsts: Any,
    later: Any,
    layer: Any,
) -> None:
    """Fill in the prospect of each state that goes on. Counts of lines stop at `most` + 1."""
    for here in range(len(layer.states)):
        state = layer.states[here]
        count = find_successors(finder, state, outcome, afters)
        lines, chance, depth = 0, 0.0, 0
        for index in range(count):
            after = _index(marks, firsts, afters[index])
            lines = min(lines + later.lines[after], most + 1)
            chance += later.chances[after]
            depth = max(depth, later.depths[after])
        if count:
            layer.lines[here] = lines
            layer.chances[here] = chance / count
            layer.depths[here] = depth + (lines == 0)


@kernel(
    FINDER, fills("i8"), reads("i8"), INT, reads("i8", 2), fills("i8", 3), fills("i8"), fills("i8")
)
def count_lines(
    finder: Any,
    afters: Any,
    ranks: Any,
    start: int,
    studies: Any,
    scratch: Any,
    solutions: Any,
    lowest_ranks: Any,
) -> None:
    """Fill in each study's winning lines, and the lowest rank among the boards it can reach.

    A study is a row of outcomes, padded with -1. `scratch` holds two layers, used in turn. Each
    lists its states, and counts the lines that lead to each. The counts start and end at 0.
    """
    for study in range(len(studies)):
        states, lines = scratch[0, 0], scratch[0, 1]
        next_states, next_lines = scratch[1, 0], scratch[1, 1]
        states[0], lines[start], size = start, 1, 1
        won, lowest = 0, ranks[start & finder.full]
        for outcome in studies[study]:
            if outcome < 0 or size == 0:
                break
            next_size = 0
            for here in range(size):
                state = states[uint64(here)]
                arriving, lines[uint64(state)] = lines[uint64(state)], 0
                mask = state & finder.full
                won, lowest = won + arriving * (mask == 0), min(lowest, ranks[uint64(mask)])
                for index in range(find_successors(finder, state, outcome, afters)):
                    after = afters[uint64(index)]
                    # Always written, but kept only if it is new: a branch here is often missed.
                    next_states[uint64(next_size)] = after
                    next_size += next_lines[uint64(after)] == 0
                    next_lines[uint64(after)] += arriving
            states, next_states, lines, next_lines = next_states, states, next_lines, lines
            size = next_size
        for state in states[:size]:
            mask = state & finder.full
            won, lowest = won + lines[state] * (mask == 0), min(lowest, ranks[mask])
            lines[state] = 0
        solutions[study], lowest_ranks[study] = won, lowest
