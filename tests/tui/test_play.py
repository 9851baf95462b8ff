"""Games in `stb play`. Seed 1 rolls 5+2, 2+3, 1+3, 2+2, 2+4 and 1+6 for the first seat."""

import random
import threading

import pytest
from play_pilot import new_game, piloted, played_out, playing

import stb_core as stb
from stb_core._players import names
from stb_core._tui import seated_game
from stb_core._tui.storage.settings import PlaySettings
from stb_core._tui.widgets.box import Tile

pytestmark = pytest.mark.slow


@pytest.fixture
def endless_pauses(monkeypatch):
    monkeypatch.setattr(PlaySettings, "seconds_a_step", 1e6)


@piloted
async def test_a_solo_game_by_keys(tmp_path):
    async with playing(tmp_path, new_game()) as player:
        await player.press("r")
        assert "? = 7" in player.text
        assert player.text.count("●") == 7
        await player.press("left", "left", "left", "enter")
        assert "7 = 7" in player.text
        await player.press("p", "R", "left", "left", "space", "P", "r", "4", "p", "r", "3")
        assert "3 + ? = 4" in player.text
        await player.press("1", "p", "r", "tab", "p")
        assert player.game.board.tiles == (2, 8, 9)
        await player.press("r")
        assert "No move for 1+6. You scored 19." in player.text
        assert "Game over, with a total of 19." in player.text
        await player.press("v")
        await player.sees("Round 1, You: scored 19, against 11.01 expected")
        assert "rolled 1+6 luck" in player.words


@piloted
async def test_a_solo_game_by_mouse(tmp_path):
    async with playing(tmp_path, new_game(seed=9)) as player:
        for tiles in [(9,), (7,), (6,), (8, 4)]:
            await player.click("#roll")
            for tile in tiles:
                await player.click(f"#tile-{tile}")
            await player.click("#shut")
        await player.click("Dice")
        await player.click_text("5+3+2+1")
        await player.click("#shut")
        assert "You shut the box!" in player.text
        assert player.game.totals == (0,)
        await player.click("#review")
        await player.sees("scored 0")


@piloted
async def test_a_game_against_cpus_is_the_librarys_game(tmp_path):
    cpus = ["easy", "normal", "hard"]
    async with playing(tmp_path, new_game(cpus=cpus, seed=8), pace="instant") as player:
        await player.finish_turn()
        await player.settle()
        expected = played_out(new_game(cpus=cpus, seed=8)).game
        assert player.game.actions == expected.actions
        for name, place, total in zip(
            expected.players, expected.places, expected.totals, strict=True
        ):
            assert f"{place}. {name} {total} {total}" in player.words
        assert f"{expected.players[expected.places.index(1)]} won!" in player.text


@piloted
async def test_quit_then_continue(tmp_path):
    async with playing(tmp_path, new_game(cpus=["easy"], rounds=3)) as player:
        await player.press("r", "7", "p", "r")
        before = player.game.to_json()
        await player.pilot.press("q")
    assert player.app.return_code == 0
    async with playing(tmp_path) as player:
        assert "You, Easy · standard · round 1 of 3, 8 open" in player.text
        await player.press("enter")
        assert player.game.to_json() == before
        assert player.page.seated.cpus == (None, "easy")
        assert "? = 5" in player.text


@piloted
async def test_wrong_picks_and_keys_cost_nothing(tmp_path):
    async with playing(tmp_path, new_game()) as player:
        for key, answer in [
            ("u", "nothing to undo"),
            ("o", "One die isn't allowed"),
            ("h", "nothing to decide"),
            ("r", "Pick tiles for 5+2"),
            ("r", "This roll stands"),
            ("p", "Pick some tiles first"),
            ("9", "9 = 9, not 7"),
            ("p", "These tiles add up to more than 7. Change your pick."),
            ("9", "? = 7"),
            ("2", "2 + ? = 7"),
            ("p", "don't make the roll yet"),
        ]:
            await player.press(key)
            assert answer in player.text
        assert (len(player.game.actions), player.game.hints_used) == (1, (0,))


