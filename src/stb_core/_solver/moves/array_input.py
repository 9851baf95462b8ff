"""Callers' arrays, checked so that no kernel can be led out of bounds."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ..._base.checks import show
from ..._base.errors import BoardError, LimitError, RollError, StbError
from ..._base.limits import MAX_ARRAY_CELLS
from ..._rules.board import Board
from ..._rules.rules import Rules
from ..._rules.table import Table, table_of
from .finder import Ints, frozen, outcomes_of


def integers(values: ArrayLike, name: str, error: type[StbError]) -> Ints:
    """A copy as int64, which the caller can no longer change under a kernel."""
    try:
        array = np.asarray(values)
    except (ValueError, TypeError):
        raise error(f"{name} must be a regular array of integers, not {show(values)}") from None
    check_cells(array.size, name)
    if array.size and (array.dtype.kind not in "iu" or array.max() > np.iinfo(np.int64).max):
        raise error(f"{name} must be an array of integers that fit 64 bits, not {show(values)}")
    return array.astype(np.int64, order="C")


def check_cells(count: int, name: str) -> None:
    if count > MAX_ARRAY_CELLS:
        raise LimitError(
            f"{name} would hold {count:,} numbers, but the limit is {MAX_ARRAY_CELLS:,}: "
            "work in smaller batches"
        )


def check_masks(rules: Rules, masks: ArrayLike) -> Ints:
    table, array = table_of(rules), integers(masks, "masks", BoardError)
    wrong = (array < 0) | (array > table.full) | (table.uncovered(array) != 0)
    if wrong.any():
        _refuse("masks", array, wrong, lambda mask: Board(rules, mask))
    return array


def outcomes_for(table: Table, rolls: Ints, as_faces: bool) -> Ints:
    """The MoveFinder outcome of each total or, `as_faces`, of each row of faces on the last axis.

    In a row of faces, 0 is a die that wasn't thrown.
    """
    by_total, by_faces = _outcome_tables(table)
    if not as_faces:
        outcomes = by_total[rolls.clip(0, len(by_total) - 1)]
        if (outcomes < 0).any():
            _refuse("rolls", rolls, outcomes < 0, table.check_roll)
        return np.asarray(outcomes)
    thrown = (rolls != 0).sum(axis=-1)
    wrong = ((rolls < 0) | (rolls > table.faces)).any(axis=-1) | (thrown != 1) & (
        thrown != table.dice
    )
    if wrong.any():
        _refuse("rolls", rolls, wrong, lambda row: table.check_roll([face for face in row if face]))
    totals = rolls.sum(axis=-1)
    if not table.needs_faces:
        return np.asarray(by_total[totals])
    highest = rolls.max(axis=-1, initial=0)
    return np.asarray(by_faces[highest, totals - highest])


def masks_and_outcomes(rules: Rules, masks: ArrayLike, rolls: ArrayLike) -> tuple[Ints, Ints]:
    """One mask and one outcome for each question. A single mask or total serves for all."""
    boards, thrown = check_masks(rules, masks), integers(rolls, "rolls", RollError)
    if boards.ndim > 1 or thrown.ndim > 2:
        raise RollError(
            f"masks of shape {boards.shape} and rolls of shape {thrown.shape} have too many axes: "
            "give a list of masks, and a list of totals or of rows of faces"
        )
    if isinstance(rolls, tuple) and _could_be_faces(table_of(rules), thrown):
        listed = thrown.tolist()
        raise RollError(
            f"rolls {show(rolls)} could be faces or totals: write [{listed}] for one roll, "
            f"or {listed} for {len(listed)} totals"
        )
    boards = np.atleast_1d(boards)
    outcomes = outcomes_for(table_of(rules), np.atleast_1d(thrown), as_faces=thrown.ndim == 2)
    if len(boards) != len(outcomes) and 1 not in (len(boards), len(outcomes)):
        raise RollError(f"{len(boards)} masks have {len(outcomes)} rolls: give one for each mask")
    boards, outcomes = np.broadcast_arrays(boards, outcomes)
    return frozen(boards.copy()), frozen(outcomes.copy())


def _could_be_faces(table: Table, rolls: Ints) -> bool:
    return table.dice > 1 and rolls.shape == (table.dice,) and bool(rolls.max() <= table.faces)


@lru_cache(maxsize=32)
def _outcome_tables(table: Table) -> tuple[Ints, Ints]:
    """Outcomes by total, and by the higher and the lower face; -1 where there is none."""
    by_total = np.full(table.dice * table.faces + 2, -1)
    by_faces = np.full((table.faces + 1, table.faces + 1), -1)
    for index, (roll, _) in enumerate(outcomes_of(table)):
        if table.needs_faces:
            by_faces[roll[0], sum(roll[1:])] = index
        else:
            by_total[sum(roll)] = index
    return by_total, by_faces


def _refuse(name: str, array: Ints, wrong: Any, check: Any) -> NoReturn:
    """Let the rules say what is wrong with the first bad item, and add where it is."""
    position = tuple(np.argwhere(wrong)[0].tolist())
    where = f"{name}[{', '.join(map(str, position))}]" if position else name
    try:
        check(array[position].tolist())
    except StbError as error:
        raise type(error)(f"{where}: {error}") from None
    raise AssertionError(f"{where} was refused, but the rules accept it")
