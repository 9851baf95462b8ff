"""What the float solver finds. Apart from the solver, so that reading it needs no numba."""

from __future__ import annotations

import numpy as np

from .._rules.table import Table
from .exact import throw_cost
from .fast.slots import LANES, slot_of
from .goals import Exact
from .moves.finder import Floats, Ints


class FloatCosts:
    """Every board's cost, in slot order. An impossible board costs infinity."""

    __slots__ = ("row_bits", "size", "slots")

    def __init__(self, slots: Floats, size: int, row_bits: int) -> None:
        self.slots, self.size, self.row_bits = slots, size, row_bits

    def of(self, mask: int) -> float:
        return self.slots.item(slot_of(mask, self.row_bits))

    def of_throw(self, table: Table, mask: int, dice: int, stuck: Exact) -> float:
        return float(throw_cost(table, self.of, mask, dice, float(stuck)) / table.all_ways)

    rank, rank_throw = of, of_throw

    def take(self, masks: Ints) -> Floats:
        return self.slots[slot_of(masks, self.row_bits)]

    def array(self, sign: int) -> Floats:
        values = np.multiply(self.slots.reshape(-1, LANES).T, sign, order="C").ravel()
        values = values[: 1 << self.size]
        values += 0.0  # No negative zero.
        values[np.isinf(values)] = np.nan
        return values
