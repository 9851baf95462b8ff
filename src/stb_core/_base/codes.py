"""The code of each refusal in play and of each wrong pick, with its English.

A sentence names every fact of its code, as `{fact}` or, with one of the `STYLES`, as
`{fact:style}`. The two tables are plain data, so that other languages can copy them.
docs/reasons.md says what each code and fact means.
"""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from string import Formatter
from typing import Any

from .checks import as_integer, show
from .errors import Error
from .limits import MAX_SAFE_INTEGER, MAX_SEATS, MAX_TYPED_LENGTH
from .wording import roll_text

_COVERED = "{back} can't be shut while {front} is open in front of it"
_LIKE = "write them like 1,2,4 or 1-9"

REFUSALS = {
    # Setting up
    "name-missing": "a player's name must be some text, not {given:quoted}",
    "name-too-long": "the name {given:quoted} is too long: the limit is {limit}",
    "name-not-plain": "the name {given:quoted} holds a control character: use plain text",
    "totals-miscounted": "starting_totals must have one total for each seat, so {seats}, "
    "not {given:quoted}",
    "total-past-ending": "a starting total of {total} already reaches the ending's {limit}: "
    "start every seat below that",
    # A game
    "game-over": "the game is over: undo, restart or start a new game",
    "roll-stands": "the roll {roll:roll} stands: shut tiles for it first",
    "roll-first": "there is no roll to shut tiles for: roll first",
    "nothing-to-undo": "there is nothing to undo: no one has rolled yet",
    "total-entered": "give the faces, such as (5, 3) or (5,), not the total {given:quoted}",
    "game-too-long": "the game has {limit:thousands} rolls and moves, which is the limit",
}
PICKS: dict[str, str] = {}

STYLES: dict[str, Callable[[Any], str]] = {
    "": str,
    "quoted": show,
    "thousands": "{:,}".format,
    "roll": roll_text,
}


class _English(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return STYLES[format_spec](value)


def worded(sentence: str, facts: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The sentence filled in, and its facts as JSON has them."""
    given = {"given": _plain(facts["given"])} if "given" in facts else {}
    return _English().vformat(sentence, (), facts), json.loads(json.dumps(facts | given))


def refusal(kind: type[Error], code: str, /, **facts: Any) -> Error:
    """The error to raise. The fact `given` is the caller's own input, and may be anything."""
    text, plain = worded(REFUSALS[code], facts)
    error = kind(text)
    error.code, error.facts = code, plain
    return error


def _plain(given: object, may_nest: bool = True) -> Any:
    """Input as short JSON data. What JSON can't hold is described in text."""
    number = as_integer(given)
    if number is not None and abs(number) <= MAX_SAFE_INTEGER:
        return number
    if isinstance(given, str):
        return given[:MAX_TYPED_LENGTH]
    if isinstance(given, (list, tuple)) and may_nest:
        return [_plain(item, False) for item in given[: MAX_SEATS + 1]]
    is_json = given is None or isinstance(given, bool)
    return given if is_json or (isinstance(given, float) and math.isfinite(given)) else show(given)
