import pickle
import random
from fractions import Fraction

import pytest
from backends import on_each_backend, with_and_without_arrays
from brute_force import BruteForce
from custom_policies import Fixed, LowTile, Superstitious, Wavering
from hypothesis import given, settings
from hypothesis import strategies as st
from limits import set_limits
from random_rules import any_rules

import stb_core as stb

RULES = stb.Rules()
UTILITIES = {
    "score": lambda score: -score,
    "shut": lambda score: score == 0,
    stb.AtMost(4): lambda score: score <= 4,
    stb.Maximize(lambda score: Fraction(score % 3, 7)): lambda score: Fraction(score % 3, 7),
}


class Arbitrary(LowTile):
    """Gives each choice a chance that is drawn from the seed, the board and the faces."""

    def __init__(self, seed):
        self.seed = seed

    def dice_probabilities(self, board, standings=None):
        return self._chances(board.dice_options, board, ())

    def move_probabilities(self, board, roll, standings=None):
        return self._chances(board.moves(roll), board, roll)

    def _chances(self, choices, board, roll):
        luck = random.Random(str((self.seed, board.mask, board.lives, roll)))
        return dict.fromkeys(some := luck.sample(choices, min(2, len(choices))), 0) | (
            {some[0]: Fraction(1, 3), some[1]: Fraction(2, 3)}
            if len(some) > 1 and luck.random() < 0.5
            else {some[0]: 1}
        )


POLICIES = st.integers(0, 99).map(Arbitrary) | st.sampled_from(
    [stb.RandomPolicy(), stb.Easy(), Superstitious(), Wavering()]
)


@pytest.mark.slow
@pytest.mark.parametrize("goal", UTILITIES, ids=["score", "shut", "at-most", "maximize"])
@settings(max_examples=20)
@given(any_rules(5), POLICIES)
def test_the_losses_add_up_to_exactly_what_the_policy_loses(goal, rules, policy):
    asked, found = with_and_without_arrays(lambda: stb.mistakes(rules, policy, goal, exact=True))
    assert asked == found
    utility = UTILITIES[goal]
    best = BruteForce(rules).best_play(utility).value(rules.board().mask)
    odds = stb.evaluate(rules, policy, exact=True)
    loss = best - sum(utility(score) * chance for score, chance in odds.distribution.items())
    losses = [mistake.chance * mistake.cost for mistake in found]
    assert sum(losses) == found.loss == loss
    assert losses == sorted(losses, reverse=True)
    assert all(m.cost > 0 and 0 < m.chance <= 1 and type(m.loss) is Fraction for m in found)
    assert len({(m.board, m.roll, m.played) for m in found}) == len(found)

    rounded = stb.mistakes(rules, policy, goal)
    assert {(m.board, m.roll, m.played, m.best): m.loss for m in rounded} == pytest.approx(
        {(m.board, m.roll, m.played, m.best): float(m.loss) for m in found}
    )
    assert all(type(m.cost) is type(m.chance) is type(rounded.loss) is float for m in rounded)


def test_each_mistake_is_the_policys_choice_at_the_solutions_price():
    policy, best = stb.HighTile(), stb.solve(RULES, exact=True)
    found = stb.mistakes(RULES, policy, exact=True)
    reached = stb.turn_statistics(RULES, policy, exact=True).reached
    assert (round(float(found.loss), 3), found.best_value) == (0.231, best.value())
    for mistake in found:
        board, roll = mistake.board, mistake.roll
        if roll is None:
            values, played, chance = best.dice_values(board), policy.choose_dice(board), 1
        else:
            values, played = best.move_values(board, roll), policy.choose_move(board, roll)
            rolls = RULES.roll_chances(policy.choose_dice(board))
            chance = sum(part for faces, part in rolls.items() if sum(faces) == roll)
        assert (mistake.played, mistake.best) == (played, next(iter(values)))
        assert mistake.cost == values[played] - values[mistake.best]
        assert mistake.chance == reached[board] * chance


def test_faces_are_listed_only_where_they_matter():
    board = RULES.board([1, 2, 3, 4, 7])

    def rolls(policy):
        found = stb.mistakes(RULES, policy, board=board)
        return {m.roll for m in found if m.board == board and sum(m.played.tiles) == 7}

    assert rolls(LowTile()) == {7}
    assert rolls(Superstitious()) == {(4, 3), (5, 2), (6, 1)}
    thai = stb.mistakes(stb.Rules(6, moves="thai", one_die="never"), stb.Easy())
    assert {type(mistake.roll) for mistake in thai} == {tuple}


@pytest.mark.parametrize("exact", [False, True])
def test_the_best_play_makes_none(exact):
    found = stb.mistakes(stb.Rules(7), stb.policy_named("shut"), "shut", exact)
    assert (list(found), found.loss, found.policy) == ([], 0, "shut")


def test_floats_are_the_same_on_each_back_end():
    def work():
        return stb.mistakes(stb.Rules(8), stb.Normal(), "shut").to_dict()

    in_numpy, compiled = on_each_backend(work)
    assert in_numpy == compiled


@pytest.mark.slow
@pytest.mark.parametrize("exact", [False, True])
def test_progress_rises_to_its_end(exact):
    shares = []
    stb.mistakes(RULES, Wavering(), "shut", exact, progress=lambda n, of: shares.append(n / of))
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((None, stb.Easy()), stb.RulesError, "expected Rules"),
        ((RULES, 7), stb.PolicyError, "is no policy"),
        ((RULES, Fixed()), stb.PolicyError, "Fixed answered"),
        ((RULES, stb.Easy(), "win"), stb.GoalError, "unknown goal"),
        ((stb.Rules(17), stb.Easy()), stb.LimitError, "limit for mistakes is 65,536"),
        ((stb.Rules(16, faces=50, moves="thai"), stb.Easy()), stb.LimitError, "rolls and moves"),
        ((stb.Rules(16, dice=3), LowTile()), stb.LimitError, "face_blind"),
    ],
)
def test_refusals(arguments, error, message):
    with pytest.raises(error, match=message):
        stb.mistakes(*arguments)


def test_too_many_to_write_out_can_still_be_read(monkeypatch):
    set_limits(monkeypatch, MAX_JSON_MISTAKES=100, MAX_MISTAKE_ROWS=100)
    found = stb.mistakes(RULES, "high-tile")
    for write in found.to_dict, found.to_rows:
        with pytest.raises(stb.LimitError, match=r"191 mistakes.*top"):
            write()
    assert found.to_dict(top=2)["mistakes"] == [mistake.to_dict() for mistake in found[:2]]
    assert (found.to_dict(0)["count"], len(found.to_rows(100))) == (191, 100)
    assert pickle.loads(pickle.dumps(found)) == found
    assert found[-1] == list(found)[190]
