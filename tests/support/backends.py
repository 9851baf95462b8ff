"""Choosing the back end for a stretch of a test."""

from contextlib import contextmanager

from stb_core._solver.compiling.backend import choice

BACKENDS = ("numpy", "numba")


@contextmanager
def backend(name):
    before = dict(vars(choice))
    choice.forced, choice.is_compiled = name, False
    try:
        yield
    finally:
        vars(choice).update(before)


def on_each_backend(work):
    found = []
    for name in BACKENDS:
        with backend(name):
            found.append(work())
    return found
