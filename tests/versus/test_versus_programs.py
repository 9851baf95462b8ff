"""`stb versus` and the engine's methods give what the library does."""

import pytest
from cli_results import assert_refused, document, words
from engine_calls import call, refusal

import stb_core as stb
from stb_core import versus

RULES, SMALL = stb.Rules(4), {"tiles": 4}


def test_best_play(cli):
    assert "first seat wins 54.10% and the second 45.90%" in words(
        cli("versus", "Race", "--tiles=4")
    )
    found = call("solve_versus", form="shared", rules=SMALL)
    assert found["shares"] == pytest.approx([0.708354766804, 0.291645233196])
    assert document(cli("versus", "shared", "--tiles=4", "--json")) == found


def test_the_odds_of_policies(cli):
    odds = versus.win_chances(versus.Freeze(RULES), [stb.Easy(), stb.Hard()])
    found = call("versus_odds", form="freeze", rules=SMALL, policies=["easy", "hard"])
    assert found == {"form": "freeze"} | odds.to_dict()
    assert document(cli("versus", "freeze", "easy", "hard", "--tiles=4", "--json")) == found
    shown = words(cli("versus", "race", "--seats=3", "--games=20", "--tiles=4"))
    assert "2 hard" in shown
    assert "Simulated over 20 games" in shown
    assert "plays by an estimate" in shown


def test_a_hint(cli):
    hint = versus.hint(versus.Canoga(RULES), [RULES.board([1, 2]), RULES.board([3, 4])], 3, seat=1)
    found = call(
        "versus_hint", form="canoga", rules=SMALL, boards=["1,2", {"mask": 12}], roll=3, seat=1
    )
    assert found == hint.to_dict()
    asked = ("versus", "canoga", "--tiles=4", "--boards", "1,2", "34", "--roll=3", "--seat=1")
    assert document(cli(*asked, "--json")) == found
    shown = words(cli(*asked))
    assert shown.startswith("Seat 0: 1, 2 Seat 1 (to play): 3, 4 Choice Win chance ")
    assert "reopen 3 " in shown
    assert shown.endswith(str(hint.reason))
    assert "(estimate)" in words(cli("versus", "race", "--tiles=4", "--seats=4", "--roll=5"))
    assert "No move. Win chance: 0.00%" in words(cli("versus", "shared", "--boards=1", "--roll=5"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("--tiles 6", r"required: FORM \("),
        ("rase", "did you mean 'race'"),
        ("race --lives 1", "takes no lives"),
        ("canoga --tiles 12", "limit for Canoga is 11"),
        ("canoga --seats 3", "for two seats, not 3"),
        ("race --seats 1000000000", "from 2 to 4"),
        ("race hard", "from 2 to 4, not 1"),
        ("race hard easy --seats 3", "--seats is 3, but 2"),
        ("race easy easy --roll 5", "leave out policies"),
        ("race --boards 1,2", "give the rival's too"),
        ("race --boards 1 2 --seat 2", "seat must be"),
        ("race --boards 1, 2, 4 3", "spaces part the seats"),
        ("race --ended 1", "is for Freeze"),
    ],
)
def test_the_command_refuses(cli, typed, message):
    assert_refused(cli("versus", *typed.split()), message)


def test_the_engine_plays_a_game_with_the_moves_that_it_gives():
    state = call("new_versus", form="canoga", rules=SMALL, seed=1)
    opening = [{"action": "enter_roll", "roll": [1, 2]}, {"action": "shut", "tiles": [1, 2]}]
    opening += [{"action": "enter_roll", "roll": roll} for roll in ([6, 6], [1])]
    state = call("play_versus", save=state["save"], actions=[*opening, {"action": "hint"}])
    assert state["outcomes"][-1]["hint"]["seat"] == 1
    assert state["moves"][-1] == {"tiles": [1], "mask": 1, "reopens": True}
    actions = [{"action": "shut", **state["moves"][-1]}, {"action": "play_turn", "policy": "hard"}]
    state = call("play_versus", save=state["save"], actions=actions)
    assert state["outcomes"][0]["events"][0]["text"] == "reopen 1"
    game = versus.Game.from_json(state["save"])
    assert state == game.to_dict() | {"save": game.to_json(), "outcomes": state["outcomes"]}
    assert call("review_versus", save=state["save"]) == versus.review(game).to_dict()


def test_the_engine_starts_from_any_position():
    state = call("new_versus", form="race", rules=SMALL, seed=1, boards=["1,2", [3]], seat=1)
    boards = [RULES.board([1, 2]), RULES.board([3])]
    game = versus.Game(versus.Race(RULES), seed=1, boards=boards, seat=1)
    assert state == game.to_dict() | {"save": game.to_json()}


def test_the_engine_refuses():
    plain, race = call("new_game")["save"], call("new_versus", form="race", rules=SMALL)["save"]
    reopening, for_score = {"action": "shut", "mask": 1, "reopens": True}, {"goal": "score"}
    for method, params, message in [
        ("play", {"save": plain, "actions": [reopening]}, "reopens is for Canoga"),
        ("play", {"save": race}, "its format is 'stb-versus'"),
        ("play_versus", {"save": race, "actions": [{"action": "hint"} | for_score]}, "'goal'"),
        ("versus_hint", {"form": "race", "boards": [[1], [13]]}, "boards[1]: there is no tile"),
        ("solve_versus", {"form": ["race"]}, "form"),
    ]:
        assert message in refusal(method, **params)["message"]
