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
from ..._solver.plan import NEVER_SLIPS, Plan, chosen_moves
from ..._solver.slots import BLOCK_BITS, LANE_BITS, LANES, row_bits_of, slot_of

if TYPE_CHECKING:
    from . import row_kernel
else:
    row_kernel = LateModule(".row_kernel", __package__)

_LONGEST_RUN_BITS = 7
_CHOICES_BITS = 12
"""The bits of rows that the choices of a run may fill, which must stay in the cache."""


def plays_in_rows(table: Table, plan: Plan) -> bool:
    """Whether the plan has one choice, among moves that need only their own tiles to be open."""
    is_plain = not (table.covering or table.has_twins or table.earns_lives)
    return is_plain and table.size >= LANE_BITS and plan.sharpness == NEVER_SLIPS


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
    spread_rows = row_kernel.spread_rows  # Compiled here, where Ctrl-C is heard, not on a worker.
    room = len(finder.ways) + 1
    run = min(rows, 1 << min(max(_CHOICES_BITS - room.bit_length(), 0), _LONGEST_RUN_BITS))

    for lives in range(most_lives, -1, -1):
        level = slice(lives * table.life, (lives + 1) * table.life)
        one_die = plan.one_die[level].reshape(LANES, -1)
        shared = (
            finder, _in_slots(plan.costs[level], plan.row_bits, row_bits),
            _in_slots(plan.tie_costs[level], plan.tie_row_bits, row_bits),
            one_die, one_die.any(axis=0), row_bits, float(table.all_ways),
        )  # fmt: skip
        stuck_on_full = _open(table, plan, lives, chances) if has_opening else 0.0

        def work(block: int) -> None:
            low, high = block * rows, (block + 1) * rows
            inner, scratch = np.empty((room * LANES, 2), np.int64), np.empty((2 * run + 3) * LANES)
            moves, wholes = room_for_moves(finder), np.empty(room * (run + 1) * LANES, np.int32)
            spread_rows(*shared, low, high, run, moves, inner, wholes, scratch, chances)  # noqa: B023
            if high * LANES == table.life:
                chances[-1] += stuck_on_full  # noqa: B023
            if not lives:  # noqa: B023
                use(low, chances[low * LANES : high * LANES])

        run_blocks(work, stages, threads, part_of(progress, most_lives - lives, most_lives + 1))


def _in_slots(costs: Floats, row_bits: int, wanted: int) -> Floats:
    """Costs come either in the slots that are wanted, or by mask."""
    return costs if row_bits == wanted or not len(costs) else costs.reshape(LANES, -1).T.ravel()


def _open(table: Table, plan: Plan, lives: int, chances: Floats) -> float:
    """Take the full board's chance and hand it on. Return the part that has no move."""
    finder, state = plan.finder, lives * table.life + table.full
    throw = int(plan.one_die[state] != 0)
    outcomes = np.arange(*finder.throws[throw : throw + 2])
    owners, moves = chosen_moves(plan, np.full_like(outcomes, state), outcomes)
    chance, shares = chances[-1], finder.ways[outcomes] / float(table.all_ways)
    chances[-1] = 0.0
    np.add.at(
        chances, slot_of(table.full - moves, row_bits_of(table.size)), chance * shares[owners]
    )
    return float(chance * (np.delete(finder.ways[outcomes], owners).sum() / float(table.all_ways)))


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
