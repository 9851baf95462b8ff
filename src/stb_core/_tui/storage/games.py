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
from ..match import CPUS, Match
from .folder import DataFolder

_FORMAT = "stb-play-game"


class _Stored(NamedTuple):
    name: str
    text: str
    """What the file held when this copy of the app last read or wrote it."""

    def text_of(self, data: bytes) -> str:
        """The file's content as the app would write it, without a replay if it is unchanged."""
        return self.text if data == self.text.encode() else match_to_json(match_from_json(data))


class SavedGames:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._stored = WeakKeyDictionary[Match, _Stored]()
        self._unsaved: list[Match] = []

    @property
    def unsaved(self) -> tuple[Match, ...]:
        """The matches that are newer than their files, in the order that they were played."""
        return tuple(self._unsaved)

    def unfinished(self) -> list[Match]:
        """The latest played first. A game that is over stays among them until it is filed."""
        matches = self._unsaved[::-1]
        outdated = {self._stored[match].name for match in matches if match in self._stored}
        with self._folder.locked():
            for name in self._folder.names("games/*.json"):
                if name not in outdated and (match := self._folder.read(name, match_from_json)):
                    self._stored[match] = _Stored(name, match_to_json(match))
                    matches.append(match)
        return matches

    def save(self, match: Match) -> bool:
        """Store the match as it stands, and say whether that worked."""
        text = match_to_json(match)
        with self._folder.locked():
            name = self._release(match) or f"games/{os.urandom(6).hex()}.json"
            is_saved = self._folder.write(name, text)
        if is_saved:
            self._stored[match] = _Stored(name, text)
        else:
            self._unsaved.append(match)
        return is_saved

    def discard(self, match: Match) -> None:
        with self._folder.locked():
            if name := self._release(match):
                self._folder.remove(name)
        self._stored.pop(match, None)

    def _release(self, match: Match) -> str | None:
        """Give up the match's last version. Returns its file, unless that has changed since."""
        if match in self._unsaved:
            self._unsaved.remove(match)
        if stored := self._stored.get(match):
            found = self._folder.read(stored.name, stored.text_of)
            if found == stored.text:
                return stored.name
            del self._stored[match]
            if found:
                self._folder.tell("Another window has played on in this game. Its version is kept.")
        return None


def match_to_json(match: Match) -> str:
    game = json.loads(match.game.to_json())
    body = {"cpus": match.cpus, "is_replay": match.is_replay, "game": game}
    version = game["version"]
    if match.has_levels:
        version = 3
    if match.followed_level is not None:
        body["followed_level"] = match.followed_level
    if match.has_real_dice:
        return wrap(_FORMAT, max(version, 2), {"real_dice": True, **body})
    return wrap(_FORMAT, version, body)


def match_from_json(data: bytes) -> Match:
    document = unwrap(data, _FORMAT, 3)
    game = stb.Game.from_json(json.dumps(member(document, "game", dict)))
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
    return Match(game, tuple(cpus), *flags, level)
