import pickle
import random
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from random_rules import any_rules

import stb_core as stb
from stb_core.gym import AgentPolicy, ShutTheBoxEnv

ID = "stb_core.gym:ShutTheBox-v0"


def legal(action_mask):
    return np.flatnonzero(action_mask).tolist()


def play_beside_a_game(env, seed, rounds):
    """Random legal play, in which the environment must show what a Game does."""
    game, luck = stb.Game(env.rules, rounds=rounds, seed=seed), random.Random(seed)
    for round_ in range(rounds):
        observation, info = env.reset(seed=None if round_ else seed)
        is_over, rewards = False, []
        while not is_over:
            roll, board = game.current_roll, game.board
            assert observation in env.observation_space
            assert observation["board"] @ (1 << np.arange(len(env.rules.tiles))) == board.mask
            assert observation["total"] == sum(roll or ())
            assert observation.get("lives") == (board.lives if env.rules.has_lives else None)
            if "faces" in observation:
                assert [f for f in observation["faces"] if f] == sorted(roll or (), reverse=True)
            assert (env.board, env.current_roll) == (board, roll)
            assert info["action_mask"].dtype == np.int8
            assert np.array_equal(info["action_mask"], env.action_masks())
            choices = {env.choices[action] for action in legal(info["action_mask"])}
            assert choices == set(game.moves if roll else board.dice_options)

            action = luck.choice(legal(info["action_mask"]))
            (game.shut if roll else game.roll)(env.choices[action])
            observation, reward, is_over, is_truncated, info = env.step(np.int64(action))
            assert (is_over, is_truncated) == (game.actions[-1].ends_turn, False)
            rewards.append(reward)
        assert (info["score"], info["forfeited"]) == (game.turns[-1].score, False)
        assert observation in env.observation_space
        assert not info["action_mask"].any()
        assert not any(rewards[:-1])
        yield info["score"], rewards[-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [*stb.Rules.PRESETS, stb.Rules(20, scoring="digits")], ids=str)
def test_it_passes_gymnasiums_checks(rules):
    check_env(gymnasium.make(ID, rules=rules).unwrapped)


@pytest.mark.slow
@settings(max_examples=80)
@given(any_rules())
def test_episodes_are_the_rounds_of_a_seeded_game(rules):
    for score, reward in play_beside_a_game(ShutTheBoxEnv(rules), seed=5, rounds=4):
        assert reward == -score


@pytest.mark.parametrize(
    ("goal", "utility"),
    [
        ("shut", lambda score: score == 0),
        (stb.AtMost(3), lambda score: score <= 3),
        (stb.Maximize(lambda score: score % 3), lambda score: score % 3),
    ],
)
def test_each_goal_has_its_reward(goal, utility):
    results = list(play_beside_a_game(ShutTheBoxEnv(stb.Rules(4), goal), seed=2, rounds=30))
    assert [reward for _, reward in results] == [utility(score) for score, _ in results]
    assert len({reward for _, reward in results}) > 1


def test_the_actions_of_version_0_are_pinned():
    choices = [str(choice) for choice in ShutTheBoxEnv(stb.Rules(4, faces=3)).choices]
    assert choices == ["2", "1", "1", "2", "3", "2+1", "4", "3+1", "4+1", "3+2", "4+2", "3+2+1"]


@pytest.mark.parametrize(
    ("goal", "lowest"), [("score", -45), ("shut", 0), (stb.Maximize(lambda s: abs(s - 9) - 2), -2)]
)
def test_a_forbidden_action_forfeits_for_the_lowest_reward(goal, lowest):
    env = ShutTheBoxEnv(goal=goal)
    env.reset(seed=1, options={"board": env.rules.board([1])})
    _, reward, is_over, _, info = env.step(env.choices.index(stb.Move(env.rules, 1)))
    assert (reward, is_over, info["forfeited"], env.board.tiles) == (lowest, True, True, (1,))


