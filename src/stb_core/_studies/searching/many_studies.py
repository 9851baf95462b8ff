"""Many studies of one board, checked and then searched together, in NumPy or compiled."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from threading import local
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._base.blocks import Progress, run_blocks, slices
from ..._base.errors import RollError
from ..._base.forks import LateModule
from ..._base.work import NUMPY_LINK
from ..._rules.table import Table
from ..._solver.arrays import Ints, frozen
from ..._solver.compiling.backend import use_kernels
from ..._solver.moves.array_input import check_cells, integers, outcomes_for
from ..._solver.moves.finder import all_successors, move_finder
from ..._solver.moves.masks import score_dtype, scores_of
from ..study import check_roll_count, check_study_roll, totals_of_all_dice
from .in_arrays import room_for_successors, search_layers

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

_Solve: TypeAlias = Callable[[Ints, Ints, NDArray[Any]], None]

_MOST_TILES_TOGETHER = 18
"""Up to here, arrays by state are small, and no count of lines can overflow: there are fewer than
2**62 ways to split 18 tiles into a sequence of moves."""
_MASKS_PER_BLOCK = 2**23
_MASKS_AT_ONCE_IN_NUMPY = 2**21


def search_batch(
    table: Table, start: int, rolls: ArrayLike, threads: int | None, progress: Progress | None
) -> tuple[Ints, NDArray[Any]]:
    """The winning lines and the lowest score of each row of a caller's rolls."""
    studies = _outcome_rows(table, rolls)
    solutions, scores = np.empty(len(studies), np.int64), np.empty(len(studies), score_dtype(table))
    solve: _Solve = partial(_one_by_one, table, start)
    if table.size <= _MOST_TILES_TOGETHER:
        masks = len(studies) * max(table.boards_within(start & table.full), 2**8)
        is_compiled = use_kernels(masks * NUMPY_LINK)
        solve = _compiled(table, start) if is_compiled else partial(_in_numpy, table, start)
    per_block = max(_MASKS_PER_BLOCK >> max(table.size, 9), 1)

    def work(first: int) -> None:
        part = slice(first, first + per_block)
        solve(studies[part], solutions[part], scores[part])

    run_blocks(work, [range(0, len(studies), per_block)], threads, progress)
    return solutions, scores


def _outcome_rows(table: Table, rolls: ArrayLike) -> Ints:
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


def _compiled(table: Table, start: int) -> _Solve:
    finder, (known_scores, ranks), thread = move_finder(table), _score_ranks(table), local()
    count_lines = kernel.count_lines  # Compiled here, where Ctrl-C is heard, not on a worker.

    def solve(studies: Ints, solutions: Ints, scores: NDArray[Any]) -> None:
        if not hasattr(thread, "scratch"):
            thread.scratch = np.zeros((2, 2, table.life_counts * table.life + 1), np.int64)
        room, lowest = room_for_successors(finder), np.empty_like(solutions)
        count_lines(finder, room, ranks, start, studies, thread.scratch, solutions, lowest)
        scores[:] = known_scores[lowest]

    return solve


def _in_numpy(
    table: Table, start: int, studies: Ints, solutions: Ints, scores: NDArray[Any]
) -> None:
    known_scores, ranks = _score_ranks(table)
    for block in slices(len(studies), max(_MASKS_AT_ONCE_IN_NUMPY >> table.size, 1)):
        solutions[block], lowest = _count_lines(table, ranks, start, studies[block])
        scores[block] = known_scores[lowest]


def _count_lines(table: Table, ranks: Ints, start: int, studies: Ints) -> tuple[Ints, Ints]:
    """`kernel.count_lines` in NumPy. A row is a study, a state, and the lines that lead there."""
    finder, state_limit = move_finder(table), table.life_counts * table.life
    which = np.arange(len(studies), dtype=np.int64)
    states, lines = np.full_like(which, start), np.ones_like(which)
    won, lowest = np.zeros_like(which), np.full_like(which, len(ranks))
    for outcomes in (*studies.T, np.full_like(which, -1)):
        masks = states & table.full
        np.add.at(won, which[masks == 0], lines[masks == 0])
        np.minimum.at(lowest, which, ranks[masks])
        rows = np.flatnonzero(outcomes[which] >= 0)
        owners, afters = all_successors(finder, states[rows], outcomes[which[rows]])
        keys = which[rows[owners]] * state_limit + afters
        order = keys.argsort()
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        lines = np.add.reduceat(lines[rows[owners[order]]], firsts)
        which, states = np.divmod(keys[order[firsts]], state_limit)
    return won, lowest


def _one_by_one(
    table: Table, start: int, studies: Ints, solutions: Ints, scores: NDArray[Any]
) -> None:
    for index, outcomes in enumerate(studies):
        score, layers = search_layers(table, start, outcomes[outcomes >= 0].tolist())
        solutions[index], scores[index] = 0 if score else layers[0].lines[0], score


@lru_cache(maxsize=8)
def _score_ranks(table: Table) -> tuple[NDArray[Any], Ints]:
    """Every score, ascending, and each mask's place among them: a score may not fit 64 bits."""
    scores, ranks = np.unique(scores_of(table, np.arange(table.full + 1)), return_inverse=True)
    return scores, frozen(ranks)
