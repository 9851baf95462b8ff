"""The advanced pack, the daily study and the reasons for hints, in `stb play`."""

import datetime
import shutil

import pytest
from paths import DATA
from play_pilot import piloted, playing

import stb_core as stb
from stb_core._tui.storage.daily_studies import DailyStudies
from stb_core._tui.storage.store import Store

SUNDAY = stb.daily_study(datetime.date(2026, 12, 27))


def but_for_its_last_move(study):
    play = stb.StudyPlay(study)
    for move in stb.solve_study(study).moves[:-1]:
        play.shut(move)
    return play


@pytest.mark.slow
@piloted
async def test_a_released_folder_gains_progress_in_the_advanced_pack(tmp_path):
    folder = shutil.copytree(DATA / "play-folder-v1", tmp_path / "data")
    first, second = stb.builtin_studies("advanced")[:2]
    Store(folder, pytest.fail).save_attempt(but_for_its_last_move(first))
    async with playing(folder, ways="list") as player:
        await player.click_text("Advanced studies")
        assert player.text.count("locked") == 19
        await player.press("enter", "tab", "p", "n")
        assert "Advanced study 2 of 20" in player.text
        assert second.title in player.text
        await player.press("escape", "escape")
        assert player.text.count("1 of 20 solved") == 2
        assert not player.notices
    assert Store(folder, pytest.fail).study_progress.load().completed == ("look-ahead", first.id)


@pytest.mark.slow
@piloted
async def test_the_daily_study_stays_solved_when_it_is_played_again(tmp_path, monkeypatch):
    monkeypatch.setattr(stb, "daily_study", lambda date: SUNDAY)
    Store(tmp_path, pytest.fail).save_attempt(but_for_its_last_move(SUNDAY))
    async with playing(tmp_path) as player:
        await player.click_text("Daily study")
        await player.press("tab", "p", "n")
        assert "Solved! There is a new one every day." in player.text
        await player.press("t", "a")
        assert "11 = 11" in player.text
        await player.press("p")
    async with playing(tmp_path) as player:
        assert "✓ solved today, 1 solved in all" in player.text
    assert not (tmp_path / "study-progress.json").exists()


@pytest.mark.slow
@piloted
async def test_all_of_a_hints_reason_can_be_read_until_the_move_is_made(tmp_path):
    first, *_, last = stb.StudyPlay(SUNDAY).hint().reason.splitlines()
    async with playing(tmp_path, SUNDAY) as player:
        assert "for more" not in player.text
        await player.press("h")
        await player.sees("↑↓ for more")
        assert first[:40] in player.text
        assert last[:40] not in player.text
        await player.press("down", *["pagedown"] * 12)
        assert last[:40] in player.text
        assert "[11] 5 8" in player.words
        await player.press("p")
        assert last[:40] not in player.text


@pytest.mark.parametrize("solved", ['"daily-2026-01-31"', "[7]", '["31/01/2026"]'])
def test_damaged_daily_studies_are_refused(solved):
    text = f'{{"format": "stb-play-daily-studies", "version": 1, "solved": {solved}}}'
    with pytest.raises(stb.SaveError, match="'solved' must"):
        DailyStudies.from_json(text.encode())
