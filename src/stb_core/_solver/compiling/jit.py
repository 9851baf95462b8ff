"""How kernels are compiled and cached."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from .backend import ctrl_c_postponed

with ctrl_c_postponed():
    import numba
    import numpy as np
    import numpy.ma  # Or numba would import it in a kernel's first call, where no fork waits.
    from numba import types
    from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

BOOL = types.boolean
INT = types.int64
FLOAT = types.float64

# Kernels only fill the arrays that they are given, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}

# Besides their own files, kernels compile in functions and constants from these.
_COMPILED_IN = ("_solver/", "_play/seeded_dice.py", "_rules/subsets.py")


def reads(dtype: Any, dimensions: int = 1) -> Any:
    """The type of a contiguous array that a kernel only reads."""
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C", readonly=True)


def fills(dtype: Any, dimensions: int = 1) -> Any:
    """The type of a contiguous array that a kernel writes to."""
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, "C")


def tuple_of(*kinds: Any) -> Any:
    return types.Tuple(kinds)


def _sources(folder: Traversable, prefix: str = "") -> Iterator[Traversable]:
    """The files that kernels are compiled from, whether they lie in folders or in a zip."""
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        path = prefix + entry.name
        if path.endswith(".py"):
            if path.startswith(_COMPILED_IN) or path.endswith("kernel.py"):
                yield entry
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _sources(entry, f"{path}/")


def _fingerprint() -> str:
    """What compiled code depends on beyond its own file, which is all that numba watches.

    A frozen program has no sources. There numba watches the executable, which holds all the code.
    """
    checksum = int(bool(numba.config.BOUNDSCHECK))
    for source in _sources(files("stb_core")):
        checksum = zlib.crc32(source.read_bytes(), checksum)
    return f"{checksum:08x}"


_FINGERPRINT = _fingerprint()


def kernel(*arguments: Any) -> Callable[[Function], Function]:
    """Compile a function for these argument types alone, cached on disk where that is possible."""

    def compiled(function: Function) -> Function:
        function.__qualname__ += f"_{_FINGERPRINT}"  # The name of the cache's files.
        with ctrl_c_postponed():
            result: Function = _load_or_compile(function, arguments)
        return result

    return compiled


def _load_or_compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    with suppress(Exception):
        return numba.njit(arguments, cache=True, **_OPTIONS)(function)
    with suppress(Exception):
        FunctionCache(function).flush()  # numba never replaces a file that it can't read.
        return numba.njit(arguments, cache=True, **_OPTIONS)(function)
    # No folder is writable. Any fault other than the cache's shows again here.
    return numba.njit(arguments, **_OPTIONS)(function)


def helper(function: Function) -> Function:
    """Compile a function into the kernels that call it."""
    result: Function = numba.njit(
        forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS
    )(function)
    return result
