"""Words that the library and the command line share."""

from __future__ import annotations

import unicodedata


def roll_text(roll: int | tuple[int, ...]) -> str:
    """A roll as people type it: "5+3" or "8"."""
    return str(roll) if isinstance(roll, int) else "+".join(map(str, roll))


def dice_text(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def plain_name(name: str) -> str:
    """One spelling for each person, since an accent may be stored as a mark of its own."""
    return unicodedata.normalize("NFC", name).strip()
