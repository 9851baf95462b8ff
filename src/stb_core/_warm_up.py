"""Paying for the compiler ahead of time."""

from __future__ import annotations

import math
from importlib import import_module

from ._solver.compiling.backend import use_kernels

_KERNELS = (
    "._solver.fast.group_kernel",
    "._solver.fast.row_kernel",
    "._solver.fast.table_kernel",
    "._solver.graph.kernel",
    "._solver.moves.kernel",
    "._odds.kernel",
    "._odds.row_kernel",
    "._studies.searching.kernel",
)


def warm_up() -> bool:
    """Compile or load every kernel now, so that no later call waits, and use them from now on.

    Returns False, and changes nothing, where numba can't be used.
    """
    if not use_kernels(math.inf):
        return False
    for module in _KERNELS:
        import_module(module, __package__)
    return True
