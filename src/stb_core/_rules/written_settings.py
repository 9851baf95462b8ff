"""Settings as people write them, in files and on command lines."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .._base.checks import one_of, plain_word, show
from .._base.errors import BoardError, RulesError
from .._base.limits import MAX_TILES
from .settings import SETTINGS, preset_settings
from .typed_text import read_tiles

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
    if (
        name in ("max_tiles", "opening_tile")
        and isinstance(value, str)
        and plain_word(value) in ("none", "null", "")
    ):
        return None
    if name == "tiles" and isinstance(value, (list, tuple)):
        return [_read_number(number) for number in value[: MAX_TILES + 1]]
    if name in ("preset", "scoring", "one_die", "moves", "operations"):
        return value
    value = _read_number(value)
    if name == "tiles" and isinstance(value, str):
        try:
            return read_tiles(value)
        except BoardError as error:
            raise RulesError(f"tiles: {error}") from None
    return value


def _is_wordlike(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, int) and value in (0, 1))


def _read_number(value: object) -> object:
    """A whole number that was quoted or written as 12.0; anything else unchanged."""
    if isinstance(value, str) and (match := re.fullmatch(r"\s*([+-]?\d{1,18})(\.0)?\s*", value)):
        return int(match[1])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
