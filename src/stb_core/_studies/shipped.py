"""The files of the `data` folder, and the stored records of the built-in studies."""

from __future__ import annotations

import json
import pkgutil
from functools import cache
from typing import NamedTuple

from .._rules.board import Board
from .._rules.dice import Roll
from .._rules.rules import Rules

PACK_FILES = {"basic": "basic.json", "advanced": "advanced.json"}


class ShippedStudy(NamedTuple):
    board: Board
    rolls: tuple[Roll, ...]
    id: str
    title: str
    lesson: str


def shipped_text(name: str) -> str:
    """A file of the `data` folder."""
    return (pkgutil.get_data(__name__, f"data/{name}") or b"").decode()


@cache
def records_of(pack: str) -> tuple[ShippedStudy, ...]:
    return tuple(
        ShippedStudy(
            Rules.from_dict(stored["rules"]).board(stored["open"]),
            tuple(stored["rolls"]),
            stored["id"],
            stored["title"],
            stored["lesson"],
        )
        for stored in json.loads(shipped_text(PACK_FILES[pack]))
    )


def place_in_packs(
    id_: str | None, board: Board, rolls: tuple[Roll, ...]
) -> tuple[str, int] | None:
    """A built-in study's pack, and its number there. Its wording may be of another release."""
    for pack in PACK_FILES if id_ else ():
        for number, record in enumerate(records_of(pack), start=1):
            if (record.id, record.board, record.rolls) == (id_, board, rolls):
                return pack, number
    return None
