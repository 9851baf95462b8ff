"""Numbering the positions of a match, so that their values can lie in an array."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Protocol

import numpy as np

from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Places, distinct, wholes
from ..model.positions import Positions
from ..model.turns import Turns


class Listing(Protocol):
    count: int
    """How many numbers it has given out."""
    is_quick: bool
    """Whether `leads_to` is better asked again than kept."""

    def numbers(self, positions: Positions) -> Places:
        """Of games before their first turn."""

    def leads_to(self, positions: Positions) -> Places:
        """For each game and score, the number of the position after it."""

    def positions(self, numbers: Places) -> Iterator[tuple[Positions, Places]]:
        """What some ascending numbers stand for, in groups of one stage."""


class AnySeats:
    """It follows every score on the `Scoreboard`, and numbers positions as they come up."""

    is_quick = False

    def __init__(self, turns: Turns, merges: bool) -> None:
        """With `merges`, positions that can't differ in their result share a number."""
        self._turns, self._merges = turns, merges
        self._known: dict[Scoreboard, tuple[int, dict[tuple[int, ...], int]]] = {}
        self._listed: list[tuple[int, tuple[int, ...]]] = []
        self.count = 0

    def numbers(self, positions: Positions) -> Places:
        if self._merges or positions.stage.is_over:
            positions = positions.merged(self._turns)
        elif positions.stage.ending:
            positions = Positions(positions.stage.from_here(), positions.totals)
        rows, kinds = distinct(*positions.totals.T)
        stage, known = self._known.setdefault(positions.stage, (len(self._known), {}))
        distinct_totals = list(map(tuple, positions.totals[rows].tolist()))
        new = [totals for totals in distinct_totals if totals not in known]
        first = len(self._listed)
        self._listed += [(stage, totals) for totals in new]
        self.count = len(self._listed)
        known.update(zip(new, range(first, self.count), strict=True))
        return np.array([known[totals] for totals in distinct_totals], np.intp)[kinds]

    def leads_to(self, positions: Positions) -> Places:
        scores = self._turns.scores
        games, places = np.divmod(np.arange(len(positions.totals) * len(scores)), len(scores))
        leads_to = np.empty(len(games), np.int32)  # They are kept, and may be many.
        for group, after in positions.after(games, scores[places]):
            leads_to[group] = self.numbers(after)
        return leads_to.reshape(-1, len(scores))  # type: ignore[return-value]

    def positions(self, numbers: Places) -> Iterator[tuple[Positions, Places]]:
        by_stage, stages = defaultdict(list), list(self._known)
        for number in numbers.tolist():
            by_stage[self._listed[number][0]].append(number)
        for stage, some in by_stage.items():
            rows = [(*self._listed[number][1], self._turns.highest) for number in some]
            yield Positions(stages[stage], wholes(rows)[:, :-1]), np.array(some, np.intp)
