"""The rules between turns: whose turn it is, when the game ends, and the places."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from .._base.checks import whole_number
from .._base.errors import GameError
from .._base.limits import MAX_ROUNDS
from .standings import Elimination, Ending, Standings, UntilTotal, check_ending, check_seat_count

_STILL_IN = MAX_ROUNDS


@dataclass(frozen=True)
class Scoreboard:
    """A game before a turn, or after its last."""

    totals: tuple[int, ...]
    out_in_round: tuple[int, ...]
    rounds: int | None
    ending: Ending | None
    instant_win: bool
    round: int = 0
    seat: int = 0
    is_over: bool = False
    instant_winner: int | None = None

    @classmethod
    def start(cls, seats: object, rounds: object, ending: object, instant_win: bool) -> Scoreboard:
        count, checked = check_seat_count(seats), check_ending(ending)
        length = None
        if checked is None or rounds is not None:
            length = whole_number(rounds, "rounds", GameError, 1, limit=MAX_ROUNDS)
        if checked is not None and length not in (None, 1):
            raise GameError(f"give rounds={length} or {checked}, not both: each ends the game")
        length = None if checked else length
        return cls((0,) * count, (_STILL_IN,) * count, length, checked, instant_win and count > 1)

    def after(self, score: int) -> Scoreboard:
        """The scoreboard once the seat to play has scored."""
        totals, out_in_round = list(self.totals), list(self.out_in_round)
        totals[self.seat] += score
        if isinstance(self.ending, Elimination) and self.ending.is_reached_by(totals[self.seat]):
            out_in_round[self.seat] = self.round
        scored = replace(self, totals=tuple(totals), out_in_round=tuple(out_in_round))
        if self.instant_win and score == 0:
            return replace(scored, is_over=True, instant_winner=self.seat)
        playing = [seat for seat, out in enumerate(out_in_round) if out == _STILL_IN]
        for seat in playing:
            if seat > self.seat:
                return replace(scored, seat=seat)
        if scored._ends_with_round(len(playing)):
            return replace(scored, is_over=True)
        return replace(scored, round=self.round + 1, seat=playing[0])

    def _ends_with_round(self, playing: int) -> bool:
        if self.round + 1 == (self.rounds or MAX_ROUNDS):
            return True
        if isinstance(self.ending, UntilTotal):
            return self.ending.is_reached_by(max(self.totals))
        return playing < min(2, len(self.totals))

    @property
    def out(self) -> tuple[int, ...]:
        return tuple(seat for seat, out in enumerate(self.out_in_round) if out != _STILL_IN)

    @cached_property
    def standings(self) -> Standings:
        """The view of the seat to play. The game must not be over."""
        left = None if self.rounds is None else self.rounds - self.round - 1
        just_out = [seat for seat, out in enumerate(self.out_in_round) if out == self.round]
        return Standings(self.totals, self.seat, left, self.ending, self.out, just_out=just_out)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place so far, from 1. Equal seats share one."""
        if self.instant_winner is not None:
            return tuple(1 + (seat != self.instant_winner) for seat in range(len(self.totals)))
        ranks = [(-out, total) for out, total in zip(self.out_in_round, self.totals, strict=True)]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    @property
    def shares(self) -> tuple[float, ...]:
        """Each seat's share of first place."""
        places = self.places
        return tuple((place == 1) / places.count(1) for place in places)
