"""A game to a number of rounds won, in saves, the commands and the engine."""

import json
import pickle

import pytest
from cli_results import assert_refused, document, words
from engine_calls import call, refusal
from paths import DATA

import stb_core as stb

RULES = stb.Rules(4, one_die="never")


def score(game, points):
    """Ends the turn on 10, which is every tile, or on 6, 7 or 8."""
    if points < 10:
        game.enter_roll((1, 9 - points))
        game.shut([10 - points])
    game.give_up()


def test_each_round_starts_afresh_and_a_tie_wins_none():
    game = stb.Game(RULES, 2, ending=stb.FirstTo(2), starting_totals=(1, 0))
    seen = []
    for first, second in ((6, 10), (6, 7), (10, 6), (6, 8)):
        assert (game.totals, game.is_over) == ((1, 0), False)
        score(game, first)
        score(game, second)
        seen.append((game.rounds_won, game.places))
    assert seen == [((1, 0), (1, 2)), ((1, 0), (1, 2)), ((1, 1), (1, 1)), ((2, 1), (1, 2))]
    assert (game.is_over, game.totals) == (True, (7, 8))
    assert [seat["rounds_won"] for seat in game.to_dict()["seats"]] == [2, 1]
    for twin in (stb.load(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert twin.to_dict() == game.to_dict()
    game.undo()
    assert (game.rounds_won, game.totals) == ((1, 1), (7, 0))
    assert game.new_game().ending == stb.FirstTo(2)


def test_the_stored_sample_opens_whole_and_is_what_gets_written():
    save = (DATA / "game-v4-first-to.json").read_text().strip()
    game = stb.load(save)
    assert (game.ending, game.rounds, game.starting_totals) == (stb.FirstTo(2), None, (3, 0))
    assert (sum(game.rounds_won), game.round, game.seat, game.to_json()) == (1, 1, 1, save)
    assert (json.loads(save)["version"], json.loads(save)["ending"]) == (4, {"first_to": 2})


def test_a_hint_from_the_command_and_from_the_engine(cli):
    known = {"rounds_won": [1, 0], "starting_totals": [2, 0]}
    standings = stb.Standings((7, 0), 1, ending=stb.FirstTo(2), **known)
    wanted = stb.hint(stb.Rules(5).board(), 5, standings=standings, exact=True).to_dict()
    typed = "hint --tiles 5 --roll 5 --totals 7,0 --rounds-won 1,0 --starting-totals 2,0"
    command = typed.split()
    assert document(cli(*command, "--first-to", 2, "--json")) == wanted
    assert "Rounds won: 1 and 0. The first to win 2" in words(cli(*command, "--first-to", 2))
    assert_refused(cli(*command), "go with --first-to")
    assert_refused(cli(*command, "--first-to", 1), "the game is over")
    sent = {"totals": [7, 0], "seat": 1, "first_to": 2, **known}
    assert call("hint", rules={"tiles": 5}, roll=5, standings=sent) == wanted


def test_a_match_from_the_command_and_from_the_engine(cli):
    found = document(cli("match", "hard", "hard", "--tiles", 5, "--first-to", 2, "--json"))
    assert found == call("win_chances", rules={"tiles": 5}, policies=["hard"] * 2, first_to=2)
    assert (found["first_to"], found["rounds"]) == (2, None)
    assert found["seats"][0]["share"] == pytest.approx(0.4837376946, abs=1e-9)


def test_a_game_in_the_engine_and_its_review(cli, tmp_path):
    state = call("new_game", rules={"tiles": 4}, players=2, first_to=1, seed=1)
    while not state["is_over"]:
        state = call(
            "play", save=state["save"], actions=[{"action": "play_turn", "policy": "easy"}]
        )
    won = [seat["rounds_won"] for seat in state["seats"]]
    assert sorted(won) == [0, 1]
    (save := tmp_path / "game.json").write_text(state["save"])
    shown = words(cli("review", save))
    assert "Player Rounds won Place" in shown
    assert f"Player 1 {won[0]} {2 - won[0]}" in shown


@pytest.mark.parametrize("other", [{"until": 9}, {"rounds": 3}, {"day": "2026-01-31"}])
def test_a_game_has_one_length(other):
    assert refusal("new_game", first_to=2, **other)["data"]["type"] in ("GameError", "OptionError")
