"""The types of arrays, and the small tools for them that every layer from here up uses."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Places: TypeAlias = NDArray[np.intp]
Wholes: TypeAlias = NDArray[Any]
"""Totals or scores."""
Numbers: TypeAlias = NDArray[Any]
"""Floats, or Fractions for exact answers."""

_ROOM_FOR_A_GAME = 2**50
_MOST_KEYS = 2**62


def wholes(values: Any) -> Wholes:
    """Whole numbers, in a type that can also hold their sums over the longest game."""
    array = np.array(values, object)
    return array.astype(np.int64) if abs(array).max() < _ROOM_FOR_A_GAME else array


def ascending(values: Any) -> NDArray[Any]:
    """Each value once. A plain `np.unique` imports `numpy.ma`, which no fork would wait for."""
    return np.unique(values, return_counts=True)[0]


def distinct(*columns: Wholes) -> tuple[Places, Places]:
    """One row of each kind, in ascending order, and the kind of every row."""
    keys, count = np.zeros(len(columns[0]), np.int64), 1
    for column in columns if len(keys) else ():
        digits = column - column.min()
        if count * (int(digits.max()) + 1) > _MOST_KEYS:
            keys, digits = _ranks(keys, count), np.unique(digits, return_inverse=True)[1]
            count = int(keys.max()) + 1
        base = int(digits.max()) + 1
        keys, count = keys * base + digits.astype(np.int64, copy=False), count * base
    kinds = _ranks(keys, count)
    rows = np.empty(kinds.max(initial=-1) + 1, np.intp)
    rows[kinds] = np.arange(len(kinds))
    return rows, kinds


def _ranks(keys: NDArray[np.int64], count: int) -> Places:
    """Each key's place among the different ones. Where keys are dense, no sort is needed."""
    if count > 8 * len(keys):
        return np.unique(keys, return_inverse=True)[1]
    is_used = np.zeros(count, np.bool_)
    is_used[keys] = True
    ranks: Places = (is_used.cumsum(dtype=np.intp) - 1)[keys]
    return ranks


def sums_by(groups: Any, values: Floats, least: int = 0) -> Floats:
    """The sum of the values in each numbered group."""
    return np.bincount(groups.ravel(), values.ravel(), least).astype(np.float64)


Ints: TypeAlias = NDArray[np.int64]


WORD_BITS = 64


def frozen(values: Any, dtype: Any = np.int64) -> NDArray[Any]:
    array = np.ascontiguousarray(values, dtype)
    array.flags.writeable = False
    return array


def as_bits(flags: NDArray[np.bool_]) -> Ints:
    """Rows of WORD_BITS flags as one integer each."""
    return np.packbits(flags, axis=-1, bitorder="little").view("<i8")[..., 0]


def runs(firsts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of each `range(first, end)`, in order: which range it is in, and the number."""
    counts = (ends - firsts).astype(np.intp)
    which = np.arange(len(counts), dtype=np.int64).repeat(counts)
    return which, np.arange(len(which)) + (ends - counts.cumsum())[which]
