"""The twenty studies that ship with the library."""

from __future__ import annotations

import json
import pkgutil
from functools import cache

from .._rules.rules import Rules
from .study import Study


@cache
def builtin_studies() -> tuple[Study, ...]:
    """One study of each level, the easiest first."""
    return tuple(
        Study(
            Rules.preset(record["preset"]).board(record["open"]),
            record["rolls"],
            id=record["id"],
            title=record["title"],
            lesson=record["lesson"],
        )
        for record in json.loads(pkgutil.get_data(__name__, "builtin.json") or b"")
    )
