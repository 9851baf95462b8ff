"""A seat's win chance under an ending, when no later turn heeds the standings.

The seats are then independent. Each rival's total is carried forward round by round, which gives,
for each round and each total of mine, my share if the game is settled for me in that round. My
chance for each total is then carried backward through those rounds.

Totals are kept on a grid that has the ending's total as a point. Below it are at most 1,024 equal
steps, down to the lowest total. Above it are as many as the highest score needs, but at most 2,048.
Where a step is more than 1, a total's chance is split between the points on either side.
A score that takes me to the ending's total settles the game for me in this very round, so its
chance is that of a last round, and needs no grid.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Progress, part_of, slices
from ..._base.limits import MAX_ROUNDS
from ..._play.standings import Elimination
from ..._solver.arrays import Floats, Wholes, sums_by
from ..model.limits import NEGLIGIBLE
from ..model.positions import Situation
from ..model.spreads import Prize, Spread, SteadyTurn, share_of_first
from .over_rounds import fixed_round_chances

_MOST_POINTS = 1024
_CELLS_AT_ONCE = 2**15


class Grid:
    """The point `end` is the ending's total. The last point stands for all higher totals too."""

    def __init__(
        self, total: int, farthest: int, highest_score: float, points: int = _MOST_POINTS
    ) -> None:
        self.total, self.step = total, math.ceil(farthest / points)
        self.end = math.ceil(farthest / self.step)
        beyond = math.ceil(highest_score / self.step)
        self.size = self.end + 1 + min(beyond, 2 * points)
        self.is_exact = self.step == 1 and beyond <= 2 * points

    def position(self, totals: Wholes) -> Floats:
        """Where totals lie among the points. One short of the ending's is never taken for it."""
        exact = self.end + (totals - self.total).astype(float) / self.step
        place: Floats = np.minimum(exact, np.where(totals < self.total, self.end, self.size) - 1)
        return place

    def certain(self, totals: Wholes) -> Floats:
        """A row of chances for each total."""
        distances = abs(np.arange(self.size) - self.position(totals)[:, None])
        return np.maximum(1 - distances, 0)

    def steps(self, turn: Spread) -> Floats:
        """The chance that a turn adds each number of steps."""
        exact = np.minimum(turn.totals / self.step, self.size - 1)
        below, over = exact.astype(np.intp), exact % 1
        split = np.concatenate([turn.chances * (1 - over), turn.chances * over])
        return sums_by(np.concatenate([below, below + 1]), split, 2)[: self.size]

    def after(self, totals: Floats, steps: Floats) -> Floats:
        """The totals once those short of the end have had a turn."""
        wide = _convolved(totals[:, : self.end], steps)
        after = np.zeros_like(totals)
        after[:, : wide.shape[1]] = wide[:, : self.size]
        after[:, -1] += wide[:, self.size :].sum(axis=1)
        return after

    def before(self, chances: Floats, steps: Floats) -> Floats:
        """My chances before a turn, for the totals short of the end."""
        points = np.arange(self.end + len(steps) - 1).clip(max=self.size - 1)
        flat = np.correlate(np.append(chances[:, points], np.zeros(len(steps) - 1)), steps)
        return flat.reshape(len(chances), -1)[:, : self.end]


def _convolved(rows: Floats, steps: Floats) -> Floats:
    """Rows are laid end to end, with room between them, so that one call does them all."""
    if len(rows) == 1:
        return np.convolve(rows[0], steps)[None]
    spaced = np.concatenate([rows, np.zeros((len(rows), len(steps) - 1))], axis=1)
    return np.convolve(spaced.ravel(), steps)[: spaced.size].reshape(spaced.shape)


class _Round(NamedTuple):
    at_end: Floats
    """My share if the game is settled for me by this round, for each total after my turn."""
    reaches_my_turn: Floats
    """The chance that no rival has ended the game before my turn in it."""


