"""Everything that is stored. Nothing is deleted until what replaces it is on disk."""

from __future__ import annotations

import copy
from collections.abc import Callable
from pathlib import Path
from typing import Any

import stb_core as stb

from ..packs import place_of
from ..seated_game import AnyGame, SeatedGame
from .best_scores import BestScores, results_of
from .daily_studies import DailyStudies
from .folder import DataFolder
from .games import SavedGames, game_from_json
from .recent_games import Played, RecentGames
from .record import Record
from .settings import PlaySettings

LAST_GAME = "last-game.json"


class Store:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.folder = folder = DataFolder(path, report)
        self.games = SavedGames(folder)
        self.settings = Record(folder, "settings.json", PlaySettings.from_json, PlaySettings())
        self.best_scores = Record(folder, "best-scores.json", BestScores.from_json, BestScores())
        self.study_progress = Record(
            folder, "study-progress.json", stb.StudyProgress.from_json, stb.StudyProgress()
        )
        self.daily_studies = Record(
            folder, "daily-studies.json", DailyStudies.from_json, DailyStudies()
        )
        self.recent_games = Record(
            folder, "recent-games.json", RecentGames.from_json, RecentGames()
        )
        self._attempts: dict[stb.Study, Record[stb.StudyPlay]] = {}
        self._solved: set[stb.Study] = set()

    def resumed_if_daily(self, seated: SeatedGame) -> SeatedGame:
        """The game to play: a daily game goes on where it was left, or counts as a replay."""
        day = seated.day
        if day is None:
            return seated
        for begun in self.games.unfinished():
            if _lineup(begun) == _lineup(seated):
                return begun
        seated.is_replay = bool(self.best_scores.load().on_day(day))
        return seated

    def save(self, seated: SeatedGame) -> bool:
        """Store a game as it stands, and say whether it is on disk.

        A game that is over keeps its own file until both its scores and its copy are written.
        """
        if seated.game.is_over and self._file(seated):
            self.games.discard(seated)
            return True
        return self.games.save(seated)

    def has_as_last_game(self, game: AnyGame) -> bool:
        with self.folder.locked():
            last = self.folder.read(LAST_GAME, game_from_json)
        return last is not None and last.to_json() == game.to_json()

    def attempt_at(self, study: stb.Study) -> stb.StudyPlay:
        """The study as it was left, unless it was solved."""
        play = self._attempt(study).load()
        is_same = (play.study.board, play.study.rolls) == (study.board, study.rolls)
        return copy.copy(play) if is_same and not play.is_won else stb.StudyPlay(study)

    def stored_attempt(self, study: stb.Study) -> str:
        """As text, which tells a window whether another has played on."""
        return self._attempt(study).load().to_json()

    def save_attempt(self, play: stb.StudyPlay) -> bool:
        """Store an attempt as it stands, and say whether it is on disk."""
        if play.is_won:
            self._solved.add(play.study)
            self._progress_for(play.study).hold(lambda progress: progress.complete(play.study))
        self._attempt(play.study).hold(lambda _: play)
        return self._flush_attempt(play.study)

    def flush(self) -> bool:
        """Try once more to write all that couldn't be, and say whether all is now on disk."""
        outcomes = [self.save(seated) for seated in self.games.unsaved]
        outcomes += [self._flush_attempt(study) for study in self._attempts]
        records = self.settings, self.best_scores, self.study_progress, self.daily_studies
        return all(outcomes + [record.flush() for record in (*records, self.recent_games)])

    def _file(self, seated: SeatedGame) -> bool:
        if results := results_of(seated):
            self.best_scores.hold(lambda scores: scores.including(results))
        has_scores = not results or self.best_scores.flush()
        game = copy.copy(seated.game)
        people = [one for one in seated.people if not seated.had_help(game.players.index(one))]
        if people and isinstance(game, stb.Game):  # Levels are measured on whole turns.
            self.recent_games.update(lambda recent: recent.including(Played(game, people)))
        with self.folder.locked():
            self.folder.read(LAST_GAME, game_from_json)  # Protects a damaged or newer file.
            return self.folder.write(LAST_GAME, seated.game.to_json()) and has_scores

    def _flush_attempt(self, study: stb.Study) -> bool:
        # A won attempt reopens from the start, so the moves that led up to it stay on disk until
        # the progress holds the win.
        if not self._progress_for(study).flush() and study in self._solved:
            return False
        return self._attempt(study).flush()

    def _progress_for(self, study: stb.Study) -> Record[Any]:
        return self.study_progress if place_of(study) else self.daily_studies

    def _attempt(self, study: stb.Study) -> Record[stb.StudyPlay]:
        name = f"studies/{study.id}.json"
        record = Record(self.folder, name, stb.StudyPlay.from_json, stb.StudyPlay(study))
        return self._attempts.setdefault(study, record)


def _lineup(seated: SeatedGame) -> tuple[object, ...]:
    game = seated.game
    return seated.day, game.players, isinstance(game, stb.Game) and game.rounds, seated.cpus
