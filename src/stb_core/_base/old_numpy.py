"""Lets NumPy 1.26 open the arrays in our values that were pickled under NumPy 2.

NumPy 2 renamed `numpy.core` to `numpy._core`. NumPy 1.26 answers to the new name for all but
`numeric`, which pickle protocol 5 names.
"""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


class _RenamedNumeric:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "numpy._core.numeric" else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = import_module("numpy.core.numeric").__getattribute__


def read_newer_arrays() -> None:
    sys.meta_path.append(_RenamedNumeric())  # Last, so that it is never asked under NumPy 2.
