"""Shut the Box: rules, exact odds, optimal play, CPU opponents, hints and studies.

`__init__.pyi` lists the public names. Each is imported on first use, so that a program pays only
for what it needs.
"""

from importlib import import_module as _import_module

from . import _released
from ._base.forks import guard_forks as _guard_forks
from ._base.old_numpy import read_newer_arrays as _read_newer_arrays
from ._base.public import listed_names as _listed_names

__version__ = "1.1.0"

_MODULE_OF = _listed_names(__spec__)
__all__ = sorted(_MODULE_OF)

_released.keep_old_modules()
_read_newer_arrays()
_guard_forks()


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(_import_module(_MODULE_OF[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
