import random
from fractions import Fraction
from functools import partial

import pytest
from brute_force import BruteForce
from hypothesis import given
from random_rules import small_rules
from reference import close, exactly, rows, rules_of

import stb_core as stb

CPUS = {
    "Easy": stb.Easy(),
    "Normal": stb.Normal(),
    "HighTile": stb.HighTile(),
    "Hard, solo": stb.Hard(),
}


@rows("policies")
def test_an_independent_solver(row):
    exact = stb.evaluate(rules_of(row), CPUS[row["policy"]], exact=True)
    assert (exact.mean, exact.shut) == (exactly(row["mean"]), exactly(row["shut"]))
    floats = stb.evaluate(rules_of(row), CPUS[row["policy"]])
    assert (floats.mean, floats.shut) == (close(exact.mean), close(exact.shut))


@pytest.mark.slow
@given(small_rules(6))
def test_the_rules_of_thumb_follow_their_definitions(rules):
    brute = BruteForce(rules)

    def survival(mask, dice):
        rolls = brute.rolls(dice)
        return Fraction(sum(bool(brute.moves(mask, roll)) for roll in rolls), len(rolls))

    def promise(mask):
        return max(survival(mask, dice) for dice in brute.dice_options(mask)) if mask else 2

    for mask in brute.boards():
        board, options = stb.Board(rules, mask), brute.dice_options(mask)
        assert stb.Easy().choose_dice(board) == options[0]
        assert stb.Normal().choose_dice(board) == max(options, key=lambda n: survival(mask, n))
        assert stb.HighTile().choose_dice(board) == options[-(sum(board) <= rules.faces)]
        assert stb.RandomPolicy().choose_dice(board) in options
        for roll in brute.rolls(rules.dice)[::4]:
            if moves := brute.moves(mask, roll):
                easiest = min(moves, key=lambda move: (-move.bit_count(), brute.tiles(move)))
                safest = max(moves, key=lambda move: promise(mask ^ move))
                assert stb.Easy().choose_move(board, roll).mask == easiest
                assert stb.Normal().choose_move(board, roll).mask == safest
                assert stb.HighTile().choose_move(board, roll).mask == moves[0]
                assert stb.RandomPolicy().choose_move(board, roll).mask in moves
                chances = stb.RandomPolicy().move_probabilities(board, roll)
                assert chances == dict.fromkeys(board.moves(roll), Fraction(1, len(moves)))


def test_cpus_and_solutions_are_policies():
    for policy in (*CPUS.values(), stb.RandomPolicy(), stb.solve(stb.Rules(3), exact=True)):
        assert isinstance(policy, stb.Policy)


def test_standings_of_the_wrong_kind_are_refused():
    with pytest.raises(stb.GameError, match="expected Standings"):
        stb.Hard().choose_move(stb.Rules().board(), 8, (12, 0))


def test_a_subclass_of_random_policy_makes_its_own_choices():
    class FirstMove(stb.RandomPolicy):
        def choose_move(self, board, roll, standings=None):
            return board.moves(roll)[0]

    class AllDice(FirstMove):
        def choose_dice(self, board, standings=None):
            return 2

    no_choice_of_dice = stb.Rules(7, one_die="never")
    high_tile = stb.evaluate(no_choice_of_dice, stb.HighTile(), exact=True)
    assert stb.evaluate(no_choice_of_dice, FirstMove(), exact=True) == high_tile
    assert stb.evaluate(stb.Rules(7), FirstMove(), exact=True) != high_tile
    assert stb.evaluate(stb.Rules(7), AllDice(), exact=True) == high_tile


@pytest.mark.slow
@pytest.mark.parametrize("method", ["choose_dice", "choose_move"])
@pytest.mark.parametrize("use", [stb.evaluate, partial(stb.simulate, turns=10)])
def test_a_policy_that_draws_its_own_luck_is_refused(method, use):
    luck = random.Random(1)
    fickle = {
        "choose_dice": lambda self, board, standings=None: luck.choice(board.dice_options),
        "choose_move": lambda self, board, roll, standings=None: luck.choice(board.moves(roll)),
    }
    policy = type("Fickle", (stb.HighTile,), {method: fickle[method]})()
    with pytest.raises(stb.PolicyError, match=r"Fickle answered differently.*move_probabilities"):
        use(stb.Rules(), policy)
