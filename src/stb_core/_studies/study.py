"""A study, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from .._base.checks import as_integer, items_of, listing, show
from .._base.errors import LimitError, RollError, StudyError
from .._base.limits import MAX_LESSON_LENGTH, MAX_STUDY_NAME_LENGTH, MAX_STUDY_ROLLS
from .._base.public import public, shapes
from .._base.saves import fields, seal, unseal
from .._base.wording import dice_text
from .._rules.board import Board, RollLike, check_board
from .._rules.dice import Roll, plain_roll
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .shipped import PACK_FILES, place_in_packs

_FORMAT, _VERSION = "stb-study", 3
_TEXT_LIMITS = {
    "id": MAX_STUDY_NAME_LENGTH,
    "title": MAX_STUDY_NAME_LENGTH,
    "lesson": MAX_LESSON_LENGTH,
    "note": MAX_LESSON_LENGTH,
}


@public
@dataclass(frozen=True, init=False, repr=False)
class Study:
    """A board with its future rolls in view: each the total, or the faces, of all the dice.

    Args:
        board: The open tiles and the lives at the start.
        rolls: The rolls, in the order of play.
        id: A name for programs to know it by.
        title: A name to show.
        lesson: What the study teaches.

    Attributes:
        PACKS: The names that `builtin_studies` takes.
        board: The open tiles and the lives at the start.
        rolls: Each a total, or a tuple of faces.
        id: A name for programs, or None.
        title: A name to show, or None.
        lesson: What the study teaches, or None.

    Raises:
        RollError: If a roll is not one that all the dice can make.
        StudyError: If the id, title or lesson is blank, or not text.
        LimitError: If there are too many rolls, or a text is too long.

    Example:
        >>> study = stb.Study(stb.Rules().board([1, 5, 7, 8]), [8, 7, 6])
        >>> stb.Study.from_json(study.to_json()) == study
        True
    """

    PACKS: ClassVar[tuple[str, ...]] = tuple(PACK_FILES)

    board: Board
    rolls: tuple[Roll, ...]
    id: str | None
    title: str | None
    lesson: str | None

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
            rolls=_check_rolls(table_of(board.rules), rolls),
            id=check_text(id, "id"),
            title=check_text(title, "title"),
            lesson=check_text(lesson, "lesson"),
        )

    @property
    def rules(self) -> Rules:
        """The rules of the board."""
        return self.board.rules

    @classmethod
    def from_json(cls, text: str | bytes) -> Study:
        """The study that `to_json` stored.

        Args:
            text: What `to_json` returned.

        Returns:
            A study equal to the stored one.

        Raises:
            SaveError: If the text is damaged, of another kind or from a later release.
        """
        return unseal(text, _FORMAT, _VERSION, study_from_record)

    def to_json(self) -> str:
        """The study with its rules and wording, for `from_json`.

        Returns:
            JSON text, with a format version and a checksum.
        """
        return seal(_FORMAT, self.rules.format_version, study_record(self))

    def to_dict(self) -> shapes.StudyDict:
        """What `stb study show --json` prints. `number` counts from 1 in a built-in `pack`."""
        pack, number = place_in_packs(self.id, self.board, self.rolls) or (None, None)
        return {
            "number": number,
            "id": self.id,
            "title": self.title,
            "lesson": self.lesson,
            **self.board.to_dict(),
            "rolls": [plain_roll(roll) for roll in self.rolls],
            "pack": pack,
        }

    def __repr__(self) -> str:
        wording = {"id": self.id, "title": self.title, "lesson": self.lesson}
        texts = [f", {name}={text!r}" for name, text in wording.items() if text]
        return f"Study({self.board!r}, {self.rolls!r}{''.join(texts)})"


def study_record(study: Study) -> dict[str, Any]:
    """A study as every save holds it."""
    return {
        "rules": study.rules.to_dict(),
        "board": study.board.mask,
        **({"lives": study.board.lives} if study.rules.has_lives else {}),
        "rolls": study.rolls,
        "id": study.id,
        "title": study.title,
        "lesson": study.lesson,
    }


def study_from_record(record: object) -> Study:
    names = ["rules", "board", "rolls", "id", "title", "lesson"]
    stored_rules = record.get("rules") if isinstance(record, dict) else None
    if stored_rules is not None and Rules.from_dict(stored_rules).has_lives:
        names.append("lives")
    rules, mask, rolls, id_, title, lesson, *lives = fields(record, *names)
    board = Board(Rules.from_dict(rules), mask, *lives)
    return Study(board, rolls, id=id_, title=title, lesson=lesson)


def check_study(study: Study) -> Study:
    if not isinstance(study, Study):
        raise StudyError(
            f"expected a Study, such as Study(rules.board(), [7, 5, 12]), not {show(study)}"
        )
    return study


def check_roll_count(count: int) -> None:
    if count > MAX_STUDY_ROLLS:
        raise LimitError(f"a study has too many rolls: the limit is {MAX_STUDY_ROLLS}")


@lru_cache(maxsize=32)
def totals_of_all_dice(table: Table) -> tuple[int, ...]:
    return tuple(sorted({sum(roll) for roll, _ in table.outcomes(table.dice)}))


def check_study_roll(table: Table, roll: object, where: str) -> Roll:
    """A roll of all the dice. A refusal begins with `where`."""
    try:
        total, totals = as_integer(roll), totals_of_all_dice(table)
        if total is not None and total not in totals:
            has_gaps = len(totals) <= totals[-1] - totals[0]
            possible = f"run from {totals[0]} to {totals[-1]}"
            raise RollError(
                f"{dice_text(table.dice)} can't make {show(total)}: "
                f"totals {f'are {listing(totals)}' if has_gaps else possible}"
            )
        checked = table.check_roll(roll)
        if isinstance(checked, tuple) and len(checked) < table.dice:
            raise RollError(f"{show(checked)} is one die, but a study throws all {table.dice}")
    except RollError as error:
        raise RollError(f"{where}: {error}") from None
    return checked


def _check_rolls(table: Table, rolls: object) -> tuple[Roll, ...]:
    listed = items_of(rolls, "a study's rolls", RollError, MAX_STUDY_ROLLS)
    check_roll_count(len(listed))
    return tuple(
        check_study_roll(table, roll, f"roll {index + 1} (rolls[{index}])")
        for index, roll in enumerate(listed)
    )


def check_text(text: object, name: str) -> str | None:
    if text is None:
        return None
    if isinstance(text, str) and len(text) > _TEXT_LIMITS[name]:
        raise LimitError(
            f"the {name} {show(text)} is too long: the limit is {_TEXT_LIMITS[name]:,} characters"
        )
    if not isinstance(text, str) or not text.strip():
        raise StudyError(f"the {name} must be some text or None, not {show(text)}")
    return str(text)
