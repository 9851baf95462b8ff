"""The distribution of a turn's final score."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .._base.blocks import Progress, check_options
from .._base.checks import as_integer, show
from .._base.errors import GoalError
from .._base.frozen import FrozenDict
from .._base.public import public
from .._rules.board import Board, check_board
from .._rules.policy import Policy, check_policy
from .._rules.rules import Rules
from .._rules.standings import Standings, check_standings
from .._rules.table import table_of
from .._solver.built_in import is_built_in
from .._solver.solution import Value
from .tabulation import tabulate


@public
@dataclass(frozen=True, repr=False)
class Odds:
    """How likely each final score is: in Fractions if they are exact, else in floats."""

    distribution: dict[int, Value]
    """The probability of each score that can happen, lowest score first. Read-only."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "distribution", FrozenDict(sorted(self.distribution.items())))

    @property
    def exact(self) -> bool:
        """Whether the probabilities are Fractions."""
        return isinstance(next(iter(self.distribution.values())), Fraction)

    @property
    def mean(self) -> Value:
        """The expected score."""
        return self._sum(score * chance for score, chance in self.distribution.items())

    @property
    def shut(self) -> Value:
        """The chance to shut the box."""
        return self.at_most(0)

    def at_most(self, score: int) -> Value:
        """The chance to end on this score or a lower one."""
        if (most := as_integer(score)) is None:
            raise GoalError(f"at_most's score must be a whole number, not {show(score)}")
        chance = self._sum(p for final, p in self.distribution.items() if final <= most)
        return chance if self.exact else min(chance, 1.0)

    def _sum(self, values: Iterable[Value]) -> Value:
        return sum(values, Fraction()) if self.exact else math.fsum(values)

    def __repr__(self) -> str:
        mean, shut, count = float(self.mean), float(self.shut), len(self.distribution)
        return f"<Odds of {count} scores: mean {mean:.6g}, shut {shut:.6g}>"


def evaluate(
    rules: Rules,
    policy: Policy,
    board: Board | None = None,
    exact: bool = False,
    *,
    standings: Standings | None = None,
    progress: Progress | None = None,
) -> Odds:
    """Compute the distribution of a policy's final score, from the full board by default.

    A random policy's probabilities are weighed, never sampled. `standings` are shown to the policy.
    """
    table_of(rules)
    policy, standings = check_policy(policy), check_standings(standings)
    start = rules.board() if board is None else check_board(board, rules)
    check_options(None, progress)
    if is_built_in(policy) and not exact and not (standings and policy._heeds_standings):
        from .spreading import plan_distribution

        return Odds(plan_distribution(table_of(rules), policy._plan(rules), start.mask, progress))
    return Odds(_asked_distribution(policy, start, standings, exact, progress))


def _asked_distribution(
    policy: Policy,
    start: Board,
    standings: Standings | None,
    exact: bool,
    progress: Progress | None,
) -> dict[int, Value]:
    table = table_of(start.rules)
    # As in the exact solver, scaling keeps the chances of a policy without luck whole numbers.
    scale = table.all_ways ** (len(start) + 1) if exact else 1.0
    reached: dict[int, Any] = defaultdict(int, {start.mask: scale})
    ended: dict[int, Any] = defaultdict(int)
    for mask, steps in tabulate(policy, start, standings, progress).items():
        chance = reached[mask]
        each = chance // table.all_ways if isinstance(chance, int) else chance / table.all_ways
        for after, ways in steps.items():
            if after == mask:
                ended[table.score(mask)] += each * ways
            else:
                reached[after] += each * ways
    return {score: Fraction(part) / scale if exact else part for score, part in ended.items()}
