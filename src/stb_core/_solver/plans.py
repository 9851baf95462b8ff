"""The library's policies as data, which kernels play on any size of box."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import run_blocks
from .._rules.board import Board
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .costs import FloatCosts
from .fast.slots import Masks, mask_of, row_bits_of, slot_of
from .goals import Goal
from .moves.finder import Floats, Ints, MoveFinder, frozen, move_finder, room_for_moves
from .moves.masks import CHUNK, low_boards, possible_chunk, stuck_costs_of
from .ranking import Cost, tie_bound

ALL_DICE, EITHER, ONE_DIE = 0, 1, 2
_NO_COSTS = frozen([], np.float64)


class Plan(NamedTuple):
    """Play the move to the lowest cost, then to the lowest tie cost, then the table's first.

    Boards and moves are slots throughout, which keeps a board's costs close together in memory.
    """

    finder: MoveFinder
    costs: Floats
    """Empty if all are equal."""
    tie_costs: Floats
    at_random: bool
    """Whether to play any legal move with equal chance instead."""
    one_die: NDArray[np.uint8]
    """For each board, ALL_DICE, ONE_DIE or, for an even chance, EITHER."""


def make_plan(
    table: Table,
    dice: Callable[[Ints], Any],
    *,
    costs: Floats = _NO_COSTS,
    tie_costs: Floats = _NO_COSTS,
    order: Callable[[Table, int], Any] | None = None,
    at_random: bool = False,
) -> Plan:
    """`dice` chooses for an array of the masks that have a choice, and `order` sorts moves."""
    one_die = np.zeros(table.full + 1, np.uint8)
    for masks in low_boards(table):
        one_die[slots_of(table, masks)] = dice(masks) if len(table.dice_when_low) > 1 else ONE_DIE
    costs, tie_costs = frozen(costs, np.float64), frozen(tie_costs, np.float64)
    return Plan(
        move_finder(table, True, order), costs, tie_costs, at_random, frozen(one_die, np.uint8)
    )


def slots_of(table: Table, masks: Masks) -> Masks:
    return slot_of(masks, row_bits_of(table.size))


def masks_of(table: Table, slots: Masks) -> Masks:
    return mask_of(slots, row_bits_of(table.size))


def float_plan(table: Table, goal: Goal, costs: FloatCosts, lowest_score: FloatCosts) -> Plan:
    from .moves.kernel import cost_throws

    def throw_costs(masks: Ints, goal: Goal, costs: FloatCosts) -> Floats:
        totals, stuck = np.empty((2, len(masks))), stuck_costs_of(table, goal, masks, np.float64)
        finder = move_finder(table, True, None)
        cost_throws(
            finder, room_for_moves(finder), costs.slots, slots_of(table, masks), stuck, totals
        )
        return totals

    def dice(masks: Ints) -> Any:
        all_dice, one = throw_costs(masks, goal, costs)
        all_ties, one_ties = throw_costs(masks, "score", lowest_score)
        is_tie = np.maximum(all_dice, one) <= tie_bound(np.minimum(all_dice, one))
        return ONE_DIE * np.where(is_tie, all_ties > tie_bound(one_ties), one < all_dice)

    ties = _NO_COSTS if costs is lowest_score else lowest_score.slots
    return make_plan(table, dice, costs=costs.slots, tie_costs=ties)


def exact_plan(rules: Rules, cost: Cost, tie_cost: Cost, dice: Callable[[Board], int]) -> Plan:
    """Costs become their ranks, which floats hold exactly."""
    table = table_of(rules)
    keys = {mask: (cost(mask), tie_cost(mask)) for mask in table.boards()}
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
    costs = np.zeros(table.full + 1)
    costs[slots_of(table, np.array(list(keys)))] = [ranks[key] for key in keys.values()]
    return make_plan(
        table,
        lambda masks: [ONE_DIE * (dice(Board(rules, mask)) == 1) for mask in masks.tolist()],
        costs=costs,
    )


def survivals(table: Table, masks: Ints, throw: int) -> Floats:
    """How many rolls of a throw allow a move on each board."""
    from .moves.kernel import count_survivals

    ways = np.empty(len(masks))
    count_survivals(move_finder(table), masks, throw, ways)
    return ways


def costs_by_slot(table: Table, cost: Callable[[Ints], Floats]) -> Floats:
    """Tabulate a function of arrays of masks over every possible board."""
    costs = np.zeros(table.full + 1)

    def fill(start: int) -> None:
        masks = possible_chunk(table, start)
        costs[slots_of(table, masks)] = cost(masks)

    run_blocks(fill, [range(0, table.full + 1, CHUNK)])
    return costs
