import copy
import pickle

import pytest
from engine_calls import call, refusal

import stb_core as stb


def test_before_a_roll_it_scores_the_open_tiles():
    game = stb.Game(stb.Rules(), 2, seed=42)
    game.roll()
    game.shut([4])
    action = game.give_up()
    assert action == game.actions[-1]
    assert (action.roll, action.move, action.gives_up, action.ends_turn) == ((), None, True, True)
    assert (game.totals, game.seat, game.board) == ((41, 0), 1, game.rules.board())
    assert game.turns[0].score == 41


def test_after_a_roll_it_spends_and_earns_no_life_and_undo_brings_the_roll_back():
    game = stb.Game(stb.Rules(lives=2, doubles_earn_life=True))
    game.enter_roll((4, 4))
    action = game.give_up()
    assert (action.roll, action.is_entered, action.after) == ((4, 4), True, game.rules.board())
    assert not any((action.is_roll, action.is_miss, action.earns_life, action.spends_life))
    assert (game.is_over, game.totals, game.moves) == (True, (45,), ())
    with pytest.raises(stb.GameError, match="over"):
        game.give_up()
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert twin.actions == game.actions
    assert game.undo() == action
    assert (game.is_over, game.current_roll, game.totals) == (False, (4, 4), (0,))


def test_it_changes_no_later_dice():
    quitter, stayer = (stb.Game(stb.Rules(), 2, seed=5) for _ in range(2))
    quitter.give_up()
    stayer.play_turn("easy")
    assert quitter.play_turn("easy").actions == stayer.play_turn("easy").actions


def test_in_the_engine():
    actions = [{"action": "give_up"}]
    state = call("play", save=call("new_game", players=2)["save"], actions=actions)
    (event,) = state["outcomes"][0]["events"]
    assert (event["gives_up"], event["roll"], event["text"]) == (True, [], "gave up")
    assert stb.load(state["save"]).totals == (45, 0)
    save = call("new_versus", form="race")["save"]
    assert "head to head" in refusal("play_versus", save=save, actions=actions)["message"]
