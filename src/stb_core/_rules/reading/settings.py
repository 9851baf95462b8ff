"""Settings as people write them in files and on command lines, such as "2d6" or "1:10"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..._base.checks import one_of, plain_word, show
from ..._base.errors import BoardError, LimitError, RulesError
from ..._base.limits import MAX_DICE
from ..settings import SETTINGS, preset_settings
from .typed_text import plain_text, read_tiles, words_of

_NUMBER = "[0-9]{1,18}"
_PAIR = re.compile(rf"({_NUMBER}) ?(?::|=>?|->) ?(-?{_NUMBER}(?:\.[0-9]+)?)")
_DIE = re.compile(
    rf"(?:(?P<count>{_NUMBER})?(?: ?d| ?[x×*] ?d?))?"
    rf"(?:(?P<sides>{_NUMBER})|[\[(](?P<faces>[^][()]*)[\])]|(?P<weights>\{{[^{{}}]*\}}))"
    r"(?:(?:[ ,;+&]|and)+|$)"
)
_OPERATION_SIGNS = {
    "+": "sum", "-": "difference", "*": "product", "×": "product", "/": "quotient", "÷": "quotient",
}  # fmt: skip


def _read_dice(text: str) -> list[object]:
    """Each die of "2d6", "d6+d8", "6,8", "2d[1,2,2,3]" or "d6 {1:2, 6:3}"."""
    plain = plain_text(text, "dice", RulesError)
    is_lone_number = re.fullmatch(rf"{_NUMBER}[ ,;]*", plain)  # It is a count, not one die's sides.
    # As in Python and JSON, brackets round the whole text hold the dice, not one die's faces.
    if re.fullmatch(r"[\[(](?:[^][()]|[\[(][^][()]*[\])])*[\])]", plain):
        plain = plain[1:-1].strip()
    if "d" in plain and re.search(rf"\+ ?{_NUMBER}(?![0-9]* ?[dx×*])", plain):
        raise RulesError(
            f"dice can't add a number to a roll, as in {show(text)}: write 2d6 or d6+d8"
        )
    dice: list[object] = []
    while plain or not dice:
        if is_lone_number or not (die := _DIE.match(plain)):
            raise RulesError(
                "dice must be a count, or dice such as 2d6, d6+d8, 2d[1,2,2,3] or 2d{1:1,2:3}, "
                f"not {show(text)}"
            )
        count = int(die["count"] or 1)
        if not count:
            raise RulesError(f"{show(die[0])} in the dice {show(text)} is no die: leave it out")
        if len(dice) + count > MAX_DICE:
            raise LimitError(f"{show(text)} is too many dice: the limit is {MAX_DICE}")
        dice += [_die(die)] * count
        plain = plain[die.end() :]
    return dice


def _die(die: re.Match[str]) -> object:
    if die["sides"]:
        return int(die["sides"])
    if die["weights"]:
        return _read_pairs(die["weights"], "a die's weights", "{1:1, 2:3}")
    return _read_numbers(die["faces"], "a die's faces", "[1,2,2,3]")


def _read_pairs(text: str, name: str, example: str) -> dict[int, float]:
    """The table that is written "1:10, 2:5" or "{1 = 10}". Its values are checked by the rules."""
    plain = plain_text(text, name, RulesError)
    pairs = _PAIR.findall(plain)
    if words_of(_PAIR.sub(" ", plain)):
        raise RulesError(f"{name} must be pairs such as {example}, not {show(text)}")
    table = {int(key): float(value) if "." in value else int(value) for key, value in pairs}
    if len(table) < len(pairs):
        raise RulesError(f"{name} give a number twice in {show(text)}: keep one")
    return table


def _read_numbers(text: str, name: str, example: str) -> list[int]:
    words = words_of(plain_text(text, name, RulesError))
    if not all(re.fullmatch(_NUMBER, word) for word in words):
        raise RulesError(f"{name} must be whole numbers such as {example}, not {show(text)}")
    return [int(word) for word in words]


def _read_operations(text: str) -> list[str]:
    """Names, or signs such as "+-*/"."""
    plain = plain_text(text, "operations", RulesError)
    if not re.search("[a-z]", plain):
        plain = "".join(f" {_OPERATION_SIGNS.get(sign, sign)} " for sign in plain)
    return words_of(plain)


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
        settings[name] = read_value(name, value)
    preset = preset_settings(settings.pop("preset", "standard"))
    return preset | settings


def read_value(name: str, value: object) -> object:
    if name in ("instant_win", "doubles_earn_life"):
        return _TRUTH.get(plain_word(str(value)), value) if _is_wordlike(value) else value
    if name in _NOTHING and _is_nothing(value):
        return _NOTHING[name]
    if name in ("preset", "scoring", "one_die", "moves"):
        return value
    if name == "operations":
        return _read_operations(value) if isinstance(value, str) else value
    value = _whole_numbers(value, _DEEPEST_VALUE)
    match name, value:
        case "tiles", str(text):
            try:
                return read_tiles(text)
            except BoardError as error:
                raise RulesError(f"tiles: {error}") from None
        case "dice", str(text):
            return _read_dice(text)
        case "dice", list(dice):
            return [die for item in dice for die in _dice_in(item)]
        case "points", str() | int():
            return _read_pairs(str(value), "points", "1:10, 2:5")
        case "unlucky", str(text):
            return _read_numbers(text, "unlucky", "7 or 7,11")
        case "unlucky", int(total):
            return [total]
    return value


def _dice_in(item: object) -> list[object]:
    """In a list of dice, the text "[1,2,2]" is one die's faces."""
    return _read_dice(f"[{item}]") if isinstance(item, str) else [item]


def _is_nothing(value: object) -> bool:
    return value is None or (isinstance(value, str) and plain_word(value) in ("none", "null", ""))


def _is_wordlike(value: object) -> bool:
    return isinstance(value, str) or (isinstance(value, int) and value in (0, 1))


def _whole_numbers(value: object, depth: int) -> object:
    """Whole numbers that were quoted or written as 12.0; anything else unchanged."""
    if depth and isinstance(value, (list, tuple)):
        return [_whole_numbers(item, depth - 1) for item in value]
    if depth and isinstance(value, Mapping):
        return {key: _whole_numbers(member, depth - 1) for key, member in value.items()}
    if isinstance(value, str) and (match := re.fullmatch(r"\s*([+-]?\d{1,18})(\.0)?\s*", value)):
        return int(match[1])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value
