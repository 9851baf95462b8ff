"""What each of the engine's parameters holds. A name means the same in every method."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import stb_core as stb
from stb_core import versus
from stb_core._engine.games import ACTIONS
from stb_core._engine.parameters import STANDINGS_FIELDS

Schema: TypeAlias = dict[str, Any]

INTEGER: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
STRING: Schema = {"type": "string"}
BOOLEAN: Schema = {"type": "boolean"}
NULL: Schema = {"type": "null"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def either(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def maybe(schema: Schema) -> Schema:
    return either(schema, NULL)


def told(description: str, schema: Schema) -> Schema:
    return {"description": description} | schema


def record(fields: dict[str, Schema]) -> Schema:
    """An object. A field whose name ends in "?" may be absent. Later releases may add fields."""
    return {
        "type": "object",
        "properties": {name.removesuffix("?"): schema for name, schema in fields.items()},
        "required": [name for name in fields if not name.endswith("?")],
    }


def closed(fields: dict[str, Schema]) -> Schema:
    """A `record` that may have no other fields."""
    return record(fields) | {"additionalProperties": False}


_OBJECT: Schema = {"type": "object"}
_LEVEL: Schema = {"type": "string", "pattern": r"^level:[0-9]+(\.[0-9]+)?(e-[0-9]+)?$"}
_POLICY = either({"enum": list(stb.policy_names())}, told("A level from 0 to 10.", _LEVEL))
_TILES = either(array(either(INTEGER, STRING)), STRING)
_ROLL = either(INTEGER, array(INTEGER), STRING)


def parameters(needed: Iterable[str], optional: Iterable[str]) -> dict[str, Schema]:
    """The fields of a record. An optional parameter may also be null."""
    return {name: ref(f"parameter.{name}") for name in needed} | {
        f"{name}?": maybe(ref(f"parameter.{name}")) for name in optional
    }


_ACTION = either(
    *(closed({"action": {"const": name}} | parameters(*ACTIONS[name])) for name in ACTIONS)
)

PARAMETERS: dict[str, Schema] = {
    "rules": told(
        "A preset's name, or the settings of a rules file. By default, the standard game.",
        either({"enum": [*stb.Rules.PRESETS, *stb.Rules.PRESET_ALIASES]}, _OBJECT),
    ),
    "open": told('The open tiles, as numbers, labels such as "5f", or typed text.', _TILES),
    "shut": told("The shut tiles, in place of open.", _TILES),
    "tiles": told("The tiles of a move, or those picked so far.", _TILES),
    "mask": told("A board or a move as bits. The method describe gives each bit's tile.", INTEGER),
    "lives": told("The board's lives. By default, those that a turn starts with.", INTEGER),
    "roll": told("The faces, their total, or typed text.", _ROLL),
    "dice": told("How many dice to throw. By default, as many as are allowed.", INTEGER),
    "goal": {"type": "string", "pattern": "^(score|shut|at-most:[0-9]+)$"},
    "exact": told("Whether to give fractions too.", BOOLEAN),
    "details": told("Whether to add the statistics of a turn.", BOOLEAN),
    "win_chances": told("Whether to find them. By default, unless that takes minutes.", BOOLEAN),
    "policy": _POLICY,
    "rival": _POLICY,
    "win_chance": told("The CPU's, from 0 to 1. By default, 0.5.", NUMBER),
    "saves": array(ref("parameter.save")),
    "player": told("A name, or a seat from 0. By default, seat 0.", either(STRING, INTEGER)),
    "costliest": told("The most decisions to list. By default, 5.", INTEGER),
    "policies": told("One for each seat.", array(_POLICY)),
    "rivals": told(
        'The policies of some seats, such as {"1": "easy"}. The others play as Hard.',
        _OBJECT | {"propertyNames": {"pattern": "^[0-9]+$"}, "additionalProperties": _POLICY},
    ),
    "standings": closed(parameters(*STANDINGS_FIELDS)),
    "totals": told(
        "Each seat's total before this turn. One past 2^53 may be a string of digits.",
        array(either(INTEGER, {"type": "string", "pattern": "^[0-9]+$"})),
    ),
    "seat": told("The seat to play, from 0.", INTEGER),
    "rounds_left": told("The rounds after this one.", INTEGER),
    "out": told("The eliminated seats.", array(INTEGER)),
    "just_out": told("Those of out that went out in this round.", array(INTEGER)),
    "starting_totals": told("Each seat's total before its first turn.", array(INTEGER)),
    "rounds": INTEGER,
    "elimination": told("A seat is out at this total.", INTEGER),
    "until": told("The game ends with the round in which a seat reaches this total.", INTEGER),
    "first_to": told("The first seat to win this many rounds wins the game.", INTEGER),
    "rounds_won": told("With first_to, how many rounds each seat has won.", array(INTEGER)),
    "games": told("How many games to simulate where the chances can't be computed.", INTEGER),
    "seed": INTEGER,
    "seats": told("How many seats play.", INTEGER),
    "shut_pays": told("What a shut box collects from each other seat.", NUMBER),
    "players": told("A count, or each seat's name.", either(INTEGER, array(STRING))),
    "day": {"type": "string", "format": "date"},
    "save": told("A saved game: its text, or the object in that text.", either(STRING, _OBJECT)),
    "actions": array(_ACTION),
    "reopens": told("In Canoga, whether the move reopens the rival's tiles.", BOOLEAN),
    "boards": told(
        "Each seat's open tiles, or the one board of shared. By default, those at the start.",
        array(either(_TILES, closed(parameters((), ("open", "mask"))))),
    ),
    "ended": told("In freeze, the seats whose play has ended.", array(INTEGER)),
    "pack": {"enum": list(stb.Study.PACKS)},
    "id": told("A built-in study's id.", STRING),
    "rolls": told("A study's rolls, in order.", array(_ROLL)),
    "played": told(
        "The moves so far, each as its tiles or as results give a move.",
        array(either(_TILES, closed(parameters((), ("tiles", "mask"))))),
    ),
    "level": INTEGER,
    "trials": INTEGER,
    "form": {"enum": list(versus.form_names())},
}
