"""The names of a game's seats."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from .._base.checks import as_integer, items_of, show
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
            raise GameError(f"a player's name must be some text, not {show(name)}")
        if len(name) > MAX_NAME_LENGTH:
            raise LimitError(f"the name {show(name)} is too long: the limit is {MAX_NAME_LENGTH}")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise GameError(f"the name {show(name)} holds a control character: use plain text")
    return tuple(map(str, names))
