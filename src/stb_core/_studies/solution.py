"""Solving one study."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._base.public import public
from .._base.shapes import score_fields
from .._rules.board import Move
from .difficulty import study_difficulty
from .search import search_study
from .searched import Step
from .study import Study


@public
@dataclass(frozen=True, repr=False)
class StudySolution:
    """What `solve_study` found."""

    study: Study
    moves: tuple[Move, ...]
    """The first line, in canonical order, that ends on `best_score`."""
    best_score: int
    """The lowest score that any line ends on: 0 if the study can be won."""
    solutions: int
    """How many lines shut the box."""

    @property
    def solvable(self) -> bool:
        """Whether the study can be won."""
        return self.solutions > 0

    def lines(self) -> Iterator[tuple[Move, ...]]:
        """Every line that shuts the box, in canonical order, each made when it is asked for."""
        if self.solvable:
            for line in search_study(self.study).best_lines():
                yield _as_moves(self.study, line)

    def to_dict(self) -> dict[str, Any]:
        """What `stb study solve --json` prints: the study, this solution and the difficulty."""
        return self.study.to_dict() | {
            "solvable": self.solvable,
            "solutions": self.solutions,
            **score_fields("best_score", self.best_score),
            "moves": [move.to_dict() for move in self.moves],
            "difficulty": study_difficulty(self.study).to_dict(),
        }

    def __repr__(self) -> str:
        found = (
            f"solutions {self.solutions:,}" if self.solvable else f"best score {self.best_score}"
        )
        return f"<StudySolution: {found}; moves {', '.join(map(str, self.moves)) or 'none'}>"


def solve_study(study: Study) -> StudySolution:
    """Whether a study can be won, in how many ways, and one best line."""
    found = search_study(study)
    moves = _as_moves(study, next(found.best_lines()))
    return StudySolution(study, moves, found.best_score, found.solutions)


def _as_moves(study: Study, line: tuple[Step, ...]) -> tuple[Move, ...]:
    return tuple([Move._unchecked(study.rules, mask) for mask, _ in line if mask])
