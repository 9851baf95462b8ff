"""The library's policies as data, which NumPy and kernels play on any size of box."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import run_blocks
from .._base.work import NUMPY_ROLL
from .._rules.table import Table
from .arrays import Floats, Ints, frozen, runs, sums_by
from .compiling.backend import use_kernels
from .costs import FloatCosts
from .moves.finder import MoveFinder, after_roll, all_successors, find_all_moves, move_finder
from .moves.masks import CHUNK, low_boards, possible_chunk, with_lives
from .ranking import TOLERANCE, tie_bound
from .sizes import check_float_size
from .slots import slot_of

ALL_DICE, EITHER, ONE_DIE = 0, 1, 2
NO_COSTS = FloatCosts(np.empty(0), 0, 0)
NEVER_SLIPS = -1.0
_FAR = 50.0
"""A choice whose weight is below exp(-_FAR) is never made."""


class Plan(NamedTuple):
    """Play the move to the lowest cost, then to the lowest tie cost, then the finder's first."""

    finder: MoveFinder
    costs: Floats
    """As in a FloatCosts, with `row_bits`. Empty if all are equal."""
    row_bits: int
    tie_costs: Floats
    tie_row_bits: int
    sharpness: float
    """Unless it is NEVER_SLIPS, play any legal move instead, by the `weight_of` its extra cost."""
    one_die: NDArray[np.uint8]
    """For each state, ALL_DICE, ONE_DIE or EITHER."""
    one_die_chances: Floats
    """For each state, the chance that EITHER is one die. Empty if all are even."""


def weight_of(gap: Any, sharpness: float) -> Any:
    """exp(-sharpness * gap), for a choice that is `gap` behind the best.

    Platforms round `exp` each in their own way, so this uses plain arithmetic alone. It takes
    arrays, and kernels compile it.
    """
    exponent = gap * (gap > TOLERANCE) * min(sharpness, 1e200)
    x = np.minimum(exponent, _FAR) / 1024
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x / 720)))))
    for _ in range(10):
        power *= power
    return (exponent < _FAR) / power


def make_plan(
    table: Table,
    dice: Callable[[Ints], Any],
    *,
    costs: FloatCosts = NO_COSTS,
    tie_costs: FloatCosts = NO_COSTS,
    order: Callable[[Table, int], Any] | None = None,
    sharpness: float = NEVER_SLIPS,
    one_die_chances: Floats = NO_COSTS.slots,
) -> Plan:
    """`dice` chooses for an array of the states that have a choice, and `order` sorts moves."""
    check_float_size(table)
    one_die = np.zeros(table.life_counts * table.life, np.uint8)
    for masks in low_boards(table):
        states = with_lives(table, masks)
        one_die[states] = dice(states) if len(table.dice_when_low) > 1 else ONE_DIE
    return Plan(
        move_finder(table, order) if order else move_finder(table),
        frozen(costs.slots, np.float64),
        costs.row_bits,
        frozen(tie_costs.slots, np.float64),
        tie_costs.row_bits,
        float(sharpness),
        frozen(one_die, np.uint8),
        frozen(one_die_chances, np.float64),
    )


def costs_by_mask(table: Table, cost: Callable[[Ints], Floats]) -> FloatCosts:
    """Tabulate a function of arrays of masks over every possible board, whatever its lives."""
    check_float_size(table)
    use_kernels(table.life * NUMPY_ROLL)  # At once if it will pay, and not after some slow chunks.
    costs = np.zeros((table.life_counts, table.life))

    def fill(start: int) -> None:
        masks = possible_chunk(table, start)
        costs[:, masks] = cost(masks)

    run_blocks(fill, [range(0, table.life, CHUNK)])
    return FloatCosts(costs.ravel(), table.size, 0)


def chosen_moves(plan: Plan, states: Ints, outcomes: Ints) -> tuple[Ints, Ints]:
    """Those of `find_all_moves` that the plan may play: one for each state, unless it slips."""
    owners, moves = find_all_moves(plan.finder, states, outcomes)
    if plan.sharpness != NEVER_SLIPS:
        return owners, moves
    rolled = after_roll(plan.finder, states, outcomes)
    for costs, row_bits in (plan.costs, plan.row_bits), (plan.tie_costs, plan.tie_row_bits):
        if len(costs):
            after = costs[slot_of(rolled[owners] - moves, row_bits)]
            best = np.full(len(states), np.inf)
            np.minimum.at(best, owners, after)
            kept = after <= tie_bound(best[owners])
            owners, moves = owners[kept], moves[kept]
    is_first = np.diff(owners, prepend=-1) > 0
    return owners[is_first], moves[is_first]


def weighed_successors(plan: Plan, states: Ints, outcomes: Ints) -> tuple[Ints, Ints, Floats]:
    """As `all_successors`, for the moves that the plan may play, and the weight of each."""
    found = chosen_moves(plan, states, outcomes)
    owners, afters = all_successors(plan.finder, states, outcomes, found)
    if plan.sharpness <= 0:
        return owners, afters, np.ones(len(afters))
    costs, best = plan.costs[slot_of(afters, plan.row_bits)], np.full(len(states), math.inf)
    np.minimum.at(best, owners, costs)
    return owners, afters, weight_of(costs - best[owners], plan.sharpness)


def one_die_chance(plan: Plan, states: Ints) -> Floats:
    chances: Floats = plan.one_die[states] / ONE_DIE
    if len(plan.one_die_chances):
        return np.where(plan.one_die[states] == EITHER, plan.one_die_chances[states], chances)
    return chances


class Steps(NamedTuple):
    """The ways on that a plan may take from some states, with the rolls that change nothing."""

    counts: NDArray[np.intp]
    """How many steps each state has."""
    stuck_ways: Floats
    """For each state, the weight of the rolls that end the turn."""
    outcomes: NDArray[np.int32]
    afters: NDArray[np.int32]
    ways: Floats
    """Of each step, allowing for the chances of its throw and of its move."""


def most_steps(plan: Plan) -> int:
    """Of one state."""
    moves = np.count_nonzero(plan.finder.moves) if plan.sharpness != NEVER_SLIPS else 0
    return len(plan.finder.ways) + int(moves)


def room_for_steps(plan: Plan, states: int) -> Steps:
    """Space in which a kernel lists those of some states."""
    room = states * most_steps(plan)
    outcomes, afters = np.empty((2, room), np.int32)
    return Steps(np.empty(states, np.intp), np.empty(states), outcomes, afters, np.empty(room))


def planned_steps(plan: Plan, states: Ints) -> Steps:
    throws, one_die = plan.finder.throws, one_die_chance(plan, states)
    rows, outcomes = runs(throws[1 * (one_die == 1)], throws[1 + (one_die > 0)])
    shares = np.where(outcomes < throws[1], 1 - one_die[rows], one_die[rows])
    rolls, afters, weights = weighed_successors(plan, states[rows], outcomes)
    rows, totals = rows.astype(np.intp), sums_by(rolls.astype(np.intp), weights, len(rows))
    ways = shares * plan.finder.ways[outcomes]
    if not weights.all():
        taken = weights > 0
        rolls, afters, weights = rolls[taken], afters[taken], weights[taken]
    return Steps(
        np.bincount(rows[rolls], minlength=len(states)),
        sums_by(rows, ways * (totals == 0)),
        outcomes[rolls].astype(np.int32),
        afters.astype(np.int32),
        ways[rolls] * weights / totals[rolls],
    )
