"""The study search for large boards: the same two passes, on arrays, a layer at a time.

Each pass runs in NumPy or compiled, with the same result.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..._base.blocks import slices
from ..._base.errors import LimitError
from ..._base.forks import LateModule
from ..._base.limits import MAX_STUDY_POSITIONS, MAX_WINNING_LINES
from ..._base.work import NUMPY_STATE
from ..._rules.dice import Roll, total_of
from ..._rules.table import Table
from ..._solver.arrays import WORD_BITS, Ints, frozen
from ..._solver.compiling.backend import use_kernels
from ..._solver.moves.array_input import outcomes_for
from ..._solver.moves.finder import MoveFinder, all_successors, move_finder
from ..._solver.moves.masks import scores_of
from .results import Layer, Prospect, Search

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

_STATES_PER_BLOCK = 2**14
_MOST_STATES_MARKED = 2**28
"""The kernels keep a bit for every state, so NumPy takes the boxes that have more."""


def search_in_arrays(table: Table, start: int, rolls: Sequence[Roll]) -> Search:
    thrown = frozen(rolls if table.needs_faces else [total_of(roll) for roll in rolls])
    outcomes = outcomes_for(table, thrown, as_faces=thrown.ndim == 2).tolist()
    best_score, layers = search_layers(table, start, outcomes)

    def prospect_of(state: int, played: int) -> Prospect:
        states, lines, chances, depths = layers[played]
        index = states.searchsorted(state)
        return Prospect(int(lines[index]), float(chances[index]), int(depths[index]))

    widths = [len(layer.states) for layer in layers]
    return Search(table, start, rolls, best_score, prospect_of, widths)


def search_layers(table: Table, start: int, outcomes: Sequence[int]) -> tuple[int, list[Layer]]:
    """The lowest score, and a layer for each number of rolls that can be played."""
    reached = _reachable(table, start, outcomes)
    # Every move lowers the score, so a state with the lowest score of all has no move left.
    lowest = [int(scores_of(table, states).min()) for states in reached]
    best_score = min(lowest)
    layers = []
    for states, score in zip(reached, lowest, strict=True):
        lines = np.zeros(len(states), np.int64)
        if score == best_score:
            lines[scores_of(table, states) == best_score] = 1
        layers.append(Layer(states, lines, lines.astype(np.float64), np.zeros_like(lines)))

    for played in reversed(range(len(layers) - 1)):
        is_compiled = _is_compiled(table, layers[played].states)
        look_ahead = _look_ahead_compiled if is_compiled else _look_ahead
        look_ahead(table, outcomes[played], layers[played], layers[played + 1])
    if best_score == 0 and layers[0].lines[0] > MAX_WINNING_LINES:
        raise LimitError(f"the study has more winning lines than the limit, {MAX_WINNING_LINES:,}")
    return best_score, layers


def _reachable(table: Table, start: int, outcomes: Sequence[int]) -> list[Ints]:
    reached = [np.array([start], np.int64)]
    for outcome in outcomes:
        next_states = _next_states_compiled if _is_compiled(table, reached[-1]) else _next_states
        states = next_states(table, outcome, reached[-1])
        if not len(states):
            break
        reached.append(states)
        _check_positions(sum(map(len, reached)))
    return reached


def _check_positions(count: int) -> None:
    if count > MAX_STUDY_POSITIONS:
        raise LimitError(
            f"the study has more positions than the limit, {MAX_STUDY_POSITIONS:,}: "
            "start from a board with fewer open tiles"
        )


def _is_compiled(table: Table, states: Ints) -> bool:
    fits_marks = table.life_counts * table.life <= _MOST_STATES_MARKED
    return fits_marks and use_kernels(len(states) * NUMPY_STATE)


# In NumPy


def _successors(table: Table, outcome: int, states: Ints) -> tuple[Ints, Ints]:
    return all_successors(move_finder(table), states, np.full(len(states), outcome, np.int64))


def _next_states(table: Table, outcome: int, states: Ints) -> Ints:
    found = [states[:0]]
    for block in slices(len(states), _STATES_PER_BLOCK):
        found.append(_successors(table, outcome, states[block])[1])
        if sum(map(len, found[1:])) > MAX_STUDY_POSITIONS:  # Repeats would fill the memory.
            found = [_distinct(found)]
            _check_positions(len(found[0]))
    return _distinct(found)


def _distinct(parts: list[Ints]) -> Ints:
    """Ascending. For millions of states, `np.unique` is many times slower."""
    states: Ints = np.sort(np.concatenate(parts))
    return states[np.flatnonzero(np.diff(states, prepend=-1))]


def _look_ahead(table: Table, outcome: int, layer: Layer, later: Layer) -> None:
    """Fill in the prospect of each state that goes on. Counts of lines stop just past the limit."""
    for block in slices(len(layer.states), _STATES_PER_BLOCK):
        owners, states = _successors(table, outcome, layer.states[block])
        afters = later.states.searchsorted(states)
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        here, counts = block.start + owners[firsts], np.diff(firsts, append=len(owners))
        lines = np.minimum(np.add.reduceat(later.lines[afters], firsts), MAX_WINNING_LINES + 1)
        may_wrap = np.add.reduceat(later.lines[afters], firsts, dtype=float) > 2 * MAX_WINNING_LINES
        lines[may_wrap] = MAX_WINNING_LINES + 1
        # Unlike `reduceat`, `bincount` adds in order, so the last bits are those of the kernel.
        chances = np.bincount(owners.astype(np.intp), later.chances[afters])[owners[firsts]]
        layer.lines[here], layer.chances[here] = lines, chances / counts
        layer.depths[here] = np.maximum.reduceat(later.depths[afters], firsts) + (lines == 0)


# Compiled


def room_for_successors(finder: MoveFinder) -> Ints:
    """Scratch space for the states that one roll leads to: one for each move, or for a miss."""
    return np.empty(max(finder.most_moves, 1), np.int64)


def _next_states_compiled(table: Table, outcome: int, states: Ints) -> Ints:
    finder, marks = move_finder(table), _no_marks(table)
    for block in slices(len(states), _STATES_PER_BLOCK):
        kernel.mark_successors(finder, room_for_successors(finder), outcome, states[block], marks)
    words = np.flatnonzero(marks)
    bits = np.flatnonzero(np.unpackbits(marks[words].astype("<i8").view("u1"), bitorder="little"))
    marked: Ints = words[bits // WORD_BITS] * WORD_BITS + bits % WORD_BITS
    return marked


def _look_ahead_compiled(table: Table, outcome: int, layer: Layer, later: Layer) -> None:
    finder, marks, firsts = move_finder(table), _no_marks(table), _no_marks(table)
    room = room_for_successors(finder)
    kernel.index_states(later.states, marks, firsts)
    for block in slices(len(layer.states), _STATES_PER_BLOCK):
        part = Layer._make(column[block] for column in layer)
        kernel.look_ahead(finder, room, outcome, MAX_WINNING_LINES, marks, firsts, later, part)


def _no_marks(table: Table) -> Ints:
    """A set of states, with one bit for each."""
    return np.zeros(table.life_counts * table.life // WORD_BITS + 1, np.int64)
