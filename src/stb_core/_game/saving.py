"""The saved game's format, which docs/formats.md describes."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from dataclasses import astuple
from typing import Any, NamedTuple, TypeVar

from .._base.checks import listing, show, whole_number
from .._base.errors import SaveError
from .._base.limits import MAX_SAFE_INTEGER
from .._base.saves import fields, seal, unseal
from .._play.standings import Elimination, Ending, FirstTo, UntilTotal
from .._rules.rules import Rules
from .log import Action

Loaded = TypeVar("Loaded")

_FORMAT, _NEWEST_VERSION = "stb-game", 4
GIVE_UP = "give_up"
_ENDINGS: dict[str, type[Ending]] = {
    "elimination": Elimination,
    "until_total": UntilTotal,
    "first_to": FirstTo,
}


class SavedGame(NamedTuple):
    """What a save holds. The fields typed Any are checked by the game that is made of them."""

    rules: Rules
    players: Any
    rounds: Any
    ending: Ending | None
    seed: int
    day: datetime.date | None
    hints_used: list[int]
    actions: Any
    """As `action_records` gives them."""
    starting_totals: Any
    """Written only if one of them isn't 0."""


def action_records(actions: Iterable[Action]) -> list[dict[str, Any]]:
    return list(map(_record_of, actions))


def _record_of(action: Action) -> dict[str, Any]:
    if action.move:
        return {action.move._verb: action.move.mask}
    if action.gives_up:
        return {GIVE_UP: True}
    return {"entered" if action.is_entered else "roll": list(action.roll)}


def only_member(record: object) -> tuple[str, Any]:
    if not isinstance(record, dict) or len(record) != 1:
        return "", 0
    (member,) = record.items()
    return member


def write_game(saved: SavedGame) -> str:
    body = saved._asdict() | {
        "rules": saved.rules.to_dict(),
        "ending": saved.ending and _ending_record(saved.ending),
        "day": saved.day and saved.day.isoformat(),
    }
    if not any(saved.starting_totals):
        del body["starting_totals"]
    return seal(_FORMAT, _lowest_version(saved), body)


def _lowest_version(saved: SavedGame) -> int:
    if isinstance(saved.ending, FirstTo) or any(GIVE_UP in record for record in saved.actions):
        return 4
    return 3 if any(saved.starting_totals) else saved.rules.format_version


def read_game(text: str | bytes, restore: Callable[[SavedGame], Loaded]) -> Loaded:
    def build(body: dict[str, Any]) -> Loaded:
        totals, needed = body.pop("starting_totals", None), SavedGame._fields[:-1]
        rules, players, rounds, ending, seed, day, hints, actions = fields(body, *needed)
        seed, hints = saved_seed(seed), saved_hints(hints)
        rules, ending, day = Rules.from_dict(rules), _ending(ending), _date(day)
        return restore(SavedGame(rules, players, rounds, ending, seed, day, hints, actions, totals))

    return unseal(text, _FORMAT, _NEWEST_VERSION, build)


def saved_seed(seed: object) -> int:
    return whole_number(seed, "seed", SaveError, 0, MAX_SAFE_INTEGER)


def saved_hints(hints: object) -> list[int]:
    if not isinstance(hints, list):
        raise SaveError(f"hints_used must have a count for each seat, not {show(hints)}")
    return [whole_number(count, "hints_used", SaveError, 0, MAX_SAFE_INTEGER) for count in hints]


def _ending_record(ending: Ending) -> dict[str, int]:
    (number,) = astuple(ending)
    return {name: number for name, kind in _ENDINGS.items() if isinstance(ending, kind)}


def _ending(record: object) -> Ending | None:
    name, number = only_member(record)
    if name in _ENDINGS:
        return _ENDINGS[name](number)
    if record is not None:
        raise SaveError(f"ending must be {listing(['null', *_ENDINGS])}, not {show(record)}")
    return None


def _date(text: Any) -> datetime.date | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text)
    except (TypeError, ValueError):
        raise SaveError(f"day must be a date such as 2026-01-31, not {show(text)}") from None
