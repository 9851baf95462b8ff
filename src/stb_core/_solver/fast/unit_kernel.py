"""What the kernels for rows and for groups share: above all, settling the inner moves.

Once its outer moves have been tried, a slot lacks only the outcomes that have inner moves:

    cost(slot) = min over throws of (total(slot) + the sum over those outcomes of
                 ways * min(kept(slot), min over inner moves of cost(slot - move))) / all_ways

Each slot waits for those before it, so the vectors here run across a batch of independent units.
"""

from __future__ import annotations

from typing import Any

from numpy import int64, uint64

from ..compiling.jit import BOOL, FLOAT, INT, fills, helper, reads
from ..compiling.vector import (
    add_product,
    divide,
    finite_or,
    if_at_most,
    load,
    load_column,
    lower,
    splat,
    store_column,
    turn,
)
from ..slots import LANES
from . import records
from .records import MIDDLE, OUTCOME, SLAB, SUM, TERM, THROW, TOP, WORD

ARGUMENTS = (
    fills("f8"), INT, BOOL, fills("f8"), reads("f8"), reads("f8"), FLOAT,
    reads("i2"), reads("u2", 2), reads("i8", 2), reads(WORD), reads(OUTCOME), reads("f8"),
    reads("f8"), reads(THROW), reads(SUM), reads(TERM), FLOAT,
)  # fmt: skip

aligned = helper(records.aligned)


@helper
def fits_of(fits: Any, block: int, row: int) -> Any:
    """Three sets of moves for each word. A row's legal moves are those that are in all three."""
    low, middle = uint64(row % MIDDLE), uint64(MIDDLE + row // MIDDLE)
    return fits[low], fits[middle], fits[uint64(TOP + block)]


@helper
def stuck_row(stuck: Any, by_lane: Any, target: float, row: int) -> Any:
    """The costs of being stuck on a row of a block. Without `by_lane`, `stuck` lists them.

    With it, the two are the parts of the scores, as in `BlockScores`. A score is then its own cost
    or, if there is a `target`, costs -1 if it is that low and 0 if not.
    """
    if not len(by_lane):
        return load(stuck, row * LANES)
    scores = add_product(load(by_lane, LANES), load(by_lane, 0), stuck[uint64(row)])
    return scores if target < 0 else if_at_most(scores, splat(target), splat(-1.0), splat(0.0))


@helper
def settle(scratch: Any, sums: Any, terms: Any, may_miss: bool, all_ways: float) -> None:
    """Finish a batch's totals with the inner moves, and keep each slot's better throw.

    If an inner move `may_miss`, by leading to an impossible board, the scratch space must start
    with the costs of being stuck.
    """
    at, first_slab = uint64(0), int64(sums[0].total)
    turned = first_slab
    if may_miss:
        turn(scratch, 0)
    for one in sums:
        while turned < one.end_slab:  # Only now, so that it is still in the cache when it is read.
            turn(scratch, turned)
            turned += SLAB
        total = load_column(scratch, one.total)
        end = uint64(one.end_term)
        while at < end:
            best = load_column(scratch, terms[at].kept)
            while True:
                term = terms[at]
                at += uint64(1)
                best = lower(best, load_column(scratch, term.after))
                if term.ways:
                    break
            if may_miss:
                best = finite_or(best, load_column(scratch, one.total % SLAB))
            total = add_product(total, best, term.ways)
        cost = divide(total, all_ways)
        if one.total != one.result:
            cost = lower(cost, load_column(scratch, one.result))
        store_column(scratch, one.result, cost)
    for slab in range(first_slab, sums[-1].result, SLAB):
        turn(scratch, slab)
