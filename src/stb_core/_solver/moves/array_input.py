"""Callers' arrays of boards and rolls: their checks, and the questions about their moves.

The checks see to it that no kernel can be led out of bounds.
"""

from __future__ import annotations

import math
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._base.blocks import slices
from ..._base.checks import show
from ..._base.errors import BoardError, LimitError, RollError, StbError, located
from ..._base.forks import LateModule
from ..._base.limits import MAX_ARRAY_CELLS, MAX_FACES
from ..._base.work import NUMPY_FIT
from ..._rules.board import Board
from ..._rules.dice import Roll, are_plain
from ..._rules.rules import Rules
from ..._rules.table import Table, table_of
from ..arrays import Floats, Ints, frozen
from ..compiling.backend import use_kernels
from .finder import find_all_moves, fitting_moves, move_finder, outcomes_of
from .masks import CHUNK, sums_of

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)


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
    by_total = _outcomes_by_total(table)
    if not as_faces:
        outcomes = by_total[rolls.clip(0, len(by_total) - 1)]
    elif are_plain(table.weighted_dice) and not table.needs_faces:
        thrown = (rolls != 0).sum(axis=-1)
        fits = ((rolls >= 0) & (rolls <= table.faces)).all(axis=-1)
        fits &= (thrown == 1) | (thrown == table.dice)
        outcomes = np.where(fits, by_total[rolls.sum(axis=-1) * fits], -1)
    else:
        outcomes = _outcomes_by_faces(table, rolls)
    if (outcomes < 0).any():

        def check(roll: Any) -> None:
            table.check_roll([face for face in roll if face] if as_faces else roll)

        _refuse("rolls", rolls, outcomes < 0, check)
    return np.asarray(outcomes)


def states_of(rules: Rules, masks: Ints, lives: ArrayLike | None) -> Ints:
    """Checked masks with a caller's lives: by default, those that a turn starts with."""
    table = table_of(rules)
    if lives is None:
        return masks + (table.start - table.full)
    counts = integers(lives, "lives", BoardError)
    if counts.shape not in ((), masks.shape):
        raise BoardError(f"lives has the shape {counts.shape}: give one number, or {masks.shape}")
    wrong = (counts < 0) | (counts > table.most_lives(sums_of([1] * table.size, masks)))
    if wrong.any():
        pairs = np.stack(np.broadcast_arrays(masks, counts), axis=-1)
        _refuse("lives", pairs, wrong, lambda pair: Board(rules, *pair))
    return masks + counts * table.life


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
    highest = max(die[-1][0] for die in table.weighted_dice)
    return table.dice > 1 and rolls.shape == (table.dice,) and bool(rolls.max() <= highest)


@lru_cache(maxsize=32)
def _outcome_numbers(table: Table) -> dict[Roll, int]:
    return {table.reduced(roll): index for index, (roll, _) in enumerate(outcomes_of(table))}


@lru_cache(maxsize=32)
def _outcomes_by_total(table: Table) -> Ints:
    """-1 where there is none, as in the last place."""
    highest = sum(die[-1][0] for die in table.weighted_dice)
    return frozen([_outcome_numbers(table).get(total, -1) for total in range(highest + 2)])


def _outcomes_by_faces(table: Table, rolls: Ints) -> Ints:
    """The table itself is asked about each different roll. -1 where it refuses one."""
    rows = rolls.reshape(math.prod(rolls.shape[:-1]), rolls.shape[-1])
    kinds = np.zeros(len(rows), np.int64)
    for faces in rows.T.clip(-1, MAX_FACES + 1) + 1:
        kinds = np.unique(kinds * (MAX_FACES + 3) + faces, return_inverse=True)[1]
    _, firsts = np.unique(kinds, return_index=True)
    found = np.full(len(firsts), -1)
    for kind, row in enumerate(rows[firsts].tolist()):
        with suppress(RollError):
            faces = tuple(face for face in row if face)
            table.check_roll(faces)
            found[kind] = _outcome_numbers(table)[table.reduced(faces)]
    return found[kinds].reshape(rolls.shape[:-1])


def _refuse(name: str, array: Ints, wrong: Any, check: Any) -> NoReturn:
    """Let the rules say what is wrong with the first bad item, and add where it is."""
    position = tuple(np.argwhere(wrong)[0].tolist())
    where = f"{name}[{', '.join(map(str, position))}]" if position else name
    try:
        check(array[position].tolist())
    except StbError as error:
        raise located(error, where) from None
    raise AssertionError(f"{where} was refused, but the rules accept it")


def legal_moves(rules: Rules, masks: ArrayLike, rolls: ArrayLike) -> NDArray[np.int64]:
    """List every legal move for arrays of boards and rolls. A single mask or roll serves for all.

    Args:
        rules: The rules to play by.
        masks: The boards, each as a `Board.mask`.
        rolls: A list of totals, or a row of faces for each mask, in which 0 is a die not thrown.

    Returns:
        A row of move masks for each question, in canonical order and padded with 0.

    Raises:
        BoardError: If a mask is no board of these rules.
        RollError: If the dice can't make a roll.
        LimitError: If the result would have too many cells.

    Example:
        >>> stb.legal_moves(stb.Rules(), [0b111, 0b011], 3).tolist()
        [[4, 3], [3, 0]]
    """
    table = table_of(rules)
    boards, outcomes = masks_and_outcomes(rules, masks, rolls)
    blocks, width = [], 0
    for part in slices(len(boards), CHUNK):
        owners, moves = find_all_moves(move_finder(table), boards[part], outcomes[part])
        counts = np.bincount(owners.astype(np.intp), minlength=len(boards[part]))
        width = max(width, int(counts.max()))
        check_cells(len(boards) * width, "the moves")
        blocks.append((part, counts, moves))
    found = np.zeros((len(boards), width), np.int64)
    for part, counts, moves in blocks:
        found[part][np.arange(width) < counts[:, None]] = moves
    return found


def survivals(table: Table, masks: Ints, throw: int) -> Floats:
    """The weight of a throw's rolls that allow a move on each board."""
    finder, ways = move_finder(table), np.zeros(len(masks))
    if use_kernels(len(masks) * len(finder.moves) * NUMPY_FIT):
        kernel.count_survivals(finder, masks, throw, ways)
        return ways
    for outcome in range(*finder.throws[throw : throw + 2]):
        words = range(*finder.starts[outcome : outcome + 2])
        ways += finder.ways[outcome] * np.any([fitting_moves(finder, masks, w) for w in words], 0)
    return ways
