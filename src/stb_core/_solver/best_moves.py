"""A solution as a plan, and its answers for whole arrays of boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import slices
from .._base.forks import LateModule
from .._base.work import NUMPY_ROLL
from .._rules.table import Table
from .arrays import Ints
from .compiling.backend import use_kernels
from .costs import FloatCosts
from .exact import ExactCosts
from .goals import Goal
from .moves.finder import all_successors, move_finder, outcomes_of, room_for_moves
from .moves.masks import CHUNK, stuck_costs_of
from .plan import NO_COSTS, ONE_DIE, Plan, chosen_moves, make_plan
from .ranking import tie_bound

if TYPE_CHECKING:
    from .moves import kernel
else:
    kernel = LateModule(".moves.kernel", __package__)

_ROLLS_PER_CALL = 2**20


Costs: TypeAlias = ExactCosts | FloatCosts


def plan_of(table: Table, goal: Goal, costs: Costs, lowest_score: Costs) -> Plan:
    bound: Any = tie_bound if isinstance(costs, FloatCosts) else lambda best: best

    def dice(states: Ints) -> Any:
        all_dice, one = throw_costs(table, states, goal, costs)
        if costs is lowest_score:
            return ONE_DIE * (all_dice > bound(one))
        all_ties, one_ties = throw_costs(table, states, "score", lowest_score)
        is_tie = np.maximum(all_dice, one) <= bound(np.minimum(all_dice, one))
        return ONE_DIE * np.where(is_tie, all_ties > bound(one_ties), one < all_dice)

    ties = NO_COSTS if costs is lowest_score else _in_floats(table, lowest_score)
    return make_plan(table, dice, costs=_in_floats(table, costs), tie_costs=ties)


def _in_floats(table: Table, costs: Costs) -> FloatCosts:
    """Exact costs become their places in order, which floats tell apart."""
    if isinstance(costs, FloatCosts):
        return costs
    places = {cost: place for place, cost in enumerate(sorted(set(costs.scaled.values())))}
    by_state = np.zeros(table.life_counts * table.life)
    by_state[list(costs.scaled)] = list(map(places.__getitem__, costs.scaled.values()))
    return FloatCosts(by_state, table.size, 0)


def best_moves(
    table: Table,
    goal: Goal,
    costs: Costs,
    plan: Plan,
    states: Ints,
    outcomes: Ints,
) -> tuple[Ints, NDArray[Any]]:
    """A solution's moves, and the costs after them, or after the miss."""
    moves, afters = np.zeros_like(states), np.full_like(states, -1)
    for part in slices(len(states), CHUNK):
        found = chosen_moves(plan, states[part], outcomes[part])
        moves[part][found[0]] = found[1]
        owners, successors = all_successors(plan.finder, states[part], outcomes[part], found)
        afters[part][owners] = successors
    values, ends = costs.take(afters.clip(0)), afters < 0
    values[ends] = stuck_costs_of(table, goal, states[ends], values.dtype)
    return moves, values


def throw_costs(table: Table, states: Ints, goal: Goal, costs: Costs) -> NDArray[Any]:
    """`exact.throw_cost` of each throw, for an array of states: as `ranks`, if costs are exact."""
    finder, count, kind = move_finder(table), len(states), costs.ranks(states[:0]).dtype
    stuck, totals = stuck_costs_of(table, goal, states, kind), np.zeros((2, count), kind)
    ways = np.array([outcome.ways for outcome in outcomes_of(table)], kind)
    if isinstance(costs, ExactCosts):
        stuck = np.array([int(cost * costs.scale) for cost in stuck], object)
    elif use_kernels(count * len(ways) * NUMPY_ROLL):
        moves, slots = room_for_moves(finder), costs.slots
        for part in slices(count, max(_ROLLS_PER_CALL // len(finder.moves), 1)):
            sums = totals[0, part], totals[1, part]
            kernel.sum_throws(
                finder, slots, costs.row_bits, states[part], stuck[part], moves, *sums
            )
        return totals
    for part in slices(len(finder.ways), max(CHUNK // max(count, 1), 1)):
        outcomes = np.arange(len(finder.ways))[part]
        owners, afters = all_successors(
            finder, np.tile(states, len(outcomes)), outcomes.repeat(count)
        )
        best = np.tile(stuck, len(outcomes))
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        best[owners[firsts]] = np.minimum.reduceat(costs.ranks(afters), firsts)
        for outcome, row in zip(outcomes, best.reshape(len(outcomes), count), strict=True):
            totals[int(outcome >= finder.throws[1])] += ways[outcome] * row
    return totals
