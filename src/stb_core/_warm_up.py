"""Paying for the compiler ahead of time."""

from __future__ import annotations

import math

from ._base.forks import late_import
from ._solver.compiling.backend import use_kernels

_KERNELS = (
    "._solver.fast.group_kernel",
    "._solver.fast.row_kernel",
    "._solver.fast.table_kernel",
    "._solver.graph.chain_kernel",
    "._solver.graph.kernel",
    "._solver.moves.kernel",
    "._odds.plans.kernel",
    "._odds.plans.row_kernel",
    "._studies.searching.kernel",
    "._versus.solving.kernel",
)


def warm_up() -> bool:
    """Compile or load every kernel now, so that no later call waits, and use them from now on.

    Returns:
        Whether numba can be used. If not, nothing changes.
    """
    if not use_kernels(math.inf):
        return False
    for module in _KERNELS:
        late_import(module, __package__)
    return True
