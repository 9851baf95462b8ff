"""The environment as training libraries use it: their seeds, generators, pictures and wrappers."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.envs.registration import EnvSpec
from paths import DATA

import stb_core as stb
from stb_core.gym import AgentPolicy, ShutTheBoxEnv

ID = "stb_core.gym:ShutTheBox-v0"
SMALL = stb.Rules(6, one_die="never")


def first_rolls(env, seed=None):
    rolls = []
    for episode in range(12):
        env.reset(seed=None if episode else seed)
        env.step(0)
        rolls.append(env.unwrapped.current_roll)
    return rolls


def test_a_seed_of_any_size_gives_dice_of_its_own():
    seeds = [0, 1, 2**53 - 1, 2**53, 2**53 + 1, np.uint64(2**64 - 1), 2**64, 2**64 + 1, 2**127]
    env = ShutTheBoxEnv()
    found = [tuple(first_rolls(env, seed)) for seed in seeds]
    assert found == [tuple(first_rolls(ShutTheBoxEnv(), seed)) for seed in seeds]
    assert len(set(found)) == len(seeds)
    assert found[2][0] == stb.Game(stb.Rules(), seed=2**53 - 1).roll()


def test_the_seed_that_gymnasium_drew_repeats_the_dice():
    env = ShutTheBoxEnv()
    assert first_rolls(env) == first_rolls(ShutTheBoxEnv(), env.np_random_seed)


def test_an_assigned_generator_decides_the_dice_whatever_came_before():
    def after(earlier_seed, generator_seed):
        env = gymnasium.make(ID)
        if earlier_seed is not None:
            first_rolls(env, earlier_seed)
        env.np_random = np.random.default_rng(generator_seed)
        assert env.np_random_seed == -1
        return first_rolls(env)

    assert after(None, 7) == after(1, 7) == after(2, 7) != after(1, 8)
    released = int(np.random.default_rng(7).integers(2**53 - 1))
    assert after(None, 7) == first_rolls(ShutTheBoxEnv(), released)


def test_copies_of_a_running_episode_can_be_given_different_futures():
    def next_roll(generator_seed):
        future = copy.deepcopy(env)
        future.np_random = np.random.default_rng(generator_seed)
        future.step(0)
        return future.current_roll

    env = ShutTheBoxEnv()
    env.reset(seed=1)
    rolls = [next_roll(seed) for seed in range(10)]
    assert rolls == [next_roll(seed) for seed in range(10)]
    assert len(set(rolls)) > 4


def test_a_picture_shows_every_tile_and_face_at_one_even_size():
    env, pictures = gymnasium.make(ID, rules=stb.Rules(3, rows=2), render_mode="rgb_array"), {}
    for episode in range(40):
        _, info = env.reset(seed=episode)
        while True:
            frame = env.render()
            assert (frame.shape, frame.dtype) == ((196, 164, 3), np.uint8)
            shown = env.unwrapped.board, env.unwrapped.current_roll
            assert pictures.setdefault(frame.tobytes(), shown) == shown
            if not info["action_mask"].any():
                break
            *_, info = env.step(info["action_mask"].argmax())
    assert len(pictures) == len(set(pictures.values())) > 50


def test_a_picture_shows_the_lives():
    env, frames = ShutTheBoxEnv(stb.Rules(2, lives=11), render_mode="rgb_array"), set()
    for lives in range(12):
        env.reset(options={"board": env.rules.board(lives=lives)})
        frames.add(env.render().tobytes())
    assert len(frames) == 12


@pytest.mark.slow
def test_a_picture_has_room_for_long_numbers_and_many_dice():
    env = ShutTheBoxEnv(stb.Rules([9999], dice=10, faces=100), render_mode="rgb_array")
    env.reset(seed=1)
    env.step(0)
    white_columns = (env.render() == 255).all(axis=2).any(axis=0)
    assert np.count_nonzero(np.diff(white_columns)) == 2 * 10


def by_total(observation, mask):
    """An agent whose choice depends on what it is shown."""
    legal = np.flatnonzero(mask)
    return legal[(observation["total"] + observation["board"].sum()) % len(legal)]


def test_an_agent_is_shown_what_the_wrappers_show():
    env, shown = wrappers.FlattenObservation(gymnasium.make(ID, rules="thai")), []
    env = wrappers.RecordEpisodeStatistics(wrappers.DtypeObservation(env, np.float32))
    env.reset(seed=3)
    observation, *_, info = env.step(0)
    policy = AgentPolicy(env, lambda *seen: shown.append(seen) or seen[1].argmax())
    policy.choose_move(env.unwrapped.board, env.unwrapped.current_roll)
    np.testing.assert_equal(shown, [(observation, info["action_mask"])])
    assert shown[0][0].dtype == np.float32


def test_a_wrapped_agent_is_worth_what_its_bare_twin_is():
    bare = ShutTheBoxEnv(SMALL)
    env = wrappers.TransformAction(wrappers.FlattenObservation(bare), lambda a: a - 100, None)

    def act(flat, mask):
        return by_total(gymnasium.spaces.unflatten(bare.observation_space, flat), mask) + 100

    odds = stb.evaluate(SMALL, AgentPolicy(env, act), exact=True)
    assert odds == stb.evaluate(SMALL, AgentPolicy(bare, by_total), exact=True)
    assert odds != stb.evaluate(SMALL, stb.HighTile(), exact=True)


class OwnSpace(gymnasium.Wrapper):
    def __init__(self, env):
        super().__init__(env)
        self.observation_space = gymnasium.spaces.Discrete(64)


@pytest.mark.parametrize(
    ("wrap", "message"),
    [
        (lambda env: wrappers.FrameStackObservation(env, 2), "FrameStackObservation depends on"),
        (lambda env: wrappers.DelayObservation(env, 1), "DelayObservation depends on the episode"),
        (lambda env: wrappers.StickyAction(env, 0.5), "StickyAction depends on the episode"),
        (OwnSpace, "OwnSpace changes a space"),
    ],
)
def test_a_wrapper_that_a_policy_cannot_follow_is_named(wrap, message):
    with pytest.raises(stb.PolicyError, match=message):
        AgentPolicy(wrappers.TimeLimit(wrap(ShutTheBoxEnv()), 50), by_total)


def test_normalised_observations_must_stand_still():
    env = wrappers.NormalizeObservation(wrappers.FlattenObservation(ShutTheBoxEnv(SMALL)))
    policy, count = AgentPolicy(env, lambda _, mask: mask.argmax()), env.obs_rms.count
    with pytest.raises(stb.PolicyError, match="update_running_mean to False"):
        stb.evaluate(SMALL, policy, exact=True)
    env.update_running_mean = False
    assert stb.evaluate(SMALL, policy, exact=True) == stb.evaluate(
        SMALL, stb.HighTile(), exact=True
    )
    assert env.obs_rms.count == count


def test_pickles_name_only_public_paths():
    env = ShutTheBoxEnv("thai", stb.AtMost(3))
    env.reset(seed=3)
    env.step(0)
    policy = AgentPolicy(env, by_total)
    assert type(env).__module__ == type(policy).__module__ == "stb_core.gym"
    stored = pickle.dumps((env, policy))
    assert b"stb_core._" not in stored
    env_again, policy_again = pickle.loads(stored)
    move = policy_again.choose_move(env_again.board, env_again.current_roll)
    assert move == policy.choose_move(env.board, env.current_roll)


def test_a_released_agent_policy_still_asks_its_agent():
    policy = pickle.loads((DATA / "pickles-1.0.0" / "AgentPolicy.pickle").read_bytes())
    policy._act = lambda _, mask: mask.argmax()  # The stored function is no agent.
    assert str(policy.choose_move(stb.Rules.preset("thai").board(), (5, 3))) == "3"


def episodes(env):
    env.reset(seed=5)
    for _ in range(60):
        _, reward, is_over, *_ = env.step(env.unwrapped.action_masks().argmax())
        yield env.unwrapped.board, reward
        if is_over:
            env.reset()


@pytest.mark.parametrize(
    "arguments",
    [
        {"rules": stb.Rules(3, rows=2), "goal": stb.AtMost(3)},
        {"rules": stb.Rules([1, 1, 2, 5], dice=[4, {1: 3, 5: 1}], points={1: 10}, lives=1)},
        {"rules": stb.Rules(6, one_die="required", low_total=9, operations=["sum", "face"])},
        {"rules": stb.Rules(4, moves=lambda roll, numbers: sum(numbers) in roll), "goal": "shut"},
        {"rules": {"tiles": 5}, "goal": stb.Maximize(lambda score: -(score**0.5))},
    ],
)
def test_a_spec_survives_json(arguments):
    env = gymnasium.make(ID, **arguments)
    again = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    assert again.unwrapped.rules == env.unwrapped.rules
    assert again.spec.to_json() == env.spec.to_json()
    assert list(episodes(again)) == list(episodes(env))


@pytest.mark.parametrize("goal", [{"utility": {"0": 1}}, {"utility": 3}, {"target": -1}, {"a": 1}])
def test_a_damaged_goal_in_a_spec_is_refused(goal):
    with pytest.raises(stb.GoalError):
        ShutTheBoxEnv(goal=goal)


def test_a_pickle_keeps_every_generator_in_a_form_that_any_numpy_opens():
    def draws(env):
        child = env.np_random.spawn(1)[0]
        board = env.observation_space.sample()["board"].tolist()
        return env.np_random.random(), child.random(), env.action_space.sample(), board

    env = ShutTheBoxEnv()
    env.reset(seed=1)
    draws(env)
    data = pickle.dumps(env)
    assert b"numpy.random._pickle" not in data
    assert draws(pickle.loads(data)) == draws(env)
