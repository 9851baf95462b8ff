"""Moves for whole arrays of boards and rolls."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.blocks import slices
from .._rules.rules import Rules
from .._rules.table import table_of
from .costs import FloatCosts
from .exact import ExactCosts
from .goals import Goal
from .moves.array_input import check_cells, check_masks, masks_and_outcomes
from .moves.finder import Ints, move_finder, room_for_moves
from .moves.masks import CHUNK, stuck_costs_of
from .plans import Plan, masks_of, slots_of


def legal_moves(rules: Rules, masks: ArrayLike, rolls: ArrayLike) -> Ints:
    """Every legal move for each mask and roll: a row of masks in canonical order, padded with 0.

    `rolls` is a list of totals, or a row of faces for each mask, in which 0 is a die not thrown.
    A single mask or roll serves for all.
    """
    table = table_of(rules)
    boards, outcomes = masks_and_outcomes(rules, masks, rolls)
    from .moves.kernel import list_moves

    def fill(found: Ints) -> int:
        finder, parts = move_finder(table), slices(len(boards), CHUNK)
        counts = [list_moves(finder, boards[part], outcomes[part], found[part]) for part in parts]
        return max(counts, default=0)

    width = fill(np.zeros((len(boards), 0), np.int64))
    check_cells(len(boards) * width, "the moves")
    found = np.zeros((len(boards), width), np.int64)
    fill(found)
    return found


def best_moves(
    rules: Rules,
    goal: Goal,
    costs: ExactCosts | FloatCosts,
    plan_for: Callable[[Rules], Plan],
    masks: ArrayLike,
    rolls: ArrayLike,
) -> tuple[Ints, NDArray[Any]]:
    """A solution's moves, and the costs after them."""
    boards, outcomes = masks_and_outcomes(rules, masks, rolls)
    from .._odds.kernel import choose_moves

    plan, slots, moves = plan_for(rules), slots_of(table_of(rules), boards), np.empty_like(boards)
    for part in slices(len(boards), CHUNK):
        choose_moves(plan, room_for_moves(plan.finder), slots[part], outcomes[part], moves[part])
    moves = masks_of(table_of(rules), moves)
    after = costs.take(boards ^ moves)
    after[moves == 0] = stuck_costs_of(table_of(rules), goal, boards[moves == 0], after.dtype)
    return moves, after


def best_dice(rules: Rules, plan_for: Callable[[Rules], Plan], masks: ArrayLike) -> Ints:
    boards = check_masks(rules, masks)
    return np.where(plan_for(rules).one_die[slots_of(table_of(rules), boards)], 1, rules.dice)
