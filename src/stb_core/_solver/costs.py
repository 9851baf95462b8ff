"""What a solve in floats finds."""

from __future__ import annotations

import numpy as np

from .._rules.table import Table
from .arrays import Floats, Ints
from .exact import throw_cost
from .goals import Exact
from .slots import LANES, slot_of


class FloatCosts:
    """Every state's cost, in slot order. An impossible state costs infinity."""

    __slots__ = ("row_bits", "size", "slots")

    def __init__(self, slots: Floats, size: int, row_bits: int) -> None:
        self.slots, self.size, self.row_bits = slots, size, row_bits

    @property
    def parts(self) -> tuple[Floats, int, int]:
        return self.slots, self.size, self.row_bits

    def of(self, state: int) -> float:
        is_last = state + 1 == len(self.slots)  # As a turn's start is, in any order of slots.
        return self.slots.item(state if is_last else slot_of(state, self.row_bits))

    def of_throw(self, table: Table, state: int, dice: int, stuck: Exact) -> float:
        return float(throw_cost(table, self.of, state, dice, float(stuck)) / table.all_ways)

    def take(self, states: Ints) -> Floats:
        return self.slots[slot_of(states, self.row_bits)]

    rank, rank_throw, ranks = of, of_throw, take

    def array(self, table: Table, sign: int) -> Floats:
        """By mask, with the lives that a turn starts with."""
        slots = self.slots[table.start - table.full :][: table.life]
        by_mask = slots.reshape(-1, LANES).T if self.row_bits else slots
        values = np.multiply(by_mask, sign, order="C").ravel()
        values += 0.0  # No negative zero.
        values[np.isinf(values)] = np.nan
        return values
