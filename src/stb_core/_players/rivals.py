"""The policies that a hint or a review is told its rivals play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from .._base.blocks import Progress
from .._base.checks import show, whole_number
from .._base.errors import GameError, PolicyError
from .._base.forks import LateModule
from .._play.policy import Policy
from .._play.scoreboard import Scoreboard
from .._play.standings import Standings
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.built_in import BuiltInPolicy
from .hard import Hard, has_win_chances, outlook_for
from .names import as_policy

if TYPE_CHECKING:
    from .._match import known_rivals
    from .._match import outlook as outlook_module
    from .._match.model import limits
    from .._match.model import turns as turns_module
    from .._match.model.seats import Player
    from .._match.outlook import Outlook
    from . import seating
else:
    known_rivals = LateModule(".._match.known_rivals", __package__)
    limits = LateModule(".._match.model.limits", __package__)
    outlook_module = LateModule(".._match.outlook", __package__)
    seating = LateModule(".seating", __package__)
    turns_module = LateModule(".._match.model.turns", __package__)


def check_rivals(rivals: object, seats: int) -> dict[int, Policy]:
    if rivals is None:
        return {}
    if not isinstance(rivals, Mapping):
        raise PolicyError(
            f"rivals must map seats to policies, such as {{1: 'easy'}}, not {show(rivals)}"
        )
    return {
        whole_number(seat, "a seat in rivals", GameError, 0, seats - 1): as_policy(policy)
        for seat, policy in rivals.items()
    }


class Rivals:
    """Some seats' policies, through one game. Each is asked about its turn only once."""

    def __init__(self, rules: Rules, policies: Mapping[int, Policy]) -> None:
        self._rules = rules
        self._policies = {seat: one for seat, one in policies.items() if not isinstance(one, Hard)}
        self._players: dict[int, Player] = {}

    def is_quick(self, turns: Iterable[Standings]) -> bool:
        """Whether the outlooks of all these turns are within the limit for a review."""
        contested = [one for one in turns if one.rivals]
        if not contested or not has_win_chances(table_of(self._rules)):
            return True

        def work(one: Standings) -> int:
            now = Scoreboard.at(one, self._rules.instant_win)
            return known_rivals.thinking_work(
                turns_module.turns_of(self._rules), now, self._seated(one)
            )

        return all(done <= limits.MAX_REVIEW_WORK for done in accumulate(map(work, contested)))

    def _seated(self, standings: Standings) -> dict[int, Player]:
        if self._policies and not self._players:
            seated = seating.seat_all(
                turns_module.turns_of(self._rules), self._policies.values(), standings
            )
            self._players = dict(zip(self._policies, seated, strict=True))
        return {seat: self._players[seat] for seat in standings.rivals if seat in self._players}

    def outlook(self, standings: Standings | None, progress: Progress | None) -> Outlook | None:
        """The turn of the seat to play, solved for its win chance against the others."""
        known = {} if standings is None else self._policies.keys() & set(standings.rivals)
        if not (standings and known and has_win_chances(table_of(self._rules))):
            return outlook_for(self._rules, standings, progress)
        # A policy of the caller's may have changed since it was last asked about.
        policies: Any = tuple(sorted((seat, self._policies[seat]) for seat in known))
        is_lasting = all(isinstance(policy, BuiltInPolicy) for _, policy in policies)
        place = _place(self._rules, standings, policies) if is_lasting else []
        if not place:
            found = outlook_module.score_chances(
                self._rules, standings, self._seated(standings), progress
            )
            place[:] = [outlook_module.Outlook(table_of(self._rules), *found)]
        return place[0]


@lru_cache(maxsize=16)
def _place(rules: Rules, standings: Standings, policies: object) -> list[Outlook]:
    return []
