"""The menu of `stb play`, the forms behind it, and the studies."""

import datetime

import pytest
from play_pilot import new_game, piloted, played_out, playing

import stb_core as stb
from stb_core._tui.storage.store import Store

pytestmark = pytest.mark.slow


@piloted
async def test_enter_twice_starts_a_standard_solo_game(tmp_path):
    async with playing(tmp_path) as player:
        await player.press("escape", "enter", "enter")
        game = player.game
        assert (game.rules, game.players, game.rounds) == (stb.Rules(), ("You",), 1)


@piloted
async def test_setting_up_a_game_against_cpus(tmp_path):
    async with playing(tmp_path) as player:
        await player.press("down", "enter", "right", "down", "down", *["right"] * 3)
        await player.press("down", "right", "down", "down", "left", "enter")
        assert player.game.players == ("You", "Hard 1", "Hard 2")
        assert player.page.seated.cpus == (None, "hard", "hard")
        assert (player.game.rules, player.game.rounds) == (stb.Rules.preset("arithmetic"), 3)


@piloted
async def test_pass_and_play_takes_names_and_an_ending(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Pass and play")
        await player.press("q", "down", "down", "down", "Z", "down", "left", "enter")
        assert player.game.players == ("q", "Player 2", "Z")
        assert player.game.ending == stb.UntilTotal(100)


@piloted
async def test_custom_rules_by_mouse_are_refused_until_they_make_sense(tmp_path):
    async with playing(tmp_path) as player:
        await player.click_text("Solo")
        for setting in ("moves", "dice", "instant_win"):
            await player.click(f"#{setting}", offset=(5, 0))
        await player.click("#start")
        assert "3 dice make no sense" in player.words
        assert "◂ custom ▸" in player.text
        await player.click("#dice", offset=(0, 0))
        await player.click("#start")
        assert player.game.rules == stb.Rules(moves="simple", instant_win=True)


@piloted
async def test_the_form_can_make_every_preset(tmp_path):
    async with playing(tmp_path) as player:
        await player.press("enter", "down")
        for name in stb.Rules.PRESETS:
            assert f"Rules ◂ {name} ▸" in player.words
            assert stb.Rules.preset(name).describe() in player.words
            assert "Enter Start" in player.words
            await player.press("right")


@piloted
async def test_daily_dice_go_on_where_they_were_left(tmp_path, monkeypatch):
    class FixedDate(datetime.date):
        @classmethod
        def today(cls):
            return cls(2026, 1, 31)

    monkeypatch.setattr("stb_core._tui.screens.menu.datetime", type("", (), {"date": FixedDate}))
    async with playing(tmp_path) as player:
        await player.click_text("Daily dice")
        await player.press("r", "escape")
        await player.click_text("Daily dice")
        assert player.game.current_roll == stb.Game.daily(FixedDate.today()).roll()
        await player.finish_turn()
        total = player.game.totals[0]
        await player.press("escape")
        assert f"today's best: {total}" in player.text
        await player.click_text("Daily dice")
        assert player.page.seated.is_replay


@piloted
async def test_choosing_among_unfinished_games_and_deleting_one(tmp_path):
    for name in ("Red", "Blue"):
        Store(tmp_path, print).games.save(new_game(people=[name]))
    async with playing(tmp_path) as player:
        assert "2 unfinished games" in player.text
        await player.press("enter", "d")
        kept = "Red" if "Blue · standard" in player.text else "Blue"
        await player.press("y", "enter")
        assert player.game.players == (kept,)
    assert len(list(tmp_path.glob("games/*"))) == 1


@piloted
async def test_continue_with_nothing_to_continue_says_so(tmp_path):
    async with playing(tmp_path, "continue") as player:
        assert player.notices == ["There is no unfinished game to continue."]


@piloted
async def test_a_best_score_is_shown_and_beaten(tmp_path):
    Store(tmp_path, print).save(played_out(new_game(seed=8)))
    async with playing(tmp_path, new_game(seed=11)) as player:
        assert "Best total: 34" in player.text
        await player.finish_turn()
        assert "total of 27. A new best score!" in player.text
    assert not list(tmp_path.glob("games/*"))


@piloted
async def test_a_study_is_lost_taken_back_solved_and_unlocks_the_next(tmp_path):
    first, second = stb.builtin_studies()[:2]
    right, *rest = stb.solve_study(first).moves
    wrong = next(move for move in stb.StudyPlay(first).moves if move != right)
    async with playing(tmp_path, "basic") as player:
        assert player.text.count("locked") == 19
        await player.click_text(second.title)
        assert "0 of 20 solved" in player.text
        await player.press("enter")
        assert " ".join([f"[{first.rolls[0]}]", *map(str, first.rolls[1:])]) in player.words
        await player.press(*wrong.labels, "p", "n", "h")
        await player.sees("take back 1 move")
        await player.press("u", "h")
        await player.sees(f"Hint: Shut {right}.")
        await player.press("p")
    async with playing(tmp_path, "basic") as player:
        await player.press("enter")
        assert f"{first.rolls[0]} [{first.rolls[1]}]" in player.words
        for move in rest:
            await player.press(*move.labels, "p")
        assert "Solved!" in player.text
        await player.press("n")
        assert second.title in player.text
        await player.press("escape")
        assert player.text.count("locked") == 18
    saved = stb.StudyProgress.from_json((tmp_path / "study-progress.json").read_bytes())
    assert saved.completed == (first.id,)


@piloted
async def test_a_study_goes_on_where_another_window_has_left_it(tmp_path):
    study = stb.builtin_studies()[0]
    newer = stb.StudyPlay(study)
    newer.shut(stb.solve_study(study).moves[0])
    async with playing(tmp_path, study) as player:
        Store(tmp_path, print).save_attempt(newer)
        await player.press("t")
        assert "Another window has played on" in player.text
        assert f"{study.rolls[0]} [{study.rolls[1]}]" in player.words
    assert Store(tmp_path, print).attempt_at(study).played == newer.played


@piloted
async def test_the_last_study_fits_and_has_no_next(tmp_path):
    studies = stb.builtin_studies()
    store = Store(tmp_path, print)
    store.study_progress.update(lambda _: stb.StudyProgress(studies[:-1]))
    attempt = stb.StudyPlay(studies[-1])
    for move in stb.solve_study(studies[-1]).moves[:-1]:
        attempt.shut(move)
    store.save_attempt(attempt)
    async with playing(tmp_path, "basic") as player:
        await player.press("enter")
        assert player.page.query_one("Notes").scroller.max_scroll_y == 0
        await player.press("tab", "p", "n")
        assert "Solved! That's the last." in player.text


@piloted
async def test_play_goes_on_when_the_folder_cannot_be_written(tmp_path):
    (tmp_path / "[b]file").touch()
    async with playing(tmp_path / "[b]file" / "data", new_game()) as player:
        await player.press("r", "7", "p")
        assert "not saved" in player.text
        (notice,) = player.notices
        assert "Play goes on, unsaved." in notice
        await player.press("escape", "enter")
        assert 7 not in player.game.board


@piloted
async def test_a_damaged_file_is_reported_on_screen(tmp_path):
    (tmp_path / "best-scores.json").write_text("{")
    async with playing(tmp_path) as player:
        (notice,) = player.notices
        assert "set aside as" in notice


@piloted
async def test_a_notice_leaves_the_prompt_and_the_buttons_in_view(tmp_path):
    (tmp_path / "settings.json").write_text("{")
    async with playing(tmp_path, new_game(), is_whole=True) as player:
        await player.sees("settings.json can't be used")
        assert "Press R to roll." in player.text
        assert "H Hint" in player.text


@piloted
async def test_the_menu_keeps_its_place(tmp_path):
    async with playing(tmp_path) as player:
        await player.press("end", "enter", "escape", "enter")
        assert "Computer's pace" in player.text


@piloted
async def test_declining_to_delete_a_game_stays_on_that_game(tmp_path):
    for name in ("Red", "Blue"):
        Store(tmp_path, print).games.save(new_game(people=[name]))
    async with playing(tmp_path) as player:
        second = player.app.store.games.unfinished()[1].game.players
        await player.press("enter", "down", "d", "n", "enter")
        assert player.game.players == second


@pytest.mark.parametrize(
    ("setting", "values"),
    [("moves", stb.MoveRule), ("scoring", stb.Scoring), ("one_die", stb.OneDie)],
)
@piloted
async def test_the_form_offers_every_rule_in_words(tmp_path, setting, values):
    async with playing(tmp_path) as player:
        await player.press("enter")
        choice, offered = player.page.query_one(f"#{setting}"), set()
        for _ in values:
            offered.add(choice.value)
            assert choice.render().plain in player.text
            assert "-" not in choice.render().plain
            await player.click(choice, offset=(5, 0))
        assert offered == {rule.value for rule in values}


@piloted
async def test_a_studys_help_offers_no_single_die(tmp_path):
    async with playing(tmp_path, "basic") as player:
        await player.press("enter", "question_mark")
        assert "Shut any open tiles that add up to the roll." in player.words
        assert "one die" not in player.words


@piloted
async def test_custom_rules_are_named_without_clipping(tmp_path):
    rules = stb.Rules(10, scoring="digits", one_die="required", moves="thai", instant_win=True)
    async with playing(tmp_path, new_game(rules, seed=2**53 - 1)) as player:
        await player.press("r")
        assert "Rules: custom, 10 tiles" in player.text
        assert "…" not in player.text
        await player.press("escape")
        assert "You · custom, 10 tiles · round 1 of 1, 10 open" in player.text
