"""How a game ends, and where it stands before a turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from .._base.checks import items_of, show, whole_number
from .._base.codes import refusal
from .._base.errors import GameError, LimitError
from .._base.limits import MAX_ROUNDS, MAX_SAFE_INTEGER, MAX_SEATS, MAX_TOTAL
from .._base.public import public

Result = TypeVar("Result")


@dataclass(frozen=True)
class AtTotal:
    """An ending that comes when seats reach a total."""

    total: int

    def __post_init__(self) -> None:
        total = whole_number(self.total, "an ending's total", GameError, 1, limit=MAX_SAFE_INTEGER)
        object.__setattr__(self, "total", total)

    def is_reached_by(self, total: int) -> bool:
        """Whether a seat's total is at least the ending's."""
        return total >= self.total


@public
@dataclass(frozen=True)
class Elimination(AtTotal):
    """A seat is out once it reaches `total`, and the last one in wins.

    The round is always finished. If all that are left go out in it, their lowest total wins.

    Attributes:
        total: The total that puts a seat out.

    Raises:
        GameError: If `total` is no whole number of at least 1.
    """

    def _is_met(self, reached: Any, seats: int) -> Any:
        """Whether the game ends with a round after which this many seats have reached the total."""
        return seats - reached < min(2, seats)


@public
@dataclass(frozen=True)
class UntilTotal(AtTotal):
    """The round in which any seat reaches `total` is the last, and the lowest total wins.

    Attributes:
        total: The total that ends the game.

    Raises:
        GameError: If `total` is no whole number of at least 1.
    """

    def _is_met(self, reached: Any, seats: int) -> Any:
        return reached > 0


@public
@dataclass(frozen=True)
class FirstTo:
    """The first seat to win `wins` rounds wins the game, so `FirstTo(2)` is best of three.

    Each round starts afresh from the starting totals, and its lowest total wins it. If that is
    shared, no one does.

    Attributes:
        wins: How many rounds a seat must win.

    Raises:
        GameError: If `wins` is no whole number of at least 1.
        LimitError: If it is past the limit on rounds.
    """

    wins: int

    def __post_init__(self) -> None:
        wins = whole_number(self.wins, "the rounds to win", GameError, 1, limit=MAX_ROUNDS)
        object.__setattr__(self, "wins", wins)


TotalEnding: TypeAlias = Elimination | UntilTotal
Ending: TypeAlias = Elimination | UntilTotal | FirstTo


def check_ending(ending: object) -> Ending | None:
    if ending is None or isinstance(ending, Ending):
        return ending
    raise GameError(
        f"ending must be Elimination(45), UntilTotal(100), FirstTo(2) or None, not {show(ending)}"
    )


def check_seat_count(count: object) -> int:
    return whole_number(count, "the number of seats", GameError, 1, limit=MAX_SEATS)


@public
@dataclass(frozen=True, init=False)
class Standings:
    """What a seat knows of the game before its turn. Seats count from 0.

    Attributes:
        totals: Each seat's total before this turn, so earlier seats' totals include this round.
        seat: The seat to play.
        rounds_left: The rounds after this one; None under an ending.
        ending: What ends the game instead of a number of rounds.
        out: The eliminated seats.
        just_out: Those of `out` that went out in this round, and can still win if all the others
            follow.
        rounds_won: Under `FirstTo`, each seat's count; otherwise empty.
        starting_totals: Under `FirstTo`, the totals that each round starts from; otherwise empty.
            Left out, they are 0 for the seats that have played this round.

    Raises:
        GameError: If no game can stand so, as when the seat to play is out.
        LimitError: If there are too many seats or rounds.

    Example:
        >>> stb.Standings(totals=[12, 0], seat=1).score_to_beat
        12
    """

    totals: tuple[int, ...]
    seat: int
    rounds_left: int | None
    ending: Ending | None
    out: tuple[int, ...]
    just_out: tuple[int, ...]
    rounds_won: tuple[int, ...] = ()
    starting_totals: tuple[int, ...] = ()

    def __init__(
        self,
        totals: Iterable[int],
        seat: int,
        rounds_left: int | None = 0,
        ending: Ending | None = None,
        out: Iterable[int] = (),
        *,
        just_out: Iterable[int] = (),
        rounds_won: Iterable[int] = (),
        starting_totals: Iterable[int] = (),
    ) -> None:
        totals = _counts(totals, "totals", "a total")
        if len(totals) > MAX_SEATS:
            raise LimitError(f"too many totals: the limit is {MAX_SEATS} seats")
        last = check_seat_count(len(totals)) - 1
        seat = whole_number(seat, "seat", GameError, 0, last)
        if check_ending(ending) is None:
            rounds_left = whole_number(rounds_left, "rounds_left", GameError, limit=MAX_ROUNDS - 1)
        elif rounds_left is None or whole_number(rounds_left, "rounds_left", GameError) == 0:
            rounds_left = None
        else:
            raise GameError(f"rounds_left is {show(rounds_left)}, but under an ending it is None")
        gone, fresh = _seats(out, "out", last), _seats(just_out, "just_out", last)
        if isinstance(ending, Elimination):
            unlisted = {i for i, total in enumerate(totals) if ending.is_reached_by(total)} - gone
            fresh |= {other for other in unlisted if other < seat}
            gone |= unlisted | fresh
            if not fresh and len(gone) == last:  # Had all gone earlier, the game would be over.
                fresh = {other for other in range(seat) if ending.is_reached_by(totals[other])}
        elif gone or fresh:
            raise GameError(f"seats {sorted(gone | fresh)} are out, which needs an Elimination")
        if seat in gone:
            raise GameError(f"seat {seat} is out, so it has no turn")
        if fresh and max(fresh) > seat:
            raise GameError(f"seat {max(fresh)} can't be just out: it plays after seat {seat}")
        won = _counts(rounds_won, "rounds_won", "a count of rounds won")
        starts = _counts(starting_totals, "starting_totals", "a starting total")
        if isinstance(ending, FirstTo):
            won, starts = won or (0,) * len(totals), starts or (0,) * seat + totals[seat:]
            _check_rounds_won(won, len(totals), ending)
            _check_round_began_at(starts, totals, seat)
            vars(self).update(rounds_won=won, starting_totals=starts)
        elif any(won) or any(starts):
            raise GameError(f"{'rounds_won' if any(won) else 'starting_totals'} needs a FirstTo")
        vars(self).update(
            totals=totals,
            seat=seat,
            rounds_left=rounds_left,
            ending=ending,
            out=tuple(sorted(gone)),
            just_out=tuple(sorted(fresh)),
        )

    def __repr__(self) -> str:
        shown = [one.name for one in fields(self) if getattr(self, one.name) != one.default]
        return f"Standings({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other seats that can still win."""
        beaten = {self.seat, *self.out} - set(self.just_out)
        return tuple(seat for seat in range(len(self.totals)) if seat not in beaten)

    @property
    def score_to_beat(self) -> int | None:
        """The turn's score that ties with the best rival who has played this round, if any has.

        A lower score passes them all. It is negative when even a shut box leaves the seat behind.
        """
        played = [self.totals[rival] for rival in self.rivals if rival < self.seat]
        return min(played) - self.totals[self.seat] if played else None

    if not TYPE_CHECKING:  # A type checker would take it to allow any attribute.

        def __getattribute__(self, name: str) -> object:
            if id(self) in _UNREAD and name != "__class__":
                _UNREAD.discard(id(self))
            return object.__getattribute__(self, name)


