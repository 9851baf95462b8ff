"""Whatever a release pickled opens whole, and goes on working.

Each release's folder holds its pickles, the values that it read from them and, from 1.1, what
they gave as JSON.
"""

import json
import pickle

import numpy as np
import pytest
from held_values import held
from paths import DATA

import stb_core as stb
from stb_core import versus


def records(file_name):
    return {
        f"{file.parent.name}/{name}": record
        for file in sorted(DATA.glob(f"pickles-*/{file_name}"))
        for name, record in json.loads(file.read_text()).items()
    }


VALUES, CONTENTS = records("values.json"), records("contents.json")


def released(name):
    data = (DATA / f"{name}.pickle").read_bytes()
    if b"__bit_generator_ctor" in data and np.__version__.startswith("1."):
        pytest.skip("it holds NumPy 2's own pickle of a generator, which NumPy 1 can't open")
    return pickle.loads(data)


def kind_of(name):
    return name.partition("/")[2].partition("-")[0]


def each(*kinds):
    return pytest.mark.parametrize("name", [name for name in VALUES if kind_of(name) in kinds])


@pytest.mark.parametrize("name", VALUES)
def test_each_opens_with_what_it_held(name):
    value = released(name)
    assert type(value).__name__ == kind_of(name).removeprefix("versus.")
    assert held(value, like=VALUES[name]) == VALUES[name]


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list):
        return [without_new_fields(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("name", CONTENTS)
def test_each_gives_the_json_that_it_gave(name):
    value = released(name)
    had_dict = hasattr(value, "to_dict") and not isinstance(value, (stb.Game, versus.Game))
    text = json.dumps(value.to_dict()) if had_dict else value.to_json()
    assert without_new_fields(json.loads(text), CONTENTS[name]) == CONTENTS[name]


@each("Game")
def test_a_game_goes_on_as_its_save_does(name):
    game = released(name)
    twin = stb.Game.from_json(game.to_json())
    for one in (game, twin):
        one.undo()
        while not one.is_over:
            one.play_turn(stb.Normal())
    assert (game.actions, game.totals, game.places) == (twin.actions, twin.totals, twin.places)


@each("versus.Game")
def test_a_head_to_head_game_goes_on_as_its_save_does(name):
    game = released(name)
    twin = versus.Game.from_json(game.to_json())
    for one in (game, twin):
        one.undo()
        while not one.is_over:
            one.step(stb.Hard())
    assert (game.actions, game.places) == (twin.actions, twin.places)


@pytest.mark.parametrize("path", sorted(DATA.glob("versus-v1*.json")), ids=lambda path: path.stem)
def test_a_head_to_head_save_is_written_again_as_it_was(path):
    text = path.read_text(encoding="utf-8")
    assert json.loads(versus.Game.from_json(text).to_json()) == json.loads(text)


@each("versus.Solution")
def test_a_head_to_head_solution_keeps_its_value(name):
    solution = released(name)
    assert solution.value() == pytest.approx(versus.solve(solution.form).value())


@each("Rules")
def test_rules_equal_those_made_today(name):
    rules = released(name)
    assert {rules} == {stb.Rules.from_dict(rules.to_dict())}


@each("Solution")
def test_a_solution_keeps_every_value(name):
    solution = released(name)
    again = stb.solve(solution.rules, solution.goal, solution.exact)
    assert list(solution.values) == pytest.approx(list(again.values), rel=1e-12, nan_ok=True)
    assert stb.evaluate(solution.rules, solution).mean == pytest.approx(
        stb.evaluate(solution.rules, again).mean
    )


@each("Easy", "Normal", "Hard", "HighTile", "RandomPolicy", "BestPlay", "Cpu")
def test_a_policy_plays_as_a_new_one_does(name):
    policy = released(name)
    held_fields = {field: getattr(policy, field) for field in VALUES[name]}
    fresh = type(policy)(**held_fields)
    games = [stb.Game(stb.Rules(5), 2, seed=3) for _ in range(2)]
    for game, player in zip(games, (policy, fresh), strict=True):
        while not game.is_over:
            game.play_turn(player)
    assert games[0].actions == games[1].actions


@each("CheatSheet")
def test_a_cheat_sheet_plays_to_its_value(name):
    sheet = released(name)
    odds = stb.evaluate(sheet.rules, sheet)
    assert (odds.shut if sheet.goal == "shut" else odds.mean) == pytest.approx(float(sheet.value))
    assert "</html>" in sheet.html()


@pytest.mark.parametrize(
    ("name", "hints_left"), [("pickles-1.0.0/StudyPlay-2", 2), ("pickles-1.1.0/StudyPlay", 2)]
)
def test_a_study_goes_on(name, hints_left):
    play = released(name)
    assert (len(play.played), play.hints_left) == (1, hints_left)
    for move in stb.solve_study(play.study).moves[1:]:
        play.shut(move)
    assert play.is_won


@each("ShutTheBoxEnv")
def test_an_environment_goes_on_as_a_new_one_does(name):
    env = released(name)
    fresh = type(env)(env.rules)
    fresh.reset(seed=4)
    fresh.step(fresh.action_masks().argmax())
    assert env.current_roll == stb.Game(env.rules, seed=4).roll()
    while True:
        assert (env.board, env.current_roll) == (fresh.board, fresh.current_roll)
        if not fresh.action_masks().any():
            break
        for one in (env, fresh):
            one.step(one.action_masks().argmax())
    assert env.board != env.rules.board()
