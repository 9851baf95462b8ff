"""Many games at once that differ only in their totals, as the solvers take them.

Where a game stands is held in four ways:

|           | the whole game, which can be played on | what the seat to play decides by |
| one game  | `Scoreboard`                           | `Standings`, the public one      |
| many      | `Positions`                            | `Situation`                      |

`Scoreboard.standings` and `Positions.situation` lead from left to right.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..._play.scoreboard import Scoreboard
from ..._play.standings import TotalEnding
from ..._solver.arrays import Places, Wholes, distinct, wholes
from .turns import Turns


class Situation(NamedTuple):
    """The standings of many games, without the seats that went out in earlier rounds.

    The others are numbered afresh, so every seat after `seat` is yet to play this round, and those
    before it have played.
    """

    totals: Wholes
    """A row for each game, and a column for each seat."""
    seat: int
    rounds_left: int | None
    ending: TotalEnding | None
    """Under `FirstTo` there is none, and no round is left: these totals end with the round."""
    is_before_round: bool = False
    """Whether the earlier seats are in fact yet to play, as when a whole match is weighed."""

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


class Positions(NamedTuple):
    """The scoreboards of many games."""

    stage: Scoreboard
    """All else about them. Its own totals are 0, so that equal stages compare equal."""
    totals: Wholes
    """A row for each game."""

    @classmethod
    def of(cls, turns: Turns, scoreboard: Scoreboard) -> Positions:
        totals = wholes([[*scoreboard.totals, turns.highest]])[:, :-1]  # In a type for both.
        return cls(_stage(scoreboard), totals)

    @property
    def situation(self) -> Situation:
        stage, totals = self
        seats, left = stage.contenders, 0 if stage.wins else stage.rounds_left
        ending = stage.ending if isinstance(stage.ending, TotalEnding) else None
        if ending and stage.out:
            # A caller may name a seat as out whose total is lower. From here, totals alone tell.
            is_out = [seat in stage.out for seat in range(totals.shape[1])]
            totals = np.where(is_out, np.maximum(totals, ending.total), totals)
        return Situation(totals[:, seats], seats.index(stage.seat), left, ending)

    def scoreboard(self, game: int) -> Scoreboard:
        return replace(self.stage, totals=tuple(self.totals[game].tolist()))

    def only(self, games: Wholes | slice) -> Positions:
        return Positions(self.stage, self.totals[games])

    def after(self, games: Places, scores: Wholes) -> Iterator[tuple[Places, Positions]]:
        """Where each of these games stands after its score, in groups of one stage.

        What comes next depends only on an instant win, on who has reached an ending's total, and on
        who has won a round that counts. So the scoreboard is asked about one game of each kind.
        """
        stage, totals = self.stage, self.totals[games]
        totals[:, stage.seat] += scores
        marks = [stage.wins_at_once(scores).view(np.uint8)]
        if stage.end_total:
            marks.extend(np.packbits(totals >= stage.end_total, axis=1).T)
        elif stage.wins and stage.seat == totals.shape[1] - 1:
            leads = totals == totals.min(axis=1, keepdims=True)
            marks.append(np.where(leads.sum(axis=1) == 1, leads.argmax(axis=1), -1))
        examples, kinds = distinct(*marks)
        for kind, example in enumerate(examples):
            after = self.scoreboard(games[example]).after(scores.item(example))
            group = np.flatnonzero(kinds == kind)
            some = totals if len(examples) == 1 else totals[group]
            if after.wins and after.round > stage.round:
                some[:] = after.totals
            yield group, Positions(_stage(after).without_past(after.round), some)

    def left_to_play(self) -> Wholes:
        """For each game, a measure that no turn raises, and only a repeated round keeps."""
        stage, totals = self
        if stage.is_over:
            return np.full(len(totals), -1)
        if stage.end_total:
            return np.asarray((stage.end_total - totals).clip(0).sum(axis=1))
        wins_left = sum(stage.wins - won for won in stage.rounds_won)
        return np.full(len(totals), stage.rounds_left or wins_left)

    def merged(self, turns: Turns) -> Positions:
        """The same games with what can't affect the result taken out, so that more are equal.

        They must all be in their last round, or none of them, as in a group from `after`.
        """
        stage, totals = self.stage, np.zeros_like(self.totals)
        if stage.instant_winner is not None:
            return Positions(stage, totals)
        seats = stage.contenders
        some = self.totals[:, seats]
        if stage.end_total and not self.scoreboard(0).is_last_round:
            totals[:], totals[:, seats] = stage.end_total, some
            return Positions(stage.from_here(), totals)
        stage = stage.as_single_round() if stage.end_total else stage.from_here()
        left = stage.rounds_left or 0
        to_come = [0 if stage.is_over else left + (seat >= stage.seat) for seat in seats]
        if sum(to_come) == 1 and len(seats) > 1:
            lead = some[:, :-1].min(axis=1)
            some[:, -1] = lead - _least_alike(turns.scores, lead - some[:, -1])
        # No winning total is higher than this, so all the higher ones are alike.
        worst = [some[:, k] + count * turns.highest for k, count in enumerate(to_come)]
        some = np.minimum(some, np.minimum.reduce(worst)[:, None] + 1)
        totals[:, seats] = some - np.minimum.reduce(list(some.T))[:, None]
        return Positions(stage, totals)


def _stage(scoreboard: Scoreboard) -> Scoreboard:
    return replace(scoreboard, totals=(0,) * len(scoreboard.totals))


def _least_alike(scores: Wholes, needs: Wholes) -> Wholes:
    """The lowest need that the same scores beat and tie, or -1 for one that none does."""
    below = scores.searchsorted(needs)
    ties = scores[below.clip(max=len(scores) - 1)] == needs
    return np.where(ties, needs, np.where(below > 0, scores[below - 1] + 1, -1))
