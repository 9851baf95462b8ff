"""A plan's distribution of scores, in floats, on any size of box."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import Progress, run_blocks
from ..._base.forks import LateModule
from ..._rules.table import Table
from ..._solver.arrays import Floats, Ints, frozen, sums_by
from ..._solver.moves.finder import room_for_moves
from ..._solver.moves.masks import depths_of, scores_of
from ..._solver.plan import Plan, room_for_steps
from ..._solver.slots import BLOCK_BITS, mask_of, row_bits_of
from . import in_numpy
from .digit_scores import DigitScores
from .exploring import plan_uses_kernels
from .row_by_row import plays_in_rows, spread_in_rows

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

_BOARDS_PER_BLOCK = 2**14
_MOST_LISTED = 2**17
"""With more digit scores, their dict waits until someone reads it."""


def plan_distribution(
    table: Table, plan: Plan, start: int, threads: int | None, progress: Progress | None
) -> dict[int, float] | DigitScores:
    is_compiled = plan_uses_kernels(table, plan, start)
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
        return many if many.boards > _MOST_LISTED else dict(many.listed())
    scores, chances = blocks[0]
    if len(blocks) > 1:
        every, parts = map(np.concatenate, zip(*blocks, strict=True))
        scores, which = np.unique(every, return_inverse=True)
        chances = sums_by(which, parts)
    return dict(zip(scores.tolist(), chances.tolist(), strict=True))


def _spread_by_state(
    table: Table,
    plan: Plan,
    start: int,
    use: Callable[[int, Floats], None],
    is_compiled: bool,
    progress: Progress | None,
) -> None:
    """As `spread_in_rows`, but by mask, for any table and plan, and on one thread."""
    chances = np.zeros(table.life_counts * table.life)
    chances[start] = 1.0
    spread = partial(in_numpy.spread, table, plan)
    if is_compiled:
        spread = partial(kernel.spread, plan, room_for_moves(plan.finder), room_for_steps(plan, 1))

    def work(first: int) -> None:
        states = first + _deepest_first(table.shape)
        ended = np.zeros(len(states))
        spread(states, chances, ended)
        use(first, sums_by(((states & table.full) - first).astype(np.intp), ended))

    run_blocks(work, [range(0, (start & table.full) + 1, _BOARDS_PER_BLOCK)[::-1]], 1, progress)


@lru_cache(maxsize=8)
def _deepest_first(shape: Table) -> Ints:
    """The states of the first block, in the one order in which both back ends add up chances."""
    masks = np.arange(min(shape.life, _BOARDS_PER_BLOCK), dtype=np.int64)
    states = np.add.outer(np.arange(shape.life_counts, dtype=np.int64) * shape.life, masks).ravel()
    return frozen(states[(-depths_of(shape, states)).argsort(kind="stable")])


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
    """Some scores, ascending, and which of them each slot has."""
    scores = scores_of(table, _masks_in_slots(row_bits, count))
    if (highest := scores.max()) < count:  # Then no sort is needed.
        return np.arange(highest + 1), scores.astype(np.intp)
    return np.unique(scores, return_inverse=True)


@lru_cache(maxsize=8)
def _masks_in_slots(row_bits: int, count: int) -> Ints:
    slots = np.arange(count, dtype=np.int64)
    return frozen(mask_of(slots, row_bits) if row_bits else slots)
