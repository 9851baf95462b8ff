"""The search of one study, over positions: a state, and how many rolls have been used.

A forward pass lists the positions that play can reach, and so finds the lowest score. A backward
pass then gives each position its `Prospect`, from those of the positions that its roll leads to.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._base.forks import LateModule
from ..._rules import turn
from ..._rules.board import state_of
from ..._rules.dice import Roll
from ..._rules.table import Table, table_of
from ..study import Study, check_study
from .results import Prospect, Search

if TYPE_CHECKING:
    from . import in_arrays
else:
    in_arrays = LateModule(".in_arrays", __package__)

_MOST_STATES_IN_PYTHON = 2**16
"""Up to here, searching in Python takes less time than importing numba."""
_BEST_END, _WORSE_END = Prospect(1, 1.0, 0), Prospect(0, 0.0, 0)


def search_study(study: Study) -> Search:
    return search(table_of(check_study(study).rules), state_of(study.board), study.rolls)


def search(table: Table, start: int, rolls: Sequence[Roll]) -> Search:
    """For a checked state and checked rolls of all the dice."""
    if table.boards_within(start & table.full) * table.life_counts <= _MOST_STATES_IN_PYTHON:
        return search_in_python(table, start, rolls)
    return in_arrays.search_in_arrays(table, start, rolls)


def search_in_python(table: Table, start: int, rolls: Sequence[Roll]) -> Search:
    layers: list[dict[int, list[int]]] = []
    states = {start}
    for roll in rolls:
        layer = {state: turn.successors(table, state, roll) for state in states}
        layers.append(layer)
        states = set().union(*layer.values())
    layers.append({state: [] for state in states})

    ends = {end for layer in layers for end in layer if not layer[end]}
    best_score, best_ends = 0, {end for end in ends if turn.is_shut(table, end)}
    if not best_ends:
        scores = {end: table.score(end) for end in ends}
        best_score = min(scores.values())
        best_ends = {end for end in ends if scores[end] == best_score}

    prospects: list[dict[int, Prospect]] = [{} for _ in layers]
    for played, layer in reversed(list(enumerate(layers))):
        for state, afters in layer.items():
            if afters:
                prospect = _combined([prospects[played + 1][after] for after in afters])
            else:
                prospect = _BEST_END if state in best_ends else _WORSE_END
            prospects[played][state] = prospect

    widths = [len(layer) for layer in layers]
    return Search(table, start, rolls, best_score, lambda state, at: prospects[at][state], widths)


def _combined(afters: list[Prospect]) -> Prospect:
    # Not `sum`, whose rounding of floats depends on the version of Python.
    lines, chance, depth = 0, 0.0, 0
    for more_lines, more_chance, other_depth in afters:
        lines += more_lines
        chance += more_chance
        if other_depth > depth:
            depth = other_depth
    return Prospect(lines, chance / len(afters), depth + (not lines))
