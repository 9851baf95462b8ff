"""The code of each refusal in play and of each wrong pick, with its English.

A sentence names every fact of its code, as `{fact}` or, with one of the `STYLES`, as
`{fact:style}`. The two tables are plain data, so that other languages can copy them.
docs/reasons.md says what each code and fact means.
"""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Sequence
from string import Formatter
from typing import Any

from .checks import as_integer, listing, show
from .errors import Error
from .limits import MAX_SAFE_INTEGER, MAX_SEATS, MAX_TYPED_LENGTH
from .wording import roll_text

_MOST_LISTED = 8
_RULES_WITH_FACES = {"operations": "the operations", "lives": "lives"}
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
    "endless-doubles": "these dice throw so many doubles with {open:list} open that the game would "
    "pass the limit of {limit:thousands} rolls and moves: load them less, or let doubles earn no "
    "lives",
    # Dice
    "dice-not-allowed": "can't throw {given:dice} with {open:list} open: throw {allowed:throws}",
    "impossible-total": "the dice can't make {given:quoted}: totals {totals:span}",
    "impossible-faces": "the dice can't show {given:quoted}: {faces:faces}",
    "faces-miscounted": "{given:quoted} is no roll of these dice: give {dice:face-count}",
    "faces-needed": "{rule:rule} depend on the faces, so the total {total} is not enough: "
    "give the faces, such as 5,3 (or 5, for one die)",
    # Tiles and moves
    "no-such-tile": "there is no tile {given:quoted}: this box has {tiles:and}",
    "no-rows": "{given:quoted} names a row, but this box has only one: write {tile}",
    "tile-twice": "tile {tile} is listed twice: list each tile once",
    "tile-too-often": "tile {tile} is listed {times} times, but there are {copies}",
    "which-row": "{tiles:list} could mean {readings:readings}: "
    "add f (front row) or b (back row) to say which",
    "impossible-board": "the board {open:list} is impossible: " + _COVERED,
    "already-shut": "already shut: {tiles:list}; the open tiles are {open:list}",
    "empty-move": "a move must shut at least one tile",
    "not-a-move": "{tiles:sum} is no move for the roll {roll:roll} with {open:list} open: "
    "{moves:advice}",
    "move-covered": "can't shut {tiles:sum}: " + _COVERED,
    "not-a-miss": "{roll:roll} is no miss: {moves:advice}",
    "turn-over": "no move makes {roll:roll} with {open:list} open: the turn is over",
    "roll-again": "no move makes {roll:roll} with {open:list} open: roll again",
    # Canoga
    "must-reopen": "the roll {roll:roll} can shut nothing: reopen {moves:sums}",
    "wrong-reopening": "the roll {roll:roll} can't reopen these tiles: reopen {moves:sums}",
    "nothing-to-reopen": "the roll {roll:roll} can reopen none of the rival's shut tiles",
    # Typed text
    "text-too-long": "{given:quoted} is too long: the limit is {limit} characters",
    "too-many-tiles": "{given:quoted} is too many tiles: the limit is {limit}",
    "no-tiles-typed": "no tiles in {given:quoted}: " + _LIKE + ", or write none",
    "unreadable-tiles": "can't read {given:quoted} as tiles: " + _LIKE,
    "unreadable-picture": "{given:quoted} is neither a list of this box's tiles nor a picture of "
    "it, which has one place for each of the {size} tiles: its number, or - if it is shut",
    "backward-range": "the tiles {given} run backwards: write {high},{low} for those two tiles, "
    "or {low}-{high} for all from {low} to {high}",
    "bracket-missing": "a bracket is missing from {given:quoted}",
    "unclear-brackets": "{given:quoted} could mean {readings:quoted-readings}, since brackets mark "
    "shut tiles in some programs and open ones in others: list only the tiles that you mean",
    "unclear-tiles": "{given:quoted} could mean {readings:readings}: "
    "write the one that you mean, with commas",
    "unreadable-roll": "can't read {given:quoted} as a roll: write faces like 5+3, or a total",
    "wrong-total": "the faces in {given:quoted} add up to {sum}, not {total}",
    "unclear-roll": "{given:quoted} could mean {readings:rolls}: "
    "write the faces with + between them",
    # Studies
    "study-won": "the study is won: undo or restart",
    "study-lost": "the study is lost: undo or restart",
    "no-move-to-undo": "there is nothing to undo: no move has been played",
    "no-hint-needed": "the study is won: there is nothing to hint at",
    "no-hints-left": "no hints are left: the budget was {budget}",
    # Saves
    "save-unreadable": "{detail}",
    "save-of-other-kind": "this is no {expected:quoted} save: its format is {given:quoted}",
    "save-too-new": "the save has version {given:quoted}, newer than the {newest} that this "
    "release reads: upgrade shut-the-box-core",
    "save-damaged": "the save is damaged: {detail}",
    "save-altered": "the save was altered: its checksum doesn't match its content",
}
PICKS = {
    "unlucky-roll": "{total} is unlucky, so it has no move",
    "too-many-picked": "a move may shut at most {most} at a time",
    "opening-tile": "the first move must include the {tile}",
    "tile-covered": _COVERED,
    "no-result": "the operations make nothing of {roll:roll}",
    "no-move": "the open tiles have no move for {roll:roll}",
    "over-total": "these tiles add up to more than {total}",
    "dead-end": "no open tiles can be added to these to make {total}",
    "wrong-result": "for {roll:roll}, the tiles must make {totals:or}: {moves:advice}",
    "not-allowed": "{rule:rule} don't allow these tiles for {roll:roll}: {moves:advice}",
    "rest-not-open": "the open tiles have no such move for {roll:roll}: {moves:advice}",
}


