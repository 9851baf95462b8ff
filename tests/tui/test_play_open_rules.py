"""`stb play` under the rules that came after the first release."""

import json

import pytest
from play_pilot import new_game, piloted, played_out, playing

import stb_core as stb
from stb_core._tui.rule_choices import in_forms_words, keys_of, rules_from
from stb_core._tui.storage.best_scores import Category
from stb_core._tui.storage.store import Store
from stb_core._tui.widgets.box import Tile
from stb_core._tui.wording import die_text

pytestmark = pytest.mark.slow

WILD_ONE = stb.Rules(5, moves=lambda roll, numbers: numbers == (1,) or sum(numbers) == sum(roll))
NEW_RULES = [
    stb.Rules(6, dice=[4, {1: 2, 8: 1}]),
    stb.Rules([1, 1, 2, 2, 3, 3]),
    stb.Rules(6, points={1: 10}),
    stb.Rules(6, moves="faces", lives=2),
    WILD_ONE,
    *map(stb.Rules.preset, ["2-to-go", "unlucky-seven", "high-rollers", "arithmetic"]),
]


def typing_for(rules, **options):
    return new_game(rules, real_dice=True, **options)


def shut_tiles(player):
    return [tile.key for tile in player.page.query(Tile) if not tile.is_open]


@piloted
async def test_of_equal_tiles_the_picked_one_falls(tmp_path):
    async with playing(tmp_path, typing_for(stb.Rules([1, 1, 2, 2, 2, 7]))) as player:
        await player.press("1", "1")
        await player.click("#tile-2-2")
        assert "2 = 2" in player.text
        await player.press("p")
        assert shut_tiles(player) == ["2-2"]
        await player.press("2", "2", "1", "1")
        assert "1 + 1 + ? = 4" in player.text
        await player.press("1")
        assert not player.page.picked
        await player.press("tab")
        assert player.page.picked == {"2", "2-3"}
        await player.press("p", "u")
        assert (shut_tiles(player), player.game.board.tiles) == (["2-2"], (1, 1, 2, 2, 7))


@piloted
async def test_mixed_dice_are_named_and_typed_in_any_order(tmp_path):
    async with playing(tmp_path, typing_for(stb.Rules(6, dice=[6, 8]))) as player:
        assert "d6 d8" in player.words
        await player.press("8")
        assert "one die" not in player.text  # A single die is the first, which has no 8.
        await player.press("7")
        assert "The dice can't show" in player.text
        await player.press("8", "2")
        assert player.game.current_roll == (2, 8)
        await player.press("backspace", "3")
        assert player.game.current_roll == (3, 8)


@pytest.mark.parametrize(
    ("die", "kind"),
    [(20, "d20"), ([1, 2, 2], "loaded"), ([2, 4, 6], "2,4,6"), (range(10, 101, 10), "10..100")],
)
def test_the_kinds_of_dice(die, kind):
    assert die_text(stb.Rules(dice=[die, 6]).dice_faces[0]) == kind


@piloted
async def test_points_stand_on_their_tiles(tmp_path):
    async with playing(tmp_path, new_game(stb.Rules(3, points={1: 10, 3: 250}))) as player:
        assert "╰=10╯ ╰───╯ ╰250╯" in player.text


@pytest.mark.parametrize("is_ascii", [False, True])
@piloted
async def test_the_equation_shows_the_operation(tmp_path, is_ascii):
    async with playing(tmp_path, typing_for("arithmetic"), is_ascii=is_ascii) as player:
        await player.press("4", "1")
        assert "Pick tiles for 4 and 1" in player.text
        await player.press("3")
        assert ("4 - 1 = 3" if is_ascii else "4 − 1 = 3") in player.text
        await player.press("p", "4", "2", "8")
        assert ("4 x 2 = 8" if is_ascii else "4 × 2 = 8") in player.text
        await player.press("8", "2", "4")
        assert "A move may shut at most 1 at a time." in player.text


@pytest.mark.parametrize(
    ("preset", "keys", "text"),
    [
        ("2-to-go", "527", "The first move must include the 2."),
        ("3-to-go", "11", "The first move must include the 3. You scored 45."),
        ("unlucky-seven", "52", "7 is unlucky, so it has no move. You scored 45."),
    ],
)
@piloted
async def test_a_rule_that_forbids_a_move_is_named(tmp_path, preset, keys, text):
    async with playing(tmp_path, typing_for(preset)) as player:
        await player.press(*keys)
        assert text in player.text


