"""A study, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .._rules.board import Board, RollLike, check_board
from .._rules.box import Box
from .._rules.checks import as_integer, items_of, show
from .._rules.errors import LimitError, RollError, StudyError
from .._rules.rolls import Roll, dice_text
from .._rules.rules import Rules
from .._solver.study_limits import MAX_LESSON_LENGTH, MAX_STUDY_NAME_LENGTH, MAX_STUDY_ROLLS

_TEXT_LIMITS = {
    "id": MAX_STUDY_NAME_LENGTH,
    "title": MAX_STUDY_NAME_LENGTH,
    "lesson": MAX_LESSON_LENGTH,
}


@dataclass(frozen=True, init=False, repr=False)
class Study:
    """A board with its future rolls in view: each the total, or the faces, of all the dice."""

    board: Board
    rolls: tuple[Roll, ...]
    id: str | None
    title: str | None
    lesson: str | None
    """What the study teaches."""

    def __init__(
        self,
        board: Board,
        rolls: Iterable[RollLike],
        *,
        id: str | None = None,
        title: str | None = None,
        lesson: str | None = None,
    ) -> None:
        vars(self).update(
            board=check_board(board),
            rolls=_check_rolls(board.rules._box, rolls),
            id=_check_text(id, "id"),
            title=_check_text(title, "title"),
            lesson=_check_text(lesson, "lesson"),
        )

    @property
    def rules(self) -> Rules:
        """The rules of the board."""
        return self.board.rules

    def __repr__(self) -> str:
        texts = [f", {name}={text!r}" for name in _TEXT_LIMITS if (text := getattr(self, name))]
        return f"Study({self.board!r}, {self.rolls!r}{''.join(texts)})"


def check_study(study: Study) -> Study:
    if not isinstance(study, Study):
        raise StudyError(
            f"expected a Study, such as Study(rules.board(), [7, 5, 12]), not {show(study)}"
        )
    return study


def check_roll_count(count: int) -> None:
    if count > MAX_STUDY_ROLLS:
        raise LimitError(f"a study has too many rolls: the limit is {MAX_STUDY_ROLLS}")


def check_study_roll(box: Box, roll: object, where: str) -> Roll:
    """A roll of all the dice. A refusal begins with `where`."""
    try:
        total, highest = as_integer(roll), box.dice * box.faces
        if total is not None and not box.dice <= total <= highest:
            raise RollError(
                f"{dice_text(box.dice)} can't make {show(total)}: "
                f"totals run from {box.dice} to {highest}"
            )
        checked = box.check_roll(roll)
        if isinstance(checked, tuple) and len(checked) < box.dice:
            raise RollError(f"{show(checked)} is one die, but a study throws all {box.dice}")
    except RollError as error:
        raise RollError(f"{where}: {error}") from None
    return checked


def _check_rolls(box: Box, rolls: object) -> tuple[Roll, ...]:
    listed = items_of(rolls, "a study's rolls", RollError, MAX_STUDY_ROLLS)
    check_roll_count(len(listed))
    return tuple(
        check_study_roll(box, roll, f"roll {index + 1} (rolls[{index}])")
        for index, roll in enumerate(listed)
    )


def _check_text(text: object, name: str) -> str | None:
    if text is None:
        return None
    if isinstance(text, str) and len(text) > _TEXT_LIMITS[name]:
        raise LimitError(
            f"the {name} {show(text)} is too long: the limit is {_TEXT_LIMITS[name]:,} characters"
        )
    if not isinstance(text, str) or not text.strip():
        raise StudyError(f"a study's {name} must be some text or None, not {show(text)}")
    return str(text)
