"""Solving one study, and measuring how hard it is."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from .._base.errors import LimitError
from .._base.public import public, shapes
from .._rules.board import Move
from .reasoning.reasoner import Reasoner
from .reasoning.splitting import Splitting, why_no_splitting
from .searching.one_study import search_study
from .searching.results import Search, Step
from .study import Study

LEVEL_ODDS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, *(2**n for n in range(6, 15)))
"""Random play wins a study of level n once in more than `LEVEL_ODDS[n - 1]` tries."""
LEVELS = len(LEVEL_ODDS)
HIGH_TILE_FAILS_FROM = 8


@public
@dataclass(frozen=True, repr=False)
class StudySolution:
    """What `solve_study` found.

    Attributes:
        study: The study that was solved.
        moves: The first line, in canonical order, that ends on `best_score`.
        best_score: The lowest score that any line ends on: 0 if the study can be won.
        solutions: How many lines shut the box.
    """

    study: Study
    moves: tuple[Move, ...]
    best_score: int
    solutions: int

    @property
    def solvable(self) -> bool:
        """Whether the study can be won."""
        return self.solutions > 0

    def lines(self) -> Iterator[tuple[Move, ...]]:
        """Every line that shuts the box, in canonical order, each made when it is asked for.

        Yields:
            The moves of one line, in the order of the rolls.
        """
        if self.solvable:
            for line in search_study(self.study).best_lines():
                yield _as_moves(self.study, line)

    def to_dict(self) -> shapes.StudySolutionDict:
        """What `stb study solve --json` prints: the study, this solution and the difficulty."""
        return {
            **self.study.to_dict(),
            "solvable": self.solvable,
            "solutions": self.solutions,
            "best_score": self.best_score,
            "best_score_text": str(self.best_score),
            "moves": [move.to_dict() for move in self.moves],
            "difficulty": study_difficulty(self.study).to_dict(),
        }

    def __repr__(self) -> str:
        found = (
            f"solutions {self.solutions:,}" if self.solvable else f"best score {self.best_score}"
        )
        return f"<StudySolution: {found}; moves {', '.join(map(str, self.moves)) or 'none'}>"


def solve_study(study: Study) -> StudySolution:
    """Whether a study can be won, in how many ways, and one best line.

    Args:
        study: The board and its rolls.

    Returns:
        The number of winning lines, the lowest score, and a line that ends on it.

    Raises:
        LimitError: If the study has too many positions or winning lines.

    Example:
        >>> study = stb.Study(stb.Rules().board([1, 5, 7, 8]), [8, 7, 6])
        >>> [move.tiles for move in stb.solve_study(study).moves]
        [(8,), (7,), (1, 5)]
    """
    found = search_study(study)
    moves = _as_moves(study, next(found.best_lines()))
    return StudySolution(study, moves, found.best_score, found.solutions)


def _as_moves(study: Study, line: tuple[Step, ...]) -> tuple[Move, ...]:
    return tuple([Move._unchecked(study.rules, mask) for mask, _ in line if mask])


@public
@dataclass(frozen=True)
class Difficulty:
    """What `study_difficulty` measured. A wrong move is one that throws a win away.

    Attributes:
        solutions: How many lines shut the box.
        choices: On how many rolls of the first winning line a wrong move is legal.
        random_chance: The chance that uniformly random legal moves win.
        high_tile_fails: Whether `HighTile` loses.
        trap_depth: The most rolls that can still be played after a wrong move.
        splits: How many different wins there are, whichever of two equal rolls takes which tiles.
        trials: How many wrong ways a person must refute: 0 if sure steps suffice, None if nothing
            wins. This and `splits` are None too where `explain_study` refuses the study, which says
            why.
    """

    solutions: int
    choices: int
    random_chance: float
    high_tile_fails: bool
    trap_depth: int
    splits: int | None = None
    trials: int | None = None

    @property
    def level(self) -> int | None:
        """1 to 20 by `random_chance`, but at most 7 if `HighTile` wins; None if nothing wins."""
        if not self.solutions:
            return None
        level = level_by_chance(self.random_chance)
        return level if self.high_tile_fails else min(level, HIGH_TILE_FAILS_FROM - 1)

    def to_dict(self) -> shapes.DifficultyDict:
        """Every figure, ready for JSON."""
        return {
            "solutions": self.solutions,
            "choices": self.choices,
            "random_chance": self.random_chance,
            "high_tile_fails": self.high_tile_fails,
            "trap_depth": self.trap_depth,
            "splits": self.splits,
            "trials": self.trials,
            "level": self.level,
        }


def study_difficulty(study: Study) -> Difficulty:
    """Measure a study. Every figure is computed, never sampled.

    Args:
        study: The board and its rolls.

    Returns:
        Its level, and the figures that say how hard it is.

    Raises:
        LimitError: If the study has too many positions or winning lines.

    Example:
        >>> study = stb.Study(stb.Rules().board([1, 5, 7, 8]), [8, 7, 6])
        >>> stb.study_difficulty(study).random_chance
        0.5
    """
    found = search_study(study)
    difficulty = difficulty_of(found)
    if why_no_splitting(found.table, found.start):
        return difficulty
    if not found.solutions:
        return replace(difficulty, splits=0)
    splitting = Splitting(found.table, study.board.mask, study.rolls)
    with suppress(LimitError):  # Whatever was measured within the limit is kept.
        difficulty = replace(difficulty, splits=splitting.splits(splitting.start))
        difficulty = replace(difficulty, trials=Reasoner(splitting).trials())
    return difficulty


def level_by_chance(random_chance: float) -> int:
    # Rounded, so that a chance on the edge of a level doesn't depend on its last bit.
    return max(bisect_left(LEVEL_ODDS, round(1 / random_chance, 6)), 1)


def difficulty_of(found: Search) -> Difficulty:
    """The figures that come from playing the rolls in order."""
    if not found.solutions:
        return Difficulty(0, 0, 0.0, True, 0)
    state, choices, high_tile_fails = found.start, 0, False
    for played, step in enumerate(next(found.best_lines())):
        legal = found.steps(state, played)
        choices += legal != found.best_steps(state, played)
        # HighTile plays the first of all lines, so it wins only if that is the first to win.
        high_tile_fails |= step != legal[0]
        state = step.after
    lines, chance, depth = found.prospect(found.start, 0)
    return Difficulty(lines, choices, chance, high_tile_fails, depth)
