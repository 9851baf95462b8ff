"""Whichever write fails, `stb play` loses nothing that was on disk."""

import copy
import datetime
import errno
import os
import subprocess
import sys
from functools import partial
from itertools import count

import pytest
from play_pilot import new_game, piloted, played_out, playing

import stb_core as stb
from stb_core._tui.storage.store import LAST_GAME, Store

STUDY, DAILY = stb.builtin_studies()[0], stb.daily_study(datetime.date(2026, 1, 5))


class Killed(BaseException):
    pass


class Disk:
    """Fails the write of this number: `once`, `onward` from it, or as if the app were `killed`."""

    def __init__(self, monkeypatch, number, how):
        self.writes, self.number, self.how = 0, number, how
        replace = os.replace

        def failing(draft, target):
            self.writes += 1
            if self.writes == self.number or (how == "onward" and self.has_failed):
                raise Killed if how == "killed" else OSError(errno.ENOSPC, "No space left")
            replace(draft, target)

        monkeypatch.setattr(os, "replace", failing)
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # Only for speed.

    @property
    def has_failed(self):
        return self.writes >= self.number


def reopened(folder):
    return Store(folder, pytest.fail)


def game_steps(store):
    seated = new_game(seed=8)
    while not seated.game.is_over:
        seated.game.step(stb.HighTile())
        yield store.save(seated), len(seated.game.actions)


def game_on_disk(folder):
    """How many actions can be had back. A filed game counts only with its best score."""
    store = reopened(folder)
    games = [seated.game for seated in store.games.unfinished()]
    assert len(games) <= 1
    if store.best_scores.load().entries:
        games.append(store.folder.read(LAST_GAME, stb.Game.from_json))
    return max((len(game.actions) for game in games if game), default=0)


def study_steps(study, store):
    play = store.attempt_at(study)
    for move in stb.solve_study(study).moves:
        play.shut(move)
        yield store.save_attempt(play), len(play.played)


def study_on_disk(study, folder):
    store = reopened(folder)
    if study.id in {*store.study_progress.load().completed, *store.daily_studies.load().solved}:
        return len(study.rolls)
    return len(store.attempt_at(study).played)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["once", "onward", "killed"])
@pytest.mark.parametrize(
    ("steps", "on_disk"),
    [
        (game_steps, game_on_disk),
        *((partial(study_steps, study), partial(study_on_disk, study)) for study in (STUDY, DAILY)),
    ],
    ids=["game", "study", "daily"],
)
def test_a_failure_at_every_write_in_turn(tmp_path, steps, on_disk, how):
    for number in count(1):
        folder, notices, kept = tmp_path / str(number), [], 0
        store = Store(folder, notices.append)
        with pytest.MonkeyPatch.context() as monkeypatch:
            disk = Disk(monkeypatch, number, how)
            try:
                for is_saved, played in steps(store):
                    before, kept = kept, on_disk(folder)
                    assert kept == played if is_saved else kept >= before
            except Killed:
                assert on_disk(folder) >= kept
                continue
        assert bool(notices) == disk.has_failed
        assert store.flush()
        assert on_disk(folder) == played
        if not disk.has_failed:
            break
    last_writes = 3 if steps is game_steps else 2
    assert number == played + last_writes


FINISHING_ON_A_FULL_DISK = """
import pathlib, resource, sys
import stb_core as stb
from stb_core._tui.storage.store import Store

resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
store = Store(pathlib.Path(sys.argv[1]), print)
(seated,) = store.games.unfinished()
while not seated.game.is_over:
    seated.game.step(stb.HighTile())
    assert not store.save(seated)
assert not store.flush()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_finishing_a_game_while_no_file_can_grow_keeps_its_save(tmp_path):
    seated = new_game()
    seated.game.roll()
    reopened(tmp_path).save(seated)
    command = [sys.executable, "-B", "-c", FINISHING_ON_A_FULL_DISK, tmp_path]
    assert b"Can't save" in subprocess.run(command, capture_output=True, check=True).stdout
    (kept,) = reopened(tmp_path).games.unfinished()
    assert kept.game.to_json() == seated.game.to_json()


def test_a_new_attempt_spares_the_old_one_while_its_win_is_unsaved(tmp_path):
    store, play = Store(tmp_path, print), stb.StudyPlay(STUDY)
    *moves, last = stb.solve_study(STUDY).moves
    for move in moves:
        play.shut(move)
    store.save_attempt(copy.copy(play))
    (tmp_path / "study-progress.json").mkdir()
    play.shut(last)
    assert not store.save_attempt(play)
    assert not store.save_attempt(store.attempt_at(STUDY))
    assert Store(tmp_path, print).attempt_at(STUDY).played == tuple(moves)


@pytest.mark.slow
@piloted
async def test_a_finished_game_waits_under_continue_until_it_can_be_filed(tmp_path):
    (tmp_path / "best-scores.json").mkdir()
    Store(tmp_path, print).save(played_out(new_game()))
    (tmp_path / "best-scores.json").rmdir()
    async with playing(tmp_path) as player:
        assert "You · standard · over" in player.text
        await player.press("enter")
        assert "Game over, with a total of 19." in player.text
    store = reopened(tmp_path)
    assert (
        [best.total for best in store.best_scores.load().entries],
        store.games.unfinished(),
    ) == (
        [19],
        [],
    )


@pytest.mark.slow
@piloted
async def test_a_study_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / "studies").touch()
    async with playing(tmp_path, "basic") as player:
        await player.press("enter", "tab", "p")
        assert "not saved" in player.text


def test_the_drafts_of_killed_saves_go_with_later_saves(tmp_path):
    reopened(tmp_path).save(new_game())
    for folder in (tmp_path, tmp_path / "games"):
        (draft := folder / ".stb-0123456789ab.tmp").write_text("{")
        os.utime(draft, (0, 0))
    reopened(tmp_path).save(new_game())
    reopened(tmp_path).save(played_out(new_game()))
    assert not list(tmp_path.rglob("*.tmp"))