@piloted
async def test_one_die_is_a_choice_that_undo_takes_back(tmp_path):
    async with playing(tmp_path, new_game(stb.Rules(6))) as player:
        assert "Press R to roll 2 dice, or O to roll one." in player.text
        await player.press("enter")
        assert not player.game.actions
        await player.press("o")
        assert player.game.current_roll == (5,)
        await player.press("u", "r")
        assert player.game.current_roll == (5, 2)


@piloted
async def test_the_score_to_beat_and_the_next_player_are_shown(tmp_path):
    async with playing(tmp_path, new_game(people=["Red", "Blue"], seed=8)) as player:
        await player.finish_turn()
        assert "Next up: Blue." in player.text
        assert [tile.number for tile in player.page.query(Tile) if not tile.is_open] == [2, 9]
        await player.press("r")
        assert "Score to beat: 34" in player.text
        assert all(tile.is_open for tile in player.page.query(Tile))


@piloted
async def test_cpus_wait_between_steps_until_skipped(tmp_path, endless_pauses):
    async with playing(tmp_path, new_game(cpus=["easy"], seed=8, rounds=2)) as player:
        await player.finish_turn()
        await player.press("r", "tab", "p", "h")
        assert len(player.game.actions) == 3
        await player.press("s")
        await player.sees("Next up: You.")
        await player.finish_turn()
        assert "Easy is thinking" in player.text
        assert len(player.game.turns) == 3


@piloted
async def test_undo_goes_back_past_the_cpus_to_the_last_move(tmp_path):
    async with playing(tmp_path, new_game(cpus=["easy"], seed=8), pace="instant") as player:
        await player.finish_turn()
        await player.settle()
        assert player.game.is_over
        await player.press("u")
        assert (player.game.current_roll, len(player.game.actions)) == ((5, 6), 1)
        assert 'Took back "You shut 9+2" in round 1, and 1 later turn.' in player.text


@piloted
async def test_giving_up_asks_first_and_rounds_won_are_counted(tmp_path):
    seated = new_game(people=["Al", "Bo"], ending=stb.FirstTo(2))
    async with playing(tmp_path, seated) as player:
        await player.press("g")
        assert "Give up this turn? It scores 45." in player.text
        await player.press("n")
        assert not player.game.actions
        await player.press(*"gyg")
        assert "Give up Bo's next turn? It scores 45." in player.text
        await player.press("y")
        assert "Bo gave up the turn, and scored 45." in player.text
        assert "The round is tied. Next up: Al." in player.text
        await player.press("r", "tab", *"pgygy")
        assert "Al won the round." in player.text
        assert "Round 3, first to 2" in player.text
        await player.press("u")
        assert 'Took back "Bo gave up" in round 2.' in player.text
        await player.press(*"gyr", "tab", *"pgygy")
        assert (player.game.rounds_won, "Al won!" in player.text) == ((2, 0), True)
        await player.press("v")
        await player.sees("to give up cost")
        assert "Won Hints Luck Mistakes 1 Al 2 0" in player.words
        assert "A tie" not in player.words


@piloted
async def test_an_instant_win_says_why_the_game_is_over(tmp_path):
    rules = stb.Rules([1, 2], instant_win=True, one_die="never")
    seated = new_game(rules, ["Al", "Bo"], real_dice=True, ending=stb.FirstTo(3))
    async with playing(tmp_path, seated) as player:
        await player.press(*"1212p")
        assert "Al shut the box, which wins at once!" in player.text


@piloted
async def test_a_double_click_plays_one_step(tmp_path):
    async with playing(tmp_path, new_game(stb.Rules([7]), ["Al", "Bo"], seed=8)) as player:
        player.app.CLICK_CHAIN_TIME_THRESHOLD = 1e6
        for _ in range(2):
            await player.click("#roll")
        assert [str(action) for action in player.game.actions] == ["rolled 5+6, no move"]
        await player.press("r", "escape")
        await player.click_text("Solo")
        await player.click(offset=player.app.mouse_position)
        assert "Rules ◂ standard ▸" in player.words


