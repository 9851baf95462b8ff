"""The tables that the fast solver's kernels read, and the layout of their scratch space.

A kernel solves a *unit* of neighbouring slots at a time: one row, or a group of rows. A move is
*inner* if it leads to another slot of the same unit, and *outer* if it leads to an earlier unit.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._rules.move_rules import Demand
from ..arrays import WORD_BITS, Floats, Ints
from ..slots import BATCH, BLOCK_BITS, GROUP, GROUP_BITS, LANES

Asked: TypeAlias = Sequence[Demand]
"""What an outcome asks of the tiles."""

# A row's number has three parts: its lowest bits, the rest of those within a block, and its
# block. `RowTables.fits` has an entry for each value of each part. These are where the entries of
# the second part and the third start.
LOW_BITS = 5
MIDDLE = 1 << LOW_BITS
TOP = MIDDLE + (1 << BLOCK_BITS - LOW_BITS)

SLAB = BATCH * LANES
"""The scratch space is made of slabs. A slab holds the same row of each unit in a batch."""
GROUP_SLOTS = GROUP * LANES
FIRST_SLAB = 2 * GROUP_SLOTS
"""What comes before is each kernel's own. Records name slabs and columns by where they start."""

WORD = np.dtype([("plain", "i8"), ("moves", "u4", WORD_BITS + 2)])
"""Up to WORD_BITS outer moves, each as the number of slots that it subtracts, and then zeros.

`plain` has a bit set for each move that shuts no lane tile.
"""
OUTCOME = np.dtype([("end_word", "u4"), ("kept", "u4", GROUP), ("earlier", "u4", GROUP_BITS)])
"""An outcome's words follow those of the outcome before it, and it has at least one.

For each row of a unit on which it has inner moves, `kept` is the slab for the costs after its best
outer moves. For the other rows it is 0. Only groups use `earlier`, which their kernel explains.
"""
THROW = np.dtype([(name, "u8") for name in ("first", "end", "first_word", "totals")])
"""A throw's range of outcomes, its first word, and the first of the slabs that add up its costs."""
SUM = np.dtype([(name, "u4") for name in ("total", "result", "end_term", "end_slab")])
"""One slot of a unit, for one throw.

`total` is the column of its sum so far, which its terms finish. The slot's cost goes to the column
`result`, which is that of the first throw's total. It reads no slab from `end_slab` on.
"""
TERM = np.dtype([("ways", "f8"), ("kept", "u4"), ("after", "u4")])
"""An inner move, which leads to the slot whose cost is in the column `after`.

An outcome has a term for each such move, and `kept` is the column of its best outer move. The
last of these terms carries the outcome's ways, and those before it have 0.
"""


class RowTables(NamedTuple):
    """The kernels' arguments."""

    batches: NDArray[np.int16]
    """The first rows of a block's units, in batches that lead only to earlier ones. -1 pads."""
    lanes: NDArray[np.uint16]
    """For each row and throw, the lanes that may make it, as bits. An impossible board has none."""
    fits: Ints
    """For each value of each part of a row's number, the moves of each word that it allows."""
    words: NDArray[Any]
    outcomes: NDArray[Any]
    ways: Floats
    """Each outcome's ways for each slot of a unit, or 0 where a term carries them instead."""
    barriers: Floats
    """BARRIERS. Like `ways` it starts a cache line, as an array that is compiled in would not."""
    throws: NDArray[Any]
    """The throw of all the dice, and then that of one die."""
    sums: NDArray[Any]
    """In an order in which a slot comes after all those that it leads to."""
    terms: NDArray[Any]
    all_ways: float


def aligned(array: Any) -> Any:
    """The first index of an array of floats that starts a cache line. Kernels compile it too."""
    return -np.int64(array.ctypes.data) // 8 % 8


def zeros_from_cache_line(count: int) -> Floats:
    """An array in which no vector lies across two lines of the cache."""
    spare = np.zeros(count + LANES)
    return spare[aligned(spare) :][:count]
