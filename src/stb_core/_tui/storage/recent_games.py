"""The latest finished games, from which the people's levels are worked out."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import stb_core as stb

from ..._base.checks import show
from ..._base.saves import member, unwrap, wrap
from ..seated_game import FIRST_LEVEL, SeatedGame

_FORMAT = "stb-play-recent-games"
_MOST_GAMES = 30


class Played(NamedTuple):
    game: stb.Game
    people: list[str]
    """Those who played it without help."""


@dataclass(frozen=True)
class RecentGames:
    games: tuple[Played, ...] = ()
    """The latest first."""

    def including(self, new: Played) -> RecentGames:
        save = new.game.to_json()
        others = [played for played in self.games if played.game.to_json() != save]
        return RecentGames((new, *others[: _MOST_GAMES - 1]))

    def rating_of(self, name: str) -> stb.Rating | None:
        """It solves the games' rules, which can be slow."""
        games = [game for game, people in self.games if name in people and _has_levels(game.rules)]
        try:
            return stb.rate(games, name, costliest=0)
        except stb.GameError:  # They have finished no such turn.
            return None

    def level_for(self, seated: SeatedGame) -> float:
        """The mean level of a game's people, as near as a CPU can play it."""
        levels = [rating.level for name in seated.people if (rating := self.rating_of(name))]
        mean = sum(levels) / len(levels) if levels else FIRST_LEVEL
        return round(min(max(mean, 0.0), 10.0), 1)

    @classmethod
    def from_json(cls, data: bytes) -> RecentGames:
        return cls(tuple(map(_read, member(unwrap(data, _FORMAT, 2), "games", list))))

    def to_json(self) -> str:
        games: list[dict[str, Any]] = [
            {"people": who, "game": json.loads(game.to_json())} for game, who in self.games
        ]
        has_new_game = any(each["game"]["version"] > 3 for each in games)
        return wrap(_FORMAT, 2 if has_new_game else 1, {"games": games})


def _has_levels(rules: stb.Rules) -> bool:
    try:
        stb.Cpu(0).sharpness(rules)
    except stb.LimitError:
        return False
    return True


def _read(record: Any) -> Played:
    game = stb.Game.from_json(json.dumps(member(record, "game", dict)))
    people = member(record, "people", list)
    if any(name not in game.players for name in people):
        raise stb.SaveError(f"'people' must name players of the game, not {show(people)}")
    return Played(game, people)
