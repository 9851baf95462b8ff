"""The exact solver, in Python's own integers.

    cost(state) = min over throws of the mean over rolls of
                  min over successors of cost(successor), or stuck(state) if there is none

A roll that leaves the state as it is will be thrown again, so it is left out of the mean. Only so
many rolls of a turn can count, so every cost is a whole number once it is scaled by that power of
their denominator, and no fraction needs reducing until the end.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .._base.blocks import Progress
from .._base.errors import LimitError
from .._base.limits import MAX_EXACT_BITS, MAX_EXACT_BOARDS, MAX_UTILITY_DENOMINATOR_BITS
from .._rules import turn
from .._rules.table import Table
from .array_types import np
from .goals import Exact, Goal, Maximize, stuck_cost

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BOARDS_PER_REPORT = 1024


def throw_cost(table: Table, cost: Callable[[int], Any], state: int, dice: int, stuck: Any) -> Any:
    """The cost of throwing these dice once and then playing on, times `table.all_ways`."""
    total = 0
    for roll, ways in table.outcomes(dice):
        after = turn.successors(table, state, roll)
        total += ways * (min(map(cost, after)) if after else stuck)
    return total


def solve_exactly(table: Table, goal: Goal, progress: Progress | None) -> ExactCosts:
    scale = exact_scale(table, goal)
    costs: dict[int, int] = {}
    for state in turn.states(table):
        stuck = int(stuck_cost(goal, table.score(state)) * scale)
        costs[state] = 0  # Which drops the rolls that lead back here from the sum.
        costs[state] = min(
            throw_cost(table, costs.__getitem__, state, dice, stuck)
            // turn.counted_ways(table, state, dice)
            for dice in turn.throws(table, state)
        )
        if progress and (len(costs) % _BOARDS_PER_REPORT == 0 or len(costs) == table.state_count):
            progress(len(costs), table.state_count)
    return ExactCosts(costs, scale)


def exact_scale(table: Table, goal: Goal) -> int:
    """What makes every cost a whole number."""
    scale: int = roll_denominator(table) ** turn.longest(table) * _common_denominator(table, goal)
    return scale


@lru_cache(maxsize=16)
def roll_denominator(table: Table) -> int:
    """A multiple of the weight of the rolls that count, for every board and throw."""
    common = table.all_ways
    for mask in table.boards() if table.earns_lives else ():
        common = math.lcm(common, turn.counted_ways(table, mask, table.dice))
        if common.bit_length() * turn.longest(table) > MAX_EXACT_BITS:
            raise LimitError(
                "with these dice and doubles that earn lives, exact denominators could pass the "
                f"limit, {MAX_EXACT_BITS:,} bits: ask for floats instead"
            )
    return common


@dataclass(frozen=True)
class ExactCosts:
    """Every possible state's cost."""

    scaled: dict[int, int]
    scale: int

    @property
    def parts(self) -> tuple[Any, ...]:
        return self.scaled, self.scale

    def of(self, state: int) -> Fraction:
        return Fraction(self.scaled[state], self.scale)

    def rank(self, state: int) -> int:
        """A number that orders states as their costs do."""
        return self.scaled[state]

    def ranks(self, states: NDArray[Any]) -> NDArray[Any]:
        return np.array(list(map(self.scaled.__getitem__, states.tolist())), object)

    def rank_throw(self, table: Table, state: int, dice: int, stuck: Exact) -> int:
        """As `rank`, for throwing these dice."""
        total: int = throw_cost(table, self.rank, state, dice, int(stuck * self.scale))
        return total

    def of_throw(self, table: Table, state: int, dice: int, stuck: Exact) -> Fraction:
        return Fraction(self.rank_throw(table, state, dice, stuck), self.scale * table.all_ways)

    def take(self, states: NDArray[Any]) -> NDArray[Any]:
        distinct, which = np.unique(states, return_inverse=True)
        return np.array([self.of(state) for state in distinct.tolist()], object)[which]

    def array(self, table: Table, sign: int) -> NDArray[Any]:
        """By mask, with the lives that a turn starts with."""
        values, masks = np.full(table.life, math.nan, object), list(table.boards())
        values[masks] = [sign * self.of(table.start - table.full + mask) for mask in masks]
        return values


def check_exact_size(table: Table) -> None:
    if table.state_count > MAX_EXACT_BOARDS:
        raise LimitError(
            f"these rules have {table.state_count:,} boards, but the limit for exact answers is "
            f"{MAX_EXACT_BOARDS:,} (16 tiles): ask for floats instead"
        )


def _common_denominator(table: Table, goal: Goal) -> int:
    common = 1
    for score in table.scores if isinstance(goal, Maximize) else ():
        common = math.lcm(common, stuck_cost(goal, score).denominator)
        if common.bit_length() > MAX_UTILITY_DENOMINATOR_BITS:
            raise LimitError(
                "the utilities' common denominator is past the limit for exact answers, "
                f"{MAX_UTILITY_DENOMINATOR_BITS:,} bits: ask for floats instead"
            )
    return common
