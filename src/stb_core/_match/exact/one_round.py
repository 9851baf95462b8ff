"""A match of one round, for any number of seats and any payoff.

This is the induction with one saving: the seats that have played are alike but for holding the
lead. So a position is just the lead and how many hold it, and its value has a column for a holder
and one for a beaten seat, beside those of the payoff.

The last seat's best play depends only on how many of its scores take the lead, and on what a tie is
worth. It is the same for any starting totals, so it is kept for the next match.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Meter, Progress, slices
from ..._base.figures import Value
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Flags, Numbers, Places, ascending, wholes
from ..model.seats import AsHard, Payoff, Replying, Steady, first_place
from ..model.turns import Turns

_HOLDER, _BEATEN = -2, -1
_CELLS_AT_ONCE = 2**19


def one_round_positions(turns: Turns, start: Scoreboard, seat: int) -> int:
    """At most this many, before a seat's turn."""
    earlier = set(start.totals[:seat])
    span = max(earlier, default=0) - min(earlier, default=0) + turns.highest + 1
    return min(len(earlier) * len(turns.scores), span) * seat or 1


def one_round_payoffs(
    turns: Turns,
    start: Scoreboard,
    players: Sequence[Steady | Replying | AsHard],
    exact: bool,
    payoff: Payoff,
    progress: Progress | None = None,
) -> Numbers:
    """What is expected before the first turn. Hard must be exact for every seat that it has."""
    count, seats = len(turns.scores), range(len(players))
    # The place of each seat's final total, for each of its scores, among those of all the seats.
    finals = wholes(start.totals)[:, None] + turns.scores
    places = np.unique(finals.ravel(), return_inverse=True)[1].reshape(finals.shape)
    # Before the first seat, it is as if one had played worse than any score.
    worst = places.max(keepdims=True)[0] + 1
    leads_before = [ascending(places[:seat]) if seat else worst for seat in seats]
    meter = Meter(progress, sum(len(leads_before[seat]) * max(seat, 1) for seat in seats))
    true, if_all_hard = (_Values(turns, start, places, one, exact) for one in (payoff, first_place))
    for seat in reversed(seats):
        player, matters_to_hard = players[seat], AsHard() in players[: seat + 1]
        true.step_back(seat)
        if_all_hard.step_back(seat)
        every_lead = leads_before[seat]
        for holders in range(1, max(seat, 1) + 1):
            for part in slices(len(every_lead), max(_CELLS_AT_ONCE // count, 1)):
                leads = every_lead[part]
                if matters_to_hard:
                    play = if_all_hard.best_play(leads, holders)
                    if_all_hard.record(leads, holders, play)
                if isinstance(player, Steady):
                    play = true.steady_play(leads, player.chances)
                elif isinstance(player, Replying):
                    play = true.best_play(leads, holders)
                true.record(leads, holders, play)
                meter.add(len(leads))
    first: Numbers = true.before[-1, 1, :_HOLDER]
    return first


class _Play(NamedTuple):
    """How a seat's turn ends, facing each of some leads."""

    ahead: Callable[[Numbers], Numbers]
    """From a row of values for each score, the part of their mean that comes from leading."""
    level: Numbers
    behind: Numbers


class _Values:
    """`before` and `after` a seat's turn, by the lead's place among the totals and its holders."""

    def __init__(
        self, turns: Turns, start: Scoreboard, places: Places, payoff: Payoff, exact: bool
    ) -> None:
        self.turns, self.places = turns, places
        self.once, self.start, self.payoff = turns.wins_at_once, start, payoff
        seats = len(start.totals)
        finals = (
            replace(start, totals=(0,) * holders + (1,) * (seats - holders), is_over=True)
            for holders in range(seats + 1)
        )
        rows = [[*paid, paid[0], paid[seats - 1]] for paid in map(payoff, finals)]
        self.before = np.array(rows, object if exact else float)[None].repeat(places.max() + 2, 0)

    def step_back(self, seat: int) -> None:
        self.seat, self.after, self.before = seat, self.before, np.zeros_like(self.before)
        # Where each score leads if it takes the lead, as the seats before this one see it.
        self.if_ahead = self._seen(self.after[self.places[seat], 1], _HOLDER)
        self.if_ahead[:, _HOLDER] = self.if_ahead[:, _BEATEN]
        if self.once.any():
            paid = self.payoff(replace(self.start, seat=seat).after(0))
            self.if_ahead[self.once] = [*paid, paid[0], paid[0]]

    def steady_play(self, leads: Places, chances: Numbers) -> _Play:
        below, ties = self._compared(leads)
        from_each = _running_sums(chances[::-1])[::-1]
        level = chances[below.clip(max=len(chances) - 1)] * ties
        return _Play(
            lambda values: _running_sums(chances[:, None] * values)[below],
            level,
            from_each[below + ties],
        )

    def best_play(self, leads: Places, holders: int) -> _Play:
        """For this seat's own payoff."""
        below, ties = self._compared(leads)
        ahead = self.if_ahead[:, self.seat]
        level, behind = (one[:, self.seat] for one in self._if_not_ahead(leads, holders))
        if self.seat < len(self.places) - 1:
            leading, *others = _solved(self.turns, below, ties, ahead, level, behind)
            return _Play(lambda values: leading @ values, *others)
        found = np.empty((len(leads), 4), ahead.dtype)
        for some, if_tied in ((~ties, None), (ties, level[0])):
            last = _last_seat(self.turns, ahead.dtype, ahead[0], ahead[-1], if_tied, behind[0])
            found[some] = last.chances(below[some])
        return _Play(lambda values: found[:, :2] @ values[[0, -1]], found[:, 2], found[:, 3])

    def record(self, leads: Places, holders: int, play: _Play) -> None:
        level, behind = self._if_not_ahead(leads, holders)
        not_ahead = play.level[:, None] * level + play.behind[:, None] * behind
        self.before[leads, holders] = play.ahead(self.if_ahead) + not_ahead

    def _compared(self, leads: Places) -> tuple[Places, Flags]:
        """How many of the lowest scores beat each lead or win at once, and if the next ties it."""
        places = self.places[self.seat]
        below = np.maximum(places.searchsorted(leads), self.once.sum())
        return below, places.searchsorted(leads, "right") > below

    def _if_not_ahead(self, leads: Places, holders: int) -> tuple[Numbers, Numbers]:
        level = self._seen(self.after[leads, holders + 1], _HOLDER)
        return level, self._seen(self.after[leads, holders], _BEATEN)

    def _seen(self, values: Numbers, role: int) -> Numbers:
        """The values with this seat's own column filled in, from the role that it ends in."""
        values = values.copy()
        values[:, self.seat] = values[:, role]
        return values


class _LastSeat:
    """Its best play for these worths. `level` is None for the leads that no score ties."""

    def __init__(
        self,
        turns: Turns,
        kind: np.dtype,
        shut: Value,
        ahead: Value,
        level: Value | None,
        behind: Value,
    ) -> None:
        count, self._turns, self._is_tie = len(turns.scores), turns, level is not None
        self._worths = [
            np.array(one, kind) for one in ([shut] + [ahead] * (count - 1), [level or 0], [behind])
        ]
        self._kept, self._is_kept = np.empty((count + 1, 4), kind), np.zeros(count + 1, np.bool_)

    def chances(self, below: Places) -> Numbers:
        """For each count of scores that lead: to lead by shutting or not, to tie and to lose."""
        if len(new := ascending(below[~self._is_kept[below]])):
            ties = np.full(len(new), self._is_tie)
            leading, *others = _solved(self._turns, new, ties, *self._worths)
            self._kept[new] = np.column_stack([leading[:, 0], leading[:, 1:].sum(axis=1), *others])
            self._is_kept[new] = True
        return self._kept[below]


_last_seat = lru_cache(maxsize=16)(_LastSeat)


def _solved(
    turns: Turns, below: Places, ties: Flags, ahead: Numbers, level: Numbers, behind: Numbers
) -> tuple[Numbers, Numbers, Numbers]:
    """The best play's chances to lead with each score, to tie and to lose."""
    leading, places = np.empty((len(below), len(ahead)), ahead.dtype), np.arange(len(ahead))
    tying, losing = np.zeros((2, len(below)), ahead.dtype)
    if_level, if_behind = (np.broadcast_to(-worth, len(below)) for worth in (level, behind))

    def goals(part: slice) -> Numbers:
        costs = np.where(places < below[part, None], -ahead, if_behind[part, None])
        tied = np.flatnonzero(ties[part])
        costs[tied, below[part][tied]] = if_level[part][tied]
        return costs

    def record(part: slice, chances: Numbers) -> None:
        tied = np.flatnonzero(ties[part])
        tying[part][tied] = chances[tied, below[part][tied]]
        chances[tied, below[part][tied]] = 0
        np.multiply(chances, places < below[part, None], out=leading[part])
        losing[part] = (chances - leading[part]).sum(axis=1)

    turns.solver.distributions(len(below), goals, record, exact=ahead.dtype == object)
    return leading, tying, losing


def _running_sums(rows: Numbers) -> Numbers:
    """The sum of none of the rows, of the first, of the first two, and so on."""
    return np.concatenate([rows[:1] * 0, rows.cumsum(axis=0)])
