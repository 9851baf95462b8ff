"""The settings that are lists or tables, written as text: "2d6", "1:10" or "sum, product"."""

from __future__ import annotations

import re

from .._base.checks import show
from .._base.errors import LimitError, RulesError
from .._base.limits import MAX_DICE
from .typed_text import plain_text, words_of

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


def read_dice(text: str) -> list[object]:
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
        return read_pairs(die["weights"], "a die's weights", "{1:1, 2:3}")
    return read_numbers(die["faces"], "a die's faces", "[1,2,2,3]")


def read_pairs(text: str, name: str, example: str) -> dict[int, float]:
    """The table that is written "1:10, 2:5" or "{1 = 10}". Its values are checked by the rules."""
    plain = plain_text(text, name, RulesError)
    pairs = _PAIR.findall(plain)
    if words_of(_PAIR.sub(" ", plain)):
        raise RulesError(f"{name} must be pairs such as {example}, not {show(text)}")
    table = {int(key): float(value) if "." in value else int(value) for key, value in pairs}
    if len(table) < len(pairs):
        raise RulesError(f"{name} give a number twice in {show(text)}: keep one")
    return table


def read_numbers(text: str, name: str, example: str) -> list[int]:
    words = words_of(plain_text(text, name, RulesError))
    if not all(re.fullmatch(_NUMBER, word) for word in words):
        raise RulesError(f"{name} must be whole numbers such as {example}, not {show(text)}")
    return [int(word) for word in words]


def read_operations(text: str) -> list[str]:
    """Names, or signs such as "+-*/"."""
    plain = plain_text(text, "operations", RulesError)
    if not re.search("[a-z]", plain):
        plain = "".join(f" {_OPERATION_SIGNS.get(sign, sign)} " for sign in plain)
    return words_of(plain)
