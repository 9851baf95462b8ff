"""The saved game's format, which docs/formats.md describes."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING, Any

from .._base.checks import show, whole_number
from .._base.errors import SaveError
from .._base.limits import MAX_SAFE_INTEGER
from .._base.saves import fields, replay, seal, unseal
from .._rules.board import Move
from .._rules.rules import Rules
from .._rules.standings import Elimination, Ending, UntilTotal
from .log import Action

if TYPE_CHECKING:
    from .game import Game

_FORMAT, _VERSION = "stb-game", 1
_ENDINGS: dict[str, type[Ending]] = {"elimination": Elimination, "until_total": UntilTotal}


def save_game(game: Game) -> str:
    ending = game.ending
    body = {
        "rules": game.rules.to_dict(),
        "players": game.players,
        "rounds": game.rounds,
        "ending": ending
        and {name: ending.total for name, kind in _ENDINGS.items() if isinstance(ending, kind)},
        "seed": game.seed,
        "day": game.day and game.day.isoformat(),
        "hints_used": game.hints_used,
        "actions": [_action_record(action) for action in game.actions],
    }
    return seal(_FORMAT, _VERSION, body)


def _action_record(action: Action) -> dict[str, Any]:
    if action.move:
        return {"shut": action.move.mask}
    return {"entered" if action.is_entered else "roll": action.roll}


def load_game(text: str | bytes, game_class: type[Game]) -> Game:
    def build(body: dict[str, Any]) -> Game:
        rules, players, rounds, ending, seed, day, hints, actions = fields(
            body, "rules", "players", "rounds", "ending", "seed", "day", "hints_used", "actions"
        )
        seed = whole_number(seed, "seed", SaveError, 0, MAX_SAFE_INTEGER)
        game = game_class(Rules.from_dict(rules), players, rounds, seed, _ending(ending))
        if day is not None:
            daily = game_class.daily(_date(day), players, rounds)
            if (daily.rules, daily.seed, daily.ending) != (game.rules, game.seed, game.ending):
                raise SaveError(f"its rules or seed aren't those of the daily game of {day}")
            game = daily
        if not isinstance(hints, list) or len(hints) != len(game.players):
            raise SaveError(f"hints_used must have a count for each seat, not {show(hints)}")
        game._hints = [whole_number(n, "hints_used", SaveError, 0, MAX_SAFE_INTEGER) for n in hints]
        replay(actions, "actions", "action", lambda record: _act(game, record))
        return game

    return unseal(text, _FORMAT, _VERSION, build)


def _act(game: Game, record: object) -> None:
    match _only_member(record):
        case "shut", mask:
            game.shut(Move(game.rules, mask))
        case "entered", list(faces):
            game.enter_roll(faces)
        case "roll", list(faces):
            if list(thrown := game.roll(len(faces))) != faces:
                raise SaveError(f"the seed rolls {list(thrown)}, not {show(faces)}")
        case _:
            raise SaveError(f"expected a roll, an entered roll or a move, not {show(record)}")


def _ending(record: object) -> Ending | None:
    name, total = _only_member(record)
    if name in _ENDINGS:
        return _ENDINGS[name](total)
    if record is not None:
        raise SaveError(f"ending must be null, elimination or until_total, not {show(record)}")
    return None


def _only_member(record: object) -> tuple[str, Any]:
    return next(iter(record.items())) if isinstance(record, dict) and len(record) == 1 else ("", 0)


def _date(text: Any) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except (TypeError, ValueError):
        raise SaveError(f"day must be a date such as 2026-01-31, not {show(text)}") from None