@piloted
async def test_the_screen_answers_while_a_cpu_thinks(tmp_path, monkeypatch):
    thinking, release = threading.Event(), threading.Event()

    class Stalling:
        choose_move = stb.Easy().choose_move

        def choose_dice(self, board, standings=None):
            thinking.set()
            release.wait()
            return 2

    monkeypatch.setitem(names._CPUS, "hard", Stalling)
    seated = new_game(stb.Rules(6), cpus=["hard"])
    seated.game.play_turn(stb.HighTile())
    try:
        async with playing(tmp_path, seated, pace="instant") as player:
            await player.until(thinking.is_set)
            await player.press("u")
            undone = player.game.actions
            assert player.game.seat == 0
            release.set()
            await player.press("h")  # Its turn comes once the stalled job is done.
            await player.sees("Hint:")
            assert player.game.actions == undone
    finally:
        release.set()


@piloted
async def test_restart_repeats_the_seed_and_new_game_asks_first(tmp_path):
    async with playing(tmp_path, new_game()) as player:
        await player.press("r", "7", "p", "t", "n")
        assert len(player.game.actions) == 2
        await player.press("t", "y", "r")
        assert [action.roll for action in player.game.actions] == [(5, 2)]
        await player.press("n")
        assert "Start a new game?" in player.text
        await player.press("escape")
        assert player.game.seed == 1
        await player.press("n", "y")
        assert player.game.seed != 1
        assert [seated.game.seed for seated in player.app.store.games.unfinished()] == [1]


@piloted
async def test_the_three_help_levels(tmp_path):
    async with playing(tmp_path, new_game()) as player:
        await player.press("r", "shift+tab")
        assert "4 + 2 + 1 = 7" in player.text
        assert all(way in player.text for way in ("5 ways", "6+1", "4+3", "4+2+1"))
        await player.press("e", "right", "escape", "tab")
        assert "5 ways to make it" in player.text
        assert "6+1" not in player.text
        assert "4 + 2 + 1 = 7" in player.text
        await player.press("e", "right", "escape")
        assert "ways" not in player.text.lower()


@pytest.mark.parametrize(
    ("hints", "picked", "text"),
    [("exact", {"4", "5"}, "Hint: shut 5+4, for an average"), ("high-tile", {"6", "3"}, "Rule of")],
)
@piloted
async def test_hints_pick_their_move_and_are_counted(tmp_path, hints, picked, text):
    seated = new_game()
    for roll, tiles in [((6, 3), [9]), ((6, 2), [8]), ((6, 1), [7])]:
        seated.game.enter_roll(roll)
        seated.game.shut(tiles)
    seated.game.enter_roll((6, 3))
    async with playing(tmp_path, seated, hints=hints) as player:
        await player.press("h")
        await player.settle()
        assert text in player.text
        assert (str(stb.hint(seated.game.board, 9).reason) in player.words) == (hints == "exact")
        assert player.page.picked == picked
        assert player.app.store.games.unfinished()[0].game.hints_used == (1,)


@piloted
async def test_the_review_names_a_mistake_and_the_better_move(tmp_path):
    seated = new_game()
    seated.game.roll()
    seated.game.shut([1, 2, 4])
    mistake = stb.review(played_out(seated).game).turns[0].decisions[0]
    async with playing(tmp_path, seated) as player:
        await player.press("enter")
        await player.settle()
        told = f"to shut 4+2+1 cost {mistake.cost:.2f} points. Better: shut 7. {mistake.reason}"
        assert told in player.words


@pytest.mark.parametrize(("sound", "rings"), [({}, 0), ({"sound": "on"}, 1)])
@piloted
async def test_the_bell_ends_a_turn_only_when_turned_on(tmp_path, sound, rings):
    async with playing(tmp_path, new_game(seed=8), **sound) as player:
        rung = []
        player.app.bell = lambda: rung.append(True)
        await player.finish_turn()
        assert len(rung) == rings


