"""Pickles of release 1.0 name private modules. Those that have since moved are answered here."""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType

_GONE = (
    "_rules.errors", "_rules.frozen", "_solver.float_costs", "_solver.odds", "_solver.simulation",
    "_rules.scoreboard", "_rules.standings", "_players.comparison", "_players.simple",
    "_players.win_chances", "_studies.difficulty", "_studies.foresight_bound", "_studies.progress",
)  # fmt: skip
_PRIVATE = {"FloatCosts": "._solver.costs", "Scoreboard": "._play.scoreboard"}
"""Where the private classes among them are now. The others are public."""


def keep_old_modules() -> None:
    for name in _GONE:
        module = sys.modules[f"{__package__}.{name}"] = ModuleType(f"{__package__}.{name}")
        vars(module)["__getattr__"] = _find


def _find(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(import_module(_PRIVATE.get(name, "."), __package__), name)
