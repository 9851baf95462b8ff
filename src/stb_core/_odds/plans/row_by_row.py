"""Playing a plan forward a row of boards at a time, on threads."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from ..._base.blocks import Progress, part_of, run_blocks
from ..._base.forks import LateModule
from ..._rules.table import Table
from ..._solver.arrays import Floats, ascending, frozen
from ..._solver.fast.records import zeros_from_cache_line
from ..._solver.moves.finder import room_for_moves
from ..._solver.plan import NEVER_SLIPS, Plan, planned_steps
from ..._solver.slots import BLOCK_BITS, LANE_BITS, LANES, row_bits_of, slot_of

if TYPE_CHECKING:
    from . import row_kernel
else:
    row_kernel = LateModule(".row_kernel", __package__)

_LONGEST_RUN_BITS = 7
_CHOICES_BITS = 12
"""The bits of rows that the choices of a run may fill, which must stay in the cache."""


def plays_in_rows(table: Table, plan: Plan) -> bool:
    """Whether a move needs only its own tiles to be open, and the plan takes one or any evenly."""
    is_plain = not (table.covering or table.has_twins or table.earns_lives)
    return is_plain and table.size >= LANE_BITS and plan.sharpness in (NEVER_SLIPS, 0)


def spread_in_rows(
    table: Table,
    plan: Plan,
    start: int,
    use: Callable[[int, Floats], None],
    threads: int | None,
    progress: Progress | None,
) -> None:
    """Hand `use` each block's first mask, and the chance to end in each of its slots.

    The chance to be stuck on a board with a life left is the chance to reach it with one life
    fewer, so one array serves for each number of lives in turn.
    """
    row_bits, (most_lives, mask) = row_bits_of(table.size), divmod(start, table.life)
    rows, finder = 1 << min(row_bits, BLOCK_BITS), plan.finder
    chances, stages = zeros_from_cache_line(table.life), _stages(table, plan, mask)
    chances[slot_of(mask, row_bits)] = 1.0
    has_opening = table.openers != table.full
    if has_opening:  # It binds the full board alone, and not the rest of its row.
        finder = finder._replace(openers=frozen(np.full_like(finder.openers, -1)))
    # Compiled here, where Ctrl-C is heard, and not on a worker.
    spread_rows, spread_evenly = row_kernel.spread_rows, row_kernel.spread_rows_evenly
    room = len(finder.ways) + 1
    run = min(rows, 1 << min(max(_CHOICES_BITS - room.bit_length(), 0), _LONGEST_RUN_BITS))

    def spread_with(lives: int) -> None:
        own = slice(lives * table.life, (lives + 1) * table.life)
        one_die = plan.one_die[own].reshape(LANES, -1)
        costs = _in_slots(plan.costs[own], plan.row_bits, row_bits)
        tie_costs = _in_slots(plan.tie_costs[own], plan.tie_row_bits, row_bits)
        shared = one_die, one_die.any(axis=0), row_bits, float(table.all_ways)
        stuck_on_full = _open(table, plan, lives, chances) if has_opening else 0.0

        def work(block: int) -> None:
            low, high = block * rows, (block + 1) * rows
            lists = room_for_moves(finder), np.empty((room * LANES, 2), np.int64)
            scratch = np.empty((max(2 * run, room) + 3) * LANES)
            if plan.sharpness == NEVER_SLIPS:
                wholes = np.empty(room * (run + 1) * LANES, np.int32)
                spread_rows(
                    finder, costs, tie_costs, *shared, low, high, run, *lists, wholes, scratch,
                    chances,
                )  # fmt: skip
            else:
                spread_evenly(finder, *shared, low, high, *lists, scratch, chances)
            if high * LANES == table.life:
                chances[-1] += stuck_on_full
            if not lives:
                use(low, chances[low * LANES : high * LANES])

        run_blocks(work, stages, threads, part_of(progress, most_lives - lives, most_lives + 1))

    for lives in range(most_lives, -1, -1):
        spread_with(lives)


def _in_slots(costs: Floats, row_bits: int, wanted: int) -> Floats:
    """Costs come either in the slots that are wanted, or by mask."""
    return costs if row_bits == wanted or not len(costs) else costs.reshape(LANES, -1).T.ravel()


def _open(table: Table, plan: Plan, lives: int, chances: Floats) -> float:
    """Take the full board's chance and hand it on. Return the part that has no move."""
    steps = planned_steps(plan, np.array([lives * table.life + table.full], np.int64))
    masks, chance, chances[-1] = steps.afters & table.full, chances[-1], 0.0
    moved, all_ways = masks != table.full, float(table.all_ways)
    slots = slot_of(masks[moved], row_bits_of(table.size))
    np.add.at(chances, slots, chance * (steps.ways[moved] / all_ways))
    return float(chance * ((steps.stuck_ways[0] + steps.ways[~moved].sum()) / all_ways))


def _stages(table: Table, plan: Plan, start: int) -> Sequence[Sequence[int]]:
    """The blocks that a turn can reach, each after all that lead to it.

    No two blocks of a stage lead to the same one. So every chance is added up in the same order,
    and comes out the same, on any number of threads.
    """
    last = (1 << max(row_bits_of(table.size) - BLOCK_BITS, 0)) - 1
    if not last:
        return [[0]]
    first, movable = start >> BLOCK_BITS & last, table.movable >> BLOCK_BITS
    blocks = [b for b in range(first + 1) if b | first & movable == first]
    jumps = ascending(plan.finder.moves >> BLOCK_BITS & last).tolist()
    stages: list[list[int]] = []
    for _, layer in groupby(sorted(blocks, key=int.bit_count, reverse=True), int.bit_count):
        filling: list[tuple[list[int], set[int]]] = []
        for block in layer:
            reached = {block - jump for jump in jumps if block & jump == jump}
            place = next((one for one in filling if reached.isdisjoint(one[1])), None)
            if place is None:
                filling.append(place := ([], set()))
            place[0].append(block)
            place[1].update(reached)
        stages += [stage for stage, _ in filling]
    return stages
