"""Forking while other threads use the library.

A child inherits every lock as it stood, but not the thread that would have released it. The library
imports and compiles on first use, under Python's import locks. So every late import goes through
`late_import`, which holds a lock that a fork waits for.
"""

import os
import sys
from functools import cache, cached_property
from importlib import import_module
from threading import RLock, local
from types import ModuleType
from typing import Any
from weakref import WeakSet

_LONGEST_WAIT = 120
"""Seconds. No import takes so long unless it is itself waiting for the thread that forks."""
_gate = RLock()
_locks: WeakSet[RLock] = WeakSet()


class _FirstUse(local):
    """Each thread has its own share of the lock, so that none waits while another compiles."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.held: list[RLock] = []
        with _gate:
            _locks.add(self.lock)

    def hold_all(self) -> None:
        _gate.acquire()
        self.held.append(_gate)
        self.held.extend(lock for lock in list(_locks) if lock.acquire(timeout=_LONGEST_WAIT))

    def release_all(self) -> None:
        while self.held:
            self.held.pop().release()


first_use = _FirstUse()


def late_import(name: str, package: str | None = None) -> ModuleType:
    with first_use.lock:
        return import_module(name, package)


class LateModule:
    """A module that is imported when one of its names is first used.

    Import the real one under `if TYPE_CHECKING:`, so that its types and its layer are checked.
    """

    def __init__(self, name: str, package: str | None = None) -> None:
        self._path = name, package
        self._module: ModuleType | None = None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Tools probe every object of a module for such names.
            raise AttributeError(name)
        self._module = self._module or late_import(*self._path)
        return getattr(self._module, name)


@cache
def load_fork_hooks() -> None:
    """Call this, outside the lock, before importing anything that logs or uses a thread pool.

    Those two modules take locks before a fork, which an import that the fork waits for may need.
    The last hook to be registered runs first, so ours is registered again after each.
    """
    for module in ("logging", "concurrent.futures.thread"):
        _register_again()  # A fork that waits now would run only half of this module's hooks.
        late_import(module)
    _register_again()


def _register_again() -> None:
    with _gate:  # A fork that began with the hooks as they were ends first.
        _register(before=first_use.hold_all)


def _start_child() -> None:
    first_use.release_all()
    if sys.version_info < (3, 12):  # Until then, a cached property is computed under a lock.
        for name, module in list(sys.modules.items()):
            if name.startswith("stb_core."):
                for kind in vars(module).values():
                    for member in vars(kind).values() if isinstance(kind, type) else ():
                        if isinstance(member, cached_property):
                            vars(member)["lock"] = RLock()


_register = getattr(os, "register_at_fork", lambda **hooks: None)  # Windows can't fork.
_register(
    before=first_use.hold_all, after_in_parent=first_use.release_all, after_in_child=_start_child
)
