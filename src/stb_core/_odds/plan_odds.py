"""A plan's distribution of scores, in floats."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

import numpy as np

from .._base.blocks import Progress, run_blocks
from .._rules.table import Table
from .._solver.compiling.backend import use_kernels
from .._solver.moves.finder import room_for_moves
from .._solver.moves.masks import scores_of
from .._solver.plan import Plan
from . import in_numpy

_BOARDS_PER_BLOCK = 2**14
_SECONDS_PER_ROLL, _SECONDS_PER_CALL = 2e-7, 3e-3


def plan_distribution(
    table: Table, plan: Plan, start: int, progress: Progress | None
) -> dict[int, float]:
    chances, end = np.zeros(table.levels * table.life), (start & table.full) + 1
    chances[start] = 1.0
    by_score: dict[int, float] = defaultdict(float)
    rolls = table.boards_within(start & table.movable) * table.levels * len(plan.finder.ways)
    spread = partial(in_numpy.spread, table, plan)
    if use_kernels(rolls * _SECONDS_PER_ROLL + _SECONDS_PER_CALL):
        from . import kernel

        spread = partial(kernel.spread, plan, room_for_moves(plan.finder), float(table.all_ways))

    def work(low: int) -> None:
        high = min(low + _BOARDS_PER_BLOCK, end)
        spread(low, high, chances)
        ended = chances.reshape(table.levels, -1)[:, low:high].sum(axis=0)
        places = np.flatnonzero(ended)
        if len(places):
            scores, which = np.unique(scores_of(table, low + places), return_inverse=True)
            sums = np.bincount(which, ended[places])
            for score, chance in zip(scores.tolist(), sums.tolist(), strict=True):
                by_score[score] += chance

    run_blocks(work, [range(0, end, _BOARDS_PER_BLOCK)[::-1]], 1, progress)
    return by_score
