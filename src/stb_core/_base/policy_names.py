"""The names of policies, among which a level is written "level:4.5"."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from .checks import one_of, plain_word, show
from .errors import PolicyError

LEVEL = "level:"
_NUMBER = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e-?\d+)?")


def level_name(level: float) -> str:
    return f"{LEVEL}{float(level)!r}".removesuffix(".0")


def known_name(name: object, names: Collection[str], kind: str) -> str:
    """One of `names` or a level, as the library spells it."""
    typed = unicodedata.normalize("NFKC", name[:200]) if isinstance(name, str) else ""
    level = re.fullmatch(r"\s*level(?:\s*[:=]|[_-])?\s*(.*?)\s*", typed, re.IGNORECASE | re.DOTALL)
    if not level:
        return one_of(name, [*names, f"{LEVEL}N"], kind, PolicyError)
    number = plain_word(level[1]).replace(",", ".")
    if not _NUMBER.fullmatch(number) or float(number) > 10:
        raise PolicyError(
            f"a level must be a number from 0 to 10, as in {LEVEL}4.5, not {show(name)}"
        )
    return level_name(float(number))
