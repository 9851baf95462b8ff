"""Shut the Box: rules, exact odds, optimal play, CPU opponents, hints and studies.

`__init__.pyi` lists the public names. Each is imported on first use, so that a program pays only
for what it needs.
"""

from ._base.forks import late_import as _late_import
from ._released import answer_for_old_modules as _answer_for_old_modules

__version__ = "1.3.0"

# `lazy_loader.attach_stub` can't read a stub in a zip file, and imports outside the lock.
_STUB = __loader__.get_data(__file__.rpartition("__init__")[0] + "__init__.pyi").decode()
_LINES = (line.split() for line in _STUB.splitlines() if line.startswith("from "))
_MODULE_OF = {words[3]: words[1] for words in _LINES}
__all__ = sorted(_MODULE_OF)

_answer_for_old_modules()


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(_late_import(_MODULE_OF[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
