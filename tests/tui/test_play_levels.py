import json
import shutil

import pytest
from paths import DATA
from play_pilot import new_game, piloted, played_out, playing

import stb_core as stb
from stb_core._tui.storage.games import seated_from_json, seated_to_json
from stb_core._tui.storage.store import Store


@piloted
async def test_the_form_offers_levels_and_starting_totals(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Against the computer")
        await player.press(*["right"] * 7)
        player.page.query_one("#totals").value = "10"
        await player.press("enter")
        assert "That makes no game" in player.words
        player.page.query_one("#totals").value = "0, 10"
        await player.press("enter")
        assert (player.game.players, player.game.totals) == (("You", "Level 4"), (0, 10))
        assert player.page.seated.cpu_policies == {1: stb.Cpu(4)}


@piloted
async def test_the_follower_takes_the_level_that_the_review_shows(tmp_path):
    earlier = played_out(new_game(rounds=5), stb.Cpu(8))
    Store(tmp_path, pytest.fail).save(earlier)
    seated = new_game(cpus=["follower"], seed=2)
    seated.game.play_turn(stb.HighTile())
    async with playing(tmp_path, seated, pace="instant") as player:
        await player.settle()
        assert seated.followed_level == round(stb.rate(earlier.game).level, 1)
        await player.press("v")
        await player.settle()
        rating = stb.rate([earlier.game, seated.game], "You")
        assert f"You so far: {rating} (6 unaided turns)" in player.words
        assert f"in this game: {stb.rate(seated.game, rivals=seated.cpu_policies)}." in player.words
        assert f"plays at {round(rating.level, 1):g} next" in player.words


def test_only_unaided_games_count_and_each_only_once(tmp_path):
    store, helped = Store(tmp_path, pytest.fail), played_out(new_game(seed=2))
    helped.is_replay = True
    too_large = played_out(new_game("the-300"))
    for seated in (played_out(new_game()), played_out(new_game()), helped, too_large):
        store.save(seated)
    recent = store.recent_games.load()
    assert (recent.rating_of("You").turns, recent.rating_of("Bo")) == (1, None)
    assert recent.level_for(new_game(people=["Bo"])) == 5


def test_only_a_game_with_levels_takes_version_3():
    for cpus, version in (["hard"], 1), (["level:4.5"], 3), (["follower"], 3):
        text = seated_to_json(new_game(cpus=cpus))
        assert json.loads(text)["version"] == version
        assert seated_from_json(text.encode()).cpus == (None, *cpus)


def test_a_stored_folder_opens(tmp_path):
    shutil.copytree(DATA / "play-folder-levels", tmp_path, dirs_exist_ok=True)
    store = Store(tmp_path, pytest.fail)
    (seated,) = store.games.unfinished()
    assert seated.cpu_policies == {1: stb.Cpu(6.2), 2: stb.Cpu(4.5)}
    assert store.recent_games.load().rating_of("You").turns == 2
