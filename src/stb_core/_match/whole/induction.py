"""Any match, by backward induction over the `Scoreboard`.

A position is a scoreboard before a turn, and its value is a row of expected payoffs. A finished
game's value is its payoff. Any other position's is the mean of the values that its scores lead to,
weighted by how the seat to play ends its turn.

Under an ending, scores of 0 lead round in a circle, but every other score raises the sum of the
totals. So positions are solved in order of that sum, and those with the same sum together, by
policy iteration. The other solvers of this package are shortcuts, which are tested against this.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import Meter, Progress, slices
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Numbers, Places, ascending, distinct
from ..model.positions import Positions
from ..model.turns import Turns
from .seats import Best, Payoff, Player, can_merge, play

_CELLS_AT_ONCE = 2**20
_STILL = 1e-13
_MOST_ITERATIONS = 50


class _Batch(NamedTuple):
    positions: Positions
    numbers: Places
    """Each position's row among the values."""
    leads_to: NDArray[np.int32]
    """For each position and score, the number of the position after it."""

    def only(self, some: Places | slice) -> _Batch:
        return _Batch(self.positions.only(some), self.numbers[some], self.leads_to[some])


class Induction:
    """The values of every position that a scoreboard can lead to."""

    def __init__(
        self,
        turns: Turns,
        start: Scoreboard,
        players: Sequence[Player],
        payoff: Payoff,
        exact: bool = False,
        progress: Progress | None = None,
        about: int = 1,
    ) -> None:
        """`about` is the expected number of positions, for the progress of listing them."""
        self._turns, self._players, self._merges = turns, players, can_merge(players)
        self._known: dict[Scoreboard, dict[tuple[int, ...], int]] = defaultdict(dict)
        self._waiting: dict[Scoreboard, list[tuple[list[int], int]]] = defaultdict(list)
        self._count = 0
        self._at_once = max(_CELLS_AT_ONCE // (len(turns.scores) * (len(players) + 1)), 1)
        root = Positions.of(turns, start)
        self._number(root)
        meter, batches = Meter(progress, 3 * about), []
        listing = Meter(meter.part(about), about)
        for batch in self._explore(root.totals.dtype):
            batches.append(batch)
            listing.add(len(batch.numbers))
        self._first_turn = batches[0].leads_to[0]
        paid = {
            number: payoff(Positions(stage, np.array([totals])).scoreboard(0))
            for stage, finished in self._waiting.items()
            for totals, number in finished
        }
        width = len(next(iter(paid.values())))
        self._values: Numbers = np.zeros((self._count, width), object if exact else float)
        self._values[list(paid)] = list(paid.values())
        self.positions = self._count - len(paid)
        self._solve(batches, Meter(meter.part(2 * about), self.positions))

    @property
    def payoffs(self) -> Numbers:
        """What is expected at the start."""
        first: Numbers = self._values[0]
        return first

    @property
    def after_scores(self) -> Numbers:
        """What is expected after each score of the first turn."""
        return np.asarray(self._values[self._first_turn])

    def _number(self, positions: Positions) -> Places:
        """Each position's number. Those not seen before get the next ones, and wait their turn."""
        if self._merges or positions.stage.is_over:
            positions = positions.merged(self._turns)
        elif positions.stage.ending:
            positions = Positions(positions.stage.without_past(0), positions.totals)
        rows, kinds = distinct(*positions.totals.T)
        known, waiting, numbers = self._known[positions.stage], self._waiting[positions.stage], []
        for totals in positions.totals[rows].tolist():
            number = known.setdefault(tuple(totals), self._count)
            if number == self._count:
                waiting.append((totals, number))
                self._count += 1
            numbers.append(number)
        return np.array(numbers)[kinds]

    def _explore(self, dtype: np.dtype) -> Iterator[_Batch]:
        """Follow every score of every position. Only finished games are left waiting."""
        count = len(self._turns.scores)
        while stages := [stage for stage in self._waiting if not stage.is_over]:
            stage = min(stages, key=lambda one: (one.ending is None, one.round, one.seat))
            waiting = self._waiting.pop(stage)
            if not stage.ending:
                del self._known[stage]
            for part in slices(len(waiting), self._at_once):
                totals, numbers = zip(*waiting[part], strict=True)
                positions = Positions(stage, np.array(totals, dtype))
                games, places = np.divmod(np.arange(len(numbers) * count), count)
                leads_to = np.empty(len(games), np.int32)
                for group, after in positions.after(games, self._turns.scores[places]):
                    leads_to[group] = self._number(after)
                yield _Batch(positions, np.array(numbers), leads_to.reshape(-1, count))

    def _solve(self, batches: list[_Batch], meter: Meter) -> None:
        open_ended: dict[Scoreboard, list[_Batch]] = defaultdict(list)
        for batch in reversed(batches):
            if batch.positions.stage.ending:
                open_ended[batch.positions.stage].append(batch)
            else:
                self._values[batch.numbers] = self._mean(self._play(batch), batch.leads_to)
                meter.add(len(batch.numbers))
        by_sum: dict[int, list[_Batch]] = defaultdict(list)
        for stage, parts in open_ended.items():
            assert stage.ending
            totals, numbers, leads_to = (
                np.concatenate(some)
                for some in zip(*((p.totals, n, to) for p, n, to in parts), strict=True)
            )
            whole = _Batch(Positions(stage, totals), numbers, leads_to)
            sums = (stage.ending.total - totals).clip(0).sum(axis=1)
            for left in ascending(sums).tolist():
                by_sum[left].append(whole.only(np.flatnonzero(sums == left)))
        for left in sorted(by_sum):
            self._solve_together(by_sum[left])
            meter.add(sum(len(batch.numbers) for batch in by_sum[left]))

    def _solve_together(self, batches: list[_Batch]) -> None:
        """Positions that lead to one another, but only by the first score, which is 0."""
        numbers = np.concatenate([batch.numbers for batch in batches])
        leads_to = np.concatenate([batch.leads_to for batch in batches])
        values, following = self._values, leads_to[:, 0]
        replies = [isinstance(self._players[batch.positions.stage.seat], Best) for batch in batches]
        # The first guess is that each position is worth what the next score leads to.
        values[numbers] = values[leads_to[:, 1]]
        chances = [self._play(batch) for batch in batches]
        for _ in range(_MOST_ITERATIONS):
            before, every = values[numbers], np.concatenate(chances)
            rest = self._mean(every[:, 1:], leads_to[:, 1:])
            values[numbers] = _round_the_circle(values, numbers, following, every[:, :1], rest)
            if not any(replies) or (abs(values[numbers] - before) <= _STILL * abs(before)).all():
                return
            chances = [
                self._play(batch) if is_reply else known
                for batch, is_reply, known in zip(batches, replies, chances, strict=True)
            ]

    def _play(self, batch: _Batch) -> Numbers:
        seat = batch.positions.stage.seat
        worth = self._values[batch.leads_to, seat]
        return play(self._turns, self._players[seat], batch.positions, worth)

    def _mean(self, chances: Numbers, leads_to: NDArray[np.int32]) -> Numbers:
        mean: Numbers = (chances[:, None] @ self._values[leads_to])[:, 0]
        return mean


def _round_the_circle(
    values: Numbers, numbers: Places, following: NDArray[np.int32], again: Numbers, rest: Numbers
) -> Numbers:
    """Solve value = rest + again * (the following position's value), for these positions.

    Each pass puts the following position's equation into its own, which doubles how far it looks.
    """
    order = numbers.argsort()
    rows = order[numbers.searchsorted(following, sorter=order).clip(max=len(numbers) - 1)]
    is_here = (numbers[rows] == following)[:, None]
    rest, again = rest + again * ~is_here * values[following], again * is_here
    while again.any():
        rest, again, rows = rest + again * rest[rows], again * again[rows], rows[rows]
    return np.asarray(rest)
