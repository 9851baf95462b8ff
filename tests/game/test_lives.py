import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_rules import open_rules

import stb_core as stb


def test_the_log_shows_lives_earned_and_spent():
    game = stb.Game(stb.Rules([2, 9], lives=1, doubles_earn_life=True), 2)
    lives = []
    for faces in [(3, 3), (1, 1), (2, 1), (2, 1), (2, 1)]:
        game.enter_roll(faces)
        if game.moves:
            game.shut([2])
        lives.append((game.seat, game.board.lives))
    assert lives == [(0, 1), (0, 2), (0, 1), (0, 0), (1, 1)]
    assert list(map(str, game.actions)) == [
        "rolled 3+3, earned a life, no move, spent a life",
        "rolled 1+1, earned a life",
        "shut 2",
        "rolled 2+1, no move, spent a life",
        "rolled 2+1, no move, spent a life",
        "rolled 2+1, no move",
    ]
    assert [action.after.lives for action in game.actions] == [1, 1, 2, 1, 0, 0]
    game.undo()
    game.undo()
    assert (game.totals, game.board) == ((0, 0), game.rules.board([9], lives=1))


@pytest.mark.slow
@given(open_rules(instant_win=True), st.integers(0, 99))
def test_whole_games_save_pickle_and_review(rules, seed):
    game = stb.Game(rules, 2, rounds=2, seed=seed)
    while not game.is_over:
        if (game.round, game.seat) == (1, 1):  # Earlier ones would solve the whole match.
            game.hint()
        played = game.play_turn(["random", "score"][game.seat])
        assert played == game.turns[-1]
    for again in stb.Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game)):
        assert (again.actions, again.hints_used) == (game.actions, game.hints_used)
    assert copy.copy(game).undo() == game.actions[-1]
    for turn in stb.review(game, win_chances=False).turns:
        assert turn.expected_score - turn.luck + turn.cost == pytest.approx(turn.score, abs=1e-6)


def test_loaded_dice_come_up_by_their_weights():
    rules = stb.Rules(dice=[{1: 3, 5: 1}, [2, 2, 7]])
    rolls = [stb.Game(rules, seed=seed).roll() for seed in range(2000)]
    for roll, chance in rules.roll_chances().items():
        assert rolls.count(roll) / len(rolls) == pytest.approx(chance, abs=0.03)
