"""Turning policies into the players that a match is solved for."""

from __future__ import annotations

from collections.abc import Iterable

from .._base.errors import LimitError
from .._match.model.seats import AsHard, Asked, Player, Steady, chances_of
from .._match.model.turns import Turns
from .._play.policy import Policy
from .._play.standings import Standings, watched
from .._solver.built_in import BuiltInPolicy
from .hard import Hard, has_win_chances


def seat_all(
    turns: Turns, policies: Iterable[Policy], standings: Standings, exact: bool = False
) -> list[Player]:
    """A player for each policy. `standings` are any that the game could have."""
    listed = list(policies)
    players = {one: _seat(turns, one, standings, exact) for one in dict.fromkeys(listed)}
    return [players[one] for one in listed]


def _seat(turns: Turns, policy: Policy, standings: Standings, exact: bool) -> Player:
    if isinstance(policy, Hard) and has_win_chances(turns.table):
        return AsHard(policy)
    if isinstance(policy, BuiltInPolicy):
        return Steady(chances_of(turns, policy, None, exact))
    try:
        chances, were_read = watched(standings, lambda seen: chances_of(turns, policy, seen, exact))
    except LimitError:  # It can't be asked about every board, but it can still play.
        return Asked(policy, can_be_tabulated=False)
    return Asked(policy) if were_read else Steady(chances)
