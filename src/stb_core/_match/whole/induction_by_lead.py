"""A match of one round, for any number of seats and any payoff.

This is the induction with one saving: the seats that have played are alike but for holding the
lead. So a position is just the lead and how many hold it, and its value has a column for a holder
and one for a beaten seat, beside those of the payoff.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..._base.blocks import Meter, Progress, slices
from ..._play.scoreboard import Scoreboard
from ..._solver.arrays import Numbers, Places, ascending, wholes
from ..model.turns import Turns
from .seats import AsHard, Best, Payoff, Steady, first_place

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
    players: Sequence[Steady | Best | AsHard],
    payoff: Payoff,
    exact: bool = False,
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
                    chances = turns.best_play(if_all_hard.worth(leads, holders))
                    if_all_hard.record(leads, holders, chances)
                if isinstance(player, Steady):
                    chances = np.broadcast_to(player.chances, (len(leads), count))
                elif isinstance(player, Best):
                    chances = turns.best_play(true.worth(leads, holders))
                true.record(leads, holders, chances)
                meter.add(len(leads))
    first: Numbers = true.before[-1, 1, :_HOLDER]
    return first


class _Values:
    """`before` and `after` a seat's turn, by the lead's place among the totals and its holders."""

    def __init__(
        self, turns: Turns, start: Scoreboard, places: Places, payoff: Payoff, exact: bool
    ) -> None:
        self.places = places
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

    def worth(self, leads: Places, holders: int) -> Numbers:
        """What each score is worth to this seat, facing each lead."""
        is_ahead, is_level = self._compared(leads)
        level, behind = (one[:, self.seat, None] for one in self._if_not_ahead(leads, holders))
        return np.where(is_ahead, self.if_ahead[:, self.seat], np.where(is_level, level, behind))

    def record(self, leads: Places, holders: int, chances: Numbers) -> None:
        is_ahead, is_level = self._compared(leads)
        value = (chances * is_ahead) @ self.if_ahead
        cases = is_level, ~is_ahead & ~is_level
        for case, after in zip(cases, self._if_not_ahead(leads, holders), strict=True):
            value += (chances * case).sum(axis=1)[:, None] * after
        self.before[leads, holders] = value

    def _compared(self, leads: Places) -> tuple[Numbers, Numbers]:
        places = self.places[self.seat]
        return (places < leads[:, None]) | self.once, (places == leads[:, None]) & ~self.once

    def _if_not_ahead(self, leads: Places, holders: int) -> tuple[Numbers, Numbers]:
        level = self._seen(self.after[leads, holders + 1], _HOLDER)
        return level, self._seen(self.after[leads, holders], _BEATEN)

    def _seen(self, values: Numbers, role: int) -> Numbers:
        """The values with this seat's own column filled in, from the role that it ends in."""
        values = values.copy()
        values[:, self.seat] = values[:, role]
        return values
