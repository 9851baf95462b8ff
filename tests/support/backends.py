"""Choosing the back end for a stretch of a test."""

import math
from contextlib import contextmanager
from unittest import mock

import pytest

from stb_core._solver import array_types
from stb_core._solver.compiling.backend import choice, why_no_kernels

BACKENDS = ("numpy", "numba")


@contextmanager
def backend(name):
    before = dict(vars(choice))
    choice.forced, choice.is_compiled = name, False
    try:
        if name == "numba" and (reason := why_no_kernels()):
            pytest.skip(f"needs numba, but {reason}")  # Or else NumPy would stand in for it.
        yield
    finally:
        vars(choice).update(before)


def on_each_backend(work):
    found = []
    for name in BACKENDS:
        with backend(name):
            found.append(work())
    return found


def with_and_without_arrays(work):
    """Exact work goes to arrays only on larger boxes than a brute force can check."""
    found = []
    for least in (math.inf, -1):
        with mock.patch.object(array_types, "NUMPY_SPREAD", least):
            found.append(work())
    return found
