"""Head to head in `stb play`."""

import json
import shutil

import pytest
from paths import DATA
from play_pilot import new_versus, piloted, played_out, playing

import stb_core as stb
from stb_core import versus
from stb_core._tui.storage.store import Store

pytestmark = pytest.mark.slow

SMALL = stb.Rules(5, one_die="never")


def fits(player):
    body = player.page.query_one("#body")
    return (body.max_scroll_x, body.max_scroll_y) == (0, 0)


@pytest.mark.parametrize("form", versus.form_names())
@piloted
async def test_a_game_is_the_librarys_from_the_first_roll_to_the_review(tmp_path, cli, form):
    expected = played_out(new_versus(form, SMALL, cpus=["hard"], seed=3)).game
    opening = new_versus(form, SMALL, cpus=["hard"], seed=3)
    async with playing(tmp_path, opening, pace="instant") as player:
        while not player.game.is_over:
            await player.finish_turn()
            await player.settle()
        assert player.game.actions == expected.actions
        assert f"{expected.players[expected.winners[0]]} won" in player.text
        await player.press("v")
        await player.settle()
        review = versus.review(expected)
        assert f"{review.luck[0]:+.1%} {review.cost[0]:.1%}" in player.words
        result = {"shared": "", "canoga": "Points "}.get(form, "Score ")
        assert f"Player {result}Hints" in player.words
        assert ("A tie" in player.words) == (form != "shared")
        first = review.turns[0].rolls[0]
        assert f"You rolled {first.roll[0]}+{first.roll[1]} luck {first.luck:+.1%}" in player.words
    assert cli("review", tmp_path / "last-game.json").status == 0
    assert not [*tmp_path.glob("games/*"), *tmp_path.glob("best-scores.json")]


@pytest.mark.parametrize("rules", [stb.Rules(12), stb.Rules(6, rows=2)], ids=["long", "two-rows"])
@piloted
async def test_four_boards_and_a_hint_fit_80_by_24(tmp_path, rules):
    seated = new_versus("freeze", rules, ["W" * 100, "Bo", "Cy", "Di"], [])
    for _ in range(8):
        seated.game.step(stb.HighTile())
    async with playing(tmp_path, seated) as player:
        await player.press("r", "h")
        await player.sees("Hint: shut")
        assert fits(player)
        for board in player.game.boards:
            tiles = [str(n) if board.mask >> at & 1 else "·" for at, n in enumerate(rules.tiles)]
            assert " ".join(tiles) in player.words.replace("|", " ")
        assert "▸ WW" in player.text


@pytest.mark.parametrize("form", ["race", "shared"])
@piloted
async def test_a_hint_speaks_of_ties_only_where_there_are_any(tmp_path, form):
    async with playing(tmp_path, new_versus(form, SMALL)) as player:
        await player.press("r", "h")
        await player.sees("everyone plays their best.")
        assert ("A tie" in player.words) == (form == "race")


@piloted
async def test_in_canoga_a_pick_is_of_ones_own_tiles_or_the_rivals(tmp_path):
    seated = new_versus("canoga", stb.Rules(7), ["Al", "Bo"], [], real_dice=True)
    async with playing(tmp_path, seated) as player:
        await player.press(*"11", "down")
        assert "reopen" not in player.text.lower()  # Bo has shut nothing yet.
        await player.press(*"2p", *"123p", *"11")
        assert "Al rolled 1+1: no move." in player.text
        assert "Next up: Bo." in player.text
        await player.press(*"233", "down")
        assert "Pick shut tiles to reopen" in player.text
        assert "P Reopen" in player.text
        await player.press("4", "2")
        assert "2 + ? = 5" in player.text
        await player.click(player.page.boxes[1].query_one("#tile-5"))
        assert "Press P to shut." in player.text
        assert "P Shut" in player.text
        await player.press("shift+tab", "shift+tab", "shift+tab", "h")
        await player.sees("Hint: reopen 3+2, for a win chance of 100.0%.")
        assert fits(player)
        await player.press("p")
        assert "Reopening the last shut tile wins. Bo won" in player.text
        assert fits(player)
        await player.press("u")
        assert 'Took back "Bo reopened 3+2".' in player.text
        assert player.game.current_roll == (2, 3)


@piloted
async def test_a_cpus_roll_can_be_followed_and_a_frozen_board_is_marked(tmp_path):
    seated = new_versus("freeze", people=["Al", "Bo"], real_dice=True)
    async with playing(tmp_path, seated, pace="instant") as player:
        await player.press(*"112p", *"123p")
        await player.settle()
        last = player.game.actions[-1]
        rolled = "+".join(map(str, last.roll))
        assert f"Easy rolled {rolled}: shut {last.move}." in player.text
        assert f"Easy {rolled}: shut {last.move}" in player.words
        await player.press(*"11")
        assert "Al rolled 1+1: no move, so that board is frozen." in player.text
        assert "× Al" in player.text


@pytest.mark.parametrize(("form", "keys"), [("race", "123p123p112p112p"), ("freeze", "123p6666")])
@piloted
async def test_a_game_that_no_board_has_won_says_what_decided_it(tmp_path, form, keys):
    rules = stb.Rules([1, 2, 3], one_die="never")
    async with playing(
        tmp_path, new_versus(form, rules, ["Al", "Bo"], [], real_dice=True)
    ) as player:
        await player.press(*keys)
        assert "No one can move again, so the lowest score wins. Al" in player.text


@piloted
async def test_the_menu_asks_for_a_rival_to_win_rounds_against(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Real dice")
        await player.press(*["down"] * 4, *["right"] * 3, "enter")
        assert "it takes a rival to win a round" in player.words


@piloted
async def test_tiles_that_are_still_falling_dont_show_on_the_next_board(tmp_path):
    async with playing(tmp_path, new_versus("race", cpus=["easy"]), pace="instant") as player:
        player.app.animation_level = "full"
        await player.press("r", "6", "1", "p")
        await player.settle()
        await player.pilot.wait_for_animation()
        assert [tile.number for tile in player.page.query("Tile") if tile.fall] == [1, 6]


@piloted
async def test_the_menu_sets_one_up_and_continues_it(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Head to head")
        await player.press("left", "down", "down", "down", "right", "enter")
        assert "Canoga is for two seats, not 3." in player.words
        await player.press("left", "down", "down", "right")
        assert versus.Canoga().describe() in player.words
        await player.press("enter", "4", "5", "escape")
        assert "You, Normal · standard, real dice · canoga, 9 open" in player.text
        await player.press("enter", "question_mark")
        assert versus.Canoga().describe() in player.words
    (seated,) = Store(tmp_path, pytest.fail).games.unfinished()
    assert (seated.game.form, seated.game.current_roll) == (versus.Canoga(), (4, 5))
    assert json.loads(next(tmp_path.glob("games/*")).read_text())["version"] == 4


def test_a_stored_folder_opens(tmp_path):
    store = Store(shutil.copytree(DATA / "play-folder-v4", tmp_path / "data"), pytest.fail)
    games = {type(one.game): one for one in store.games.unfinished()}
    assert (games[versus.Game].game.form, games[versus.Game].cpus) == (
        versus.Race(),
        (None, "easy"),
    )
    assert (games[stb.Game].game.ending, games[stb.Game].game.rounds_won) == (
        stb.FirstTo(2),
        (0, 1),
    )
    assert store.recent_games.load().games[0].game.actions[-1].gives_up
    assert store.has_as_last_game(store.recent_games.load().games[0].game)
