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
from typing import Any

from .._base.checks import items_of, one_of, show
from .._base.errors import LimitError, StudyError
from .._base.limits import MAX_COMPLETED
from .._base.public import public
from .._base.saves import fields, seal, unseal
from .._rules.board import Board
from .._rules.rules import Rules
from .shipped import place_in_packs, records_of, shipped_text
from .study import Study


def builtin_studies(pack: str = "basic") -> tuple[Study, ...]:
    """Twenty studies, the easiest first: "basic" rises by level, and "advanced" by trials."""
    return _studies_of(one_of(pack, Study.PACKS, "pack", StudyError))


@cache
def _studies_of(pack: str) -> tuple[Study, ...]:
    return tuple(Study(**record._asdict()) for record in records_of(pack))


_FORMAT, _VERSION = "stb-study-progress", 2


@public
@dataclass(frozen=True, init=False)
class StudyProgress:
    """Each pack's first study is open from the start, and each completed one opens the next."""

    completed: tuple[str, ...]
    """The ids of the completed studies, pack by pack, in the order of `builtin_studies`."""

    def __init__(self, completed: Iterable[Study | str] = ()) -> None:
        listed = items_of(completed, "completed", StudyError, MAX_COMPLETED, in_any_order=True)
        if len(listed) > MAX_COMPLETED:
            raise LimitError(f"completed lists too many studies: the limit is {MAX_COMPLETED:,}")
        done = set(map(_id_of, listed))
        vars(self)["completed"] = tuple(id_ for id_ in _ids(*Study.PACKS) if id_ in done)

    @classmethod
    def from_json(cls, text: str | bytes) -> StudyProgress:
        """The progress that `to_json` stored."""

        def build(body: dict[str, Any]) -> StudyProgress:
            return cls(*fields(body, "completed"))

        return unseal(text, _FORMAT, _VERSION, build)

    def to_json(self) -> str:
        """The completed studies, for `from_json`."""
        version = _VERSION if self.completed_in("advanced") else 1
        return seal(_FORMAT, version, {"completed": self.completed})

    @property
    def unlocked(self) -> tuple[str, ...]:
        """The ids of the basic pack's open studies, as from `unlocked_in`."""
        return self.unlocked_in("basic")

    def completed_in(self, pack: str) -> tuple[str, ...]:
        """The ids of a pack's completed studies, in order."""
        return tuple(id_ for id_ in _ids(pack) if id_ in self.completed)

    def unlocked_in(self, pack: str) -> tuple[str, ...]:
        """The ids of a pack's open studies, completed ones included, in order."""
        ids, done = _ids(pack), self.completed
        return tuple(
            id_
            for index, id_ in enumerate(ids)
            if not index or id_ in done or ids[index - 1] in done
        )

    def is_unlocked(self, study: Study | str) -> bool:
        """Whether a built-in study of either pack, or the one with this id, is open."""
        id_ = _id_of(study)
        return any(id_ in self.unlocked_in(pack) for pack in Study.PACKS)

    def complete(self, study: Study | str) -> StudyProgress:
        """This progress with one more study completed. An app may let a player skip ahead."""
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
    """The same study for everyone on that date, for ever. Mondays are easy, and Sundays hard."""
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