def _some(names: Iterable[str], rest: str) -> list[str]:
    """The first few names, and then `rest` with the number of the others."""
    listed = list(names)
    others = len(listed) - _MOST_LISTED
    return listed if others <= 0 else [*listed[:_MOST_LISTED], rest.format(others)]


def _either(names: Iterable[str]) -> str:
    return " or ".join(_some(names, "{} more"))


def _joined(tiles: Iterable[object], sign: str) -> str:
    return sign.join(map(str, tiles)) or "none"


def _advice(moves: Sequence[Sequence[str]]) -> str:
    named = _some(map("+".join, moves), "one of {} more")
    return f"shut {listing(named)}" if named else "nothing is"


def _span(numbers: Sequence[int]) -> str:
    low, high = numbers[0], numbers[-1]
    if len(numbers) == high - low + 1:
        return f"run from {low} to {high}"
    return f"are {listing(numbers)}" if len(numbers) < 20 else f"skip some up to {high}"


def _faces(dice: Sequence[Sequence[int]]) -> str:
    spans = [_span(die) for die in dice]
    if len(set(spans)) == 1:
        return f"faces {spans[0]}"
    return "; ".join(f"die {n}'s faces {span}" for n, span in enumerate(spans, start=1))


def _dice(count: object) -> str:
    return "1 die" if as_integer(count) == 1 else f"{show(count)} dice"


STYLES: dict[str, Callable[[Any], str]] = {
    "": str,
    "quoted": show,
    "thousands": "{:,}".format,
    "or": listing,
    "and": lambda items: listing(items, "and"),
    "list": lambda tiles: _joined(tiles, ", "),
    "sum": "+".join,
    "sums": lambda moves: _either(map("+".join, moves)),
    "advice": _advice,
    "readings": lambda readings: _either(_joined(tiles, ",") for tiles in readings),
    "quoted-readings": lambda readings: _either(show(_joined(words, ",")) for words in readings),
    "roll": roll_text,
    "rolls": lambda rolls: _either("the total " * (type(r) is int) + roll_text(r) for r in rolls),
    "dice": _dice,
    "throws": lambda counts: listing(map(_dice, counts)),
    "face-count": lambda dice: f"{dice} faces, or one for a single die" if dice > 1 else "one face",
    "span": _span,
    "faces": _faces,
    "rule": lambda rule: _RULES_WITH_FACES.get(rule, f"{rule} moves"),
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
