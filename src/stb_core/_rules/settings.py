"""The settings of a rule set: their values, the presets, and how people write them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from .._base.checks import as_integer, items_of, one_of, plain_word, show, whole_number
from .._base.errors import BoardError, LimitError, RulesError
from .._base.limits import MAX_TILE_NUMBER, MAX_TILES
from .._base.public import public
from .typed_text import read_tiles


@public
class Scoring(StrEnum):
    """What the open tiles score."""

    SUM = "sum"
    DIGITS = "digits"
    COUNT = "count"


@public
class OneDie(StrEnum):
    """When a single die may, or must, be thrown."""

    OPTIONAL_HIGH_SHUT = "optional-high-shut"
    OPTIONAL_LOW_TOTAL = "optional-low-total"
    REQUIRED_HIGH_SHUT = "required-high-shut"
    REQUIRED_LOW_TOTAL = "required-low-total"
    NEVER = "never"

    @property
    def is_required(self) -> bool:
        """Whether one die must be thrown once it may be."""
        return self.startswith("required")

    @property
    def by_total(self) -> bool:
        """Whether the open tiles' total, rather than the highest of them, allows one die."""
        return self.endswith("low-total")


@public
class MoveRule(StrEnum):
    """Which tiles a roll may shut."""

    ANY = "any"
    SIMPLE = "simple"
    THAI = "thai"


SETTINGS = (
    "tiles", "rows", "scoring", "one_die", "moves", "max_tiles", "dice", "faces", "instant_win",
)  # fmt: skip

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "1-10": {"tiles": 10},
    "1-12": {"tiles": 12},
    "simple": {"moves": MoveRule.SIMPLE},
    "thai": {"moves": MoveRule.THAI, "one_die": OneDie.NEVER},
    "the-300": {"tiles": 24, "dice": 4},
    "double-shutter": {"rows": 2, "one_die": OneDie.OPTIONAL_LOW_TOTAL},
}

_ONE_DIE_NAMES = {
    "optional": OneDie.OPTIONAL_HIGH_SHUT,
    "required": OneDie.REQUIRED_LOW_TOTAL,
    **{rule.value: rule for rule in OneDie},
}
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


def scoring_of(value: object) -> Scoring:
    return Scoring(one_of(value, [rule.value for rule in Scoring], "scoring", RulesError))


def move_rule_of(value: object) -> MoveRule:
    return MoveRule(one_of(value, [rule.value for rule in MoveRule], "moves", RulesError))


def one_die_of(value: object) -> OneDie:
    return _ONE_DIE_NAMES[one_of(value, _ONE_DIE_NAMES, "one_die", RulesError)]


def preset_settings(name: object) -> dict[str, Any]:
    return PRESETS[one_of(name, PRESETS, "preset", RulesError)]


def tile_numbers(tiles: object, rows: int) -> tuple[int, ...]:
    """The number on every tile, in bit order: the front row ascending, the back row reversed."""
    if as_integer(tiles) is not None:
        count = whole_number(tiles, "tiles", RulesError, 1, limit=MAX_TILES)
        front = list(range(1, count + 1))
    else:
        listed = items_of(
            tiles, "tiles", RulesError, MAX_TILES, expected="a count or a list", in_any_order=True
        )
        front = [
            whole_number(number, "a tile's number", RulesError, 1, limit=MAX_TILE_NUMBER)
            for number in listed
        ]
        half = sorted(set(front))
        if rows == 2 and front == half + half[::-1]:  # Another rule set's `tiles`.
            front = half
    if not front:
        raise RulesError("tiles is empty: a box needs at least one tile")
    if len(front) * rows > MAX_TILES:
        raise LimitError(f"too many tiles in {show(tiles)}: the limit is {MAX_TILES} in all rows")
    for number in front:
        if front.count(number) > 1:
            raise RulesError(f"tile {number} is listed twice: list each once (see also rows=2)")
    front.sort()
    return tuple(front + front[::-1] if rows == 2 else front)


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
    if name == "instant_win":
        return _TRUTH.get(plain_word(str(value)), value) if _is_wordlike(value) else value
    if name == "max_tiles" and isinstance(value, str) and plain_word(value) in ("none", "null", ""):
        return None
    if name == "tiles" and isinstance(value, (list, tuple)):
        return [_read_number(number) for number in value[: MAX_TILES + 1]]
    if name in ("preset", "scoring", "one_die", "moves"):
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
