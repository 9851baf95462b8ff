"""Turning policies into the players that a match is solved for."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from .._base.errors import LimitError
from .._base.limits import MAX_SEATS
from .._match.model.seats import AsHard, Asked, Player, Steady, chances_of
from .._match.model.turns import Turns, turns_of
from .._play.policy import Policy
from .._play.standings import Standings, watched
from .._rules.rules import Rules
from .._solver.built_in import BuiltInPolicy
from .hard import Hard, has_win_chances


def seat_all(
    rules: Rules, policies: Iterable[Policy], standings: Standings, exact: bool = False
) -> list[Player]:
    """A player for each policy. `standings` are any that the game could have."""
    turns, listed = turns_of(rules), list(policies)
    players = {one: _seat(turns, one, standings, exact) for one in dict.fromkeys(listed)}
    return [players[one] for one in listed]


def _seat(turns: Turns, policy: Policy, standings: Standings, exact: bool) -> Player:
    if isinstance(policy, Hard) and has_win_chances(turns.table):
        return AsHard(policy)
    if isinstance(policy, BuiltInPolicy):
        seat = _same_steady if has_win_chances(turns.table) else _steady
        return seat(turns, policy, exact)
    try:
        chances, were_read = watched(standings, lambda seen: chances_of(turns, policy, seen, exact))
    except LimitError:  # It can't be asked about every board, but it can still play.
        return Asked(policy, can_be_tabulated=False)
    return Asked(policy) if were_read else Steady(chances)


def _steady(turns: Turns, policy: BuiltInPolicy, exact: bool) -> Steady:
    return Steady(chances_of(turns, policy, None, exact))


_same_steady = lru_cache(maxsize=MAX_SEATS)(_steady)
"""Solved turns are kept by their rivals' players, so a policy that can't change keeps its player.

A caller's policy may have changed since it was last asked, and so gets a new one.
"""
