"""How kernels are compiled and cached."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types

Function = TypeVar("Function", bound=Callable[..., Any])

BOOL = types.boolean
INT = types.int64
FLOAT = types.float64

# Kernels only fill the arrays that they are given, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


def reads(dtype: Any, dimensions: int = 1) -> Any:
    """The type of a contiguous array that a kernel only reads."""
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


def fills(dtype: Any, dimensions: int = 1) -> Any:
    """The type of a contiguous array that a kernel writes to."""
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C")


def _fingerprint() -> str:
    """What compiled code depends on beyond its own file, which is all that numba watches."""
    solver = Path(__file__).parent.parent
    checksum = int(bool(numba.config.BOUNDSCHECK))
    for source in [
        *sorted(solver.rglob("*.py")),
        *sorted(solver.parent.glob("*/kernel.py")),
        *solver.parent.glob("_rules/luck.py"),
    ]:
        checksum = zlib.crc32(source.read_bytes(), checksum)
    return f"{checksum:08x}"


_FINGERPRINT = _fingerprint()
_KEPT_ALIVE: list[object] = []


def kernel(*arguments: Any) -> Callable[[Function], Function]:
    """Compile a function for these argument types alone, cached on disk where that is possible."""

    def compiled(function: Function) -> Function:
        function.__qualname__ += f"_{_FINGERPRINT}"  # The name of the cache's files.
        result: Function
        try:
            result = numba.njit(arguments, cache=True, **_OPTIONS)(function)
        except Exception:
            # No folder is writable, or the cache is damaged. Any other fault shows again here.
            result = numba.njit(arguments, **_OPTIONS)(function)
        return result

    return compiled


def unchecked(compiled: Function) -> Function:
    """Call a kernel without the check of its arguments' types, a fifth of a small solve."""
    (overload,) = compiled.overloads.values()  # type: ignore[attr-defined]
    entry: Function = overload.entry_point
    _KEPT_ALIVE.append(compiled)
    return entry


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it."""
    result: Function = numba.njit(
        forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS
    )(function)
    return result
