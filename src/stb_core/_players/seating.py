"""Turning policies into the players that a match is solved for."""

from __future__ import annotations

from collections.abc import Iterable

from .._base.errors import LimitError
from .._match.model.turns import Turns
from .._match.whole.seats import AsHard, Asked, Player, Steady, chances_of
from .._play.policy import Policy
from .._play.standings import Standings, watched
from .._solver.built_in import is_built_in, plays_as_built_in
from .hard import has_win_chances, plays_as_hard


def seat_all(
    turns: Turns, policies: Iterable[Policy], standings: Standings, exact: bool = False
) -> list[Player]:
    """A player for each policy. `standings` are any that the game could have."""
    # The library's own policies are values. Any other may be unhashable, or have its own equality.
    listed = [(policy if is_built_in(policy) else id(policy), policy) for policy in policies]
    players = {key: _seat(turns, policy, standings, exact) for key, policy in dict(listed).items()}
    return [players[key] for key, _ in listed]


def _seat(turns: Turns, policy: Policy, standings: Standings, exact: bool) -> Player:
    if plays_as_hard(policy) and has_win_chances(turns.table):
        return AsHard(policy)
    if plays_as_built_in(policy):
        return Steady(chances_of(turns, policy, None, exact))
    try:
        chances, were_read = watched(standings, lambda seen: chances_of(turns, policy, seen, exact))
    except LimitError:  # It can't be asked about every board, but it can still play.
        return Asked(policy, can_be_tabulated=False)
    return Asked(policy) if were_read else Steady(chances)
