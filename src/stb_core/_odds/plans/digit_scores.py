"""The figures of millions of digit scores, found without making a Python int of each."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._rules.table import Table
from ..._solver.arrays import Floats, Ints
from ..._solver.moves.masks import scores_of, sums_of

_ROUNDING = 1e-12
"""More than a score in floats can be out by."""


class DigitScores(NamedTuple):
    """Block by block, the masks that a turn can end on, and their chances."""

    table: Table
    blocks: list[tuple[Ints, Floats]]

    def distribution(self) -> dict[int, float]:
        found: dict[int, float] = {}
        for masks, chances in self.blocks:
            for score, p in zip(
                scores_of(self.table, masks).tolist(), chances.tolist(), strict=True
            ):
                found[score] = found.get(score, 0.0) + p
        return found

    def moment(self, about: float, power: int) -> float:
        return math.fsum(((near - about) ** power * p).sum() for _, p, near in self._in_floats())

    def at_most(self, score: int) -> float:
        most, parts = min(max(score, -1), self.table.score(self.table.full)), []
        for masks, chances, near in self._in_floats():
            is_low = near <= float(most)
            close = np.flatnonzero(abs(near - float(most)) <= _ROUNDING * near)
            is_low[close] = [self.table.score(mask) <= most for mask in masks[close].tolist()]
            parts.append(chances[is_low].sum())
        return math.fsum(parts)

    def by_length(self) -> Iterator[tuple[int, int, float]]:
        """For each block and number of digits, the lowest and highest score, and the chance."""
        digits = [len(str(points)) for _, points in self.table.score_steps]
        for masks, chances, near in self._in_floats():
            lengths = sums_of(digits, masks)
            for length in np.flatnonzero(np.bincount(lengths)):
                places = np.flatnonzero(lengths == length)
                some = near[places]
                low, high = some.min() * (1 + _ROUNDING), some.max() * (1 - _ROUNDING)
                ends = masks[places[(some <= low) | (some >= high)]]
                scores = scores_of(self.table, ends).tolist()
                yield min(scores), max(scores), float(chances[places].sum())

    def _in_floats(self) -> Iterator[tuple[Ints, Floats, Floats]]:
        """A score is the digits of a mask's low half, and then those of its high half."""
        half, steps = self.table.size // 2, self.table.score_steps
        low, high = (
            scores_of(self.table, np.arange(1 << bits, dtype=np.int64) << shift).astype(float)
            for bits, shift in ((half, 0), (self.table.size - half, half))
        )
        digits = [len(str(points)) for _, points in steps[half:]]
        shifts = 10.0 ** sums_of(digits, np.arange(len(high), dtype=np.int64))
        for masks, chances in self.blocks:
            upper = masks >> half
            yield masks, chances, low[masks & len(low) - 1] * shifts[upper] + high[upper]
