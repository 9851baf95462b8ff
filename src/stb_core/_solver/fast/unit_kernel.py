"""What the kernels for rows and for groups share: finding legal moves, and settling inner ones.

Once its outer moves have been tried, a slot lacks only the outcomes that have inner moves:

    cost(slot) = min over throws of (total(slot) + the sum over those outcomes of
                 ways * min(kept(slot), min over inner moves of cost(slot - move))) / all_ways

Each slot waits for those before it, so the vectors here run across a batch of independent units.
"""

from __future__ import annotations

from typing import Any

from numpy import uint64

from ..compiling.jit import BOOL, FLOAT, INT, fills, helper, reads
from ..compiling.vector import (
    add_product,
    divide,
    finite_or,
    load_column,
    load_packed,
    lower,
    store,
    store_column,
)
from ..slots import LANES
from . import records
from .records import MIDDLE, OUTCOME, SUM, TERM, THROW, TOP, WORD

ARGUMENTS = (
    fills("f8"), INT, reads("f8"), BOOL, fills("f8"), reads("i2"), reads("u2", 2), reads("i8", 2),
    reads(WORD), reads(OUTCOME), reads("f8"), reads(THROW), reads(SUM), reads(TERM), FLOAT,
)  # fmt: skip

aligned = helper(records.aligned)


@helper
def fits_of(fits: Any, block: int, row: int) -> Any:
    """Three sets of moves for each word. A row's legal moves are those that are in all three."""
    low, middle = uint64(row % MIDDLE), uint64(MIDDLE + row // MIDDLE)
    return fits[low], fits[middle], fits[uint64(TOP + block)]


@helper
def settle(scratch: Any, sums: Any, terms: Any, may_miss: bool, all_ways: float) -> None:
    """Finish a batch's totals with the inner moves, and keep each slot's better throw.

    If an inner move `may_miss`, by leading to an impossible board, the scratch space must start
    with the costs of being stuck.
    """
    at = uint64(0)
    for one in sums:
        total = load_column(scratch, one.total)
        end = uint64(one.end_term)
        while at < end:
            best = load_column(scratch, terms[at].kept)
            while True:
                term = terms[at]
                at += uint64(1)
                best = lower(best, load_packed(scratch, term.after))
                if term.ways:
                    break
            if may_miss:
                best = finite_or(best, load_column(scratch, one.total % LANES))
            total = add_product(total, best, term.ways)
        cost = divide(total, all_ways)
        if one.total != one.result:
            cost = lower(cost, load_packed(scratch, one.packed))
        store(scratch, one.packed, cost)
        store_column(scratch, one.result, cost)