def test_unseeded_environments_differ():
    def first_rolls(env):
        return [env.reset() and env.step(0) and env.current_roll for _ in range(20)]

    assert first_rolls(ShutTheBoxEnv()) != first_rolls(ShutTheBoxEnv())


def test_rendering(capsys):
    env = ShutTheBoxEnv(stb.Rules(3, rows=2, faces=1), render_mode="ansi")
    env.reset(seed=np.int64(1))
    assert env.render() == "3b 2b 1b\n1f 2f 3f\nThrow 2 dice."
    env.step(0)
    assert env.render().endswith("\nRolled 1+1. Shut 2f.")
    env.step(*legal(env.action_masks()))
    assert env.render().startswith("3b 2b 1b\n1f  . 3f\n")
    assert capsys.readouterr().out == ""

    env = ShutTheBoxEnv(stb.Rules([1, 9], faces=1), render_mode="human")
    env.reset()
    env.step(0)
    assert capsys.readouterr().out == "1 9\nThrow 2 dice.\n1 9\nRolled 1+1. Score 10.\n"


def test_a_miss_that_spends_a_life_leads_to_another_throw():
    env = ShutTheBoxEnv(stb.Rules([1, 9], faces=1, lives=1), render_mode="ansi")
    env.reset()
    observation, reward, is_over, _, info = env.step(0)
    assert (observation["lives"], observation["total"], reward, is_over) == (0, 0, 0, False)
    assert (legal(info["action_mask"]), env.current_roll) == ([0], None)
    assert env.render() == "1 9\nLives: 0. Rolled 1+1, which has no move. Throw 2 dice."
    assert env.step(0)[1:3] == (-10, True)
    assert env.reset(options={"board": env.rules.board([9], lives=0)})[0]["lives"] == 0


@pytest.mark.parametrize(
    ("rules", "total", "faces", "lives"),
    [
        (stb.Rules(), 13, None, None),
        (stb.Rules.preset("thai"), 13, [7, 7], None),
        (stb.Rules(dice=[4, {2: 1, 10: 3}], moves="faces"), 15, [11, 11], None),
        (stb.Rules(5, lives=2, doubles_earn_life=True), 13, [7, 7], 8),
    ],
    ids=repr,
)
def test_the_spaces_fit_the_rules(rules, total, faces, lives):
    spaces = gymnasium.spaces
    expected = {"board": spaces.MultiBinary(len(rules.tiles)), "total": spaces.Discrete(total)}
    expected |= {"faces": spaces.MultiDiscrete(faces)} if faces else {}
    expected |= {"lives": spaces.Discrete(lives)} if lives else {}
    assert ShutTheBoxEnv(rules).observation_space == spaces.Dict(expected)


def test_a_pickled_environment_plays_on_alike():
    env = ShutTheBoxEnv("thai", stb.Maximize(lambda score: -score))
    env.reset(seed=9)
    copy = pickle.loads(pickle.dumps(env))
    assert (copy.step(0)[1:3], copy.current_roll) == (env.step(0)[1:3], env.current_roll)


def test_a_vector_of_environments_plays_by_its_masks():
    envs = gymnasium.make_vec(ID, 3, rules="simple")
    _, info = envs.reset(seed=1)
    scores = []
    for _ in range(40):
        _, rewards, is_over, _, info = envs.step(info["action_mask"].argmax(axis=1))
        if is_over.any():
            assert not info["forfeited"].any()
            scores += (-rewards[is_over]).tolist()
    assert len(set(scores)) > 3


