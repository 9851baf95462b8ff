"""The two packs of studies that ship with the library."""

from __future__ import annotations

from functools import cache

from .._base.checks import one_of
from .._base.errors import StudyError
from .packs import records_of
from .study import Study


def builtin_studies(pack: str = "basic") -> tuple[Study, ...]:
    """Twenty studies, the easiest first: "basic" rises by level, and "advanced" by trials."""
    return _studies_of(one_of(pack, Study.PACKS, "pack", StudyError))


@cache
def _studies_of(pack: str) -> tuple[Study, ...]:
    return tuple(Study(**record._asdict()) for record in records_of(pack))
