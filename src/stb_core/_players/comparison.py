"""The headline odds of a rule set, for setting several side by side."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .._rules.board import box_of
from .._rules.checks import items_of
from .._rules.errors import LimitError, RulesError
from .._rules.limits import MAX_COMPARED
from .._rules.rules import Rules
from .._rules.standings import Standings
from .._solver.blocks import Progress, check_options
from .._solver.solution import solve
from .hard import Hard, has_win_chances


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
    boxes = [box_of(rules) for rules in listed]
    check_options(None, progress)
    rows = []
    for rules, box in zip(listed, boxes, strict=True):
        shut, score = (float(solve(rules, goal).value()) for goal in ("shut", "score"))
        first_seat = None
        if has_win_chances(box):
            first_seat = float(Hard().win_chance(rules.board(), Standings((0, 0), 0)))
        rows.append(RulesOdds(rules, shut, score, first_seat))
        if progress:
            progress(len(rows), len(listed))
    return tuple(rows)
