"""Forking while other threads use the library.

A child inherits every lock as it stood, but not the thread that would have released it. The library
imports and compiles on first use, under Python's import locks, so a fork waits for that to end.
A lock of our own would have to stand around every late import, so the threads' stacks are read.
"""

from __future__ import annotations

import _imp
import os
import sys
import time
from _thread import RLock, get_ident
from contextlib import suppress
from functools import cached_property
from traceback import walk_stack
from types import FrameType

_LONGEST_WAIT = 120
"""Seconds. No import takes so long unless it is itself waiting for the thread that forks."""
_POLL = 0.005


def guard_forks() -> None:
    if hasattr(os, "register_at_fork"):
        # The thread pool and `logging`, which it imports, take locks before a fork, and an import
        # that we wait for may need those locks. The last to register runs first, so they go first.
        import concurrent.futures.thread  # noqa: F401

        os.register_at_fork(
            before=_wait_for_imports, after_in_parent=_allow_imports, after_in_child=_start_child
        )


def _wait_for_imports() -> None:
    if not any(_is_ours(frame) for stack in _other_stacks() for frame in stack):
        return
    deadline = time.monotonic() + _LONGEST_WAIT
    while time.monotonic() < deadline:
        _imp.acquire_lock()  # Held through the fork, so that no import starts after the look.
        if not any(map(_is_importing, _other_stacks())):
            return
        _imp.release_lock()
        time.sleep(_POLL)


def _allow_imports() -> None:
    with suppress(RuntimeError):  # The lock wasn't taken.
        _imp.release_lock()


def _start_child() -> None:
    _allow_imports()
    if sys.version_info < (3, 12):  # Until then, a cached property is computed under a lock.
        for name, module in list(sys.modules.items()):
            if name.startswith("stb_core."):
                for kind in vars(module).values():
                    for member in vars(kind).values() if isinstance(kind, type) else ():
                        if isinstance(member, cached_property):
                            vars(member)["lock"] = RLock()


def _other_stacks() -> list[list[FrameType]]:
    tops = (top for thread, top in sys._current_frames().items() if thread != get_ident())
    return [[frame for frame, _ in walk_stack(top)] for top in tops]


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == "stb_core"


def _is_importing(stack: list[FrameType]) -> bool:
    """Whether a stack, innermost first, is in an import of the library or one that it began."""
    in_import = False
    for frame in stack:
        in_import |= frame.f_code.co_filename == "<frozen importlib._bootstrap>"
        if _is_ours(frame) and (in_import or frame.f_code.co_name == "<module>"):
            return True
    return False
