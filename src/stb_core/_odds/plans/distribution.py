"""A plan's distribution of scores, in floats."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import Progress, run_blocks
from ..._base.forks import first_use
from ..._base.work import NUMPY_ROLL, NUMPY_SPREAD
from ..._rules.table import Table
from ..._solver.arrays import Floats, Ints
from ..._solver.compiling.backend import use_kernels
from ..._solver.moves.finder import room_for_moves
from ..._solver.moves.masks import scores_of
from ..._solver.plan import Plan
from ..._solver.slots import BLOCK_BITS, mask_of, row_bits_of
from . import in_numpy
from .digit_scores import DigitScores
from .row_by_row import plays_in_rows, spread_in_rows

_BOARDS_PER_BLOCK = 2**14
_MOST_LISTED = 2**17
"""With more digit scores, their dict waits until someone reads it."""


def plan_distribution(
    table: Table, plan: Plan, start: int, threads: int | None, progress: Progress | None
) -> dict[int, float] | DigitScores:
    rolls = table.boards_within(start & table.movable) * table.levels * len(plan.finder.ways)
    is_compiled = use_kernels(rolls * NUMPY_ROLL + NUMPY_SPREAD)
    in_rows = is_compiled and plays_in_rows(table, plan)
    row_bits = row_bits_of(table.size) if in_rows else 0
    by_block = {}
    # Digits don't add up from block to block, which matters once there can be several.
    by_mask = table.size > BLOCK_BITS and any(shift != 1 for shift, _ in table.score_steps)

    def use(first: int, ended: Floats) -> None:
        by_block[first] = (_by_mask if by_mask else _by_score)(table, row_bits, first, ended)

    if in_rows:
        spread_in_rows(table, plan, start, use, threads, progress)
    else:
        _spread_by_state(table, plan, start, use, is_compiled, progress)
    blocks = [by_block[first] for first in sorted(by_block)]  # Not as the threads finished.
    if by_mask:
        many = DigitScores(table, blocks)
        return (
            many if sum(len(masks) for masks, _ in blocks) > _MOST_LISTED else many.distribution()
        )
    by_score: dict[int, float] = {}
    for scores, chances in blocks:
        found = zip(scores.tolist(), chances.tolist(), strict=True)
        by_score.update([(s, by_score.get(s, 0.0) + p) for s, p in found] if by_score else found)
    return by_score


def _spread_by_state(
    table: Table,
    plan: Plan,
    start: int,
    use: Callable[[int, Floats], None],
    is_compiled: bool,
    progress: Progress | None,
) -> None:
    """As `spread_in_rows`, for any table and plan, by mask and on one thread."""
    chances, end = np.zeros(table.levels * table.life), (start & table.full) + 1
    chances[start] = 1.0
    spread = partial(in_numpy.spread, table, plan)
    if is_compiled:
        with first_use.lock:
            from . import kernel
        spread = partial(kernel.spread, plan, room_for_moves(plan.finder), float(table.all_ways))

    def work(low: int) -> None:
        high = low + _BOARDS_PER_BLOCK
        spread(low, min(high, end), chances)
        use(low, chances.reshape(table.levels, -1)[:, low:high].sum(axis=0))

    run_blocks(work, [range(0, end, _BOARDS_PER_BLOCK)[::-1]], 1, progress)


def _by_mask(table: Table, row_bits: int, first: int, ended: Floats) -> tuple[Ints, Floats]:
    """The boards that a block's turns end on, and their chances. `first` is its lowest mask."""
    slots = np.flatnonzero(ended).astype(np.int64)
    return first + (mask_of(slots, row_bits) if row_bits else slots), ended[slots]


def _by_score(
    table: Table, row_bits: int, first: int, ended: Floats
) -> tuple[NDArray[Any], Floats]:
    """The scores that a block's boards end on, and their chances. `first` is its lowest mask."""
    scores, which = _first_block(table, row_bits, len(ended))
    if first:  # The tiles that set the block apart add the same to every score.
        scores = scores + table.score(first)
    chances: Any = np.bincount(which, ended)
    reached = chances > 0
    return scores[reached], chances[reached]


@lru_cache(maxsize=8)
def _first_block(table: Table, row_bits: int, count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The distinct scores, and which of them each slot has."""
    slots = np.arange(count, dtype=np.int64)
    masks = mask_of(slots, row_bits) if row_bits else slots
    return np.unique(scores_of(table, masks), return_inverse=True)
