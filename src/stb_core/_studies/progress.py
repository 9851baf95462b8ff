"""Which built-in studies a player has completed, and which that opens."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._base.checks import items_of, one_of, show
from .._base.errors import LimitError, StudyError
from .._base.public import public
from .._base.saves import fields, seal, unseal
from .builtin import builtin_studies
from .limits import MAX_COMPLETED
from .study import Study

_FORMAT, _VERSION = "stb-study-progress", 1


@public
@dataclass(frozen=True, init=False)
class StudyProgress:
    """The first built-in study is open from the start, and each completed one opens the next."""

    completed: tuple[str, ...]
    """The ids of the completed studies, in the order of `builtin_studies`."""

    def __init__(self, completed: Iterable[Study | str] = ()) -> None:
        listed = items_of(completed, "completed", StudyError, MAX_COMPLETED, in_any_order=True)
        if len(listed) > MAX_COMPLETED:
            raise LimitError(f"completed lists too many studies: the limit is {MAX_COMPLETED:,}")
        done = set(map(_id_of, listed))
        vars(self)["completed"] = tuple(id_ for id_ in _ids() if id_ in done)

    @classmethod
    def from_json(cls, text: str | bytes) -> StudyProgress:
        """The progress that `to_json` stored."""

        def build(body: dict[str, Any]) -> StudyProgress:
            return cls(*fields(body, "completed"))

        return unseal(text, _FORMAT, _VERSION, build)

    def to_json(self) -> str:
        """The completed studies, for `from_json`."""
        return seal(_FORMAT, _VERSION, {"completed": self.completed})

    @property
    def unlocked(self) -> tuple[str, ...]:
        """The ids of the open studies, completed ones included, in order."""
        ids, done = _ids(), self.completed
        return tuple(
            id_
            for index, id_ in enumerate(ids)
            if not index or id_ in done or ids[index - 1] in done
        )

    def is_unlocked(self, study: Study | str) -> bool:
        """Whether a built-in study, or the one with this id, is open."""
        return _id_of(study) in self.unlocked

    def complete(self, study: Study | str) -> StudyProgress:
        """This progress with one more study completed. An app may let a player skip ahead."""
        return type(self)((*self.completed, study))


def _ids() -> list[str]:
    return [study.id for study in builtin_studies() if study.id]


def _id_of(study: object) -> str:
    if not isinstance(study, Study):
        return one_of(study, _ids(), "study", StudyError)
    # Wording may change between releases, so a study from an old save need not be equal.
    for builtin in builtin_studies():
        if (builtin.id, builtin.board, builtin.rolls) == (study.id, study.board, study.rolls):
            return str(builtin.id)
    raise StudyError(f"progress counts only those of builtin_studies(), not {show(study)}")
