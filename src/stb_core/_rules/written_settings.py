"""Settings as people write them, in files and on command lines."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .._base.checks import one_of, plain_word, show
from .._base.errors import BoardError, RulesError
from .settings import SETTINGS, preset_settings
from .typed_settings import read_dice, read_numbers, read_operations, read_pairs
from .typed_text import read_tiles

_DEEPEST_VALUE = 2
"""A list of dice, and in it a die's faces or weights."""
_NOTHING: dict[str, object] = {
    "max_tiles": None, "opening_tile": None, "points": None, "unlucky": (), "lives": 0,
    "low_total": None,
}  # fmt: skip
"""What "none" means, for the settings that can be turned off."""
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


def read_settings(written: object) -> dict[str, Any]:
    """Arguments for `Rules` from a mapping as people write it, perhaps naming a preset."""
    if not isinstance(written, Mapping):
        raise RulesError(f"rules must be a mapping of settings to values, not {show(written)}")
    settings: dict[str, Any] = {}
    for key, value in written.items():
        name = one_of(key, (*SETTINGS, "preset"), "setting", RulesError)
        if name in settings:
            raise RulesError(f"the setting {name} is given twice: keep one")
        settings[name] = _read_value(name, value)
    preset = preset_settings(settings.pop("preset", "standard"))
    return preset | settings


def _read_value(name: str, value: object) -> object:
    if name in ("instant_win", "doubles_earn_life"):
        return _TRUTH.get(plain_word(str(value)), value) if _is_wordlike(value) else value
    if name in _NOTHING and _is_nothing(value):
        return _NOTHING[name]
    if name in ("preset", "scoring", "one_die", "moves"):
        return value
    if name == "operations":
        return read_operations(value) if isinstance(value, str) else value
    value = _read_numbers(value, _DEEPEST_VALUE)
    match name, value:
        case "tiles", str(text):
            try:
                return read_tiles(text)
            except BoardError as error:
                raise RulesError(f"tiles: {error}") from None
        case "dice", str(text):
            return read_dice(text)
        case "dice", list(dice):
            return [die for item in dice for die in _dice_in(item)]
        case "points", str() | int():
            return read_pairs(str(value), "points", "1:10, 2:5")
        case "unlucky", str(text):
            return read_numbers(text, "unlucky", "7 or 7,11")
        case "unlucky", int(total):
            return [total]
    return value


def _dice_in(item: object) -> list[object]:
    """In a list of dice, the text "[1,2,2]" is one die's faces."""
    return read_dice(f"[{item}]") if isinstance(item, str) else [item]


def _is_nothing(value: object) -> bool:
    return value is None or (isinstance(value, str) and plain_word(value) in ("none", "null", ""))


def _is_wordlike(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, int) and value in (0, 1))


def _read_numbers(value: object, depth: int) -> object:
    """Whole numbers that were quoted or written as 12.0; anything else unchanged."""
    if depth and isinstance(value, (list, tuple)):
        return [_read_numbers(item, depth - 1) for item in value]
    if depth and isinstance(value, Mapping):
        return {key: _read_numbers(member, depth - 1) for key, member in value.items()}
    if isinstance(value, str) and (match := re.fullmatch(r"\s*([+-]?\d{1,18})(\.0)?\s*", value)):
        return int(match[1])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
