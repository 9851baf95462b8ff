"""The headline odds of a rule set, for setting several side by side."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Literal, overload

from .._base.blocks import Progress, check_options
from .._base.checks import items_of
from .._base.errors import LimitError, RulesError
from .._base.figures import Figure, Value, figure_dict
from .._base.limits import MAX_COMPARED
from .._base.public import public
from .._odds.columns import flat_row
from .._play.standings import Standings
from .._players.hard import Hard, has_win_chances
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.exact import check_exact_size
from .._solver.solution import solve
from .win_chances import win_chances


@public
@dataclass(frozen=True)
class RulesOdds(Generic[Figure]):
    """The headline odds of one rule set. Each figure assumes the best play for that figure.

    Attributes:
        rules: The rule set.
        shut_chance: The chance to shut the box.
        expected_score: The expected score of a turn.
        first_seat_chance: The first of two Hard seats' win chance in one round; None on a box too
            large for that.
    """

    rules: Rules
    shut_chance: Figure
    expected_score: Figure
    first_seat_chance: Figure | None

    def to_dict(self) -> dict[str, Any]:
        """A row of `stb compare --json`, without the name that the command gives it.

        Returns:
            The rules and the three figures, ready for JSON.
        """
        return {
            "rules": self.rules.to_dict(),
            **figure_dict(self.shut_chance, "shut_chance"),
            **figure_dict(self.expected_score, "expected_score"),
            **figure_dict(self.first_seat_chance, "first_seat_chance"),
        }

    def to_row(self) -> dict[str, Any]:
        """A flat row for a table such as a DataFrame, with a column for each setting.

        Returns:
            The value of each column: the settings, then the three figures.
        """
        return flat_row(
            self.rules,
            {
                "shut_chance": self.shut_chance,
                "expected_score": self.expected_score,
                "first_seat_chance": self.first_seat_chance,
            },
        )


@overload
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = ..., exact: Literal[False] = ...
) -> tuple[RulesOdds[float], ...]: ...
@overload
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = ..., exact: Literal[True]
) -> tuple[RulesOdds[Fraction], ...]: ...
@overload
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = ..., exact: bool
) -> tuple[RulesOdds[Value], ...]: ...
def compare(
    rule_sets: Iterable[Rules], *, progress: Progress | None = None, exact: bool = False
) -> tuple[RulesOdds[Value], ...]:
    """Find the headline odds of several rule sets.

    Args:
        rule_sets: The rules to compare.
        progress: Called with `(done, total)` as the work goes on.
        exact: Whether to give Fractions in place of floats.

    Returns:
        The odds of each rule set, in the order given.

    Raises:
        RulesError: If an item is no `Rules`.
        LimitError: If there are too many rule sets, or one is too large to solve as asked.

    Example:
        >>> [round(row.shut_chance, 4) for row in stb.compare([stb.Rules(9), stb.Rules(12)])]
        [0.0976, 0.0047]
    """
    listed = items_of(rule_sets, "rule_sets", RulesError, MAX_COMPARED)
    if len(listed) > MAX_COMPARED:
        raise LimitError(f"too many rule sets: the limit is {MAX_COMPARED:,}")
    for table in [table_of(rules) for rules in listed]:
        if exact:
            check_exact_size(table)
    check_options(None, progress)
    rows = []
    for rules in listed:
        shut, score = (solve(rules, goal, exact).value() for goal in ("shut", "score"))
        rows.append(RulesOdds(rules, shut, score, _first_seat_chance(rules, exact)))
        if progress:
            progress(len(rows), len(listed))
    return tuple(rows)


def _first_seat_chance(rules: Rules, exact: bool) -> Value | None:
    if not has_win_chances(table_of(rules)):
        return None
    if not exact:
        return float(Hard().win_chance(rules.board(), Standings((0, 0), 0)))
    try:
        return win_chances(rules, [Hard(), Hard()], exact=True).shares[0]
    except LimitError:
        return None
