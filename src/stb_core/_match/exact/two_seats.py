"""The positions of two seats, numbered by arithmetic, since a long game has millions of them.

Each stage of the game has a **sheet**, which is a run of numbers. What tells its positions apart is

- over a set number of rounds, the margin between the two totals;
- under an ending at a total, how far each seat has to go;
- in a turn that settles the round, only which scores beat or tie the first seat;
- at the start of a round that begins afresh, and in a finished game, nothing.

So a turn either carries the totals on to another sheet, or goes towards settling the round. What
comes of a round that is won, tied or lost is for the `Scoreboard` to say.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Places, Wholes
from ..model.positions import Positions
from ..model.turns import Turns


class _ByMargin(NamedTuple):
    """The first total minus the second. Each end stands for all that no turns can undo."""

    lowest: int
    size: int

    def cells(self, first: Wholes, second: Wholes) -> Places:
        cells = first - second
        cells -= self.lowest
        return cells.clip(0, self.size - 1, out=cells).astype(np.intp, copy=False)

    def totals(self, cells: Places) -> Wholes:
        return _with_margins(cells + self.lowest)


class _ToGo(NamedTuple):
    """Each seat is short of `total`, by at most its figure in `farthest`."""

    total: int
    farthest: tuple[int, int]

    @property
    def size(self) -> int:
        return self.farthest[0] * self.farthest[1]

    def cells(self, first: Wholes, second: Wholes) -> Places:
        rows, columns = ((self.total - 1 - one).clip(0).astype(np.intp) for one in (first, second))
        return np.asarray(rows * self.farthest[1] + columns)

    def totals(self, cells: Places) -> Wholes:
        return self.total - 1 - np.stack(np.divmod(cells, self.farthest[1]), 1, dtype=np.int64)


class _ByNeed(NamedTuple):
    """A need of the k-th score has the cell 2k + 1, and those between two scores share a cell."""

    scores: Wholes

    @property
    def size(self) -> int:
        return 2 * len(self.scores) + 1

    def cells(self, first: Wholes, second: Wholes) -> Places:
        needs = first - second
        below = self.scores.searchsorted(needs)
        return np.asarray(2 * below + (self.scores.take(below, mode="clip") == needs))

    def totals(self, cells: Places) -> Wholes:
        return _with_margins(np.where(cells, self.scores[(cells - 1) // 2] + 1 - cells % 2, -1))


class _Single(NamedTuple):
    only: Wholes
    size: int = 1

    def cells(self, first: Wholes, second: Wholes) -> Places:
        return np.zeros(first.shape, np.intp)

    def totals(self, cells: Places) -> Wholes:
        return self.only


_Cells: TypeAlias = _ByMargin | _ToGo | _ByNeed | _Single


class _Sheet(NamedTuple):
    stage: Scoreboard
    first: int
    layout: _Cells

    def numbers(self, first: Wholes, second: Wholes) -> Places:
        numbers = self.layout.cells(first, second)
        numbers += self.first
        return numbers


class _Settled(NamedTuple):
    """Where a round leads if the first seat wins it, if it is tied, and if the second wins it."""

    outcomes: Places

    def numbers(self, first: Wholes, second: Wholes) -> Places:
        return self.outcomes.take((first > second).view(np.int8) + (first >= second))


class _Exits(NamedTuple):
    """Where the turns of one stage lead."""

    carried: _Sheet | None
    settled: _Sheet | _Settled | None
    at_once: int | None


class TwoSeats:
    """A `Listing`. Under an ending at a total, no seat may be farther from it than `farthest`."""

    is_quick = True

    def __init__(self, turns: Turns, farthest: tuple[int, int]) -> None:
        self._turns, self._farthest = turns, farthest
        self._sheets: dict[Scoreboard, _Sheet] = {}
        self._exits: dict[Scoreboard, _Exits] = {}
        self.count = 0

    def numbers(self, positions: Positions) -> Places:
        stage, totals = positions
        sheet = self._sheet(positions.scoreboard(0) if stage.wins else stage)
        return sheet.numbers(*totals.T)

    def leads_to(self, positions: Positions) -> Places:
        stage, totals = positions
        carried, settled, at_once = self._exits.get(stage) or self._find_exits(stage)
        after = [totals[:, :1], totals[:, 1:]]
        after[stage.seat] = after[stage.seat] + self._turns.scores
        leads_to, *if_reached = (one.numbers(*after) for one in (carried, settled) if one)
        if if_reached:
            np.copyto(leads_to, if_reached[0], where=np.maximum(*after) >= stage.end_total)
        if at_once is not None:
            leads_to[:, 0] = at_once
        return leads_to

    def positions(self, numbers: Places) -> Iterator[tuple[Positions, Places]]:
        sheets = list(self._sheets.values())
        places = np.array([sheet.first for sheet in sheets]).searchsorted(numbers, "right") - 1
        ends = np.flatnonzero(np.diff(places)) + 1
        for place, some in zip(places[np.append(0, ends)], np.split(numbers, ends), strict=True):
            stage, first, layout = sheets[place]
            yield Positions(stage, layout.totals(some - first)), some

    def _find_exits(self, stage: Scoreboard) -> _Exits:
        carried, at_once = None, None
        settled: _Sheet | _Settled | None = None
        if stage.carries_totals:
            carried = self._sheet(
                replace(stage, round=stage.round + stage.seat, seat=1 - stage.seat)
            )
        if stage.end_total or not stage.carries_totals:
            last = replace(stage.as_single_round() if stage.end_total else stage, seat=1)
            if stage.seat == 0:
                settled = self._sheet(last)
            else:
                outcomes = (replace(last, totals=(lead, 0)).after(1) for lead in range(3))
                settled = _Settled(np.array([self._sheet(one).first for one in outcomes]))
        if stage.instant_win:
            at_once = self._sheet(stage.after(0)).first
        exits = self._exits[stage] = _Exits(carried, settled, at_once)
        return exits

    def _sheet(self, now: Scoreboard) -> _Sheet:
        """The totals of `now` count only on a sheet of one position."""
        now = now.from_here()
        if now not in self._sheets:
            single = Positions.of(self._turns, now)
            sheet = _Sheet(single.stage, self.count, self._layout(single))
            self.count += sheet.layout.size
            self._sheets[now] = sheet
        return self._sheets[now]

    def _layout(self, single: Positions) -> _Cells:
        stage, highest = single.stage, self._turns.highest
        if stage.is_over or (stage.wins and stage.seat == 0):
            return _Single(single.totals)
        if stage.seat == 1 and not stage.carries_totals:
            return _ByNeed(self._turns.scores)
        if stage.end_total:
            return _ToGo(stage.end_total, self._farthest)
        rounds = stage.rounds or 1
        lowest = -(rounds - stage.seat) * highest - 1
        return _ByMargin(lowest, rounds * highest + 2 - lowest)


def _with_margins(margins: Wholes) -> Wholes:
    return np.stack([margins, -margins], axis=1).clip(0)
