"""Checks of a caller's settings: each by itself, and then together."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from .._base.checks import (
    as_integer,
    as_truth,
    items_of,
    listing,
    one_of,
    show,
    whole_number,
)
from .._base.errors import LimitError, RulesError
from .._base.limits import (
    MAX_DICE,
    MAX_FACES,
    MAX_LIVES,
    MAX_SIDES,
    MAX_TILE_NUMBER,
    MAX_TILES,
    MAX_WEIGHT,
)
from .._base.public import FrozenDict
from .custom_moves import CustomMoves, custom_moves
from .dice import Dice, Die, checker_of, plain_die, ways_by_faces
from .settings import (
    NO_POINTS,
    ONLY_SUM,
    SCORING_ALIASES,
    MoveRule,
    OneDie,
    Operation,
    Scoring,
    Settings,
)

Choice = TypeVar("Choice")


class _Default(int):
    """A default that can be told from the same number given by a caller."""


USUAL_FACES = _Default(6)

_SCORINGS = {rule.value: rule for rule in Scoring}
_MOVE_RULES = {rule.value: rule for rule in MoveRule}
_OPERATIONS = {operation.value: operation for operation in Operation}
_ONE_DIE_RULES = {
    "optional": OneDie.OPTIONAL_HIGH_SHUT,
    "required": OneDie.REQUIRED_LOW_TOTAL,
    **{rule.value: rule for rule in OneDie},
}


def check_settings(given: Mapping[str, Any]) -> Settings:
    """From a value for each of SETTINGS."""
    rows = whole_number(given["rows"], "rows", RulesError, 1, 2)
    tiles, dice = _tiles(given["tiles"], rows), _dice(given["dice"], given["faces"])
    moves, most, opening = given["moves"], given["max_tiles"], given["opening_tile"]
    is_custom = callable(moves) or isinstance(moves, (CustomMoves, dict))
    settings = Settings(
        tiles,
        rows,
        _named(given["scoring"], _SCORINGS, "scoring", SCORING_ALIASES),
        one_die_named(given["one_die"]),
        moves if is_custom else _named(moves, _MOVE_RULES, "moves"),
        None if most is None else whole_number(most, "max_tiles", RulesError, 1, 99),
        dice,
        _truth(given["instant_win"], "instant_win"),
        _points(given["points"], tiles),
        _operations(given["operations"]),
        None if opening is None else _tile(opening, "opening_tile is", tiles),
        _unlucky(given["unlucky"], dice),
        whole_number(given["lives"], "lives", RulesError, limit=MAX_LIVES),
        _truth(given["doubles_earn_life"], "doubles_earn_life"),
        _low_total(given["low_total"], dice),
    )
    if reason := _nonsense(settings):
        raise RulesError(reason)
    for name, reason in _idle_settings(settings):
        error = RulesError(reason)
        vars(error)["idle_setting"] = name  # A grid keeps the combination, without this setting.
        raise error
    return _with_custom_moves(settings) if is_custom else settings


def _nonsense(settings: Settings) -> str | None:
    moves, dice = settings.moves, settings.dice
    if isinstance(moves, MoveRule) and moves is not MoveRule.ANY and len(dice) > 2:
        return (
            f"{moves} moves are defined by two faces, so {len(dice)} dice make no sense: "
            "use one or two dice, or any moves"
        )
    if settings.rows == 2 and settings.scoring is Scoring.DIGITS:
        return (
            "digits scoring makes no sense with two rows, whose front tiles score double: "
            "use sum or count scoring"
        )
    if settings.operations != ONLY_SUM and len(dice) != 2:
        return f"operations combine two faces, so they need 2 dice, not {len(dice)}"
    if settings.operations != ONLY_SUM and moves is not MoveRule.ANY:
        return "operations say what tiles must add up to, so they need moves='any'"
    if settings.doubles_earn_life and len(dice) > 1 and len(set.union(*_faces_of(dice))) == 1:
        return "these dice can only roll doubles, so doubles_earn_life would never end a turn"
    return None


def _idle_settings(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each setting that could never come into play under the others, and why."""
    dice = settings.dice
    if settings.points and settings.scoring is not Scoring.SUM:
        yield "points", f"points make no sense with {settings.scoring} scoring: use sum scoring"
    if settings.low_total and not settings.one_die.by_total:
        rules = f"{OneDie.OPTIONAL_LOW_TOTAL} or {OneDie.REQUIRED_LOW_TOTAL}"
        reason = f"low_total makes no sense with the one-die rule {settings.one_die}: use {rules}"
        yield "low_total", reason
    if settings.doubles_earn_life and (len(dice) == 1 or not set.intersection(*_faces_of(dice))):
        reason = "doubles_earn_life makes no sense with dice that can never roll doubles"
        yield "doubles_earn_life", reason


def _faces_of(dice: Dice) -> list[set[int]]:
    return [{face for face, _ in die} for die in dice]


def _with_custom_moves(settings: Settings) -> Settings:
    dice, size = settings.dice, len(settings.tiles)
    throws = {dice} if settings.one_die is OneDie.NEVER else {dice, dice[:1]}
    rolls = [roll for thrown in throws for roll, _ in ways_by_faces(thrown)]
    most = min(settings.max_tiles or size, size)
    return settings._replace(moves=custom_moves(settings.moves, settings.tiles, rolls, most))


def one_die_named(value: object) -> OneDie:
    return _named(value, _ONE_DIE_RULES, "one_die")


def _named(
    value: object, choices: dict[str, Choice], setting: str, aliases: dict[str, str] | None = None
) -> Choice:
    if isinstance(value, str) and value in choices:
        return choices[value]
    return choices[one_of(value, choices, setting, RulesError, aliases)]


