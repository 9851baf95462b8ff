"""The headline odds of a rule set, for setting several side by side."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .._base.blocks import Progress, check_options
from .._base.checks import items_of
from .._base.errors import LimitError, RulesError
from .._base.limits import MAX_COMPARED
from .._base.public import public
from .._rules.rules import Rules
from .._rules.standings import Standings
from .._rules.table import table_of
from .._solver.solution import solve
from .hard import Hard, has_win_chances


@public
@dataclass(frozen=True)
class RulesOdds:
    """Each figure assumes the best play for that figure."""

    rules: Rules
    shut_chance: float
    expected_score: float
    first_seat_chance: float | None
    """The first of two Hard seats' win chance in one round; None on a box too large for that."""


def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = None
) -> tuple[RulesOdds, ...]:
    """The headline odds of each rule set."""
    listed = items_of(rule_sets, "rule_sets", RulesError, MAX_COMPARED)
    if len(listed) > MAX_COMPARED:
        raise LimitError(f"too many rule sets: the limit is {MAX_COMPARED:,}")
    tables = [table_of(rules) for rules in listed]
    check_options(None, progress)
    rows = []
    for rules, table in zip(listed, tables, strict=True):
        shut, score = (float(solve(rules, goal).value()) for goal in ("shut", "score"))
        first_seat = None
        if has_win_chances(table):
            first_seat = float(Hard().win_chance(rules.board(), Standings((0, 0), 0)))
        rows.append(RulesOdds(rules, shut, score, first_seat))
        if progress:
            progress(len(rows), len(listed))
    return tuple(rows)
