"""Whatever release 1.0 pickled opens whole."""

import json
import pickle

import pytest
from paths import DATA

import stb_core as stb

FOLDER = DATA / "pickles-1.0.0"
REPRS = json.loads((FOLDER / "reprs.json").read_text())


def released(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", REPRS)
def test_each_opens_with_what_it_held(name):
    value = released(name)
    assert type(value).__name__ == name.partition("-")[0]
    shown = iter(str(value) if "Env" in name else repr(value))
    assert all(character in shown for character in REPRS[name])  # New fields may show between.


@pytest.mark.parametrize("name", ["Game", "Game-2", "Game-3", "Game-4"])
def test_a_game_goes_on_as_its_save_does(name):
    game = released(name)
    twin = stb.Game.from_json(game.to_json())
    for one in (game, twin):
        one.undo()
        while not one.is_over:
            one.play_turn(stb.Normal())
    assert (game.actions, game.totals, game.places) == (twin.actions, twin.totals, twin.places)


@pytest.mark.parametrize("name", [name for name in REPRS if name.startswith("Solution")])
def test_a_solution_keeps_every_value(name):
    solution = released(name)
    again = stb.solve(solution.rules, solution.goal, solution.exact)
    assert list(solution.values) == pytest.approx(list(again.values), rel=1e-12, nan_ok=True)
    assert stb.evaluate(solution.rules, solution).mean == pytest.approx(
        stb.evaluate(solution.rules, again).mean
    )


def test_a_study_goes_on():
    play = released("StudyPlay-2")
    assert (len(play.played), play.hints_left) == (1, 2)
    for move in stb.solve_study(play.study).moves[1:]:
        play.shut(move)
    assert play.is_won


def test_an_environment_goes_on():
    env = released("ShutTheBoxEnv")
    assert env.current_roll == stb.Game(env.rules, seed=4).roll()
    env.step(env.action_masks().argmax())
    assert len(env.board) == 8
