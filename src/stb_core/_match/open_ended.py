"""A seat's win chance under an ending, when no later turn heeds the standings.

Seats are then independent. Each rival's total is carried forward round by round, and the chance
for each of my own totals backward, on whole points or, where those are too many, on a grid.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.limits import MAX_ROUNDS
from .._rules.standings import Elimination, Ending
from .._solver.moves.finder import Floats
from .field import Seat, Spread, share_of_first, sums_by

_MOST_POINTS = 1024
_NEGLIGIBLE = 1e-15


class _Grid:
    """Totals from 0, in equal steps. The last point stands for all higher totals too."""

    def __init__(self, ending: Ending, highest_score: float) -> None:
        self.step = math.ceil(ending.total / _MOST_POINTS)
        self.end = math.ceil(ending.total / self.step)
        beyond = math.ceil(highest_score / self.step)
        self.size = self.end + 1 + min(beyond, 2 * _MOST_POINTS)
        self.is_exact = self.step == 1 and beyond <= 2 * _MOST_POINTS

    def place(self, spread: Spread) -> Floats:
        """Each total's chance is split between the points around it, which keeps the mean."""
        exact = np.minimum(spread.totals / self.step, self.size - 1)
        below, over = exact.astype(int), exact % 1
        split = np.concatenate([spread.chances * (1 - over), spread.chances * over])
        return sums_by(np.concatenate([below, below + 1]), split, 2)[: self.size]

    def add(self, totals: Floats, turn: Floats) -> Floats:
        return self.fit(np.convolve(totals[: self.end], turn))

    def fit(self, chances: Floats) -> Floats:
        fitted = np.zeros(self.size)
        fitted[: len(chances)] = chances[: self.size]
        fitted[-1] += chances[self.size :].sum()
        return fitted


class _Round(NamedTuple):
    at_end: Floats
    """My share if the game is settled for me by this round, for each total after my turn."""
    reaches_my_turn: float
    """The chance that no rival has ended the game before my turn in it."""


def open_ended_chances(
    scores: Floats, me: Seat, rivals: Sequence[Seat], ending: Ending
) -> tuple[Floats, bool]:
    """The win chance after each score of this turn, and whether every total was listed.

    `rivals` leaves out those eliminated in earlier rounds.
    """
    highest = max(seat.turn.scores.totals.max(initial=0) for seat in rivals)
    over = max(seat.total for seat in rivals) - ending.total
    grid = _Grid(ending, max(scores[-1], highest, over))
    my_turn = grid.place(me.turn.scores)
    rounds = _rounds(grid, me, rivals, isinstance(ending, Elimination))
    chances = np.zeros(grid.size)
    for now, coming in zip(rounds[::-1], [None, *rounds[:0:-1]], strict=True):
        padded = np.append(chances, np.full(len(my_turn), chances[-1]))
        going_on = np.correlate(padded, my_turn)[: grid.end]
        chances = now.at_end.copy()
        if coming:
            chances[: grid.end] += going_on + me.turn.instant_win * coming.reaches_my_turn
    mine = (scores + me.total) / grid.step
    return np.interp(mine, np.arange(grid.size), chances).clip(0, 1), grid.is_exact


def _rounds(grid: _Grid, me: Seat, rivals: Sequence[Seat], eliminates: bool) -> list[_Round]:
    def at_start(seat: Seat) -> Floats:
        return grid.fit(grid.place(Spread(np.array([float(seat.total)]), np.ones(1))))

    turns, my_turn = [grid.place(seat.turn.scores) for seat in rivals], grid.place(me.turn.scores)
    before, mine = [at_start(seat) for seat in rivals], at_start(me)
    gone = [0.0] * len(rivals)
    rounds: list[_Round] = []
    while True:
        after = [
            totals if seat.has_played and not rounds else grid.add(totals, turn)
            for seat, totals, turn in zip(rivals, before, turns, strict=True)
        ]
        waiting = [
            out + (new if seat.is_earlier else old[: grid.end]).sum()
            for seat, old, new, out in zip(rivals, before, after, gone, strict=True)
        ]
        staying = [np.append(new[: grid.end], np.zeros(grid.size - grid.end)) for new in after]
        is_last = len(rounds) == MAX_ROUNDS - 1
        if eliminates:
            leaving = [new - kept for new, kept in zip(after, staying, strict=True)]
            at_end = _lowest_wins(leaving, gone)
            gone = [out + left.sum() for out, left in zip(gone, leaving, strict=True)]
            at_end[: grid.end] = _lowest_wins(staying, gone)[: grid.end] * is_last
        else:
            at_end = _lowest_wins(after, gone)
            at_end[: grid.end] -= _lowest_wins(staying, gone)[: grid.end] * (not is_last)
        rounds.append(_Round(at_end, math.prod(waiting)))
        if is_last or mine[: grid.end].sum() < _NEGLIGIBLE:
            return rounds
        # The longest that I can last follows a turn that scores nothing.
        before, mine = after, grid.add(mine, my_turn)


def _lowest_wins(totals: Sequence[Floats], already_beaten: Sequence[float]) -> Floats:
    higher = [np.append(some[:0:-1].cumsum()[::-1], 0.0) for some in totals]
    return share_of_first([a + b for a, b in zip(higher, already_beaten, strict=True)], totals)
