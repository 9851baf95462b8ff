"""Rules and boards as the columns of a flat row, which pandas and CSV take as they are."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from .._rules.board import Board
from .._rules.custom_moves import CustomMoves
from .._rules.dice import Die, plain_die
from .._rules.rules import Rules


def flat_row(rules: Rules | None, columns: dict[str, Any]) -> dict[str, Any]:
    """These columns, with one for every setting, used or not, so that any rows line up.

    `low_total` comes last, so that a program that counts columns finds each where it expects it.
    """
    if rules is None:
        return columns
    return _setting_columns(rules) | columns | {"low_total": rules.low_total}


@lru_cache(maxsize=1)
def _setting_columns(rules: Rules) -> dict[str, Any]:
    """Lists are parted by spaces, since a spreadsheet would take "1-9" for a date."""
    moves = rules.moves
    return {
        "tiles": _spaced(rules.tiles[: len(rules.tiles) // rules.rows]),
        "rows": rules.rows,
        "scoring": rules.scoring.value,
        "one_die": rules.one_die.value,
        "moves": repr(moves) if isinstance(moves, CustomMoves) else moves.value,
        "max_tiles": rules.max_tiles,
        "dice": rules.dice,
        "faces": rules.faces,
        "dice_faces": _spaced(map(_die_text, rules._settings.dice)),
        "instant_win": rules.instant_win,
        "points": _spaced(f"{number}={points}" for number, points in rules.points.items()),
        "operations": _spaced(rules.operations),
        "opening_tile": rules.opening_tile,
        "unlucky": _spaced(rules.unlucky),
        "lives": rules.lives,
        "doubles_earn_life": rules.doubles_earn_life,
    }


def board_columns(board: Board) -> dict[str, Any]:
    return {"open": _spaced(board.labels), "mask": board.mask, "lives_left": board.lives}


def _spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def _die_text(die: Die) -> str:
    if die == plain_die(len(die)):
        return f"d{len(die)}"
    return "d{" + ",".join(f"{face}:{weight}" for face, weight in die) + "}"
