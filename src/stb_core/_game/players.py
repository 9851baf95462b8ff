"""The names of a game's seats."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from .._base.checks import as_integer, items_of
from .._base.codes import refusal
from .._base.errors import GameError, LimitError
from .._base.limits import MAX_NAME_LENGTH, MAX_SEATS
from .._play.standings import check_seat_count


def player_names(players: int | Iterable[str]) -> tuple[str, ...]:
    if as_integer(players) is not None:
        return tuple(f"Player {seat + 1}" for seat in range(check_seat_count(players)))
    names = items_of(
        players, "players", GameError, MAX_SEATS, expected="a count or a list of names"
    )
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise refusal(GameError, "name-missing", given=name)
        if len(name) > MAX_NAME_LENGTH:
            raise refusal(LimitError, "name-too-long", given=name, limit=MAX_NAME_LENGTH)
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise refusal(GameError, "name-not-plain", given=name)
    return tuple(map(str, names))
