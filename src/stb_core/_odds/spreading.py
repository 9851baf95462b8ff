"""A plan's distribution, in compiled code."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from .._base.blocks import Progress, run_blocks
from .._rules.table import Table
from .._solver.moves.finder import room_for_moves
from .._solver.moves.masks import scores_of
from .._solver.plans import Plan, masks_of, slots_of
from .kernel import spread

_BOARDS_PER_BLOCK = 2**14


def plan_distribution(
    table: Table, plan: Plan, mask: int, progress: Progress | None
) -> dict[int, Any]:
    start = slots_of(table, mask)
    chances = np.zeros(start + 1)
    chances[start] = 1.0
    by_score: dict[int, float] = defaultdict(float)

    def work(low: int) -> None:
        high = min(low + _BOARDS_PER_BLOCK, start + 1)
        spread(plan, room_for_moves(plan.finder), float(table.all_ways), low, high, chances)
        slots = low + np.flatnonzero(chances[low:high])
        if len(slots):
            scores, which = np.unique(scores_of(table, masks_of(table, slots)), return_inverse=True)
            sums = np.bincount(which, chances[slots])
            for score, chance in zip(scores.tolist(), sums.tolist(), strict=True):
                by_score[score] += chance

    run_blocks(work, [range(0, start + 1, _BOARDS_PER_BLOCK)[::-1]], 1, progress)
    return by_score
