"""Two seats over several rounds, exactly. Only the margin between their totals matters."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .._base.limits import MAX_DUEL_WORK
from .._rules.rules import Rules
from .._rules.settings import Scoring
from .._rules.standings import Standings
from .._rules.table import table_of
from .._solver.graph.solver import goal_solver
from .._solver.moves.finder import Floats, Ints


class Margins(NamedTuple):
    """Win chances before a turn, by how far the rival's total is above that of the seat to play.

    Both seats' are kept, since one minus the other would lose a small chance to rounding.
    """

    lowest: int
    own: Floats
    rival: Floats

    def places(self, margins: Ints) -> Ints:
        """Past either end of the table, the totals no longer matter."""
        return (margins - self.lowest).clip(0, len(self.own) - 1)


def is_solvable_duel(rules: Rules, seats: int, turns: int) -> bool:
    """Whether this many turns, the present one included, can be solved within the limit."""
    goals = table_of(rules).scores[-1] * turns * (turns + 1) // 2
    is_small = goals * max(rules.board_count, 512) <= MAX_DUEL_WORK
    return seats == 2 and rules.scoring is not Scoring.DIGITS and is_small


def turns_left(standings: Standings) -> int:
    return 2 * (standings.rounds_left or 0) + 2 - standings.seat


def duel_chances(rules: Rules, standings: Standings) -> Floats:
    """The win chance after each final score."""
    turns = turns_left(standings)
    margin = standings.totals[1 - standings.seat] - standings.totals[standings.seat]
    reach = (turns + 1) * table_of(rules).scores[-1]
    own, _ = _after_scores(rules, margins(rules, turns - 1), [max(-reach, min(margin, reach))])
    return own.ravel()


def margins(rules: Rules, turns: int) -> Margins:
    """The table with this many turns to go."""
    tables = _tables(rules)
    for count in range(len(tables), turns + 1):
        tables[count] = _one_turn_earlier(rules, tables[count - 1], count)
    return tables[turns]


@lru_cache(maxsize=4)
def _tables(rules: Rules) -> dict[int, Margins]:
    return {0: Margins(-1, np.array([0.0, 0.5, 1.0]), np.array([1.0, 0.5, 0.0]))}


def _after_scores(rules: Rules, later: Margins, before: Ints | list[int]) -> tuple[Floats, Floats]:
    """Each seat's win chance, for each margin before a turn and each score that it ends on."""
    places = later.places(np.array(table_of(rules).scores) - np.asarray(before)[:, None])
    own, rival = later.rival[places], later.own[places]
    if rules.instant_win:
        own[:, 0], rival[:, 0] = 1.0, 0.0
    return own, rival


def _one_turn_earlier(rules: Rules, later: Margins, turns: int) -> Margins:
    highest = table_of(rules).scores[-1]
    before = np.arange(-(turns // 2) * highest - 1, (turns + 1) // 2 * highest + 2)
    is_behind = np.empty(len(before), bool)

    def goals(part: slice) -> Floats:
        """Solve for whichever seat's chance is likely to be the smaller."""
        own, rival = _after_scores(rules, later, before[part])
        is_behind[part] = own[:, own.shape[1] // 4] < 0.5
        return np.where(is_behind[part, None], -own, rival)

    smaller = abs(goal_solver(table_of(rules)).costs(len(before), goals))
    larger = 1 - smaller
    own, rival = np.where(is_behind, smaller, larger), np.where(is_behind, larger, smaller)
    return Margins(int(before[0]), own, rival)
