"""The public names, for type checkers and editors. `__init__` imports them lazily."""

from ._export import conformance_vectors, export_csv, export_strategy, strategy_schema
from ._game.game import Game
from ._game.log import Action, Turn
from ._game.review import Decision, Luck, Review, TurnReview, review
from ._players.comparison import RulesOdds, compare
from ._players.hard import Hard, WinChance
from ._players.hints import Hint, Option, hint
from ._players.simple import Easy, HighTile, Normal, RandomPolicy
from ._players.win_chances import MatchOdds, win_chances
from ._rules.board import Board, Move, Pick
from ._rules.documents import write_atomically
from ._rules.errors import (
    BoardError,
    GameError,
    GoalError,
    LimitError,
    MissingExtraError,
    MoveError,
    OptionError,
    PolicyError,
    RollError,
    RulesError,
    SaveError,
    StbError,
    StudyError,
)
from ._rules.policy import Policy
from ._rules.rules import Rules
from ._rules.settings import MoveRule, OneDie, Scoring
from ._rules.standings import Elimination, Standings, UntilTotal
from ._rules.typed import parse_roll, parse_tiles
from ._solver.arrays import legal_moves
from ._solver.goals import AtMost, Maximize
from ._solver.odds import Odds, evaluate
from ._solver.simulation import Simulation, simulate
from ._solver.solution import BestMoves, Solution, solve
from ._studies import (
    Difficulty,
    Foresight,
    Study,
    StudyBatch,
    StudyHint,
    StudyPlay,
    StudyProgress,
    StudySolution,
    builtin_studies,
    foresight,
    generate_study,
    solve_studies,
    solve_study,
    study_difficulty,
)

__all__ = [
    "Action",
    "AtMost",
    "BestMoves",
    "Board",
    "BoardError",
    "Decision",
    "Difficulty",
    "Easy",
    "Elimination",
    "Foresight",
    "Game",
    "GameError",
    "GoalError",
    "Hard",
    "HighTile",
    "Hint",
    "LimitError",
    "Luck",
    "MatchOdds",
    "Maximize",
    "MissingExtraError",
    "Move",
    "MoveError",
    "MoveRule",
    "Normal",
    "Odds",
    "OneDie",
    "Option",
    "OptionError",
    "Pick",
    "Policy",
    "PolicyError",
    "RandomPolicy",
    "Review",
    "RollError",
    "Rules",
    "RulesError",
    "RulesOdds",
    "SaveError",
    "Scoring",
    "Simulation",
    "Solution",
    "Standings",
    "StbError",
    "Study",
    "StudyBatch",
    "StudyError",
    "StudyHint",
    "StudyPlay",
    "StudyProgress",
    "StudySolution",
    "Turn",
    "TurnReview",
    "UntilTotal",
    "WinChance",
    "builtin_studies",
    "compare",
    "conformance_vectors",
    "evaluate",
    "export_csv",
    "export_strategy",
    "foresight",
    "generate_study",
    "hint",
    "legal_moves",
    "parse_roll",
    "parse_tiles",
    "review",
    "simulate",
    "solve",
    "solve_studies",
    "solve_study",
    "strategy_schema",
    "study_difficulty",
    "win_chances",
    "write_atomically",
]
