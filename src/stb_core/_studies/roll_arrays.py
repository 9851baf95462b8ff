"""Callers' arrays of roll sequences, checked so that no kernel can be led out of bounds."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._base.errors import RollError
from .._rules.table import Table
from .._solver.moves.array_input import check_cells, integers, outcomes_for
from .._solver.moves.finder import Ints, frozen
from .study import check_roll_count, check_study_roll, totals_of_all_dice


def outcome_rows(table: Table, rolls: ArrayLike) -> Ints:
    """A row of outcomes for each sequence, with -1 for its padding."""
    thrown = integers(rolls, "rolls", RollError)
    if thrown.shape == (0,):
        thrown = thrown.reshape(0, 0)
    as_faces = thrown.ndim == 3
    if thrown.ndim != 2 and thrown.shape[2:] != (table.dice,):
        raise RollError(
            f"rolls has the shape {thrown.shape}: give totals in the shape (studies, rolls), or "
            f"faces in the shape (studies, rolls, {table.dice})"
        )
    check_roll_count(thrown.shape[1])
    check_cells(len(thrown), "the batch")

    if as_faces:
        is_given, is_whole = np.asarray(thrown.any(axis=2)), thrown.all(axis=2)
    else:
        is_given = thrown != 0
        is_whole = np.isin(thrown, totals_of_all_dice(table)) & (not table.needs_faces)
    is_roll = np.logical_or.accumulate(is_given[:, ::-1], axis=1)[:, ::-1]
    for study, index in np.argwhere(is_roll & ~is_whole)[:1].tolist():
        check_study_roll(table, thrown[study, index].tolist(), f"rolls[{study}, {index}]")
    if not is_roll.any():
        return frozen(np.full(is_roll.shape, -1))

    # The padding becomes some roll, so that a refusal of wrong faces names their true place.
    faces = table.outcomes(table.dice)[0].roll
    thrown[~is_roll] = faces if as_faces else sum(faces)
    return frozen(np.where(is_roll, outcomes_for(table, thrown, as_faces), -1))
