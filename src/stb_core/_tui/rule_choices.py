"""The rules that the setup form offers. Any others come from the command line or a rules file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import stb_core as stb


class Setting:
    """A line of the form. It knows each value by a key, which is the value as text."""

    def __init__(self, caption: str, choices: Iterable[tuple[Any, str]]) -> None:
        self.caption = caption
        self.values: dict[str, Any] = {}
        self.captions: dict[str, str] = {}
        for value, words in choices:
            self.values[str(value)], self.captions[str(value)] = value, words


def _each(numbers: Iterable[int], words: Callable[[int], str] = str) -> list[tuple[int, str]]:
    return [(number, words(number)) for number in numbers]


_MOVES = {
    "any": "any tiles that add up",
    "simple": "simple: the total, or both faces",
    "thai": "Thai: one tile a roll",
    "faces": "either face, both, or the total",
}
_SCORINGS = {
    "sum": "sum of the open tiles",
    "digits": "open tiles read as digits",
    "count": "count of the open tiles",
}
_ONE_DIE = {
    "optional-high-shut": "allowed once the high tiles are shut",
    "optional-low-total": "allowed once the total is low",
    "required-high-shut": "required once the high tiles are shut",
    "required-low-total": "required once the total is low",
    "never": "never",
}
_LOW_TOTALS = (*range(1, 13), 45, 55, 78)  # The last three are all of 9, 10 and 12 tiles.
_OPERATIONS = [
    (["sum"], "their sum"),
    (["sum", "difference"], "their sum or difference"),
    (["sum", "product"], "their sum or product"),
    (["sum", "face"], "their sum, or either face"),
    (["sum", "difference", "product", "quotient"], "any of + − × ÷"),
]

SETTINGS = {
    "tiles": Setting("Tiles", _each(range(3, 25), "1 to {}".format)),
    "rows": Setting("Rows", [(1, "one"), (2, "two")]),
    "dice": Setting("Dice", _each(range(1, 5))),
    "moves": Setting("Moves", _MOVES.items()),
    "scoring": Setting("Scoring", _SCORINGS.items()),
    "one_die": Setting("One die", _ONE_DIE.items()),
    "low_total": Setting(
        "A low total", [(None, "what one die can show"), *_each(_LOW_TOTALS, "{} or less".format)]
    ),
    "instant_win": Setting("Instant win", [(False, "no"), (True, "yes")]),
    "operations": Setting("The dice make", _OPERATIONS),
    "max_tiles": Setting(
        "Tiles a move", [(None, "any number"), *_each(range(1, 5), "at most {}".format)]
    ),
    "opening_tile": Setting("Opening tile", [(None, "any"), *_each(range(1, 10))]),
    "unlucky": Setting(
        "Unlucky total", [([], "none"), *(([total], str(total)) for total in range(2, 13))]
    ),
    "lives": Setting("Lives", [(0, "none"), *_each(range(1, 6))]),
    "doubles_earn_life": Setting("Doubles", [(False, "earn nothing"), (True, "earn a life")]),
}
"""Where `Rules.to_dict` may leave a setting out, its default comes first."""


def rules_from(keys: Mapping[str, str]) -> stb.Rules:
    return stb.Rules(**{name: SETTINGS[name].values[key] for name, key in keys.items()})


def in_forms_words(refusal: str) -> str:
    """A refusal names the library's settings, but the player knows only the form's captions."""
    text = refusal.replace("moves='any'", f'the moves "{_MOVES["any"]}"')
    text = re.sub(r"(optional|required)-\w+-\w+", lambda rule: f'"{_ONE_DIE[rule[0]]}"', text)
    named = r"\b([a-z]+(_[a-z]+)+|^operations|^unlucky)\b"
    return re.sub(named, lambda name: _caption(name[0]), text)


def _caption(name: str) -> str:
    return f'"{SETTINGS[name].caption}"' if name in SETTINGS else name.replace("_", " ")


def keys_of(preset: str) -> dict[str, str]:
    written = stb.Rules.preset(preset).to_dict()
    written["tiles"] = len(written["tiles"])
    return {
        name: str(written.get(name, next(iter(setting.values))))
        for name, setting in SETTINGS.items()
    }
