"""The seats of a match: how each plays its turns, and what a finished game pays it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ..._odds.evaluation import score_odds
from ..._play.policy import Policy
from ..._play.scoreboard import Scoreboard
from ..._play.standings import Standings
from ..._solver.arrays import Numbers
from .spreads import SteadyTurn
from .turns import Turns


@dataclass(frozen=True, eq=False)
class Steady:
    """A seat that takes no notice of the standings."""

    chances: Numbers


@dataclass(frozen=True)
class Replying:
    """A seat that plays for its own payoff, knowing how all the others play."""


@dataclass(frozen=True)
class AsHard:
    """A seat that plays for first place, and takes all the others for Hard."""

    policy: Policy | None = field(default=None, compare=False)
    """Hard itself, which is asked about its play where fractions are wanted."""
    played: dict[bytes, Numbers] | None = field(default=None, compare=False)
    """Keeps its turns by their goals, for a search that seats it against many rivals."""


@dataclass(frozen=True, eq=False)
class Asked:
    """A seat whose policy has to be asked afresh for all standings."""

    policy: Policy
    can_be_tabulated: bool = True
    """If not, all that it can do is to play its turns."""


Player: TypeAlias = Steady | Replying | AsHard | Asked


@lru_cache(maxsize=64)
def summary_of(turns: Turns, player: Steady) -> SteadyTurn:
    """The same one each time, so that a search over starting totals adds up its turns once."""
    return turns.summary(player.chances)


def chances_of(turns: Turns, policy: Policy, standings: Standings | None, exact: bool) -> Numbers:
    found = score_odds(turns.rules, policy, exact=exact, standings=standings).distribution
    return np.array(
        [found.get(score, 0) for score in turns.table.scores], object if exact else float
    )


def can_merge(players: Sequence[Player]) -> bool:
    """Whether no seat can tell apart the games that `Positions.merged` makes equal."""
    return not any(isinstance(one, Asked) for one in players)


Payoff: TypeAlias = Callable[[Scoreboard], Sequence[Fraction]]
"""It may depend on who has first place and on an instant win, but not on the totals' size."""


def first_place(final: Scoreboard) -> list[Fraction]:
    """Each seat's share of first place, and then 1 if that place is shared."""
    places = final.places
    winners = places.count(1)
    return [*(Fraction(place == 1, winners) for place in places), Fraction(winners > 1)]


def shares(final: Scoreboard) -> list[Fraction]:
    """Each seat's share of first place."""
    return first_place(final)[:-1]


def gains(shut_pays: Fraction) -> Payoff:
    """Each seat stakes 1 for first place, or pays `shut_pays` to one that wins at once."""

    def payoff(final: Scoreboard) -> list[Fraction]:
        stake, seats = 1 if final.instant_winner is None else shut_pays, len(final.totals)
        return [stake * (seats * share - 1) for share in shares(final)]

    return payoff
