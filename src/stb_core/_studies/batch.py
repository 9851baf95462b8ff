"""Solving an array of roll sequences on one board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .._base.blocks import Progress, check_options
from .._base.public import public, shapes
from .._rules.board import Board, check_board, state_of
from .._rules.table import table_of
from .._solver.array_types import np, npt
from .searching.many_studies import search_batch


@public
@dataclass(frozen=True, eq=False, repr=False)
class StudyBatch:
    """What `solve_studies` found: read-only arrays, with an item for each sequence of rolls.

    Attributes:
        solutions: How many lines shut the box.
        best_score: The lowest score that any line ends on: int64, or Python ints where that is too
            small.
    """

    solutions: npt.NDArray[np.int64]
    best_score: npt.NDArray[Any]

    def __post_init__(self) -> None:
        self.solutions.flags.writeable = self.best_score.flags.writeable = False

    @property
    def solvable(self) -> npt.NDArray[np.bool_]:
        """Whether the study can be won."""
        solvable = self.solutions > 0
        solvable.flags.writeable = False
        return solvable

    def to_dict(self) -> shapes.StudyBatchDict:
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

    Args:
        board: Where every study starts.
        rolls: Totals, in the shape (studies, rolls), or faces, in the shape (studies, rolls, dice).
            A shorter sequence is padded at its end with 0.
        threads: How many to work on; by default, one for each processor.
        progress: Called with the work done and the work in all.

    Returns:
        The number of winning lines and the lowest score of each row.

    Raises:
        RollError: If `rolls` has another shape, or a roll that the dice can't make.
        OptionError: If `threads` or `progress` can't be used.
        LimitError: If there are too many studies, rolls or threads, or a study is too large.

    Example:
        >>> board = stb.Rules().board([1, 5, 7, 8])
        >>> stb.solve_studies(board, [[8, 7, 6], [12, 2, 0]]).best_score.tolist()
        [0, 9]
    """
    table, threads = table_of(check_board(board).rules), check_options(threads, progress)
    return StudyBatch(*search_batch(table, state_of(board), rolls, threads, progress))
