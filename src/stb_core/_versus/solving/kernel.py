"""The inner loops of the solvers for two seats. Each lane of a vector is a board of the rival."""

from __future__ import annotations

from math import inf
from typing import Any

from numpy import int64, uint64

from ..._solver.compiling.jit import INT, fills, helper, kernel, reads
from ..._solver.compiling.vector import (
    add_product,
    finite_or,
    load,
    lower,
    magnitude,
    multiply,
    only_lanes,
    splat,
    store,
)
from ..._solver.slots import LANES

_PLACES, _CHANCES = reads("i4"), reads("f8")


@helper
def _links(first: Any, item: Any) -> Any:
    return range(uint64(first[uint64(item)]), uint64(first[uint64(item + 1)]))


@kernel(_PLACES, _PLACES, _CHANCES, INT, INT, reads("f8", 2), INT, INT, fills("f8", 2))
def sum_best_moves(
    first: Any, to: Any, chances: Any, outcome_from: int, outcome_to: int,
    costs: Any, node: int, column: int, sums: Any,
) -> None:  # fmt: skip
    """`Links.moving`, for the block of costs that begins at a node and a column."""
    width, nothing = costs.shape[1], splat(0.0)
    for row in range(sums.shape[0]):
        for lane in range(0, sums.shape[1], LANES):
            total = nothing
            for outcome in range(outcome_from, outcome_to):
                best = splat(inf)
                for link in _links(first, (node + row) * len(chances) + outcome):
                    best = lower(best, load(costs, int64(to[link]) * width + column + lane))
                total = add_product(total, finite_or(best, nothing), chances[uint64(outcome)])
            store(sums, row * sums.shape[1] + lane, total)


@kernel(*[_PLACES] * 7, reads("?", 2), _CHANCES, fills("f8", 2), reads("f8", 2), fills("f8"))
def sweep_turns(
    nodes: Any, first: Any, to: Any, first_shift: Any, shifts: Any, lanes: Any, throws: Any,
    allowed: Any, chances: Any, costs: Any, rival: Any, missed: Any,
) -> float:  # fmt: skip
    """The sweep of `turns.py`, with both boards numbered by their slots. Returns the change.

    A reopening is a load from further back in the same row, of which only some lanes count.
    """
    full, width, steadiest = len(nodes) - 1, costs.shape[1], splat(0.0)
    for mine in range(1, full + 1):
        node, row = int64(nodes[mine]), mine * width
        for shut in range(full):
            missed[uint64(shut)] = 1 - rival[uint64(full - shut), uint64(full - mine)]
        for column in range(0, full, LANES):
            lowest, miss = splat(inf), load(missed, column)
            for throw in range(len(allowed)):
                if not allowed[throw, node]:
                    continue
                total = splat(0.0)
                for outcome in range(int64(throws[throw]), int64(throws[throw + 1])):
                    best = splat(inf)
                    for link in _links(first, node * len(chances) + outcome):
                        best = lower(best, load(costs, int64(to[link]) + column))
                    for link in _links(first_shift, column // LANES * len(chances) + outcome):
                        reopened = load(costs, row + column + int64(shifts[link]))
                        best = lower(best, only_lanes(reopened, lanes[link]))
                    total = add_product(total, finite_or(best, miss), chances[uint64(outcome)])
                lowest = lower(lowest, total)
            if column + LANES > full:  # The last column stands for a win.
                lowest = finite_or(only_lanes(lowest, (1 << LANES - 1) - 1), splat(0.0))
            change = magnitude(add_product(lowest, load(costs, row + column), -1.0))
            steadiest = lower(steadiest, multiply(change, -1.0))
            store(costs, row + column, lowest)
    store(missed, 0, steadiest)
    most = 0.0
    for lane in range(LANES):
        most = max(most, -missed[lane])
    return most
