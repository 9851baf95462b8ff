"""What a finished game pays: a figure for each seat, and then any others that are wanted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeAlias

from .._rules.scoreboard import Scoreboard

Payoff: TypeAlias = Callable[[Scoreboard], Sequence[Fraction]]
"""It may depend on who has first place and on an instant win, but not on the totals' size."""


def first_place(final: Scoreboard) -> list[Fraction]:
    """Each seat's share of first place, and then 1 if that place is shared."""
    places = final.places
    winners = places.count(1)
    return [*(Fraction(place == 1, winners) for place in places), Fraction(winners > 1)]


def gains(shut_pays: Fraction) -> Payoff:
    """Each seat stakes 1 for first place, or pays `shut_pays` to one that wins at once."""

    def payoff(final: Scoreboard) -> list[Fraction]:
        stake, seats = 1 if final.instant_winner is None else shut_pays, len(final.totals)
        return [stake * (seats * share - 1) for share in first_place(final)[:seats]]

    return payoff
