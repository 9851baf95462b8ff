"""NumPy for annotations, in modules that must not load it.

It is imported only if a tool such as `typing.get_type_hints` reads one of them.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["np", "npt"]


class _LateModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # Tools probe every object of a module for such names.
            raise AttributeError(name)
        return getattr(import_module(self._name), name)


if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
else:
    np, npt = _LateModule("numpy"), _LateModule("numpy.typing")
