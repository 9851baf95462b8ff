"""The figures of millions of digit scores, found without making a Python int of each."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..._base.blocks import slices
from ..._rules.table import Table
from ..._solver.arrays import Floats, Ints
from ..._solver.moves.masks import CHUNK, scores_of, sums_of

_STEPS_PER_DIGIT = 200
_ROUNDING = 1e-12
"""More than a score in floats can be out by."""


class DigitScores(NamedTuple):
    """Block by block, the masks that a turn can end on, and their chances."""

    table: Table
    blocks: list[tuple[Ints, Floats]]

    @property
    def boards(self) -> int:
        return sum(len(masks) for masks, _ in self.blocks)

    def listed(self) -> Iterator[tuple[int, float]]:
        """Each score, ascending, with its chance."""
        masks, chances, near = map(np.concatenate, zip(*self._in_floats(), strict=True))
        order = near.argsort(kind="stable")  # Which leaves little for a sort of Python's integers.
        scores = np.concatenate(
            [scores_of(self.table, masks[order[part]]) for part in slices(len(order), CHUNK)]
        )
        exactly = scores.argsort(kind="stable")
        scores, chances = scores[exactly], chances[order[exactly]]
        firsts = np.flatnonzero(np.append(True, scores[1:] != scores[:-1]))
        return zip(scores[firsts].tolist(), np.add.reduceat(chances, firsts).tolist(), strict=True)

    def outline(self) -> tuple[list[float], list[float]]:
        """The scores rounded up to steps of about 1%, ascending, and their chances."""
        count = _STEPS_PER_DIGIT * len(str(self.table.score(self.table.full))) + 2
        sums = np.zeros(count)
        for _, chances, near in self._in_floats():
            steps = np.ceil(np.log10(np.maximum(near, 1)) * _STEPS_PER_DIGIT) + (near > 0)
            sums += np.bincount(steps.astype(np.intp), chances, count)
        used = np.flatnonzero(sums)
        return (10 ** ((used - 1) / _STEPS_PER_DIGIT) * (used > 0)).tolist(), sums[used].tolist()

    def is_same_as(self, other: DigitScores) -> bool:
        mine, theirs = (chain.from_iterable(one.blocks) for one in (self, other))
        is_alike = self.table.score_steps == other.table.score_steps and self.boards == other.boards
        return is_alike and all(map(np.array_equal, mine, theirs))

    def moment(self, about: float, power: int) -> float:
        return math.fsum(((near - about) ** power * p).sum() for _, p, near in self._in_floats())

    def at_most(self, score: int) -> float:
        if score == 0:  # Only a shut box has it, and that is the first block's first board.
            masks, chances = next(one for one in self.blocks if len(one[0]))
            return float(chances[masks == 0].sum())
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
