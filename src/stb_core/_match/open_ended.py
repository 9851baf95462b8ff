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
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.blocks import slices
from .._base.limits import MAX_ROUNDS
from .._rules.standings import Elimination
from .arrays import Floats, Wholes, sums_by
from .fixed_rounds import fixed_round_chances
from .situation import Situation
from .spreads import Prize, Spread, Turn, share_of_first

_MOST_POINTS = 1024
_NEGLIGIBLE = 1e-15
_CELLS_AT_ONCE = 2**15


class _Grid:
    """The point `end` is the ending's total. The last point stands for all higher totals too."""

    def __init__(self, total: int, farthest: int, highest_score: float) -> None:
        self.total, self.step = total, math.ceil(farthest / _MOST_POINTS)
        self.end = math.ceil(farthest / self.step)
        beyond = math.ceil(highest_score / self.step)
        self.size = self.end + 1 + min(beyond, 2 * _MOST_POINTS)
        self.is_exact = self.step == 1 and beyond <= 2 * _MOST_POINTS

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
    scores: Wholes, turns: Sequence[Turn], situation: Situation, prize: Prize = share_of_first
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
    shared = _Grid(total, int(farthest.max()), highest)
    at_once = max(_CELLS_AT_ONCE // shared.size, 1) if shared.is_exact else 1
    for games in slices(len(mine), at_once):
        grid = _Grid(total, int(farthest[games].max()), highest)
        by_total = _by_total(grid, turns, situation.only(games), prize)
        for row, totals, known in zip(chances[games], mine[games], by_total, strict=True):
            goes_on = totals < total
            row[goes_on] = np.interp(grid.position(totals[goes_on]), np.arange(grid.size), known)
    return chances, is_listed and shared.is_exact


def _by_total(grid: _Grid, turns: Sequence[Turn], situation: Situation, prize: Prize) -> Floats:
    """My chance for each total after this turn."""
    steps, mine = [grid.steps(turn.scores) for turn in turns], turns[situation.seat]
    *earlier, coming = _rounds(grid, steps, situation, prize)
    chances = coming.at_end
    for now in reversed(earlier):
        going_on = grid.before(chances, steps[situation.seat])
        chances = now.at_end
        chances[:, : grid.end] += going_on + mine.instant_win * coming.reaches_my_turn[:, None]
        coming = now
    return chances


def _rounds(grid: _Grid, steps: list[Floats], situation: Situation, prize: Prize) -> list[_Round]:
    me, rivals, end = situation.seat, situation.rivals, grid.end
    before = [grid.certain(situation.totals[:, seat]) for seat in rivals]
    # The longest that I can last follows a turn that scores nothing.
    longest = grid.certain(situation.mine.min(axis=0))
    gone = [np.zeros((len(situation.totals), 1))] * len(rivals)
    is_in = np.arange(grid.size) < end
    rounds: list[_Round] = []

    def lowest_wins(totals: list[Floats]) -> Floats:
        from_here = [some[:, ::-1].cumsum(axis=1)[:, ::-1] for some in totals]
        higher = [np.concatenate([some[:, 1:], 0 * some[:, :1]], axis=1) for some in from_here]
        return prize([above + out for above, out in zip(higher, gone, strict=True)], totals)

    while True:
        after = [
            totals if situation.has_played(seat) and not rounds else grid.after(totals, steps[seat])
            for seat, totals in zip(rivals, before, strict=True)
        ]
        waiting = [
            out[:, 0] + (new if seat < me else old[:, :end]).sum(axis=1)
            for seat, old, new, out in zip(rivals, before, after, gone, strict=True)
        ]
        staying, is_last = [new * is_in for new in after], len(rounds) == MAX_ROUNDS - 1
        if isinstance(situation.ending, Elimination):
            leaving = [new * ~is_in for new in after]
            at_end = lowest_wins(leaving)
            gone = [
                out + left.sum(axis=1)[:, None] for out, left in zip(gone, leaving, strict=True)
            ]
            at_end[:, :end] = lowest_wins(staying)[:, :end] if is_last else 0.0
        else:
            at_end = lowest_wins(after)
            at_end[:, :end] -= 0.0 if is_last else lowest_wins(staying)[:, :end]
        rounds.append(_Round(at_end, np.prod(waiting, axis=0)))
        if is_last or longest[:, :end].sum() < _NEGLIGIBLE:
            return rounds
        before, longest = after, grid.after(longest, steps[me])
