"""Policies and goals by name, and the one way in for a caller's policy."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._base.checks import plain_word, show
from .._base.errors import GoalError
from .._base.forks import LateModule
from .._base.policy_names import LEVEL, known_name, level_name
from .._base.public import public
from .._play.policy import CallersPolicy, Policy, PolicyLike, own_name
from .._play.standings import Standings
from .._rules.board import Board
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.built_in import BuiltInPolicy
from .._solver.goals import NAMED_GOALS, AtMost, Goal, check_goal, goal_name
from .._solver.solution import cached_solution, solve
from .hard import Hard
from .rules_of_thumb import Easy, HighTile, Normal, RandomPolicy

if TYPE_CHECKING:
    from .._solver.plan import Plan
    from . import levels
else:
    levels = LateModule(".levels", __package__)

_CPUS: dict[str, Callable[[], Policy]] = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "high-tile": HighTile,
    "random": RandomPolicy,
}
_TARGET = re.compile(r"(?:at[ _-]?most[-:=(]?|<=|≤)? *(\d{1,120})\)?", re.IGNORECASE)


@public
@dataclass(frozen=True)
class BestPlay(BuiltInPolicy):
    """Plays as `solve(rules, goal)` does, and solves any rules when it first meets them.

    Attributes:
        goal: What to play for, as in `solve`.

    Raises:
        GoalError: If the goal is unknown.
    """

    goal: Goal = "score"

    def __post_init__(self) -> None:
        object.__setattr__(self, "goal", check_goal(self.goal))

    def _dice(self, board: Board, standings: Standings | None) -> int:
        return cached_solution(board.rules, self.goal)._dice(board, standings)

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        return cached_solution(rolled.rules, self.goal)._move(rolled, moves, standings)

    def _plan(self, rules: Rules) -> Plan:
        return cached_solution(rules, self.goal)._plan(rules)


def policy_names() -> tuple[str, ...]:
    """List the names that `policy_named` takes.

    Returns:
        The CPUs, then the best play for each goal. It also takes a level, such as "level:4.5".
    """
    return (*_CPUS, *NAMED_GOALS)


def policy_named(name: str, rules: Rules | None = None) -> Policy:
    """Find a policy by its name.

    Args:
        name: One of the `policy_names`, or a level such as "level:4.5", in any letter case.
        rules: The rules to solve at once, for "score" and "shut".

    Returns:
        The CPU or, for "score" and "shut", a `BestPlay` or the `Solution` of `rules`.

    Raises:
        PolicyError: If the name is unknown, or its level is not from 0 to 10.
    """
    known = known_name(name, policy_names(), "policy")
    if rules is not None:
        table_of(rules)
    if known.startswith(LEVEL):
        return levels.Cpu(float(known.removeprefix(LEVEL)))
    if known in _CPUS:
        return _CPUS[known]()
    return BestPlay(known) if rules is None else solve(rules, known)


def as_policy(policy: PolicyLike) -> Policy:
    """Settle a caller's name, function or object. What is settled already stays as it is."""
    if isinstance(policy, BuiltInPolicy):
        return policy._settled()
    if isinstance(policy, str):
        return policy_named(policy)
    return policy if isinstance(policy, CallersPolicy) else CallersPolicy(policy)


def policy_name(policy: Policy) -> str:
    """For the library's own, the name that `policy_named` takes; for any other, its own."""
    if not isinstance(policy, BuiltInPolicy) or policy._name:
        return own_name(policy)
    if (level := getattr(policy, "level", None)) is not None:
        return level_name(level)
    if goal := getattr(policy, "goal", None):
        return goal_name(goal)
    return next(name for name, kind in _CPUS.items() if type(policy) is kind)


def goal_named(name: str) -> str | AtMost:
    """Read a goal as people write it.

    Args:
        name: "score", "shut", or a target such as "at-most:11".

    Returns:
        The goal, as `solve` takes it.

    Raises:
        GoalError: If the name is none of those.
    """
    if isinstance(name, str):
        if target := _TARGET.fullmatch(name.strip()):
            return AtMost(int(target[1]))
        if (word := plain_word(name[:200])) in NAMED_GOALS:
            return word
    raise GoalError(f"unknown goal {show(name)}: choose score, shut or at-most:11")
