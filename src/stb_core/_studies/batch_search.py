"""Many studies of one board, searched in compiled code."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from threading import local
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import Progress, run_blocks
from .._rules.table import Table
from .._solver.moves.finder import Ints, frozen, move_finder, room_for_moves
from .._solver.moves.masks import score_dtype, scores_of
from .layers import search_layers

_Solve: TypeAlias = Callable[[Ints, Ints, NDArray[Any]], None]

_MOST_TILES_BY_MASK = 18
"""Up to here, arrays by mask are small, and no count of lines can overflow: there are fewer than
2**62 ways to split 18 tiles into a sequence of moves."""
_MASKS_PER_BLOCK = 2**23


def search_batch(
    table: Table, start: int, studies: Ints, threads: int | None, progress: Progress | None
) -> tuple[Ints, NDArray[Any]]:
    """The winning lines and the lowest score of each row of outcomes, which is padded with -1."""
    solutions, scores = np.empty(len(studies), np.int64), np.empty(len(studies), score_dtype(table))
    solve: _Solve = partial(_one_by_one, table, start)
    if table.size <= _MOST_TILES_BY_MASK:
        solve = _by_mask(table, start)
    per_block = max(_MASKS_PER_BLOCK >> max(table.size, 9), 1)

    def work(first: int) -> None:
        part = slice(first, first + per_block)
        solve(studies[part], solutions[part], scores[part])

    run_blocks(work, [range(0, len(studies), per_block)], threads, progress)
    return solutions, scores


def _by_mask(table: Table, start: int) -> _Solve:
    from .kernel import count_lines

    finder, (known_scores, ranks), thread = move_finder(table), _score_ranks(table), local()

    def solve(studies: Ints, solutions: Ints, scores: NDArray[Any]) -> None:
        if not hasattr(thread, "scratch"):
            thread.scratch = np.zeros((2, 2, table.full + 2), np.int64)
        room, lowest = room_for_moves(finder), np.empty_like(solutions)
        count_lines(finder, room, ranks, start, studies, thread.scratch, solutions, lowest)
        scores[:] = known_scores[lowest]

    return solve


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
