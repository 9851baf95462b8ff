"""Which tables have their rows solved in groups, and their outcomes as `group_kernel.py` wants."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

from ..._rules.move_rules import Demand
from ..._rules.table import Table
from ..slots import GROUP, GROUP_BITS, LANES, row_bits_of
from .records import FIRST_SLAB, GROUP_SLOTS, SLAB

_FEWEST_TILES = 14
"""With fewer, there are too few groups to fill the batches."""
_HIGHEST_GROUP_TILE = 8
"""Each point of a group tile takes half a group of scratch space, which must stay in the cache."""
_HALF = GROUP_SLOTS // 2


Asked: TypeAlias = tuple[float, Sequence[Demand]]
"""An outcome's ways, and what it asks of the tiles."""


def can_group(table: Table, size: int, throws: Sequence[Sequence[Asked]]) -> bool:
    """Whether each total takes any subset that makes it, or none, and groups would pay."""
    if size < _FEWEST_TILES or table.covering or table.needs_faces:
        return False
    return table.numbers[GROUP_BITS - 1] <= _HIGHEST_GROUP_TILE and all(
        _takes_any_subset(table, demands) for throw in throws for _, demands in throw
    )


def _takes_any_subset(table: Table, demands: Sequence[Demand]) -> bool:
    return len(demands) <= 1 and all(
        among == table.full and (most == table.size or sum(table.numbers[: most + 1]) > total)
        for total, among, most in demands
    )


def in_groups(
    table: Table, size: int, throw: Sequence[Asked]
) -> tuple[list[Asked], list[list[int]]]:
    """An outcome for every total that a later one builds on, whether the dice make it or not.

    Each comes with its `earlier`.
    """
    ways: dict[int, float] = {}
    for own_ways, asked in throw:
        total = asked[0].total if asked else 0  # No set of tiles makes 0.
        ways[total] = ways.get(total, 0.0) + own_ways
    low, rings = table.numbers[:GROUP_BITS], _rings(table)
    with_outer_moves = set(ways)
    for number in low:
        with_outer_moves |= {total - number for total in with_outer_moves}
    inner, outer = GROUP - 1 | LANES - 1 << row_bits_of(size), (1 << size) - GROUP
    outcomes: list[Asked] = []
    earlier = []
    for total in sorted({*ways, *range(table.numbers[GROUP_BITS], max(ways, default=0))}):
        demands = [Demand(total, outer, size)] if total and total in with_outer_moves else []
        demands += [Demand(total, inner, size)] if total and total in ways else []
        earlier.append([ring + total % n * _HALF for ring, n in zip(rings, low, strict=False)])
        outcomes.append((ways.get(total, 0.0), demands))
    return outcomes, earlier


def end_of_earlier(table: Table) -> int:
    return -(-_rings(table)[-1] // SLAB) * SLAB


def _rings(table: Table) -> list[int]:
    """A tile with the number n has n halves of a group, which the totals use in turn."""
    return list(accumulate((n * _HALF for n in table.numbers[:GROUP_BITS]), initial=FIRST_SLAB))