@piloted
async def test_a_tile_passes_through_a_half_fallen_picture(tmp_path):
    async with playing(tmp_path, new_game()) as player:
        tile, heights = player.page.query_one("#tile-7"), []
        for tile.fall in (0.0, 0.5, 1.0):
            heights.append(len(tile.render().plain.strip().splitlines()))
        assert heights == [3, 2, 1]
        tile.fall = 0.0
        await player.press("r", "7", "p")
        await player.until(lambda: tile.fall == 1)
        await player.press("u")
        await player.until(lambda: tile.fall == 0)


@piloted
async def test_double_shutter_tells_its_rows_apart(tmp_path):
    async with playing(tmp_path, new_game("double-shutter")) as player:
        await player.press("r", "right", "right", "up", "enter", "p")
        assert "7b = 7, not allowed" in player.text
        assert "7b can't be shut while 3f is open in front of it." in player.text
        await player.press("enter", "down", "enter", "4", "p", "r", "5", "p")
        assert [str(action.move) for action in player.game.actions[1::2]] == ["4f+3f", "5f"]


@piloted
async def test_thai_moves_may_shut_one_face(tmp_path):
    async with playing(tmp_path, new_game("thai")) as player:
        await player.press("question_mark")
        assert "Shut exactly one tile: either face or the total." in player.words
        await player.press("escape", "r", "2", "p")
        assert 2 not in player.game.board


@piloted
async def test_elimination_shows_who_is_out(tmp_path):
    seated = new_game(people=["Red", "Blue", "Green"], seed=8, ending=stb.Elimination(30))
    async with playing(tmp_path, seated) as player:
        await player.finish_turn()
        assert "Red scored 34 and went out." in player.text
        assert "× Red 34 34" in player.words
        assert "Round 1, out at 30" in player.text


@pytest.mark.parametrize(
    "rules",
    [
        "the-300",
        stb.Rules(13, rows=2, dice=10, faces=2),
        stb.Rules([7, 100, 9999], faces=20, dice=3, scoring="digits"),
    ],
    ids=str,
)
@piloted
async def test_everything_fits_80_by_24(tmp_path, rules):
    seated = new_game(rules, ["W" * 100, "Blue"], ["easy", "easy"], rounds=5)
    async with playing(tmp_path, seated, is_whole=True) as player:
        await player.press("r")
        body = player.page.query_one("#body")
        assert (body.max_scroll_x, body.max_scroll_y) == (0, 0)
        lines = player.text.splitlines()
        for tile in player.page.query(Tile):
            assert str(tile.number) in lines[tile.region.y + 1][tile.region.x : tile.region.right]
        assert all(text in player.text for text in ("Easy 2", "Total", "H Hint", "N New game"))
        roll = player.game.actions[0].roll
        if len(roll) <= 4 and max(roll) <= 6:
            assert player.text.count("●") == sum(roll)


@piloted
async def test_names_are_never_markup(tmp_path):
    name = "[/b][red]x"
    async with playing(tmp_path, new_game(people=[name], seed=8)) as player:
        await player.press("r")
        assert player.text.count(name) == 2
        await player.press("escape")
        assert name in player.text
        await player.press("enter")
        await player.finish_turn()
        assert f"{name} scored 34" in player.text
        await player.press("v")
        await player.settle()
        assert player.text.count(name) == 4  # In the places, two levels and the turn.
        await player.press("escape", "escape")
        await player.click_text("Best scores")
        assert f"standard 1 34 {name}" in player.words


@piloted
async def test_an_ascii_terminal_gets_stand_ins(tmp_path):
    async with playing(tmp_path, new_game(people=["Red"]), is_ascii=True, is_whole=True) as player:
        await player.press("r", "7")
        assert player.text.isascii()
        assert player.text.count("?") == 1  # The key for help.
        assert "| 6 | # 7 # | 8 |" in player.text


