"""Hints and the review in `stb play` know who the rivals are."""

import asyncio
import json
import threading

import pytest
from play_pilot import new_game, piloted, played_out, playing

import stb_core as stb
from stb_core._tui import thinking, wording
from stb_core._tui.screens.game import GamePage
from stb_core._tui.storage.store import Store


@pytest.mark.slow
@piloted
async def test_the_win_chance_against_easy(tmp_path):
    async with playing(tmp_path, new_game(cpus=["easy"], seed=5)) as player:
        await player.press("r", "h")
        await player.settle()
        # The same figure by another road: the best play for the share of Easy's scores beaten.
        easy = stb.evaluate(stb.Rules(), stb.Easy()).distribution
        beaten = stb.Maximize(
            lambda mine: sum(p * ((its > mine) + (its == mine) / 2) for its, p in easy.items())
        )
        chance = stb.hint(player.game.board, player.game.current_roll, beaten).options[0].value
        assert chance == pytest.approx(0.85, abs=0.01)
        assert f"for a win chance of {chance:.1%} (" in player.text
        assert "That assumes your best play against Easy." in player.text


@pytest.mark.parametrize(
    ("people", "cpus", "rounds", "turns", "rest"),
    [
        (["A"], ["easy", "hard", "easy"], 1, 0, " against Easy and Hard."),
        (["A", "B"], [], 1, 0, ", and that other people play like Hard."),
        (["A", "B"], [], 1, 1, "."),
        (["A", "B"], ["easy"], 1, 1, " against Easy."),
        (["A", "B"], ["easy"], 2, 1, " against Easy, and that other people play like Hard."),
    ],
)
def test_a_hint_names_the_rivals_with_turns_to_come(tmp_path, people, cpus, rounds, turns, rest):
    seated = new_game(stb.Rules(4), people, cpus, rounds=rounds)
    for _ in range(turns):
        seated.game.give_up()
    text = GamePage(Store(tmp_path, print), seated).advice(seated, lambda done, total: None).text
    assert text.endswith(f"\nThat assumes your best play{rest} A tie counts half.")


@pytest.mark.parametrize(
    ("first_turn", "said"), [("22p11p", "a 16.7% chance to tie"), ("22p6", "a win chance of 58.3%")]
)
@piloted
async def test_a_chance_to_tie_is_not_called_a_chance_to_win(tmp_path, first_turn, said):
    seated = new_game(stb.Rules([1, 2], dice=1), ["Al", "Bo"], real_dice=True)
    async with playing(tmp_path, seated) as player:
        await player.press(*first_turn, *"2h")
        await player.sees(said)


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0.0%"), (1e-5, "0.1%"), (0.99999, "99.9%"), (1 - 1e-15, "100.0%")]
)
def test_only_a_sure_thing_looks_sure(chance, text):
    assert wording.chance_text(stb.WinChance(chance, False)) == text


@pytest.mark.slow
@piloted
async def test_the_review_knows_the_rivals_and_so_does_the_command_it_gives(tmp_path, cli):
    seated = played_out(new_game(cpus=["easy"], seed=5))
    async with playing(tmp_path, seated, size=(80, 60)) as player:
        await player.press("v")
        await player.settle()
        shown = player.words
    assert "--rivals 1=easy" in shown
    printed = cli("review", tmp_path / "last-game.json", "--rivals", "1=easy", "--json")
    chance = json.loads(printed.out)["turns"][0]["win_chance"]
    assert chance > 0.8
    assert f"(from {chance:.1%} to win)" in shown


@piloted
async def test_long_thinking_shows_its_progress_and_stops_when_it_is_dropped(monkeypatch):
    monkeypatch.setattr(thinking, "_SECONDS_BETWEEN_REPORTS", 0.001)
    shown = asyncio.Queue()

    def endless(progress):
        while not threading.Event().wait(0.001):
            progress(1, 4)

    task = asyncio.create_task(thinking.think_aloud(endless, shown.put_nowait))
    while not (text := await shown.get()):
        pass
    assert text == " 25%"
    task.cancel()
    assert await thinking.think(lambda: "next") == "next"
