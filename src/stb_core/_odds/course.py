"""Where any policy's turn can go, as a chain of the boards that it reaches."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard

from .._base.blocks import Progress
from .._base.forks import LateModule
from .._base.work import ASKED_ROLL
from .._play.policy import Policy
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, state_of
from .._rules.dice import Roll
from .._rules.table import Table, table_of
from .._solver.array_types import use_arrays
from .._solver.built_in import BuiltInPolicy
from .._solver.graph.chain import Chain, listed
from .._solver.ranking import TOLERANCE
from .tabulation import END, Answers, check_asked_size, check_fractions, has_fractions, tabulate

if TYPE_CHECKING:
    from .plans import exploring
else:
    exploring = LateModule(".plans.exploring", __package__)

_PLANNED_PER_ASKED = 64
"""Planning this many states takes about as long as asking a policy about one."""


class Course(NamedTuple):
    states: Any
    """Of each node: a list, or an array if the chain has arrays."""
    chain: Chain
    one_die: Any
    """For each node, the chance that one die is thrown in place of all."""
    outcomes: Any
    """Of each step, as a place in `Table.rolls`."""
    rolls: list[Roll] | None = None
    """Of each step, if the policy was asked, since it may tell the rolls of an outcome apart."""

    def by_state(self, each_way: Any, ways: Any) -> dict[int, Any]:
        """What the forward pass gave each node, times one of the chain's weights, unless 0."""
        nodes = zip(*map(listed, (self.states, each_way, ways)), strict=True)
        return {state: part for state, chance, count in nodes if (part := chance * count)}

    def totals_with(self, each_way: Any, ways: Any, masks: Iterable[int]) -> list[Any]:
        """For each mask, the `total` of those products on the boards with any of its tiles open."""
        if isinstance(ways, list):
            parts = self.by_state(each_way, ways).items()
            return [self.total([part for state, part in parts if state & mask]) for mask in masks]
        products = each_way * ways
        return [float((products * (self.states & mask > 0)).sum()) for mask in masks]

    def total(self, parts: Any, certain: Any = None) -> Any:
        """The sum of such products, as a Fraction or a float."""
        if self.chain.is_whole:
            return Fraction(sum(parts), certain or self.chain.certain)
        return math.fsum(parts)


def course_of(
    policy: Policy,
    start: Board,
    standings: Standings | None = None,
    progress: Progress | None = None,
    *,
    exact: bool = False,
) -> Course:
    """Its chain is in whole numbers if it is `exact`."""
    table = table_of(start.rules)
    if exact:
        check_fractions(policy)
    boards = check_asked_size(start, policy)
    if has_plan(policy, standings) and _is_worth_planning(table, policy, boards, exact):
        plan = policy._plan(start.rules)
        return Course(*exploring.explore(table, plan, state_of(start), exact, progress))
    return asked_course(table, tabulate(policy, start, standings, progress, exact=exact), exact)


def has_plan(policy: Policy, standings: Standings | None) -> TypeGuard[BuiltInPolicy]:
    """Whether arrays can play the policy, so that it need not be asked."""
    return isinstance(policy, BuiltInPolicy) and not (standings and policy._heeds_standings)


def _is_worth_planning(table: Table, policy: Policy, boards: int, exact: bool) -> bool:
    # A plan covers the whole box, which is wasted on a few open tiles of a large one.
    if table.life_counts * table.life > _PLANNED_PER_ASKED * boards:
        return not has_fractions(policy)  # Its levels have covered the box already.
    if not exact:
        return True
    tells_ways_apart = table.all_ways * TOLERANCE < 1  # A plan chooses by floats.
    return tells_ways_apart and use_arrays(boards * len(table.rolls) * ASKED_ROLL)


def asked_course(table: Table, answers: dict[int, Answers], exact: bool) -> Course:
    def depth(state: int) -> int:
        return turn.depth(table, state)

    states = sorted(answers, key=depth)
    nodes = {state: node for node, state in enumerate(states)}
    chain = Chain([0], [0], [], [], [], [], [], [])
    course = Course(states, chain, [answers[state].one_die for state in states], [], rolls := [])
    for _, layer in groupby(states, depth):
        for state in layer:
            steps = answers[state].steps
            # Where a policy is random, each node has its own unit that makes its ways whole.
            unit = math.lcm(*(ways.denominator for ways in steps.values())) if exact else 1
            stuck = counted = idle = 0
            for (after, outcome, roll), part in steps.items():
                ways: Any = int(part * unit) if exact else float(part)
                if after == state:
                    idle += ways
                    continue
                counted += ways
                if after == END:
                    stuck += ways
                    continue
                chain.owners.append(nodes[state])
                chain.to.append(nodes[after])
                chain.ways.append(ways)
                course.outcomes.append(outcome)
                rolls.append(roll)
            chain.stuck_ways.append(stuck)
            chain.counted_ways.append(counted)
            chain.all_ways.append(counted + idle)
        chain.first_node.append(len(chain.counted_ways))
        chain.first_step.append(len(chain.to))
    return course._replace(chain=chain.in_whole_numbers()) if exact else course
