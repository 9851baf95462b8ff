"""Which daily studies have been solved. The library's progress counts only the packs."""

from __future__ import annotations

import re
from dataclasses import dataclass

import stb_core as stb

from ..._base.checks import show
from ..._base.saves import member, unwrap, wrap

_FORMAT = "stb-play-daily-studies"


@dataclass(frozen=True)
class DailyStudies:
    solved: frozenset[str] = frozenset()
    """Their ids."""

    def complete(self, study: stb.Study) -> DailyStudies:
        return DailyStudies(self.solved | {str(study.id)})

    @classmethod
    def from_json(cls, data: bytes) -> DailyStudies:
        solved = member(unwrap(data, _FORMAT, 1), "solved", list)
        for id_ in solved:
            if not (isinstance(id_, str) and re.fullmatch(r"daily-\d{4}-\d\d-\d\d", id_, re.ASCII)):
                shown = show(id_)
                raise stb.SaveError(f"'solved' must list ids such as daily-2026-01-31, not {shown}")
        return cls(frozenset(solved))

    def to_json(self) -> str:
        return wrap(_FORMAT, 1, {"solved": sorted(self.solved)})