_UNREAD: set[int] = set()


def watched(standings: Standings, use: Callable[[Standings], Result]) -> tuple[Result, bool]:
    """The result of a use of some standings, and whether it read what they hold.

    If it didn't, any others would have given the same result. The copy that is watched is a true
    `Standings`, since `==`, `type` and `match` can tell a subclass apart without reading it.
    """
    twin = copy(standings)
    _UNREAD.add(id(twin))
    try:
        return use(twin), id(twin) not in _UNREAD
    finally:
        _UNREAD.discard(id(twin))


def check_standings(standings: object) -> Standings | None:
    if standings is None or isinstance(standings, Standings):
        return standings
    raise GameError(f"expected Standings(totals=(12, 0), seat=1) or None, not {show(standings)}")


def _counts(given: object, name: str, each: str) -> tuple[int, ...]:
    return tuple(
        whole_number(count, each, GameError, limit=MAX_TOTAL)
        for count in items_of(given, name, GameError, MAX_SEATS)
    )


def _check_rounds_won(won: tuple[int, ...], seats: int, ending: FirstTo) -> None:
    if len(won) != seats:
        raise GameError(
            f"rounds_won must have one count for each seat, so {seats}, not {show(won)}"
        )
    if max(won) >= ending.wins:
        raise GameError(f"rounds_won is {show(won)}, but the game is over at {ending.wins}")
    if sum(won) >= MAX_ROUNDS:
        raise GameError(f"rounds_won is {show(won)}, but a game ends after {MAX_ROUNDS:,} rounds")


def _check_round_began_at(starts: tuple[int, ...], totals: tuple[int, ...], seat: int) -> None:
    if len(starts) != len(totals):
        raise refusal(GameError, "totals-miscounted", given=list(starts), seats=len(totals))
    for other, (start, total) in enumerate(zip(starts, totals, strict=True)):
        if total < start or (other >= seat and total > start):
            raise GameError(
                f"seat {other} starts each round at {show(start)}, "
                f"so it can't have {show(total)} before seat {seat} plays"
            )


def _seats(seats: object, name: str, last: int) -> set[int]:
    return {
        whole_number(seat, f"a seat in {name}", GameError, 0, last)
        for seat in items_of(seats, name, GameError, MAX_SEATS, in_any_order=True)
    }
