"""`stb play` at a real table, where the people type what they have thrown."""

import json

import pytest
from play_pilot import new_game, piloted, playing

import stb_core as stb
from stb_core._tui.screens.game import GamePage
from stb_core._tui.screens.picking import TILE_LETTERS
from stb_core._tui.storage.store import Store
from stb_core._tui.widgets.face_pad import SPARE_LETTERS, TypedThrow


def at_a_table(*arguments, **options):
    return new_game(*arguments, real_dice=True, **options)


def rolls_of(game):
    return [action.roll for action in game.actions if not action.move]


@pytest.mark.slow
@piloted
async def test_a_game_from_the_menu_to_the_review(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Real dice")
        await player.press(*"Al,Bo", "enter", "5")
        assert "Type the other face." in player.text
        await player.press("4", "h")
        await player.sees("Hint: shut 9")
        await player.press("p", "1", "1", "2", "p", "1", "1")
        assert "No move for 1+1. Al scored 34." in player.text
        assert "Next up: Bo. Throw 2 dice" in player.text
    async with playing(tmp_path) as player:
        assert "Al, Bo · standard, real dice" in player.text
        await player.press("enter", *"112p11")
        assert rolls_of(player.game) == [(5, 4), (1, 1), (1, 1), (1, 1), (1, 1)]
        assert "Al won!" in player.text
        await player.press("v")
        await player.sees("Round 1, Al: scored 34")
        await player.press("escape", "n", "y")
        assert "Throw 2 dice, and type the faces." in player.text


@pytest.mark.slow
@piloted
async def test_slips_cost_nothing(tmp_path):
    async with playing(tmp_path, at_a_table()) as player:
        for keys, answer in [
            ("r", "These are your own dice."),
            ("o", "One die isn't allowed now."),
            ("7", "No die shows 7."),
            ("0", "No die shows 10."),
            ("5 u", "Throw 2 dice"),
            ("5 backspace 6 enter", "Type the other face."),
            ("2", "Pick tiles for 6+2"),
            ("8 backspace", "? = 8"),
            ("backspace 3", "Pick tiles for 6+3"),
            ("u 1 2", "Pick tiles for 1+2"),
        ]:
            await player.press(*keys.split())
            assert answer in player.text
        assert (rolls_of(player.game), player.page.seated.had_help(0)) == ([(1, 2)], False)
        await player.press("g", "y")
        assert "You gave up the turn, and scored 45." in player.text
        await player.press("u", "3", "p", "u")
        assert (player.game.current_roll, player.page.seated.had_help(0)) == ((1, 2), True)


@pytest.mark.slow
@piloted
async def test_one_die_or_two(tmp_path):
    outcomes = {
        "4 tab": ((4,), {"4"}),
        "4 h": ((4,), {"4"}),
        "4 enter 3": ((4,), {"3"}),
        "o 4 3": ((4,), {"3"}),
        "4 space 3": ((4, 3), set()),
    }
    async with playing(tmp_path, at_a_table(stb.Rules(6))) as player:
        for keys, outcome in outcomes.items():
            await player.press(*keys.split())
            await player.settle()
            assert (player.game.current_roll, player.page.picked) == outcome, keys
            await player.press("u")


@pytest.mark.slow
@piloted
async def test_by_mouse(tmp_path):
    async with playing(tmp_path, at_a_table(stb.Rules(6, faces=12))) as player:
        assert "type one key a face, as shown." in player.text
        await player.click_text("B=12")
        await player.click_text("0=10")
        assert rolls_of(player.game) == [(12, 10)]
        await player.press("u", "5")
        await player.click("#tile-5")
        await player.click("#shut")
        assert player.game.board.tiles == (1, 2, 3, 4, 6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dice", "faces", "keys", "roll"),
    [(4, 6, "6125", (6, 1, 2, 5)), (3, 20, "0aM", (10, 11, 20)), (2, 100, "0700", (7, 100))],
)
@piloted
async def test_other_dice(tmp_path, dice, faces, keys, roll):
    async with playing(tmp_path, at_a_table(stb.Rules(12, dice=dice, faces=faces))) as player:
        await player.press(*keys, "a")
        assert rolls_of(player.game) == [roll]
        assert player.page.picked == ({"11"} if player.game.current_roll else set())


@pytest.mark.parametrize("highest", [2, 10, 12, 24, 25, 100])
def test_every_face_can_be_typed_without_enter(highest):
    typed = TypedThrow(range(1, highest + 1))
    assert all(typed.press(key) for keys in typed.keys for key in keys)
    assert typed.faces == list(range(1, highest + 1))
    assert {len(keys) for keys in typed.keys} == {1 if highest <= 24 else 2}


def test_no_face_takes_a_commands_letter():
    # A tile's letter is free too, since tiles are picked only once the roll is in.
    assert set(SPARE_LETTERS) & set(GamePage._merged_bindings.key_to_bindings) == set(TILE_LETTERS)


@pytest.mark.slow
@piloted
async def test_cpus_roll_their_own_dice(tmp_path):
    async with playing(tmp_path, at_a_table(cpus=["easy"]), pace="instant") as player:
        await player.press(*"112p11")
        await player.settle()
        assert player.game.is_over
        assert all(action.is_entered == (action.seat == 0) for action in player.game.actions)
        await player.press("u")
        assert (rolls_of(player.game), player.page.seated.is_replay) == ([(1, 1)], True)


def test_only_real_dice_take_version_2_and_their_scores_stand_apart(tmp_path):
    store = Store(tmp_path, pytest.fail)

    def versions():
        files = [tmp_path / "best-scores.json", *tmp_path.glob("games/*")]
        return [json.loads(file.read_text())["version"] for file in files if file.exists()]

    for version, seated in enumerate([new_game(), at_a_table()], start=1):
        seated.game.enter_roll((1, 1))
        store.save(seated)
        assert versions()[-1] == version
        seated.game.shut([2])
        seated.game.enter_roll((1, 1))
        store.save(seated)
        assert versions() == [version]
    entries = Store(tmp_path, pytest.fail).best_scores.load().entries
    assert [(best.total, best.category.has_real_dice) for best in entries] == [
        (43, True),
        (43, False),
    ]
