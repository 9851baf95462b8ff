"""Questions about the moves of whole arrays of boards."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._base.blocks import slices
from ..._base.work import NUMPY_FIT
from ..._rules.rules import Rules
from ..._rules.table import Table, table_of
from ..compiling.backend import use_kernels
from .array_input import check_cells, masks_and_outcomes
from .finder import Floats, Ints, find_all_moves, fitting_moves, move_finder
from .masks import CHUNK


def legal_moves(rules: Rules, masks: ArrayLike, rolls: ArrayLike) -> NDArray[np.int64]:
    """Every legal move for each mask and roll: a row of masks in canonical order, padded with 0.

    `rolls` is a list of totals, or a row of faces for each mask, in which 0 is a die not thrown.
    A single mask or roll serves for all.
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
        from .kernel import count_survivals

        count_survivals(finder, masks, throw, ways)
        return ways
    for outcome in range(*finder.throws[throw : throw + 2]):
        words = range(*finder.starts[outcome : outcome + 2])
        ways += finder.ways[outcome] * np.any([fitting_moves(finder, masks, w) for w in words], 0)
    return ways
