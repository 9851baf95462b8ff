"""Moves for whole arrays of boards and rolls."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._rules.board import box_of
from .._rules.rules import Rules
from .array_input import check_cells, check_masks, masks_and_outcomes
from .blocks import slices
from .exact import ExactCosts
from .float_costs import FloatCosts
from .goals import Goal
from .masks import CHUNK, stuck_costs_of
from .plans import Plan, masks_of, slots_of
from .tables import Ints, move_table, room_for_moves


def legal_moves(rules: Rules, masks: ArrayLike, rolls: ArrayLike) -> Ints:
    """Every legal move for each mask and roll: a row of masks in canonical order, padded with 0.

    `rolls` is a list of totals, or a row of faces for each mask, in which 0 is a die not thrown.
    A single mask or roll serves for all.
    """
    box = box_of(rules)
    boards, outcomes = masks_and_outcomes(rules, masks, rolls)
    from .kernels.moves import list_moves

    def fill(found: Ints) -> int:
        table, parts = move_table(box), slices(len(boards), CHUNK)
        counts = [list_moves(table, boards[part], outcomes[part], found[part]) for part in parts]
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
    from .kernels.play import choose_moves

    plan, slots, moves = plan_for(rules), slots_of(rules._box, boards), np.empty_like(boards)
    for part in slices(len(boards), CHUNK):
        choose_moves(plan, room_for_moves(plan.table), slots[part], outcomes[part], moves[part])
    moves = masks_of(rules._box, moves)
    after = costs.take(boards ^ moves)
    after[moves == 0] = stuck_costs_of(rules._box, goal, boards[moves == 0], after.dtype)
    return moves, after


def best_dice(rules: Rules, plan_for: Callable[[Rules], Plan], masks: ArrayLike) -> Ints:
    boards = check_masks(rules, masks)
    return np.where(plan_for(rules).one_die[slots_of(rules._box, boards)], 1, rules.dice)