def test_a_vector_of_environments_takes_scores_past_int64():
    rules = stb.Rules([1, 2, 9991, 9992, 9993, 9994, 9995], scoring="digits", faces=1, dice=1)
    envs = gymnasium.make_vec(ID, 2, rules=rules)
    _, info = envs.reset(seed=1)
    for _ in range(3):
        _, rewards, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
    assert rewards.tolist() == [-float(rules.board().shut([1]).score)] * 2


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda env: env.step(65), stb.MoveError, "from 0 to 64, not 65"),
        (lambda env: env.step(-1), stb.MoveError, "not -1"),
        (lambda env: env.step(0.0), stb.MoveError, "whole number"),
        (lambda env: env.reset(seed=-1), stb.GameError, "seed must be"),
        (lambda env: env.reset(seed=1.0), stb.GameError, "seed must be"),
        (lambda env: setattr(env, "np_random", 7), stb.OptionError, "must be a Generator"),
        (lambda env: env.reset(options={"bored": 1}), stb.OptionError, "options must be"),
        (lambda env: env.reset(options={"board": 7}), stb.BoardError, "expected a Board"),
        (lambda env: env.reset(options={"board": stb.Rules(3).board()}), stb.BoardError, "is for"),
        (lambda env: env.reset(options={"board": env.rules.board([])}), stb.BoardError, "shut box"),
        (lambda env: ShutTheBoxEnv().step(0), stb.GameError, "call reset"),
        (lambda env: ShutTheBoxEnv("standrad"), stb.RulesError, "did you mean 'standard'"),
        (lambda env: ShutTheBoxEnv(12), stb.RulesError, "expected Rules"),
        (lambda env: ShutTheBoxEnv(goal="win"), stb.GoalError, "unknown goal"),
        (lambda env: ShutTheBoxEnv(render_mode="film"), stb.OptionError, "human or rgb_array"),
        (lambda env: AgentPolicy(stb.Rules(), max), stb.PolicyError, "expected a ShutTheBox"),
        (lambda env: AgentPolicy(env, 3), stb.PolicyError, "act must be a function"),
    ],
)
def test_a_refusal_changes_nothing(call, error, message):
    env = ShutTheBoxEnv()
    env.reset(seed=4)
    with pytest.raises(error, match=message):
        call(env)
    env.step(0)
    assert env.current_roll == stb.Game(env.rules, seed=4).roll()


@pytest.mark.parametrize(
    "rules",
    [stb.Rules(6, one_die="never"), stb.Rules(6, moves="simple", one_die="required")],
    ids=repr,
)
def test_an_agent_is_evaluated_exactly(rules):
    first_action = AgentPolicy(gymnasium.make(ID, rules=rules), lambda _, mask: mask.argmax())
    odds = stb.evaluate(rules, first_action, exact=True)
    assert odds == stb.evaluate(rules, stb.HighTile(), exact=True)


@settings(max_examples=20)
@given(any_rules(most_tiles=4))
def test_an_agent_that_sees_only_observations_can_play_the_optimum(rules):
    env, best = ShutTheBoxEnv(rules), stb.solve(rules, exact=True)

    def act(observation, _):
        mask = observation["board"] @ (1 << np.arange(len(rules.tiles)))
        board = stb.Board(rules, mask, observation.get("lives"))
        roll = [face for face in observation.get("faces", ()) if face] or observation["total"]
        return env.choices.index(best.choose_move(board, roll) if roll else best.choose_dice(board))

    assert stb.evaluate(rules, AgentPolicy(env, act), exact=True).mean == best.value()


def test_an_agent_is_shown_what_the_environment_shows():
    env, shown = ShutTheBoxEnv("thai"), []
    env.reset(seed=3)
    observation, *_, info = env.step(0)
    policy = AgentPolicy(env, lambda *seen: shown.append(seen) or seen[1].argmax())
    policy.choose_move(env.board, env.current_roll)
    np.testing.assert_equal(shown, [(observation, info["action_mask"])])


def test_an_agents_forbidden_action_is_refused():
    policy = AgentPolicy(ShutTheBoxEnv(), lambda observation, mask: 0)
    with pytest.raises(
        stb.PolicyError, match=r"answered 0 with .* open: the action mask allows 3$"
    ):
        policy.choose_move(stb.Rules().board(), 2)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "stb_core.gym")
    with pytest.raises(stb.MissingExtraError, match=r"gymnasium.*run .* gymnasium$"):
        __import__("stb_core.gym")
