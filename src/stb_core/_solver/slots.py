"""Where the solver keeps each board's cost.

The highest LANE_BITS bits of a mask choose a lane, and the rest a row. A board's slot is
`row * LANES + lane`, so a row is one vector, and a move subtracts the same from every slot.
"""

from __future__ import annotations

from math import inf
from typing import Any, TypeVar

import numpy as np

LANE_BITS = 4
LANES = 1 << LANE_BITS
BATCH = 8
"""How many independent rows, or groups of rows, are settled together."""
SQUARE = 4
"""To settle them, they are transposed in squares of this size."""
GROUP_BITS = 3
GROUP = 1 << GROUP_BITS
"""How many neighbouring rows, which differ only in the lowest tiles, can share their moves."""
BLOCK_BITS = 11
"""A block, one call of the kernel, has this many bits of rows."""

BARRIERS = np.array(
    [0.0 if lane & tiles == tiles else inf for tiles in range(LANES) for lane in range(LANES)]
)
"""For each set of lane tiles, a row with 0 where they are all open, and infinity elsewhere."""

Masks = TypeVar("Masks", bound=Any)


def row_bits_of(tiles: int) -> int:
    return max(tiles - LANE_BITS, 0)


def slot_of(state: Masks, row_bits: int) -> Masks:
    """Lives stay where they are. With no row bits, a state is its own slot."""
    mask = state & (LANES << row_bits) - 1
    slot: Masks = state - mask + ((mask & (1 << row_bits) - 1) << LANE_BITS | mask >> row_bits)
    return slot


def mask_of(slot: Masks, row_bits: int) -> Masks:
    mask: Masks = (slot & LANES - 1) << row_bits | slot >> LANE_BITS
    return mask
