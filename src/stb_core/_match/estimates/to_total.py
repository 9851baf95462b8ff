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
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Progress, part_of, slices
from ..._base.limits import MAX_ROUNDS
from ..._play.standings import Elimination
from ..._solver.arrays import Floats, Wholes, sums_by
from ..model.limits import NEGLIGIBLE
from ..model.positions import Situation
from ..model.spreads import Prize, Spread, SteadyTurn, matrix_product, share_of_first
from .over_rounds import fixed_round_chances

_MOST_POINTS = 1024
_CELLS_AT_ONCE = 2**15
_MOST_FOR_A_MATRIX = 160
"""On so few points, a product with a whole matrix is quicker than a convolution."""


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


class Stepping:
    """One seat's turn on a grid."""

    def __init__(self, grid: Grid, turn: Spread) -> None:
        exact = np.minimum(turn.totals / grid.step, grid.size - 1)
        below, over = exact.astype(np.intp), exact % 1
        split = np.concatenate([turn.chances * (1 - over), turn.chances * over])
        self._grid = grid
        self._steps = sums_by(np.concatenate([below, below + 1]), split, 2)[: grid.size]
        """The chance that it adds each number of steps."""
        self._matrix: Floats | None = None
        if grid.size <= _MOST_FOR_A_MATRIX:
            self._matrix = self.after(np.eye(grid.end, grid.size))

    def after(self, totals: Floats) -> Floats:
        """The totals once those short of the end have had a turn."""
        end, size = self._grid.end, self._grid.size
        if self._matrix is not None:
            return matrix_product(totals[:, :end], self._matrix)
        wide, after = _convolved(totals[:, :end], self._steps), np.zeros_like(totals)
        after[:, : wide.shape[1]] = wide[:, :size]
        after[:, -1] += wide[:, size:].sum(axis=1)
        return after

    def before(self, chances: Floats) -> Floats:
        """My chances before a turn, for the totals short of the end."""
        if self._matrix is not None:
            return matrix_product(chances, self._matrix.T)
        grid, steps = self._grid, self._steps
        points = np.arange(grid.end + len(steps) - 1).clip(max=grid.size - 1)
        flat = np.correlate(np.append(chances[:, points], np.zeros(len(steps) - 1)), steps)
        return flat.reshape(len(chances), -1)[:, : grid.end]


def _convolved(rows: Floats, steps: Floats) -> Floats:
    """Rows are laid end to end, with room between them, so that one call does them all."""
    if len(rows) == 1:
        return np.convolve(rows[0], steps)[None]
    spaced = np.concatenate([rows, np.zeros((len(rows), len(steps) - 1))], axis=1)
    return np.convolve(spaced.ravel(), steps)[: spaced.size].reshape(spaced.shape)


class _Round(NamedTuple):
    at_end: Floats
    """My share if the game is settled for me by this round, for each total after my turn."""
    at_once: Floats | None
    """The chance that I win at once in it, if I am short of the total and ever can."""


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
        rows, places = (mine[games] < total).nonzero()
        points, over = np.divmod(grid.position(mine[games][rows, places]), 1)
        low, high = (by_total[rows, points.astype(np.intp) + more] for more in (0, 1))
        chances[games][rows, places] = low + over * (high - low)
    return chances, is_listed and shared.is_exact


def _by_total(
    grid: Grid,
    turns: Sequence[SteadyTurn],
    situation: Situation,
    prize: Prize,
    progress: Progress | None,
) -> Floats:
    """My chance for each total after this turn."""
    stepping = {turn: Stepping(grid, turn.scores) for turn in dict.fromkeys(turns)}
    steps, mine = [stepping[turn] for turn in turns], turns[situation.seat]
    *earlier, coming = _rounds(grid, steps, mine.instant_win, situation, prize, progress)
    chances = coming.at_end
    for now in reversed(earlier):
        going_on = stepping[mine].before(chances)
        chances = now.at_end
        if coming.at_once is not None:
            going_on += coming.at_once[:, None]
        chances[:, : grid.end] += going_on
        coming = now
    return chances


def _rounds(
    grid: Grid,
    steps: list[Stepping],
    instant_win: float,
    situation: Situation,
    prize: Prize,
    progress: Progress | None,
) -> Iterator[_Round]:
    me, end = situation.seat, grid.end
    # Rivals that play alike, on one side of my turn, share a table with a row for each total.
    alike = defaultdict(list)
    for seat in situation.rivals:
        alike[steps[seat], seat < me].append(seat)
    groups, before, rows, tables = list(alike.values()), [], [], []
    for table, seats in enumerate(groups):
        some, which = np.unique(situation.totals[:, seats].T.ravel(), return_inverse=True)
        before.append(grid.certain(some))
        rows += list(which.reshape(len(seats), -1))
        tables += [table] * len(seats)
    firsts, gone = [seats[0] for seats in groups], [np.zeros((len(some), 1)) for some in before]

    def lowest_wins(totals: list[Floats], points: slice) -> Floats:
        """My share at these points, counting only the rivals' chances to be among them too."""
        level = [some[:, points] for some in totals]
        beaten = [
            np.concatenate([out, some[:, :0:-1]], axis=1).cumsum(axis=1)[:, ::-1]
            for out, some in zip(gone, level, strict=True)
        ]
        return prize([beaten[k] for k in tables], [level[k] for k in tables], rows)

    lasting, short, past = _lasting(grid, steps[me], situation), slice(end), slice(end, None)
    is_elimination = isinstance(situation.ending, Elimination)
    for number, i_last in enumerate(lasting):
        after = [
            totals if situation.has_played(seat) and not number else steps[seat].after(totals)
            for seat, totals in zip(firsts, before, strict=True)
        ]
        at_once = None
        if instant_win:
            # The chance that a rival hasn't ended the game before my turn.
            waiting = [
                out[:, 0] + (new if seat < me else old[:, short]).sum(axis=1)
                for seat, old, new, out in zip(firsts, before, after, gone, strict=True)
            ]
            each = [waiting[table][own] for table, own in zip(tables, rows, strict=True)]
            at_once = instant_win * np.prod(each, axis=0)
        most = [totals[:, short].sum(axis=1).max() for totals in after]
        rivals_last = (sum if is_elimination else math.prod)(most[table] for table in tables)
        is_last = number == MAX_ROUNDS - 1 or i_last * rivals_last < NEGLIGIBLE
        if is_elimination:
            at_end = np.zeros((len(situation.totals), grid.size))
            at_end[:, past] = lowest_wins(after, past)
            gone = [
                out + new[:, past].sum(axis=1)[:, None]
                for out, new in zip(gone, after, strict=True)
            ]
            if is_last:
                at_end[:, short] = lowest_wins(after, short)
        else:
            at_end = lowest_wins(after, slice(None))
            at_end[:, short] -= 0.0 if is_last else lowest_wins(after, short)
        yield _Round(at_end, at_once)
        before = after
        if progress:
            progress(len(lasting) if is_last else number + 1, len(lasting))
        if is_last:
            return


def _lasting(grid: Grid, steps: Stepping, situation: Situation) -> list[float]:
    """My chance to outlast each round if this turn scores nothing, until that is negligible."""
    totals = grid.certain(situation.mine.min(axis=0))
    chances = [totals[:, : grid.end].sum()]
    while len(chances) < MAX_ROUNDS and chances[-1] >= NEGLIGIBLE:
        totals = steps.after(totals)
        chances.append(totals[:, : grid.end].sum())
    return chances
