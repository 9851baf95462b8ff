"""Shut the Box: rules, exact odds, optimal play, CPU opponents, hints and studies.

Each name is imported on first use, so that a program pays only for what it needs.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

__version__ = "1.0.0"

_NAMES_BY_MODULE = {
    "_rules.errors": (
        "BoardError GameError GoalError LimitError MissingExtraError MoveError OptionError "
        "PolicyError RollError RulesError SaveError StbError StudyError"
    ),
    "_rules.rules": "Rules",
    "_rules.settings": "MoveRule OneDie Scoring",
    "_rules.board": "Board Move Pick",
    "_rules.typed": "parse_roll parse_tiles",
    "_rules.standings": "Elimination Standings UntilTotal",
    "_rules.policy": "Policy",
    "_rules.documents": "write_atomically",
    "_solver.goals": "AtMost Maximize",
    "_solver.solution": "BestMoves Solution solve",
    "_solver.odds": "Odds evaluate",
    "_solver.arrays": "legal_moves",
    "_solver.simulation": "Simulation simulate",
    "_players.simple": "Easy HighTile Normal RandomPolicy",
    "_players.hard": "Hard WinChance",
    "_players.hints": "Hint Option hint",
    "_players.win_chances": "MatchOdds win_chances",
    "_players.comparison": "RulesOdds compare",
    "_studies": (
        "Difficulty Foresight Study StudyBatch StudyHint StudyPlay StudyProgress StudySolution "
        "builtin_studies foresight generate_study solve_studies solve_study study_difficulty"
    ),
    "_export": "conformance_vectors export_csv export_strategy strategy_schema",
    "_game.game": "Game",
    "_game.log": "Action Turn",
    "_game.review": "Decision Luck Review TurnReview review",
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

if _TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f".{_MODULE_OF[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
