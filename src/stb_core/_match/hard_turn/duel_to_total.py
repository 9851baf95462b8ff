"""Two Hard seats under an ending, exactly. For two, both endings are the same game.

What matters is how far each seat has **to go** to the ending's total: a for the first, and b for
the second. Both seats' win chances are listed for every a and b from 1, before each seat's turn.
A score s is worth 1 if it wins at once. Otherwise,

    for the first seat:   second[a - s, b] while s < a. Else the second seat has the game's last
                          turn, and needs b - (a - s) to tie;
    for the second seat:  first[a, b - s] while s < b, and else it has lost.

So the pairs are solved in order of a + b. A score of 0 leads back to the same pair, which makes
each pair a fixed point. It is found by policy iteration: guess the pair's chances, find both
seats' best play for that guess, solve the two linear equations that this play gives, and repeat
until the chances stand still.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from ..._base.blocks import Meter, Progress
from ..._base.limits import MAX_ROUNDS
from ..._solver.arrays import Flags, Floats, Places, Wholes, ascending
from ..model.limits import MAX_THINKING, MAX_TO_GO
from ..model.turns import Turns

_GOALS_PER_PAIR = 12
"""Two seats, twice over, and a distribution is about three times the work of a value."""
_NEGLIGIBLE = 1e-15
_STILL = 1e-13
_MOST_ITERATIONS = 50


def is_solvable_to_total(turns: Turns, first: Wholes, second: Wholes) -> Flags:
    """For each game, whether these distances to go are within the limits."""
    a, b = (np.clip(to_go, 0, MAX_TO_GO + 1).astype(np.int64) for to_go in (first, second))
    is_small = a * b * _GOALS_PER_PAIR <= MAX_THINKING // turns.goal_work
    solvable: Flags = (
        is_small & (np.maximum(a, b) <= MAX_TO_GO) & ends_in_time(turns, np.minimum(a, b))
    )
    return solvable


def ends_in_time(turns: Turns, to_go: Wholes) -> Flags:
    """Whether a seat is all but sure to go this far before the limit on rounds ends the game.

    By Chernoff's bound, fewer than n of its turns score with a chance below 2 ** n times the
    expected value of 2 ** -(the number that do).
    """
    idle = 0.0 if turns.wins_at_once[0] else turns.shut_chance
    in_time: Flags = to_go + MAX_ROUNDS * np.log2((1 + idle) / 2) < np.log2(_NEGLIGIBLE)
    return in_time


def to_total_chances(
    turns: Turns, first: Wholes, second: Wholes, seat: int, progress: Progress | None = None
) -> Floats:
    """For each game, the win chance after each score. Both seats have at least 1 to go."""
    a, b, pairs = first.astype(np.intp), second.astype(np.intp), _pairs(turns)
    pairs.fill(a, b, progress)
    return pairs.after_scores(seat, a, b)[..., seat]


class _Pairs:
    """`chances[seat, a, b]` holds both seats' win chances before that seat's turn."""

    def __init__(self, turns: Turns) -> None:
        self.turns, size = turns, MAX_TO_GO + 1
        self.chances = np.zeros((2, size, size, 2))
        self.chances[0, :, 0, 0] = 1.0
        self.is_known = np.zeros((size, size), np.bool_)
        self.scores = turns.scores.clip(max=size).astype(np.intp)
        self.last_turn = self._last_turn()

    def fill(self, a: Places, b: Places, progress: Progress | None) -> None:
        """Solve whatever these pairs can lead to."""
        wanted = np.zeros((a.max() + 1, b.max() + 1), np.bool_)
        wanted[a, b] = True
        wanted = np.logical_or.accumulate(np.logical_or.accumulate(wanted[::-1, ::-1], 0), 1)
        missing = wanted[::-1, ::-1] & ~self.is_known[: len(wanted), : wanted.shape[1]]
        a, b = (places + 1 for places in missing[1:, 1:].nonzero())
        meter = Meter(progress, len(a))
        for both in ascending(a + b):
            here = a + b == both
            self._solve(a[here], b[here])
            meter.add(int(here.sum()))

    def after_scores(self, seat: int, a: Places, b: Places) -> Floats:
        """Both seats' win chances, for each pair and each score of this seat."""
        a, b, scores = a[:, None], b[:, None], self.turns.scores
        if seat == 0:
            left, need = a - self.scores, b - a + scores
            last = self.last_turn[scores.searchsorted(need) + scores.searchsorted(need, "right")]
            after: Floats = np.where(left[..., None] > 0, self.chances[1, left.clip(0), b], last)
        else:
            after = self.chances[0, a, (b - self.scores).clip(0)]
        after[:, self.turns.wins_at_once] = np.eye(2)[seat]
        return after

    def _last_turn(self) -> Floats:
        """Both seats' win chances before the last turn, by what the second needs to tie.

        A need of the k-th score has the row 2k + 1, and those between two scores share a row.
        """
        needs = np.arange(2 * len(self.scores) + 1)

        def left_to_first(part: slice) -> Floats:
            left: Floats = (np.sign(needs[1::2] - needs[part, None]) + 1) / 2
            left[:, self.turns.wins_at_once] = 0.0
            return left

        first = self.turns.solver.costs(len(needs), left_to_first)
        return np.stack([first, 1 - first], axis=1)

    def _solve(self, a: Places, b: Places) -> None:
        after = np.stack([self.after_scores(seat, a, b) for seat in (0, 1)])
        loops = not self.turns.wins_at_once[0]
        # The first guess is that scoring nothing is as good as the next score.
        guess, found = after[::-1, :, 1].copy(), np.empty((2, len(a), 2))
        moving = np.arange(len(a))
        for _ in range(_MOST_ITERATIONS):
            some = after[:, moving]
            if loops:
                some[:, :, 0] = guess[::-1, moving]
            play = self.turns.best_play(np.concatenate([some[0, ..., 0], some[1, ..., 1]]))
            play = play.reshape(2, len(moving), -1)
            again = play[..., :1] * loops
            rest = np.einsum("tps,tpsw->tpw", play[..., loops:], some[:, :, loops:])
            found[:, moving] = now = (rest + again * rest[::-1]) / (1 - again[0] * again[1])
            moving = moving[(abs(now - guess[:, moving]) > _STILL * now).any(axis=(0, 2))]
            guess[:] = found
            if not loops or not len(moving):
                break
        self.chances[:, a, b] = found.clip(0, 1)
        self.is_known[a, b] = True


_pairs = lru_cache(maxsize=2)(_Pairs)
