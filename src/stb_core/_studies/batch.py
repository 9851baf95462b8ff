"""Solving an array of roll sequences on one board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .._base.blocks import Progress, check_options
from .._base.public import public
from .._rules.board import Board, check_board, state_of
from .._rules.table import table_of
from .._solver.array_types import np, npt


@public
@dataclass(frozen=True, eq=False, repr=False)
class StudyBatch:
    """What `solve_studies` found: read-only arrays, with an item for each sequence of rolls."""

    solutions: npt.NDArray[np.int64]
    """How many lines shut the box."""
    best_score: npt.NDArray[Any]
    """The lowest score that any line ends on: int64, or Python ints where that is too small."""

    def __post_init__(self) -> None:
        self.solutions.flags.writeable = self.best_score.flags.writeable = False

    @property
    def solvable(self) -> npt.NDArray[np.bool_]:
        """Whether the study can be won."""
        solvable = self.solutions > 0
        solvable.flags.writeable = False
        return solvable

    def to_dict(self) -> dict[str, Any]:
        """Each array as a list, ready for JSON, and the scores again as text."""
        scores = self.best_score.tolist()
        return {
            "solvable": self.solvable.tolist(),
            "solutions": self.solutions.tolist(),
            "best_score": scores,
            "best_score_text": [str(score) for score in scores],
        }

    def __len__(self) -> int:
        return len(self.solutions)

    def __reduce__(self) -> tuple[Any, ...]:
        return StudyBatch, (self.solutions, self.best_score)

    def __repr__(self) -> str:
        return f"<StudyBatch of {len(self):,} studies: {self.solvable.sum():,} solvable>"


def solve_studies(
    board: Board,
    rolls: npt.ArrayLike,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> StudyBatch:
    """Solve a study of this board for each row of `rolls`.

    `rolls` holds totals, in the shape (studies, rolls), or faces, in the shape (studies, rolls,
    dice). A shorter sequence is padded at its end with 0.
    """
    from .searching.many_studies import outcome_rows, search_batch

    table, threads = table_of(check_board(board).rules), check_options(threads, progress)
    return StudyBatch(
        *search_batch(table, state_of(board), outcome_rows(table, rolls), threads, progress)
    )
