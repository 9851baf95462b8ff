"""Ctrl-C while numba is at work."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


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
