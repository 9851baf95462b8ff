"""The choice between NumPy and compiled kernels.

Loading numba takes about a second, so it is put off until it pays back: until the work that ran
in NumPy, with the work at hand, would have taken about as long. STB_BACKEND=numpy or
STB_BACKEND=numba in the environment settles the choice instead.
"""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType

from ..._base.checks import one_of
from ..._base.errors import MissingExtraError, OptionError, install_command
from ..._base.forks import late_import, load_fork_hooks
from ..._base.work import LOADING_NUMBA


class _BackendChoice:
    def __init__(self) -> None:
        self.is_compiled = False
        """Whether all work now goes to the kernels."""
        self.work_left: float = LOADING_NUMBA
        self.forced = os.environ.get("STB_BACKEND") or None


choice = _BackendChoice()


def use_kernels(numpy_work: float) -> bool:
    """Whether to do in kernels some work that would cost this much in NumPy."""
    if not choice.is_compiled:
        choice.work_left -= numpy_work
        if choice.work_left <= 0 or choice.forced:
            choice.is_compiled = why_no_kernels() is None
    return choice.is_compiled


def require_kernels(work: str) -> None:
    """Before work that only kernels can do, which is named as in "solving 24 tiles"."""
    if not use_kernels(LOADING_NUMBA):
        raise MissingExtraError(f"{work} needs numba, but {why_no_kernels()}")


def why_no_kernels() -> str | None:
    names = ("numpy", "numba")
    if choice.forced and one_of(choice.forced, names, "STB_BACKEND", OptionError) == "numpy":
        return "STB_BACKEND is numpy: unset it"
    return _why_no_numba()


@cache
def _why_no_numba() -> str | None:
    load_fork_hooks()
    try:
        with ctrl_c_postponed():
            numba = late_import("numba")
    except (ImportError, OSError) as error:  # The second, if LLVM's library is missing.
        return f"it can't be imported ({error}): run {install_command('numba')}"
    return "NUMBA_DISABLE_JIT turns it off: unset that" if numba.config.DISABLE_JIT else None


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    """Hold back a Ctrl-C until the block ends, and then pass it to the program's own handler.

    LLVM calls back into Python, and a KeyboardInterrupt raised in such a call is dropped. One that
    is raised elsewhere can leave numba half set up for the rest of the process.
    """
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield  # No Python handler will run in this thread.
        return
    heard: list[FrameType | None] = []
    signal.signal(signal.SIGINT, lambda _, frame: heard.append(frame))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            handler(signal.SIGINT, heard[0])
