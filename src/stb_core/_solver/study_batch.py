"""Many studies of one board, searched in compiled code."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from threading import local
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._rules.box import Box
from .blocks import Progress, run_blocks
from .masks import score_dtype, scores_of
from .study_layers import search_layers
from .tables import Ints, frozen, move_table, room_for_moves

_Solve: TypeAlias = Callable[[Ints, Ints, NDArray[Any]], None]

_MOST_TILES_BY_MASK = 18
"""Up to here, arrays by mask are small, and no count of lines can overflow: there are fewer than
2**62 ways to split 18 tiles into a sequence of moves."""
_MASKS_PER_BLOCK = 2**23


def search_batch(
    box: Box, start: int, studies: Ints, threads: int | None, progress: Progress | None
) -> tuple[Ints, NDArray[Any]]:
    """The winning lines and the lowest score of each row of outcomes, which is padded with -1."""
    solutions, scores = np.empty(len(studies), np.int64), np.empty(len(studies), score_dtype(box))
    solve: _Solve = partial(_one_by_one, box, start)
    if box.size <= _MOST_TILES_BY_MASK:
        solve = _by_mask(box, start)
    per_block = max(_MASKS_PER_BLOCK >> max(box.size, 9), 1)

    def work(first: int) -> None:
        part = slice(first, first + per_block)
        solve(studies[part], solutions[part], scores[part])

    run_blocks(work, [range(0, len(studies), per_block)], threads, progress)
    return solutions, scores


def _by_mask(box: Box, start: int) -> _Solve:
    from .kernels.studies import count_lines

    table, (known_scores, ranks), thread = move_table(box), _score_ranks(box), local()

    def solve(studies: Ints, solutions: Ints, scores: NDArray[Any]) -> None:
        if not hasattr(thread, "scratch"):
            thread.scratch = np.zeros((2, 2, box.full + 2), np.int64)
        room, lowest = room_for_moves(table), np.empty_like(solutions)
        count_lines(table, room, ranks, start, studies, thread.scratch, solutions, lowest)
        scores[:] = known_scores[lowest]

    return solve


def _one_by_one(box: Box, start: int, studies: Ints, solutions: Ints, scores: NDArray[Any]) -> None:
    for index, outcomes in enumerate(studies):
        score, layers = search_layers(box, start, outcomes[outcomes >= 0].tolist())
        solutions[index], scores[index] = 0 if score else layers[0].lines[0], score


@lru_cache(maxsize=8)
def _score_ranks(box: Box) -> tuple[NDArray[Any], Ints]:
    """Every score, ascending, and each mask's place among them: a score may not fit 64 bits."""
    scores, ranks = np.unique(scores_of(box, np.arange(box.full + 1)), return_inverse=True)
    return scores, frozen(ranks)
