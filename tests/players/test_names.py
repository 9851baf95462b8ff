import pickle

import pytest

import stb_core as stb


def test_each_name_gives_its_policy():
    assert [stb.policy_named(name.upper()) for name in stb.policy_names()] == [
        stb.Easy(), stb.Normal(), stb.Hard(), stb.HighTile(), stb.RandomPolicy(),
        stb.BestPlay("score"), stb.BestPlay("shut"),
    ]  # fmt: skip


@pytest.mark.parametrize("goal", ["score", "shut"])
def test_a_goals_policy_plays_as_its_solution_under_any_rules(goal):
    policy = pickle.loads(pickle.dumps(stb.policy_named(goal)))
    for rules in (stb.Rules(7), stb.Rules(6, moves="thai")):
        solution = stb.policy_named(goal, rules)
        assert (solution.rules, solution.goal) == (rules, goal)
        assert stb.evaluate(rules, policy, exact=True) == stb.evaluate(rules, solution, exact=True)


def test_goals():
    assert [*map(stb.goal_named, ["Score", "shut", "at-most:11"])] == [
        "score",
        "shut",
        stb.AtMost(11),
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stb.policy_named("hrad"), "did you mean 'hard'"),
        (lambda: stb.policy_named(None), "unknown policy None"),
        (lambda: stb.policy_named("hard", "standard"), "expected Rules"),
        (lambda: stb.goal_named(11), "unknown goal 11"),
        (lambda: stb.BestPlay("win"), "unknown goal 'win'"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(stb.StbError, match=message):
        call()


def test_a_goals_policy_heeds_lives_and_runs_in_arrays():
    rules = stb.Rules(6, lives=1, doubles_earn_life=True)
    policy, solution = stb.policy_named("shut"), stb.solve(rules, "shut", exact=True)
    assert stb.evaluate(rules, policy, exact=True).shut == solution.value()
    assert stb.evaluate(rules, policy).shut == pytest.approx(float(solution.value()), rel=1e-12)


@pytest.mark.parametrize(("given", "advice"), [(4.5, r"Cpu\(4\.5\)"), (None, r"Hard\(\)")])
def test_what_is_no_policy_is_told_how_to_get_one(given, advice):
    with pytest.raises(stb.PolicyError, match=f"is no policy: .*{advice}"):
        stb.level_of(stb.Rules(), given)
