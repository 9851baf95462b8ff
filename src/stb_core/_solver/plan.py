"""The library's policies as data, which NumPy and kernels play on any size of box."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import run_blocks
from .._rules.table import Table
from .arrays import Floats, Ints, frozen
from .costs import FloatCosts
from .moves.finder import MoveFinder, after_roll, find_all_moves, move_finder
from .moves.masks import CHUNK, low_boards, possible_chunk, with_lives
from .ranking import tie_bound
from .sizes import check_float_size
from .slots import slot_of

ALL_DICE, EITHER, ONE_DIE = 0, 1, 2
NO_COSTS = FloatCosts(np.empty(0), 0, 0)


class Plan(NamedTuple):
    """Play the move to the lowest cost, then to the lowest tie cost, then the finder's first."""

    finder: MoveFinder
    costs: Floats
    """As in a FloatCosts, with `row_bits`. Empty if all are equal."""
    row_bits: int
    tie_costs: Floats
    tie_row_bits: int
    at_random: bool
    """Whether to play any legal move with equal chance instead."""
    one_die: NDArray[np.uint8]
    """For each state, ALL_DICE, ONE_DIE or, for an even chance, EITHER."""


def make_plan(
    table: Table,
    dice: Callable[[Ints], Any],
    *,
    costs: FloatCosts = NO_COSTS,
    tie_costs: FloatCosts = NO_COSTS,
    order: Callable[[Table, int], Any] | None = None,
    at_random: bool = False,
) -> Plan:
    """`dice` chooses for an array of the states that have a choice, and `order` sorts moves."""
    check_float_size(table)
    one_die = np.zeros(table.levels * table.life, np.uint8)
    for masks in low_boards(table):
        states = with_lives(table, masks)
        one_die[states] = dice(states) if len(table.dice_when_low) > 1 else ONE_DIE
    return Plan(
        move_finder(table, order) if order else move_finder(table),
        frozen(costs.slots, np.float64),
        costs.row_bits,
        frozen(tie_costs.slots, np.float64),
        tie_costs.row_bits,
        at_random,
        frozen(one_die, np.uint8),
    )


def costs_by_mask(table: Table, cost: Callable[[Ints], Floats]) -> FloatCosts:
    """Tabulate a function of arrays of masks over every possible board, whatever its lives."""
    check_float_size(table)
    costs = np.zeros((table.levels, table.life))

    def fill(start: int) -> None:
        masks = possible_chunk(table, start)
        costs[:, masks] = cost(masks)

    run_blocks(fill, [range(0, table.life, CHUNK)])
    return FloatCosts(costs.ravel(), table.size, 0)


def chosen_moves(plan: Plan, states: Ints, outcomes: Ints) -> tuple[Ints, Ints]:
    """Those of `find_all_moves` that the plan may play: one for each state, unless at random."""
    owners, moves = find_all_moves(plan.finder, states, outcomes)
    rolled = after_roll(plan.finder, states, outcomes)
    for costs, row_bits in (plan.costs, plan.row_bits), (plan.tie_costs, plan.tie_row_bits):
        if len(costs):
            after = costs[slot_of(rolled[owners] - moves, row_bits)]
            best = np.full(len(states), np.inf)
            np.minimum.at(best, owners, after)
            kept = after <= tie_bound(best[owners])
            owners, moves = owners[kept], moves[kept]
    if plan.at_random:
        return owners, moves
    is_first = np.diff(owners, prepend=-1) > 0
    return owners[is_first], moves[is_first]
