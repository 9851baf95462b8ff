"""One round played for money."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, Generic, Literal, overload

from .._base.blocks import Progress, check_options
from .._base.checks import show
from .._base.errors import GameError, LimitError
from .._base.figures import Figure, Value, fraction_text
from .._base.public import public, shapes
from .._match.methods import method_for
from .._match.model.limits import MAX_SHUT_PAYS
from .._match.model.seats import Replying, gains
from .._match.model.turns import turns_of
from .._match.work import check_digits
from .._play.scoreboard import Scoreboard
from .._players.hard import check_win_chances
from .._rules.rules import Rules
from .._rules.table import table_of


@public
@dataclass(frozen=True)
class Stakes(Generic[Figure]):
    """What each seat expects to gain in a round for stakes.

    Attributes:
        gains: In stakes, for each seat in the order of play. They add up to 0.
        rules: The rules that were given.
        shut_pays: How many stakes a shut box collects from each other seat.
        starting_totals: What is added to each seat's score.
    """

    gains: tuple[Figure, ...]
    rules: Rules
    shut_pays: Value
    starting_totals: tuple[int, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> shapes.StakesDict:
        """What `stb match --stakes --json` prints."""
        seats = zip(self.starting_totals or (0,) * len(self.gains), self.gains, strict=True)
        return {
            "rules": self.rules.to_dict(),
            "shut_pays": float(self.shut_pays),
            "seats": [
                {"starting_total": total, "gain": float(gain), "gain_fraction": fraction_text(gain)}
                for total, gain in seats
            ],
        }


@overload
def stakes(
    rules: Rules, seats: int = ..., shut_pays: Value = ..., *,
    exact: Literal[False] = ..., progress: Progress | None = ...,
    starting_totals: Iterable[int] | None = ...,
) -> Stakes[float]: ...  # fmt: skip
@overload
def stakes(
    rules: Rules, seats: int = ..., shut_pays: Value = ..., *,
    exact: Literal[True], progress: Progress | None = ...,
    starting_totals: Iterable[int] | None = ...,
) -> Stakes[Fraction]: ...  # fmt: skip
@overload
def stakes(
    rules: Rules, seats: int = ..., shut_pays: Value = ..., *,
    exact: bool, progress: Progress | None = ...,
    starting_totals: Iterable[int] | None = ...,
) -> Stakes[Value]: ...  # fmt: skip
def stakes(
    rules: Rules,
    seats: int = 2,
    shut_pays: Value = 2,
    *,
    exact: bool = False,
    progress: Progress | None = None,
    starting_totals: Iterable[int] | None = None,
) -> Stakes[Value]:
    """Each seat's expected gain in one round, when every seat plays for its own.

    Each seat stakes 1, and the lowest score takes the pot, which is shared on a tie. A shut box
    wins at once.

    Args:
        rules: The rules to play by.
        seats: How many play.
        shut_pays: How many stakes a shut box collects from each other seat, in place of the pot.
        exact: Whether to give Fractions in place of floats.
        progress: Called with `(done, total)` as the work goes on.
        starting_totals: What is added to each seat's score; by default, 0.

    Returns:
        The gains, in the order of play.

    Raises:
        GameError: If `seats` is no number of seats, or the starting totals don't fit them.
        LimitError: If the box or the match is too large.
    """
    table_of(rules)
    start = Scoreboard.start(seats, 1, None, instant_win=True, totals=starting_totals)
    paid = _checked(shut_pays)
    check_options(None, progress)
    if len(start.totals) == 1:
        return Stakes((Fraction(0) if exact else 0.0,), rules, shut_pays, start.totals)
    check_win_chances(rules)
    turns, players = turns_of(rules.replace(instant_win=True)), [Replying()] * len(start.totals)
    if exact:
        check_digits(turns, start)
    if (method := method_for(turns, start, players, bool(exact))) is None:
        raise LimitError(
            f"stakes for {len(players)} seats on this box are past the limit on a match's work"
            f"{' in fractions: leave out exact, or' if exact else ':'} use fewer seats or tiles"
        )
    return Stakes(
        tuple(method.solve(gains(paid), progress).tolist()), rules, shut_pays, start.totals
    )


def _checked(shut_pays: Any) -> Fraction:
    is_number = isinstance(shut_pays, Real) and not isinstance(shut_pays, bool)
    if not is_number or not 0 <= shut_pays < math.inf:
        raise GameError(f"shut_pays must be a number of stakes, 0 or more, not {show(shut_pays)}")
    if shut_pays > MAX_SHUT_PAYS:
        raise LimitError(f"shut_pays is {show(shut_pays)}, but the limit is {MAX_SHUT_PAYS:,}")
    if isinstance(shut_pays, Rational):
        return Fraction(int(shut_pays.numerator), int(shut_pays.denominator))
    return Fraction(str(float(shut_pays)))  # So that 1.1 is 11/10.
