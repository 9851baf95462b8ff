"""The policies that a hint or a review is told its rivals play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .._base.blocks import Progress
from .._base.checks import show, whole_number
from .._base.errors import GameError, PolicyError
from .._base.forks import LateModule
from .._play.policy import Policy
from .._play.scoreboard import Scoreboard
from .._play.standings import Standings
from .._rules.rules import Rules
from .._rules.table import table_of
from .hard import Hard, has_win_chances, outlook_for
from .names import as_policy

if TYPE_CHECKING:
    from .._match import outlooks
    from .._match.model.seats import Player
    from .._match.outlooks import Outlook
    from . import seating
else:
    outlooks = LateModule(".._match.outlooks", __package__)
    seating = LateModule(".seating", __package__)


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
        return outlooks.are_quick(
            self._rules,
            ((Scoreboard.at(one, self._rules.instant_win), self._seated(one)) for one in contested),
        )

    def outlook(self, standings: Standings | None, progress: Progress | None) -> Outlook | None:
        """The turn of the seat to play, solved for its win chance against the others."""
        if standings is None or not has_win_chances(table_of(self._rules)):
            return None
        return outlook_for(self._rules, standings, progress, tuple(self._seated(standings).items()))

    def _seated(self, standings: Standings) -> dict[int, Player]:
        known = [seat for seat in standings.rivals if seat in self._policies]
        if known and not self._players:
            seated = seating.seat_all(self._rules, self._policies.values(), standings)
            self._players = dict(zip(self._policies, seated, strict=True))
        return {seat: self._players[seat] for seat in known}