def open_ended_chances(
    scores: Wholes,
    turns: Sequence[SteadyTurn],
    situation: Situation,
    prize: Prize = share_of_first,
    progress: Progress | None = None,
) -> tuple[Floats, bool]:
    """For each game, the win chance after each score, and whether every total was listed.

    `turns` has each seat's, and no score here wins at once.
    """
    assert situation.ending
    total, mine = situation.ending.total, situation.mine + scores
    highest = max(int(scores[-1]), *(turn.scores.totals.max(initial=0) for turn in turns))
    farthest = total - situation.totals.min(axis=1)
    chances, is_listed = fixed_round_chances(scores, turns, situation.as_last_round(), prize)
    # Games share a grid only where it lists every total, so that none changes another's figures.
    shared = Grid(total, int(farthest.max()), highest)
    at_once = max(_CELLS_AT_ONCE // shared.size, 1) if shared.is_exact else 1
    parts = slices(len(mine), at_once)
    for number, games in enumerate(parts):
        grid = Grid(total, int(farthest[games].max()), highest)
        by_total = _by_total(
            grid, turns, situation.only(games), prize, part_of(progress, number, len(parts))
        )
        for row, totals, known in zip(chances[games], mine[games], by_total, strict=True):
            goes_on = totals < total
            row[goes_on] = np.interp(grid.position(totals[goes_on]), np.arange(grid.size), known)
    return chances, is_listed and shared.is_exact


def _by_total(
    grid: Grid,
    turns: Sequence[SteadyTurn],
    situation: Situation,
    prize: Prize,
    progress: Progress | None,
) -> Floats:
    """My chance for each total after this turn."""
    steps, mine = [grid.steps(turn.scores) for turn in turns], turns[situation.seat]
    *earlier, coming = _rounds(grid, steps, situation, prize, progress)
    chances = coming.at_end
    for now in reversed(earlier):
        going_on = grid.before(chances, steps[situation.seat])
        chances = now.at_end
        chances[:, : grid.end] += going_on + mine.instant_win * coming.reaches_my_turn[:, None]
        coming = now
    return chances


def _rounds(
    grid: Grid, steps: list[Floats], situation: Situation, prize: Prize, progress: Progress | None
) -> Iterator[_Round]:
    me, rivals, end = situation.seat, situation.rivals, grid.end
    before = [grid.certain(situation.totals[:, seat]) for seat in rivals]
    gone = [np.zeros((len(situation.totals), 1))] * len(rivals)

    def lowest_wins(totals: list[Floats], points: slice) -> Floats:
        """My share at these points, counting only the rivals' chances to be among them too."""
        level = [np.ascontiguousarray(some[:, points]) for some in totals]
        beaten = [np.repeat(out, level[0].shape[1], axis=1) for out in gone]
        for higher, some in zip(beaten, level, strict=True):
            higher[:, :-1] += some[:, :0:-1].cumsum(axis=1)[:, ::-1]
        return prize(beaten, level)

    count, short, past = _most_rounds(grid, steps[me], situation), slice(end), slice(end, None)
    for number in range(count):
        after = [
            totals if situation.has_played(seat) and not number else grid.after(totals, steps[seat])
            for seat, totals in zip(rivals, before, strict=True)
        ]
        waiting = [
            out[:, 0] + (new if seat < me else old[:, short]).sum(axis=1)
            for seat, old, new, out in zip(rivals, before, after, gone, strict=True)
        ]
        is_last = number == MAX_ROUNDS - 1
        if isinstance(situation.ending, Elimination):
            at_end = np.zeros_like(after[0])
            at_end[:, past] = lowest_wins(after, past)
            gone = [
                out + new[:, past].sum(axis=1)[:, None]
                for out, new in zip(gone, after, strict=True)
            ]
            at_end[:, short] = lowest_wins(after, short) if is_last else 0.0
        else:
            at_end = lowest_wins(after, slice(None))
            at_end[:, short] -= 0.0 if is_last else lowest_wins(after, short)
        yield _Round(at_end, np.prod(waiting, axis=0))
        before = after
        if progress:
            progress(number + 1, count)


def _most_rounds(grid: Grid, steps: Floats, situation: Situation) -> int:
    """The rounds that I may last, but for a negligible chance, if this turn scores nothing."""
    totals, count = grid.certain(situation.mine.min(axis=0)), 1
    while count < MAX_ROUNDS and totals[:, : grid.end].sum() >= NEGLIGIBLE:
        totals, count = grid.after(totals, steps), count + 1
    return count
