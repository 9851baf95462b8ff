"""The rules between turns: whose turn it is, when the game ends, and the places."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .._base.checks import items_of, whole_number
from .._base.codes import refusal
from .._base.errors import GameError
from .._base.limits import MAX_ROUNDS, MAX_SAFE_INTEGER, MAX_SEATS
from .standings import (
    AtTotal,
    Elimination,
    Ending,
    FirstTo,
    Standings,
    check_ending,
    check_seat_count,
)

_STILL_IN = MAX_ROUNDS
_EARLIER = -1
"""The round in which a seat went out, if that was before the one counted as the first."""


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
    rounds_won: tuple[int, ...] = ()
    starting_totals: tuple[int, ...] = ()
    """These two are kept only under `FirstTo`."""

    @classmethod
    def start(
        cls, seats: object, rounds: object, ending: object, instant_win: bool, totals: object = None
    ) -> Scoreboard:
        count, checked = check_seat_count(seats), check_ending(ending)
        length = None
        if checked is None or rounds is not None:
            length = whole_number(rounds, "rounds", GameError, 1, limit=MAX_ROUNDS)
        if checked is not None and length not in (None, 1):
            raise GameError(f"give rounds={length} or {checked}, not both: each ends the game")
        length = None if checked else length
        first = (0,) * count if totals is None else _starting_totals(totals, count, checked)
        won = (0,) * count if isinstance(checked, FirstTo) else ()
        start = cls((), (_STILL_IN,) * count, length, checked, instant_win and count > 1)
        return replace(start, rounds_won=won).starting_from(first)

    def starting_from(self, totals: tuple[int, ...]) -> Scoreboard:
        """A game that hasn't begun, with other starting totals."""
        return replace(self, totals=totals, starting_totals=totals if self.rounds_won else ())

    @classmethod
    def at(cls, standings: Standings, instant_win: bool) -> Scoreboard:
        """The game as these standings show it, with the present round as its first."""
        seats, left = range(len(standings.totals)), standings.rounds_left
        went_out = dict.fromkeys(standings.out, _EARLIER) | dict.fromkeys(standings.just_out, 0)
        return cls(
            standings.totals,
            tuple(went_out.get(seat, _STILL_IN) for seat in seats),
            None if left is None else left + 1,
            standings.ending,
            instant_win and len(seats) > 1,
            seat=standings.seat,
            rounds_won=standings.rounds_won,
            starting_totals=standings.starting_totals,
        )

    def wins_at_once(self, score: Any) -> Any:
        """Whether a turn with this score, or each of an array's, wins the game there and then."""
        return self.instant_win & (score == 0)

    def after(self, score: int) -> Scoreboard:
        """The scoreboard once the seat to play has scored."""
        totals, went_out, seat = list(self.totals), list(self.out_in_round), self.seat
        totals[seat] += score
        if isinstance(self.ending, Elimination) and self.ending.is_reached_by(totals[seat]):
            went_out[seat] = self.round
        scored = object.__new__(Scoreboard)  # Filled in place: `replace` takes four times as long.
        own = vars(scored)
        own.update(vars(self), totals=tuple(totals), out_in_round=tuple(went_out))
        own.pop("standings", None)
        if self.wins_at_once(score):
            own.update(is_over=True, instant_winner=seat)
        elif _STILL_IN in went_out[seat + 1 :]:
            own.update(seat=went_out.index(_STILL_IN, seat + 1))
        else:
            if self.rounds_won and totals.count(lead := min(totals)) == 1:
                counts = zip(self.rounds_won, totals, strict=True)
                own.update(rounds_won=tuple(won + (total == lead) for won, total in counts))
            if scored.is_last_round:
                own.update(is_over=True)
            else:
                own.update(round=self.round + 1, seat=went_out.index(_STILL_IN))
                own.update(totals=self.starting_totals or scored.totals)
        return scored

    @property
    def is_last_round(self) -> bool:
        """Whether the game ends with this round, whatever the rest of it brings."""
        if self.round + 1 == (self.rounds or MAX_ROUNDS):
            return True
        if self.ending is None:
            return False
        if isinstance(self.ending, FirstTo):
            return self.ending.wins in self.rounds_won
        reached = sum(
            self.ending.is_reached_by(total) or out != _STILL_IN
            for total, out in zip(self.totals, self.out_in_round, strict=True)
        )
        return bool(self.ending._is_met(reached, len(self.totals)))

    @property
    def rounds_left(self) -> int | None:
        """The rounds after this one; None under an ending."""
        return None if self.rounds is None else self.rounds - self.round - 1

    @property
    def end_total(self) -> int:
        """The total that the ending is at, or 0."""
        return self.ending.total if isinstance(self.ending, AtTotal) else 0

    @property
    def wins(self) -> int:
        """The rounds that win the game, or 0 if they aren't counted."""
        return self.ending.wins if isinstance(self.ending, FirstTo) else 0

    @property
    def carries_totals(self) -> bool:
        """Whether this round's totals may go on into another."""
        return not (self.wins or self.is_last_round)

    @property
    def can_repeat(self) -> bool:
        """Whether a round can leave the game just as it found it."""
        return bool(self.wins or (self.end_total and not self.instant_win))

    @property
    def begins_round(self) -> bool:
        return self.seat == self.contenders[0]

    @property
    def contenders(self) -> list[int]:
        """The seats that began this round. If it is the last, their lowest total wins."""
        return [seat for seat, out in enumerate(self.out_in_round) if out >= self.round]

    def without_past(self, round_: int) -> Scoreboard:
        """The same game in the round of this number, forgetting when earlier seats went out."""
        now = {self.round: round_, _STILL_IN: _STILL_IN}
        went_out = (now.get(out, _EARLIER) for out in self.out_in_round)
        return replace(self, round=round_, out_in_round=tuple(went_out))

    def from_here(self) -> Scoreboard:
        """The same game, with the present round as its first."""
        if self.round == 0:
            return self
        return replace(self.without_past(0), rounds=self.rounds and self.rounds - self.round)

    def as_single_round(self) -> Scoreboard:
        """The same last round, as a game of one round among its contenders."""
        went_out = (_STILL_IN if out >= self.round else _EARLIER for out in self.out_in_round)
        return replace(self, round=0, rounds=1, ending=None, out_in_round=tuple(went_out))

    @property
    def out(self) -> tuple[int, ...]:
        return tuple(seat for seat, out in enumerate(self.out_in_round) if out != _STILL_IN)

    @cached_property
    def standings(self) -> Standings:
        """The view of the seat to play. The game must not be over."""
        left = self.rounds_left
        just_out = [seat for seat, out in enumerate(self.out_in_round) if out == self.round]
        return Standings(
            self.totals, self.seat, left, self.ending, self.out,
            just_out=just_out, rounds_won=self.rounds_won, starting_totals=self.starting_totals,
        )  # fmt: skip

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place so far, from 1. Equal seats share one."""
        if self.instant_winner is not None:
            return tuple(1 + (seat != self.instant_winner) for seat in range(len(self.totals)))
        ranks = [(-out, total) for out, total in zip(self.out_in_round, self.totals, strict=True)]
        ranks = [(-won, 0) for won in self.rounds_won] or ranks
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    @property
    def shares(self) -> tuple[float, ...]:
        """Each seat's share of first place."""
        places = self.places
        return tuple((place == 1) / places.count(1) for place in places)


def _starting_totals(given: object, seats: int, ending: Ending | None) -> tuple[int, ...]:
    totals = tuple(
        whole_number(total, "a starting total", GameError, limit=MAX_SAFE_INTEGER)
        for total in items_of(given, "starting_totals", GameError, MAX_SEATS)
    )
    if len(totals) != seats:
        raise refusal(GameError, "totals-miscounted", given=list(totals), seats=seats)
    if isinstance(ending, AtTotal) and ending.is_reached_by(max(totals)):
        raise refusal(GameError, "total-past-ending", total=max(totals), limit=ending.total)
    return totals
