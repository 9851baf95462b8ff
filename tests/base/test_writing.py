"""Atomic writes, and the drafts that killed ones leave."""

import os
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import pytest
from limits import set_limits

import stb_core as stb

KILLED_SAVE = """
import os, sys, stb_core
os.fsync = lambda descriptor: os._exit(9)
stb_core.write_atomically(sys.argv[1], "new")
"""


def aged(file, minutes):
    file.touch()
    os.utime(file, (time.time() - 60 * minutes,) * 2)
    return file


def test_a_killed_save_keeps_the_file_and_a_later_save_removes_its_draft(tmp_path):
    save = tmp_path / "game.json"
    save.write_text("old")
    assert subprocess.run([sys.executable, "-c", KILLED_SAVE, save]).returncode == 9
    (draft,) = tmp_path.glob(".stb-*.tmp")
    assert save.read_text() == "old"
    aged(draft, 11)
    stb.write_atomically(tmp_path / "other.json", "")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["game.json", "other.json"]


@pytest.mark.parametrize(
    ("name", "minutes"),
    [(".stb-0123456789ab.tmp", 9), (".stb-notes.tmp", 999), (".stb-0123456789ab.tmp.bak", 999)],
)
def test_a_draft_in_use_and_other_files_stay(tmp_path, name, minutes):
    file = aged(tmp_path / name, minutes)
    stb.write_atomically(tmp_path / "game.json", "")
    assert file.exists()


def test_a_draft_that_cannot_be_removed_stops_no_save(tmp_path):
    (tmp_path / ".stb-0123456789ab.tmp").mkdir()
    aged(tmp_path / ".stb-0123456789ab.tmp", 11)
    stb.write_atomically(tmp_path / "game.json", "new")
    assert (tmp_path / "game.json").read_text() == "new"


def test_a_crowded_folder_is_listed_once(tmp_path, monkeypatch):
    listings, listdir = [], os.listdir
    set_limits(monkeypatch, _MOST_FILES_LISTED_AGAIN=2)
    monkeypatch.setattr(os, "listdir", lambda folder: listings.append(folder) or listdir(folder))
    for number in range(9):
        stb.write_atomically(tmp_path / str(number), "")
    assert len(listings) == 4


@pytest.mark.skipif(os.name != "posix", reason="only there can a folder be flushed")
def test_the_content_and_then_the_name_are_flushed(tmp_path, monkeypatch):
    save, flushed = tmp_path / "game.json", []
    monkeypatch.setattr(
        os, "fsync", lambda fd: flushed.append((os.fstat(fd).st_ino, save.exists()))
    )
    stb.write_atomically(save, "new")
    assert flushed == [(save.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


@pytest.mark.parametrize(
    ("winerror", "refusals", "content", "tries"),
    [(5, 3, "new", 4), (32, 8, "new", 9), (32, 99, "old", 9), (None, 1, "old", 1)],
)
def test_a_file_that_a_scanner_holds_is_waited_for(
    winerror, refusals, content, tries, tmp_path, monkeypatch
):
    (file := tmp_path / "save").write_text("old")
    replace, calls = Path.replace, []

    def replace_as_on_windows(draft, target):
        calls.append(target)
        if len(calls) > refusals:
            return replace(draft, target)
        refusal = PermissionError(13, "Access is denied")
        refusal.winerror = winerror
        raise refusal

    monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(stb.OptionError, match="denied") if content == "old" else nullcontext():
        stb.write_atomically(file, "new")
    assert (file.read_text(), len(calls), list(tmp_path.iterdir())) == (content, tries, [file])
