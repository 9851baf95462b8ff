"""The seats of a match: how each plays its turns, and what a finished game pays it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from ..._odds.evaluation import evaluate
from ..._play.policy import Policy
from ..._play.scoreboard import Scoreboard
from ..._play.standings import Standings
from ..._solver.arrays import Numbers
from ..hard_turn.dispatch import hard_worth
from ..model.positions import Positions
from ..model.turns import Turns

_MOST_CELLS_KEPT = 2**16
_MOST_TURNS_KEPT = 128


@dataclass(frozen=True, eq=False)
class Steady:
    """A seat that takes no notice of the standings."""

    chances: Numbers


@dataclass(frozen=True)
class Best:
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


Player: TypeAlias = Steady | Best | AsHard | Asked


def play(turns: Turns, player: Player, positions: Positions, worth: Numbers) -> Numbers:
    """The chance of each score in each game, given what each is truly worth to the seat."""
    if isinstance(player, Steady):
        return np.broadcast_to(player.chances, worth.shape)
    if isinstance(player, Best):
        return turns.best_play(worth)
    exact = worth.dtype == object
    if isinstance(player, AsHard) and not exact:
        goals, played = hard_worth(turns, positions.situation).chances, player.played
        if played is None or goals.size > _MOST_CELLS_KEPT:
            return turns.best_play(goals)
        if (chances := played.get(key := goals.tobytes())) is None:
            chances = turns.best_play(goals)
            if len(played) < _MOST_TURNS_KEPT:
                played[key] = chances
        return chances.copy()
    assert player.policy is not None
    standings = (positions.scoreboard(game).standings for game in range(len(worth)))
    return np.array([chances_of(turns, player.policy, one, exact) for one in standings])


def chances_of(turns: Turns, policy: Policy, standings: Standings | None, exact: bool) -> Numbers:
    found = evaluate(turns.rules, policy, exact=exact, standings=standings).distribution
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


def gains(shut_pays: Fraction) -> Payoff:
    """Each seat stakes 1 for first place, or pays `shut_pays` to one that wins at once."""

    def payoff(final: Scoreboard) -> list[Fraction]:
        stake, seats = 1 if final.instant_winner is None else shut_pays, len(final.totals)
        return [stake * (seats * share - 1) for share in first_place(final)[:seats]]

    return payoff
