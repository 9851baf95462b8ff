"""Unfinished games. Each has a file of its own, so that starting one never costs another."""

from __future__ import annotations

import json
import os
from typing import NamedTuple
from weakref import WeakKeyDictionary

import stb_core as stb

from ..._base.checks import show
from ..._base.policy_names import known_name
from ..._base.saves import member, unwrap, wrap
from ..seated_game import CPUS, AnyGame, SeatedGame
from .folder import DataFolder

_FORMAT = "stb-play-game"


class _Stored(NamedTuple):
    name: str
    text: str
    """What the file held when this copy of the app last read or wrote it."""

    def text_of(self, data: bytes) -> str:
        """The file's content as the app would write it, without a replay if it is unchanged."""
        return self.text if data == self.text.encode() else seated_to_json(seated_from_json(data))


class SavedGames:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._stored = WeakKeyDictionary[SeatedGame, _Stored]()
        self._unsaved: list[SeatedGame] = []

    @property
    def unsaved(self) -> tuple[SeatedGame, ...]:
        """The games that are newer than their files, in the order that they were played."""
        return tuple(self._unsaved)

    def unfinished(self) -> list[SeatedGame]:
        """The latest played first. A game that is over stays among them until it is filed."""
        games = self._unsaved[::-1]
        outdated = {self._stored[seated].name for seated in games if seated in self._stored}
        with self._folder.locked():
            for name in self._folder.names("games/*.json"):
                if name not in outdated and (seated := self._folder.read(name, seated_from_json)):
                    self._stored[seated] = _Stored(name, seated_to_json(seated))
                    games.append(seated)
        return games

    def save(self, seated: SeatedGame) -> bool:
        """Store the game as it stands, and say whether that worked."""
        text = seated_to_json(seated)
        with self._folder.locked():
            name = self._release(seated) or f"games/{os.urandom(6).hex()}.json"
            is_saved = self._folder.write(name, text)
        if is_saved:
            self._stored[seated] = _Stored(name, text)
        else:
            self._unsaved.append(seated)
        return is_saved

    def discard(self, seated: SeatedGame) -> None:
        with self._folder.locked():
            if name := self._release(seated):
                self._folder.remove(name)
        self._stored.pop(seated, None)

    def _release(self, seated: SeatedGame) -> str | None:
        """Give up the game's last version. Returns its file, unless that has changed since."""
        if seated in self._unsaved:
            self._unsaved.remove(seated)
        if stored := self._stored.get(seated):
            found = self._folder.read(stored.name, stored.text_of)
            if found == stored.text:
                return stored.name
            del self._stored[seated]
            if found:
                self._folder.tell("Another window has played on in this game. Its version is kept.")
        return None


def seated_to_json(seated: SeatedGame) -> str:
    game = json.loads(seated.game.to_json())
    body = {"cpus": seated.cpus, "is_replay": seated.is_replay, "game": game}
    version = game["version"]
    if not isinstance(seated.game, stb.Game):
        version = 4
    elif seated.has_levels:
        version = max(version, 3)
    if seated.followed_level is not None:
        body["followed_level"] = seated.followed_level
    if seated.has_real_dice:
        return wrap(_FORMAT, max(version, 2), {"real_dice": True, **body})
    return wrap(_FORMAT, version, body)


def game_from_json(text: str | bytes) -> AnyGame:
    game = stb.load(text)
    if isinstance(game, stb.Study | stb.StudyPlay | stb.StudyProgress):
        raise stb.SaveError(f"it holds a {type(game).__name__}, not a game")
    return game


def seated_from_json(data: bytes) -> SeatedGame:
    document = unwrap(data, _FORMAT, 4)
    game = game_from_json(json.dumps(member(document, "game", dict)))
    written = member(document, "cpus", list)
    try:
        cpus = [None if cpu is None else known_name(cpu, CPUS, "CPU") for cpu in written]
    except stb.PolicyError:
        cpus = []
    if len(cpus) != len(game.players):
        raise stb.SaveError(
            f"'cpus' must hold null or one of {', '.join(CPUS)} or level:N for each seat, "
            f"not {show(written)}"
        )
    followed = document.get("followed_level")
    try:
        level = None if followed is None else stb.Cpu(followed).level
    except stb.PolicyError as refusal:
        raise stb.SaveError(f"'followed_level' can't be used: {refusal}") from None
    flags = member(document, "is_replay", bool), member(document, "real_dice", bool, False)
    return SeatedGame(game, tuple(cpus), *flags, level)
