"""The rules' data applied to whole arrays of masks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._rules.table import Table
from ..arrays import Ints, frozen
from ..goals import Goal, stuck_cost

CHUNK = 2**16
"""How many masks are handled at a time."""


Steps = tuple[tuple[int, int], ...]


def score_parts(steps: Steps) -> tuple[list[int], list[int]]:
    """For every set of these consecutive tiles, what it multiplies a score by and then adds."""
    shifts, scores = [1], [0]
    for shift, points in steps:
        shifts += shifts if shift == 1 else [old * shift for old in shifts]
        scores += [old * shift + points for old in scores]
    return shifts, scores


def score_dtype(table: Table) -> Any:
    """int64 where that holds the highest score, else Python ints."""
    return np.int64 if table.score(table.full) < 2**63 else object


def scores_of(table: Table, states: Ints) -> NDArray[Any]:
    return _fold(table.score_steps, states & table.full, score_dtype(table))


def sums_of(amounts: Sequence[int], masks: Ints) -> Ints:
    """The sum of the amounts at each mask's bits."""
    return _fold(tuple([(1, amount) for amount in amounts]), masks, np.int64)


def depths_of(table: Table, states: Ints) -> Ints:
    """The `turn.depth` of each."""
    weights = [1 + table.earns_lives] * table.size
    return sums_of(weights, states & table.full) + (states >> table.size)


def with_lives(table: Table, masks: Ints) -> Ints:
    """Every possible state of these boards."""
    if table.life_counts == 1:
        return masks
    most = table.most_lives(sums_of([1] * table.size, masks))
    return np.concatenate([masks[most >= n] + n * table.life for n in range(table.life_counts)])


@lru_cache(maxsize=32)
def _halves(steps: Steps, dtype: Any) -> tuple[Any, ...]:
    half = (len(steps) + 1) // 2
    parts = score_parts(steps[:half])[1], *score_parts(steps[half:])
    return half, *(frozen(part, dtype) for part in parts)


def _fold(steps: Steps, masks: Ints, dtype: Any) -> NDArray[Any]:
    half, low, shifts, high = _halves(steps, dtype)
    upper = masks >> half
    result: NDArray[Any] = low[masks & (1 << half) - 1] * shifts[upper] + high[upper]
    return result


def stuck_costs_of(table: Table, goal: Goal, states: Ints, dtype: Any) -> NDArray[Any]:
    """The cost of ending on each board: floats, or Fractions as objects."""
    if goal == "score" and dtype == np.float64:
        return scores_of(table, states).astype(np.float64)
    scores, which = np.unique(scores_of(table, states), return_inverse=True)
    return np.array([Fraction(stuck_cost(goal, score)) for score in scores.tolist()], dtype)[which]


def possible_chunk(table: Table, start: int) -> Ints:
    """The possible masks among the CHUNK from `start` on."""
    masks = np.arange(start, min(start + CHUNK, table.full + 1), dtype=np.int64)
    return masks[table.uncovered(masks) == 0] if table.covering else masks


def possible_boards(table: Table) -> Iterator[Ints]:
    """Every possible mask, ascending, a chunk at a time."""
    return (possible_chunk(table, start) for start in range(0, table.full + 1, CHUNK))


def low_boards(table: Table) -> Iterator[Ints]:
    """The masks on which one die may or must replace all the dice, a chunk at a time."""
    if len(table.dice_counts) == 1:
        return
    for start in range(0, table.full + 1, CHUNK):
        # With one row, opening more tiles only adds to the load.
        if table.covering or table.dice_options(start) == table.dice_when_low:
            yield _low_chunk(table.shape, start)


@lru_cache(maxsize=16)
def _low_chunk(table: Table, start: int) -> Ints:
    masks = possible_chunk(table, start)
    return frozen(masks[is_low(table, masks)])


def is_low(table: Table, masks: Ints) -> NDArray[np.bool_]:
    return sums_of(table.one_die_loads, table.exposed(masks)) <= table.one_die_limit