@piloted
async def test_random_keys_leave_the_game_saved_as_it_stands(tmp_path):
    keys = ["r", "tab", "p"] * 5 + [*"ouhstyv13", "enter", "up", "left", "question_mark escape"]
    seated, choose = (
        new_game(stb.Rules(5, rows=2), cpus=["easy"], rounds=9),
        random.Random(1).choice,
    )
    async with playing(tmp_path, seated, size=(50, 12), pace="instant") as player:
        page = player.page
        await player.press(*" ".join(choose(keys) for _ in range(80)).split())
        await player.settle()
        assert page.game.actions
        assert player.app.store.games.unfinished()[0].game.to_json() == page.game.to_json()


@pytest.mark.parametrize(
    ("standings", "expected"),
    [
        (stb.Standings([0], 0), None),
        (stb.Standings([5, 0], 0), None),
        (stb.Standings([12, 0], 1), 12),
        (stb.Standings([30, 21, 14, 0], 2), 7),
        (stb.Standings([10, 14], 1), -4),
        (stb.Standings([50, 20, 9], 1, ending=stb.Elimination(45), out=[0]), None),
        (stb.Standings([50, 20], 1, ending=stb.Elimination(45), just_out=[0]), 30),
    ],
)
def test_score_to_beat(standings, expected):
    assert standings.score_to_beat == expected


@piloted
async def test_tab_is_offered_only_on_a_persons_roll(tmp_path, endless_pauses):
    seated = new_game(cpus=["easy"])
    seated.game.play_turn(stb.HighTile())
    seated.game.roll()
    async with playing(tmp_path, seated) as player:
        assert str(seated.game.moves[0]) in player.text
        assert "Tab picks one" not in player.text
        await player.press("u")
        assert "Tab picks one" in player.text


@piloted
async def test_a_slow_hint_keeps_the_tiles_picked_meanwhile(tmp_path, monkeypatch):
    release, hint = threading.Event(), stb.Game.hint

    def stalled(game, **options):
        release.wait()
        return hint(game, **options)

    monkeypatch.setattr(stb.Game, "hint", stalled)
    try:
        async with playing(tmp_path, new_game()) as player:
            await player.press("r", "h", "6", "1")
            release.set()
            await player.sees("Hint: shut 7")
            assert player.page.picked == {"6", "1"}
            await player.press("h")
            await player.settle()
            assert player.page.picked == {"7"}
    finally:
        release.set()


@piloted
async def test_the_rule_of_thumb_gives_its_reason(tmp_path):
    async with playing(tmp_path, new_game(), hints="high-tile") as player:
        await player.press("r", "h")
        await player.settle()
        assert "Rule of thumb: shut 7, as high tiles go first." in player.text


@piloted
async def test_the_review_keeps_its_indents_and_columns(tmp_path):
    seated = new_game(stb.Rules(12, scoring="digits"), seed=5)
    seated.game.roll()
    seated.game.shut([1, 2, 3])
    async with playing(tmp_path, played_out(seated)) as player:
        await player.press("v")
        await player.settle()
        lines = player.text.splitlines()
        row = next(row for row, line in enumerate(lines) if "With 1, 2, 3" in line)
        assert "Better: shut 6." in lines[row + 1]
        assert len(lines[row + 1]) - len(lines[row + 1].lstrip()) == lines[row].index("With")
        rolls = [line.replace("no move", "shut") for line in lines if "rolled" in line]
        assert len({line.index("shut") for line in rolls}) == 1


@pytest.mark.parametrize(
    ("people", "levels", "names"),
    [
        (["Red", "Blue", "Red"], [], ["Red 1", "Blue", "Red 2"]),
        (["Red", "Red", "Red 1"], [], ["Red 2", "Red 3", "Red 1"]),
        (["Hard"], ["hard", "easy"], ["Hard 1", "Hard 2", "Easy"]),
        (["", ""], [], ["", ""]),
    ],
)
def test_repeated_names_are_numbered(people, levels, names):
    assert seated_game.seat_names(people, levels) == names
