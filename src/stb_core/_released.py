"""What opens the pickles of earlier releases: modules that are gone, and states that changed."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ._base.forks import late_import

_GONE = (
    "_rules.errors", "_rules.frozen", "_solver.float_costs", "_solver.odds", "_solver.simulation",
    "_rules.scoreboard", "_rules.standings", "_players.comparison", "_players.simple",
    "_players.win_chances", "_studies.difficulty", "_studies.foresight_bound", "_studies.progress",
)  # fmt: skip
"""Private modules of release 1.0."""
_PRIVATE = {"FloatCosts": "._solver.costs", "Scoreboard": "._play.scoreboard"}
"""Where the private classes among them are now. The others are public."""
_NUMERIC = "numpy._core.numeric"
"""NumPy 2's arrays name it under pickle protocol 5. Every NumPy 1.26 has only its old name."""


class _Importer:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_known = name == _NUMERIC or name in (f"{__package__}.{gone}" for gone in _GONE)
        return ModuleSpec(name, self) if is_known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        real = late_import("numpy.core.numeric") if module.__name__ == _NUMERIC else None
        vars(module)["__getattr__"] = real.__getattribute__ if real else _find


def answer_for_old_modules() -> None:
    sys.meta_path.append(_Importer())  # Last, so that it is asked only about missing modules.


def _find(name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(late_import(_PRIVATE.get(name, "."), __package__), name)


def game_parts(state: dict[str, Any]) -> tuple[Any, ...]:
    """Release 1.0 pickled a `Game` whole. These are its rounds, its ending and its actions."""
    start = state["_start"].scoreboard
    return start.rounds, start.ending, [action for action, _ in state["_history"]]


def gym_state(state: dict[str, Any]) -> dict[str, Any]:
    """An environment's or an agent's, as it is pickled today.

    Release 1.0 pickled the whole encoding in place of its rules, and a mask without lives.
    """
    state = state | {"_encoding": getattr(state["_encoding"], "rules", state["_encoding"])}
    if "_mask" in state:
        state.update(_state=state.pop("_mask"), _missed=None)
    return state


def tile_set_fields(values: list[Any]) -> list[Any]:
    """Release 1.0 stored no lives. A move has no such field, and so leaves the last one over."""
    return [*values, 0]


def fields_by_name(kind: Any, state: dict[str, Any] | list[Any]) -> dict[str, Any]:
    """A dataclass's fields, from a pickle that may hold them as a list, and lack the last ones."""
    made: object = kind(**state) if isinstance(state, dict) else kind(*state)
    return vars(made)


def next_dice(board: Any, goal: object, standings: object) -> int:
    """What an option didn't yet hold: the dice that the hint for the board it leaves advises."""
    asked = None if goal == "win" else goal
    return int(late_import(".", __package__).hint(board, None, asked, standings).best)


def why_not_played(decision: Any, other: object) -> Any:
    """A decision of release 1.0 has no hint or standings, so only the score can be gone into."""
    if decision.win_cost:
        worded = late_import("._players.reasons", __package__).worded
        return worded("long-run", decision.best, other, goal="win")
    if decision.best != decision.best_for_score:
        return None
    return late_import(".", __package__).hint(decision.board, decision.roll).why_not(other)
