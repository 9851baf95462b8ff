"""What a turn is played for. The solvers minimise a cost, so a utility is negated."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Any, SupportsFloat, TypeAlias

from .._base.checks import plain_word, show, whole_number
from .._base.errors import GoalError, LimitError
from .._base.limits import MAX_TOTAL, MAX_UTILITY, MAX_UTILITY_SCORES
from .._base.public import FrozenDict, public
from .._rules.table import Table

Exact: TypeAlias = int | Fraction
NAMED_GOALS = ("score", "shut")


@public
@dataclass(frozen=True)
class AtMost:
    """The goal of ending on `target` points or fewer.

    Attributes:
        target: The highest score that counts as success.

    Raises:
        GoalError: If `target` is no whole number of at least 0.
    """

    target: int

    def __post_init__(self) -> None:
        target = whole_number(self.target, "AtMost's target", GoalError, limit=MAX_TOTAL)
        object.__setattr__(self, "target", target)


@public
@dataclass(frozen=True)
class Maximize:
    """The goal of the highest expected `utility(final score)`.

    Attributes:
        utility: Gives a finite number for each score.

    Raises:
        GoalError: If `utility` can't be called.
    """

    utility: Callable[[int], SupportsFloat]

    def __post_init__(self) -> None:
        if not callable(self.utility):
            raise GoalError(f"Maximize needs a function of the score, not {show(self.utility)}")


Goal: TypeAlias = str | AtMost | Maximize
"""One of "score", "shut", an AtMost or a Maximize."""


@public
class UtilityTable(FrozenDict[int, Exact]):
    """A utility at every score of a rule set. Unlike a function, it can always be pickled."""

    def __call__(self, score: int) -> Exact:
        return self[score]

    def __repr__(self) -> str:
        return f"<utilities of {len(self)} scores>"


def check_goal(goal: object) -> Goal:
    if isinstance(goal, (AtMost, Maximize)):
        return goal
    if isinstance(goal, str) and (word := plain_word(goal[:200])) in NAMED_GOALS:
        return word
    raise GoalError(
        f"unknown goal {show(goal)}: choose 'score', 'shut', AtMost(11) or Maximize(function)"
    )


def goal_name(goal: Goal) -> str:
    """A goal as JSON output and exports name it."""
    if isinstance(goal, AtMost):
        return f"at-most:{goal.target}"
    return "maximize" if isinstance(goal, Maximize) else goal


def tabulated(goal: Goal, table: Table) -> Goal:
    """A checked goal whose utility, if it has one, is known to be finite at every score."""
    if not isinstance(goal, Maximize):
        return goal
    if table.most_scores > MAX_UTILITY_SCORES:
        raise LimitError(
            f"these rules have up to {table.most_scores:,} scores, but the limit for Maximize is "
            f"{MAX_UTILITY_SCORES:,}: use another goal or scoring, or fewer tiles"
        )
    utilities = {score: _finite(goal.utility(score), score) for score in table.scores}
    return Maximize(UtilityTable(utilities))


def stuck_cost(goal: Goal, score: int) -> Exact:
    """The cost of ending on a score, for a tabulated goal."""
    if isinstance(goal, Maximize):
        utility: Any = goal.utility(score)
        cost: Exact = -utility
        return cost
    return score if goal == "score" else -(score <= target_of(goal))


def target_of(goal: Goal) -> int:
    """The highest score that reaches "shut" or an AtMost."""
    return goal.target if isinstance(goal, AtMost) else 0


def _finite(utility: Any, score: int) -> Exact:
    number: Exact | None = None
    if isinstance(utility, Rational):
        number = Fraction(int(utility.numerator), int(utility.denominator))
    elif isinstance(utility, SupportsFloat) and "complex" not in type(utility).__name__:
        try:
            number = Fraction(float(utility)) if math.isfinite(utility) else None
        except (TypeError, ValueError):
            number = None
    if number is None or not -MAX_UTILITY <= number <= MAX_UTILITY:
        raise GoalError(
            f"the utility of the score {show(score)} is {show(utility)}: "
            f"it must be a finite number, no larger in size than {MAX_UTILITY:g}"
        )
    return number
