"""NumPy, for modules that small jobs load without it.

It is imported when one of its names is first used, or a tool reads an annotation that holds one.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from .._base.forks import first_use

__all__ = ["np", "npt"]


class _LateModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # Tools probe every object of a module for such names.
            raise AttributeError(name)
        with first_use.lock:
            return getattr(import_module(self._name), name)


if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
else:
    np, npt = _LateModule("numpy"), _LateModule("numpy.typing")
