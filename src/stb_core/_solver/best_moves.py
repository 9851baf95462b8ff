"""A solution as a plan, and its answers for whole arrays of boards."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import slices
from .._base.forks import LateModule
from .._base.work import NUMPY_ROLL
from .._rules import turn
from .._rules.table import Table
from .arrays import Floats, Ints
from .compiling.backend import use_kernels
from .costs import FloatCosts
from .exact import ExactCosts
from .goals import Goal
from .moves.finder import all_successors, move_finder, room_for_moves
from .moves.masks import CHUNK, stuck_costs_of
from .plan import NO_COSTS, ONE_DIE, Plan, chosen_moves, make_plan
from .ranking import Cost, tie_bound

if TYPE_CHECKING:
    from .moves import kernel
else:
    kernel = LateModule(".moves.kernel", __package__)

_ROLLS_PER_CALL = 2**20


def float_plan(table: Table, goal: Goal, costs: FloatCosts, lowest_score: FloatCosts) -> Plan:
    def dice(states: Ints) -> Any:
        all_dice, one = _throw_costs(table, states, goal, costs)
        if costs is lowest_score:
            return ONE_DIE * (all_dice > tie_bound(one))
        all_ties, one_ties = _throw_costs(table, states, "score", lowest_score)
        is_tie = np.maximum(all_dice, one) <= tie_bound(np.minimum(all_dice, one))
        return ONE_DIE * np.where(is_tie, all_ties > tie_bound(one_ties), one < all_dice)

    ties = NO_COSTS if costs is lowest_score else lowest_score
    return make_plan(table, dice, costs=costs, tie_costs=ties)


def exact_plan(table: Table, cost: Cost, tie_cost: Cost, dice: Callable[[int], int]) -> Plan:
    """Costs become their ranks, which floats hold exactly."""
    keys = {state: (cost(state), tie_cost(state)) for state in turn.states(table)}
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
    costs = np.zeros(table.levels * table.life)
    costs[list(keys)] = [ranks[key] for key in keys.values()]
    return make_plan(
        table,
        lambda states: [ONE_DIE * (dice(state) == 1) for state in states.tolist()],
        costs=FloatCosts(costs, table.size, 0),
    )


def best_moves(
    table: Table,
    goal: Goal,
    costs: ExactCosts | FloatCosts,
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


def _throw_costs(table: Table, states: Ints, goal: Goal, costs: FloatCosts) -> Floats:
    """`exact.throw_cost` of each throw, for an array of states."""
    finder, stuck = move_finder(table), stuck_costs_of(table, goal, states, np.float64)
    totals, count = np.zeros((2, len(states))), len(states)
    if use_kernels(count * len(finder.ways) * NUMPY_ROLL):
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
        best[owners] = np.inf
        np.minimum.at(best, owners, costs.take(afters))
        for outcome, row in zip(outcomes, best.reshape(len(outcomes), count), strict=True):
            totals[int(outcome >= finder.throws[1])] += finder.ways[outcome] * row
    return totals