@piloted
async def test_lives_on_screen_and_in_the_review(tmp_path):
    rules = stb.Rules([2, 5], one_die="never", lives=1, doubles_earn_life=True)
    async with playing(tmp_path, typing_for(rules)) as player:
        for keys, lives, news in [
            ("", "1 life", "Throw 2 dice"),
            ("11", "2 lives", "A life earned! Pick tiles for 1+1"),
            ("2p", "2 lives", "Throw 2 dice"),
            ("33", "2 lives", "No move for 3+3. The life that it earns is spent at once."),
            ("12", "1 life", "No move for 1+2. You spent a life."),
            ("12", "no lives", "You spent a life."),
            ("12", "no lives", "No move for 1+2. You scored 5."),
        ]:
            await player.press(*keys)
            assert f"You · {lives}" in player.text
            assert news in player.text
        await player.press("v")
        await player.settle()
        answers = [line.split("   ")[-1] for line in map(str.strip, player.text.split("\n"))
                   if line.startswith("rolled")]  # fmt: skip
        assert answers == [
            "earned a life, shut 2 (forced)",
            "earned a life, no move, spent a life",
            "no move, spent a life",
            "no move, spent a life",
            "no move",
        ]


@pytest.mark.parametrize("rules", [NEW_RULES[1], WILD_ONE], ids=range(2))
@piloted
async def test_a_game_with_a_hint_a_cpu_and_a_review(tmp_path, rules):
    seated = new_game(rules, cpus=["hard"])
    async with playing(tmp_path, seated, pace="instant") as player:
        await player.press("r", "h")
        await player.sees("Hint: shut")
        await player.press("p")
        assert player.game.actions[-1].move
        await player.finish_turn()
        await player.settle()
        assert player.game.is_over
        await player.press("v")
        await player.sees(f"You: scored {seated.game.totals[0]}")


@pytest.mark.parametrize("rules", [stb.Rules(), *NEW_RULES], ids=range(10))
def test_games_and_best_scores_are_kept_in_the_lowest_version_that_holds_them(tmp_path, rules):
    seated, version = new_game(rules), 1 if rules == stb.Rules() else 2
    Store(tmp_path, pytest.fail).save(seated)
    (file,) = tmp_path.glob("games/*")
    assert json.loads(file.read_text())["version"] == version
    store = Store(tmp_path, pytest.fail)
    (reopened,) = store.games.unfinished()
    assert reopened.game.rules == rules
    store.save(played_out(reopened))
    assert json.loads((tmp_path / "best-scores.json").read_text())["version"] == version
    scores = Store(tmp_path, pytest.fail).best_scores.load()
    assert scores.total_in(Category(rules, 1, None, False)) == reopened.game.totals[0]


@pytest.mark.parametrize("preset", stb.Rules.PRESETS)
def test_the_forms_choices_make_the_preset(preset):
    assert rules_from(keys_of(preset)) == stb.Rules.preset(preset)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"low_total": "3"}, '"A low total" makes no sense with the one-die rule "allowed once'),
        ({"tiles": "3", "opening_tile": "6"}, '"Opening tile" is 6'),
        ({"dice": "1", "doubles_earn_life": "True"}, '"Doubles" makes no sense'),
        ({"moves": "thai", "operations": "['sum', 'face']"}, '"any tiles that add up"'),
    ],
)
def test_a_refusal_names_the_forms_lines(keys, said):
    with pytest.raises(stb.RulesError) as refusal:
        rules_from(keys_of("standard") | keys)
    assert said in in_forms_words(str(refusal.value))


@piloted
async def test_the_form_scrolls_to_the_last_rule(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Against the computer")
        await player.press("up", "right", "up", "right")
        await player.sees("Lives ◂ 1 ▸")
        await player.press("enter")
        assert player.game.rules == stb.Rules(lives=1, doubles_earn_life=True)


@piloted
async def test_rules_too_large_to_solve_can_still_be_played(tmp_path):
    seated = typing_for(stb.Rules(26, lives=3, unlucky=[7], one_die="never"), cpus=["hard"])
    async with playing(tmp_path, seated, pace="instant") as player:
        await player.press("1", "2", "h")
        await player.sees("There is no hint:")
        await player.press("u", *"34343434")
        await player.settle()
        assert player.game.is_over
        (notice,) = player.notices
        assert "Hard plays by the high-tile rule of thumb" in notice
        await player.press("v")
        await player.sees("There is no review:")
