"""Standings in the form that the solvers take: many at once, which differ only in their totals."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .._rules.scoreboard import Scoreboard
from .._rules.standings import Ending
from .arrays import Wholes


class Situation(NamedTuple):
    """Seats that went out in earlier rounds are left out, and the others numbered afresh.

    So every seat after `seat` is yet to play this round, and those before it have played.
    """

    totals: Wholes
    """A row for each game, and a column for each seat."""
    seat: int
    rounds_left: int | None
    ending: Ending | None
    is_before_round: bool = False
    """Whether the earlier seats are in fact yet to play, as when a whole match is weighed."""

    @classmethod
    def of(cls, scoreboard: Scoreboard, totals: Wholes) -> Situation:
        """The games that have these totals, and are otherwise like the scoreboard."""
        seats, ending = scoreboard.contenders, scoreboard.ending
        if ending and scoreboard.out:
            # A caller may name a seat as out whose total is lower. From here, totals alone tell.
            is_out = np.isin(np.arange(totals.shape[1]), scoreboard.out)
            totals = np.where(is_out, np.maximum(totals, ending.total), totals)
        return cls(totals[:, seats], seats.index(scoreboard.seat), scoreboard.rounds_left, ending)

    @property
    def seats(self) -> int:
        return int(self.totals.shape[1])

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat != self.seat]

    @property
    def mine(self) -> Wholes:
        """The total of the seat to play, as a column."""
        return self.totals[:, self.seat, None]

    def only(self, games: Wholes | slice) -> Situation:
        return self._replace(totals=self.totals[games])

    def as_last_round(self) -> Situation:
        return self._replace(rounds_left=0, ending=None)

    def turns_to_come(self, seat: int) -> int:
        """How many turns a seat has after the present one, over a set number of rounds."""
        return (self.rounds_left or 0) + (seat != self.seat and not self.has_played(seat))

    def has_played(self, seat: int) -> bool:
        return seat < self.seat and not self.is_before_round
