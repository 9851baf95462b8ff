"""The studies that ship with the library: two packs, a player's progress, and one a day.

The daily study is read from a list that never changes, so that no tuning of the generator can
alter a day.
"""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from .._base.checks import items_of, one_of, show
from .._base.errors import LimitError, StudyError
from .._base.limits import MAX_COMPLETED
from .._base.public import public
from .._base.saves import fields, seal, unseal
from .._rules.board import Board
from .._rules.rules import Rules
from .shipped import place_in_packs, records_of, shipped_text
from .study import Study

_FORMAT, _VERSION = "stb-study-progress", 2


def builtin_studies(pack: str = "basic") -> tuple[Study, ...]:
    """Twenty studies, the easiest first: "basic" rises by level, and "advanced" by trials.

    Args:
        pack: "basic" or "advanced".

    Returns:
        The pack's studies, each with an id, a title and a lesson.

    Raises:
        StudyError: If there is no such pack.

    Example:
        >>> len(stb.builtin_studies("advanced"))
        20
    """
    return _studies_of(one_of(pack, Study.PACKS, "pack", StudyError))


@cache
def _studies_of(pack: str) -> tuple[Study, ...]:
    return tuple(Study(**record._asdict()) for record in records_of(pack))


@public
@dataclass(frozen=True, init=False)
class StudyProgress:
    """Each pack's first study is open from the start, and each completed one opens the next.

    Args:
        completed: Built-in studies, or their ids, in any order.

    Attributes:
        completed: The ids of the completed studies, pack by pack, in the order of
            `builtin_studies`.

    Raises:
        StudyError: If `completed` is not a list of built-in studies or their ids.
        LimitError: If the list is too long.

    Example:
        >>> first, second, *_ = stb.builtin_studies()
        >>> stb.StudyProgress().complete(first).is_unlocked(second)
        True
    """

    completed: tuple[str, ...]

    def __init__(self, completed: Iterable[Study | str] = ()) -> None:
        listed = items_of(completed, "completed", StudyError, MAX_COMPLETED, in_any_order=True)
        if len(listed) > MAX_COMPLETED:
            raise LimitError(f"completed lists too many studies: the limit is {MAX_COMPLETED:,}")
        done = set(map(_id_of, listed))
        vars(self)["completed"] = tuple(id_ for id_ in _ids(*Study.PACKS) if id_ in done)

    @classmethod
    def from_json(cls, text: str | bytes) -> StudyProgress:
        """The progress that `to_json` stored.

        Args:
            text: What `to_json` returned.

        Returns:
            Progress with the same completed studies.

        Raises:
            SaveError: If the text is damaged, of another kind or from a later release.
        """
        return unseal(text, _FORMAT, _VERSION, lambda body: cls(*fields(body, "completed")))

    def to_json(self) -> str:
        """The completed studies, for `from_json`.

        Returns:
            JSON text, with a format version and a checksum.
        """
        version = _VERSION if self.completed_in("advanced") else 1
        return seal(_FORMAT, version, {"completed": self.completed})

    @property
    def unlocked(self) -> tuple[str, ...]:
        """The ids of the basic pack's open studies, as from `unlocked_in`."""
        return self.unlocked_in("basic")

    def completed_in(self, pack: str) -> tuple[str, ...]:
        """The ids of a pack's completed studies, in order.

        Args:
            pack: "basic" or "advanced".

        Returns:
            The ids, in the order of `builtin_studies`.

        Raises:
            StudyError: If there is no such pack.
        """
        return tuple(id_ for id_ in _ids(pack) if id_ in self.completed)

    def unlocked_in(self, pack: str) -> tuple[str, ...]:
        """The ids of a pack's open studies, completed ones included, in order.

        Args:
            pack: "basic" or "advanced".

        Returns:
            The ids, in the order of `builtin_studies`.

        Raises:
            StudyError: If there is no such pack.
        """
        ids, done = _ids(pack), self.completed
        return tuple(
            id_
            for index, id_ in enumerate(ids)
            if not index or id_ in done or ids[index - 1] in done
        )

    def is_unlocked(self, study: Study | str) -> bool:
        """Whether a built-in study of either pack, or the one with this id, is open.

        Args:
            study: A built-in study, or its id.

        Returns:
            True for the first of a pack, a completed one, and the one after a completed one.

        Raises:
            StudyError: If the study is not a built-in one.
        """
        id_ = _id_of(study)
        return any(id_ in self.unlocked_in(pack) for pack in Study.PACKS)

    def complete(self, study: Study | str) -> StudyProgress:
        """This progress with one more study completed. An app may let a player skip ahead.

        Args:
            study: A built-in study, or its id.

        Returns:
            A new progress; this one is unchanged.

        Raises:
            StudyError: If the study is not a built-in one.
        """
        return type(self)((*self.completed, study))


def _ids(*packs: str) -> list[str]:
    return [str(study.id) for pack in packs for study in builtin_studies(pack)]


def _id_of(study: object) -> str:
    if not isinstance(study, Study):
        return one_of(study, _ids(*Study.PACKS), "study", StudyError)
    if not place_in_packs(study.id, study.board, study.rolls):
        raise StudyError(f"progress counts only those of builtin_studies(), not {show(study)}")
    return str(study.id)


def daily_study(date: datetime.date) -> Study:
    """The same study for everyone on that date, for ever. Mondays are easy, and Sundays hard.

    Args:
        date: Any day.

    Returns:
        A study on the tiles 1 to 12, which can be won.

    Raises:
        StudyError: If `date` is not a `datetime.date`.

    Example:
        >>> import datetime
        >>> stb.daily_study(datetime.date(2026, 12, 25)).id
        'daily-2026-12-25'
    """
    if not isinstance(date, datetime.date):
        raise StudyError(f"a daily study needs a datetime.date, not {show(date)}")
    days, name = _days(), datetime.date.isoformat(date)
    dice, mask, rolls = days[(date.toordinal() - 1) % len(days)]
    board = Board(Rules(12, dice=dice), mask)
    return Study(board, rolls, id=f"daily-{name}", title=f"Daily study, {name}")


@cache
def _days() -> list[tuple[int, int, list[int]]]:
    """Whole weeks, from a Monday."""
    return [(dice, mask, rolls) for dice, mask, rolls in json.loads(shipped_text("daily.json"))]