def _truth(value: object, setting: str) -> bool:
    if (truth := as_truth(value)) is None:
        raise RulesError(f"{setting} must be true or false, not {show(value)}")
    return truth


def _listed(value: object, name: str, most: int, expected: str) -> tuple[Any, ...]:
    listed = items_of(value, name, RulesError, most, expected=expected, in_any_order=True)
    if len(listed) > most:
        raise LimitError(f"{name} has too many items in {show(value)}: the limit is {most:,}")
    return listed


def _tiles(tiles: object, rows: int) -> tuple[int, ...]:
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
    for number in front if rows == 2 else ():
        if front.count(number) > 1:
            raise RulesError(f"tile {number} is listed twice: numbers may repeat only with rows=1")
    front.sort()
    return tuple(front + front[::-1] if rows == 2 else front)


def _tile(value: object, claim: str, tiles: tuple[int, ...]) -> int:
    number = as_integer(value)
    if number is None or number not in tiles:
        there = listing(sorted(set(tiles)), "and")
        raise RulesError(f"{claim} {show(value)}, but there is no such tile: this box has {there}")
    return number


def _dice(dice: object, faces: object) -> Dice:
    if as_integer(dice) is not None or isinstance(dice, (bool, float)):
        count = whole_number(dice, "dice", RulesError, 1, limit=MAX_DICE)
        return (plain_die(whole_number(faces, "faces", RulesError, 1, limit=MAX_FACES)),) * count
    listed = items_of(
        dice, "dice", RulesError, MAX_DICE, expected="a count, or a list such as [6, 8]"
    )
    if faces is not USUAL_FACES:
        raise RulesError("a list of dice gives each die's faces, so leave out the setting faces")
    whole_number(len(listed), "the number of dice", RulesError, 1, limit=MAX_DICE)
    return tuple(_die(die, f"die {place}") for place, die in enumerate(listed, start=1))


def recounted(dice: Dice, count: object, faces: object) -> list[dict[int, int]]:
    """Uneven dice as a list, in a new number."""
    number = whole_number(count, "dice", RulesError, 1, limit=MAX_DICE)
    if faces is not USUAL_FACES and faces != dice[0][-1][0]:
        raise RulesError("these rules list each die's faces: give a new list of dice, not faces")
    if number != len(dice) and len(set(dice)) > 1:
        raise RulesError(
            f"these dice differ, so a count of {number} doesn't say which to throw: list the dice"
        )
    return [dict(die) for die in (dice * number)[:number]]


def _die(die: object, name: str) -> Die:
    if as_integer(die) is not None:
        return plain_die(whole_number(die, f"the sides of {name}", RulesError, 1, limit=MAX_FACES))
    a_face = f"a face of {name}"
    if isinstance(die, Mapping):
        weights = {
            whole_number(face, a_face, RulesError, 1, limit=MAX_FACES): whole_number(
                weight, f"the weight of face {face} of {name}", RulesError, 1, limit=MAX_WEIGHT
            )
            for face, weight in _by_number(die, name).items()
        }
    else:
        forms = "a number of sides, a list of faces or {face: weight}"
        weights = Counter(
            whole_number(face, a_face, RulesError, 1, limit=MAX_FACES)
            for face in _listed(die, name, MAX_SIDES, forms)
        )
    if not weights:
        raise RulesError(f"{name} has no faces")
    factor = math.gcd(*weights.values())
    return tuple([(face, weights[face] // factor) for face in sorted(weights)])


def _by_number(mapping: Mapping[Any, Any], name: str) -> Mapping[Any, Any]:
    """JSON and TOML write every key as text."""
    if set(map(type, mapping)) == {int}:
        return mapping
    read = {
        int(key) if isinstance(key, str) and re.fullmatch(r"\s*\d{1,9}\s*", key) else key: value
        for key, value in mapping.items()
    }
    if len(read) < len(mapping):
        raise RulesError(f"{name} gives a number twice in {show(mapping)}: keep one")
    return read


def _points(points: object, tiles: tuple[int, ...]) -> FrozenDict[int, int]:
    if points is None:
        return NO_POINTS
    if not isinstance(points, Mapping):
        raise RulesError(f"points must map numbers to points, as {{1: 10}}, not {show(points)}")
    checked = {
        _tile(number, "points are given for", tiles): whole_number(
            worth, f"the points of tile {number}", RulesError, 1, limit=MAX_TILE_NUMBER
        )
        for number, worth in _by_number(points, "points").items()
    }
    return FrozenDict(sorted(pair for pair in checked.items() if pair[0] != pair[1]))


def _operations(operations: object) -> tuple[Operation, ...]:
    if operations is ONLY_SUM:
        return ONLY_SUM
    listed = _listed(operations, "operations", 100, "a list, such as ['sum', 'product']")
    chosen = {_named(name, _OPERATIONS, "operation") for name in listed}
    if not chosen:
        raise RulesError(f"operations is empty: list some of {listing(Operation, 'and')}")
    return tuple(operation for operation in Operation if operation in chosen)


def _low_total(total: object, dice: Dice) -> int | None:
    if total is None or total is USUAL_FACES:
        return None
    checked = whole_number(total, "low_total", RulesError, 1, limit=MAX_TILES * MAX_TILE_NUMBER)
    return None if checked == dice[0][-1][0] else checked


def _unlucky(totals: object, dice: Dice) -> tuple[int, ...]:
    if type(totals) is tuple and not totals:
        return ()
    listed = _listed(totals, "unlucky", MAX_DICE * MAX_FACES, "a list of totals, such as [7]")
    checked = {whole_number(total, "an unlucky total", RulesError, 1) for total in listed}
    for total in checked:
        if total not in checker_of(dice).totals:
            raise RulesError(f"unlucky lists {show(total)}, but the dice can't make that total")
    return tuple(sorted(checked))
