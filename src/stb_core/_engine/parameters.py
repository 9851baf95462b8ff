"""From a request's parameters to the library's values. None of them names a file."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import stb_core as stb

from .._base.checks import listing, one_of, show
from .._base.errors import located

Params: TypeAlias = dict[str, Any]

ENDINGS: dict[str, Callable[[int], stb.Ending]] = {
    "elimination": stb.Elimination,
    "until": stb.UntilTotal,
    "first_to": stb.FirstTo,
}
LENGTH = ("rounds", *ENDINGS)
"""The parameters that say how long a game is."""
_BY_SEAT = ("out", "just_out", "rounds_won", "starting_totals")
STANDINGS_FIELDS = ("totals", "seat"), ("rounds_left", *ENDINGS, *_BY_SEAT)
"""Those that are needed, and those that are optional."""


def checked(
    given: object, owner: str, needed: tuple[str, ...], optional: tuple[str, ...]
) -> Params:
    """An object's members, all of which must be known. One that is null counts as left out."""
    if not isinstance(given, dict):
        raise stb.OptionError(f"{owner} must be an object, not {show(given)}")
    known = needed + optional
    for name in given:
        if name not in known:
            if not known:
                raise stb.OptionError(f"{owner} takes no parameters, so not {show(name)}")
            right = one_of(name, known, f"parameter of {owner}", stb.OptionError)
            raise stb.OptionError(f"{owner} has no parameter {show(name)}: did you mean {right!r}?")
    params = {name: value for name, value in given.items() if value is not None}
    if missing := [name for name in needed if name not in params]:
        raise stb.OptionError(f"{owner} needs {listing(missing, 'and')}")
    return params


def given(params: Params, *names: str) -> Params:
    """Those of some parameters that were sent, so that the library's defaults serve the rest."""
    return {name: params[name] for name in names if name in params}


def at_most_one(params: Params, *names: str) -> None:
    if len(sent := given(params, *names)) > 1:
        raise stb.OptionError(f"give only one of {listing(sent, 'and')}")


def list_of(params: Params, name: str, most: int) -> list[Any]:
    items = params.get(name, [])
    if not isinstance(items, list):
        raise stb.OptionError(f"{name} must be a list, not {show(items)}")
    if len(items) > most:
        raise stb.LimitError(f"{name} has {len(items):,} items, but the limit is {most:,}")
    return items


def each_of(items: list[Any], name: str, take: Callable[[Any], Any]) -> list[Any]:
    """What `take` makes of each item, in order. A refusal says which item it was."""
    results = []
    for index, item in enumerate(items):
        try:
            results.append(take(item))
        except stb.StbError as error:
            raise located(error, f"{name}[{index}]") from None
    return results


def rules_of(written: object) -> stb.Rules:
    """A preset's name, or an object of settings; by default, the standard game."""
    if written is None or isinstance(written, str):
        return _preset("standard" if written is None else written[:200])
    text = json.dumps(written)
    return _rules_in(text) if len(text) < 10_000 else _rules_in.__wrapped__(text)


_preset = lru_cache(maxsize=64)(stb.Rules.preset)


@lru_cache(maxsize=64)
def _rules_in(text: str) -> stb.Rules:
    return stb.Rules(**stb.Rules.from_dict(json.loads(text)).to_dict())  # The stricter check.


def board_of(params: Params) -> stb.Board:
    """From `open`, `shut` or `mask`. A result's own `open` and `mask` may come back together."""
    rules, lives = rules_of(params.get("rules")), params.get("lives")
    if "shut" in params:
        at_most_one(params, "shut", "open", "mask")
        shut = tiles_of(params["shut"], rules)
        return stb.Board(
            rules, (rules.board().shut(shut) if shut != [] else rules.board()).mask, lives
        )
    tiles = tiles_of(params["open"], rules) if "open" in params else None
    if "mask" not in params:
        return rules.board(tiles, lives)
    board = stb.Board(rules, params["mask"], lives)
    if tiles is not None:
        _check_same_tiles(board, tiles, "open")
    return board


def _check_same_tiles(masked: stb.Board | stb.Move, tiles: object, name: str) -> None:
    spellings = [sorted(map(str, masked.tiles)), sorted(masked.labels)]
    if not isinstance(tiles, list) or sorted(map(str, tiles)) not in spellings:
        raise stb.OptionError(f"mask has the tiles {masked}, but {name} is {show(tiles)}: give one")


def tiles_of(written: Any, rules: stb.Rules) -> Any:
    """A list is left for the library to check, and text is read as a person typed it."""
    return list(stb.parse_tiles(written, rules)) if isinstance(written, str) else written


def move_of(written: Any, rules: stb.Rules) -> Any:
    """Tiles, or a move as results give it: an object with `tiles`, `mask` or both."""
    if not isinstance(written, dict):
        return tiles_of(written, rules)
    parts = checked(written, "a move", (), ("tiles", "mask"))
    if not parts:
        raise stb.OptionError("a move needs tiles or mask")
    if "mask" not in parts:
        return tiles_of(parts["tiles"], rules)
    move = stb.Move(rules, parts["mask"])
    if "tiles" in parts:
        _check_same_tiles(move, parts["tiles"], "tiles")
    return move


def roll_of(written: Any, rules: stb.Rules) -> Any:
    return stb.parse_roll(written, rules) if isinstance(written, str) else written


def goal_of(params: Params) -> str | stb.AtMost | None:
    return stb.goal_named(params["goal"]) if "goal" in params else None


def flag_of(params: Params, name: str, default: bool = False) -> bool:
    value = params.get(name, default)
    if not isinstance(value, bool):
        raise stb.OptionError(f"{name} must be true or false, not {show(value)}")
    return value


def is_exact(params: Params, rules: stb.Rules) -> bool:
    """As on the command line, small boxes get fractions without asking."""
    return flag_of(params, "exact", stb.suits_fractions(rules))


def ending_of(params: Params) -> stb.Ending | None:
    at_most_one(params, *ENDINGS)
    return next((kind(params[name]) for name, kind in ENDINGS.items() if name in params), None)


def standings_of(params: Params) -> stb.Standings | None:
    if "standings" not in params:
        return None
    fields = checked(params["standings"], "standings", *STANDINGS_FIELDS)
    totals = fields["totals"]
    if isinstance(totals, list):
        totals = [_long_number(total) for total in totals]
    return stb.Standings(
        totals, ending=ending_of(fields), **given(fields, "seat", "rounds_left", *_BY_SEAT)
    )


def _long_number(value: Any) -> Any:
    """JavaScript can send a total past 2^53 only as text."""
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,130}", value) else value


def rivals_of(params: Params) -> dict[int, stb.Policy] | None:
    """From a policy's name for some seats, such as {"1": "easy"}."""
    if "rivals" not in params:
        return None
    named = params["rivals"]
    if not isinstance(named, dict):
        raise stb.OptionError(
            f'rivals must be an object such as {{"1": "easy"}}, not {show(named)}'
        )
    return {_long_number(seat): stb.policy_named(name) for seat, name in named.items()}


def day_of(params: Params) -> datetime.date:
    try:
        return datetime.date.fromisoformat(params["day"])
    except (TypeError, ValueError):
        raise stb.OptionError(
            f"day must be a date such as 2026-01-31, not {show(params['day'])}"
        ) from None


def save_of(params: Params) -> Any:
    """From a save's text, or the object that the text holds."""
    save = params["save"]
    return json.dumps(save) if isinstance(save, dict) else save


def game_of(params: Params) -> stb.Game:
    return stb.Game.from_json(save_of(params))
