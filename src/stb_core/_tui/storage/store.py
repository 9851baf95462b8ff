"""Everything that is stored, and under which name."""

from __future__ import annotations

import copy
from collections.abc import Callable
from pathlib import Path

import stb_core as stb

from ..match import Match
from .best_scores import BestScores, results_of
from .folder import DataFolder
from .games import SavedGames
from .record import Record
from .settings import Settings

LAST_GAME = "last-game.json"


class Store:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.folder = folder = DataFolder(path, report)
        self.games = SavedGames(folder)
        self.settings = Record(folder, "settings.json", Settings.from_json, Settings())
        self.best_scores = Record(folder, "best-scores.json", BestScores.from_json, BestScores())
        self.study_progress = Record(
            folder, "study-progress.json", stb.StudyProgress.from_json, stb.StudyProgress()
        )
        self._attempts: dict[stb.Study, Record[stb.StudyPlay]] = {}

    def resumed_if_daily(self, match: Match) -> Match:
        """The match to play: a daily game goes on where it was left, or counts as a replay."""
        day = match.game.day
        if day is None:
            return match
        for begun in self.games.unfinished():
            if _lineup(begun) == _lineup(match):
                return begun
        match.is_replay = bool(self.best_scores.load().on_day(day))
        return match

    def finish(self, match: Match) -> bool:
        """File a game that is over, and say whether that worked."""
        if results := results_of(match):
            self.best_scores.update(lambda scores: scores.including(results))
        with self.folder.locked():
            self.folder.read(LAST_GAME, stb.Game.from_json)  # Protects a damaged or newer file.
            is_saved = self.folder.write(LAST_GAME, match.game.to_json())
        self.games.discard(match)
        return is_saved

    def attempt_at(self, study: stb.Study) -> stb.StudyPlay:
        """The study as it was left, unless it was over."""
        play = self._attempt(study).load()
        is_same = (play.study.board, play.study.rolls) == (study.board, study.rolls)
        return copy.copy(play) if is_same and not play.is_over else stb.StudyPlay(study)

    def save_attempt(self, play: stb.StudyPlay) -> None:
        if play.is_won:
            self.study_progress.update(lambda progress: progress.complete(play.study))
        self._attempt(play.study).update(lambda _: play)

    def _attempt(self, study: stb.Study) -> Record[stb.StudyPlay]:
        name = f"studies/{study.id}.json"
        record = Record(self.folder, name, stb.StudyPlay.from_json, stb.StudyPlay(study))
        return self._attempts.setdefault(study, record)


def _lineup(match: Match) -> tuple[object, ...]:
    return match.game.day, match.game.players, match.game.rounds, match.cpus
