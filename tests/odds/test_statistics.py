import dataclasses
import json
import pickle
from collections import Counter
from fractions import Fraction

import pytest
from backends import on_each_backend, with_and_without_arrays
from brute_force import BruteForce
from custom_policies import Chaser, LowTile, Superstitious, Wavering
from hypothesis import given
from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb

RULES = stb.Rules()


def followed(rules, policy):
    """The chance to reach and to end on each (mask, lives), and the rolls, roll by roll."""
    game = BruteForce(rules)
    reached, ended, rolls = Counter({(game.full, rules.lives): Fraction(1)}), Counter(), 0
    for mask in reversed(game.boards()):
        for lives in reversed(game.all_lives(mask)):
            if not (chance := reached[mask, lives]):
                continue
            if not mask:
                ended[mask, lives] += chance
                continue
            board = stb.Board(rules, mask, lives)
            thrown = game.rolls(policy.choose_dice(board))
            counted = [faces for faces in thrown if not game.is_free_miss(mask, faces)]
            rolls += chance * len(thrown) / len(counted)
            for faces in counted:
                left, part = game.lives_after(lives, faces), chance / len(counted)
                if game.moves(mask, faces):
                    reached[mask ^ policy.choose_move(board, faces).mask, left] += part
                elif left:
                    reached[mask, left - 1] += part
                else:
                    ended[mask, lives] += part
    return reached, ended, rolls


def lengths(rules, policy, most):
    """The chance to end with each roll up to the `most`, and to shut with it."""
    game, here = BruteForce(rules), {(rules.board().mask, rules.lives): Fraction(1)}
    ends, shuts = Counter(), Counter()
    for count in range(1, most + 1):
        before, here = here, Counter()
        for (mask, lives), chance in before.items():
            board = stb.Board(rules, mask, lives)
            for faces in (thrown := game.rolls(policy.choose_dice(board))):
                left, part = game.lives_after(lives, faces), chance / len(thrown)
                if not game.moves(mask, faces):
                    after, key = (here, (mask, left - 1)) if left else (ends, count)
                elif rest := mask ^ policy.choose_move(board, faces).mask:
                    after, key = here, (rest, left)
                else:
                    after, key = shuts, count
                after[key] += part
    return ends + shuts, shuts


@pytest.mark.slow
@given(any_rules(5), st.sampled_from([stb.Normal(), LowTile(), Superstitious()]))
def test_statistics_agree_with_following_every_roll(rules, policy):
    reached, ended, rolls = followed(rules, policy)
    found = stb.turn_statistics(rules, policy, exact=True)
    assert {(b.mask, b.lives): p for b, p in found.reached.items()} == reached
    assert {(b.mask, b.lives): p for b, p in found.ended.items()} == ended
    assert found.mean_rolls == rolls
    assert found.left_open == {
        tile: sum(p for (mask, _), p in ended.items() if tile in stb.Board(rules, mask).labels)
        for tile in rules.board().labels
    }
    for listed, right in zip(
        (found.rolls, found.rolls_to_shut), lengths(rules, policy, 4), strict=True
    ):
        assert {count: chance for count, chance in listed.items() if count <= 4} == right
    assert sum(found.rolls.values()) + found.more_rolls == 1
    assert rules.doubles_earn_life or not found.more_rolls
    rounded = stb.turn_statistics(rules, policy)
    for name in ("reached", "ended", "left_open", "rolls", "rolls_to_shut"):
        exact, floats = getattr(found, name), getattr(rounded, name)
        assert floats == pytest.approx({key: float(chance) for key, chance in exact.items()})
        assert {type(chance) for chance in exact.values()} <= {Fraction}
        assert {type(chance) for chance in floats.values()} <= {float}
    assert rounded.mean_rolls == pytest.approx(float(rolls))


@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        (stb.Rules(7, dice=[6, {1: 3, 2: 1, 5: 7}], opening_tile=2), stb.Easy()),
        (stb.Rules(6, lives=1, doubles_earn_life=True), stb.RandomPolicy()),
        (stb.Rules(3, rows=2, one_die="required-low-total"), stb.HighTile()),
        (stb.Rules([1, 1, 2, 3, 3, 5], lives=2), stb.Normal()),
    ],
)
def test_floats_are_the_fractions_and_the_same_on_each_back_end(rules, policy):
    asked, exact = with_and_without_arrays(lambda: stb.turn_statistics(rules, policy, exact=True))
    assert asked.to_dict() == exact.to_dict()
    in_numpy, compiled = on_each_backend(lambda: stb.turn_statistics(rules, policy))
    assert in_numpy == compiled
    assert compiled.mean_rolls == pytest.approx(exact.mean_rolls, rel=1e-13)
    for name in ("reached", "ended", "left_open"):
        floats, fractions = getattr(compiled, name), getattr(exact, name)
        assert list(floats) == list(fractions)
        assert list(floats.values()) == pytest.approx(list(fractions.values()), rel=1e-13)


def test_boards_that_were_never_read_are_still_pickled_and_copied():
    read = stb.turn_statistics(RULES, stb.Easy())
    whole = stb.TurnStatistics(*(getattr(read, one.name) for one in dataclasses.fields(read)))
    for copy in (lambda found: pickle.loads(pickle.dumps(found)), dataclasses.replace):
        assert vars(copy(stb.turn_statistics(RULES, stb.Easy()))) == vars(whole)


def test_a_few_tiles_of_a_box_too_large_to_plan():
    rules = stb.Rules(26, lives=1)
    found = stb.turn_statistics(rules, stb.Normal(), rules.board([1, 2, 3]))
    small = stb.turn_statistics(stb.Rules(3, lives=1), stb.Normal())
    assert found.mean_rolls == pytest.approx(small.mean_rolls)


def test_the_best_standard_play_takes_5_770_rolls():
    found = stb.turn_statistics(RULES, stb.solve(RULES, exact=True))
    assert round(float(found.mean_rolls), 3) == 5.770
    assert float(found.rolls[6]) == pytest.approx(0.410598, abs=5e-7)
    assert float(found.rolls_to_shut[6]) == pytest.approx(0.048736, abs=5e-7)
    assert next(iter(found.reached.items())) == (RULES.board(), 1)


@pytest.mark.slow
@pytest.mark.parametrize("policy", [stb.RandomPolicy(), Wavering()])
def test_the_tiles_left_open_add_up_to_the_expected_score(policy):
    rules = stb.Rules(6, lives=1, doubles_earn_life=True)
    found = stb.turn_statistics(rules, policy, exact=True)
    mean = sum(int(tile) * chance for tile, chance in found.left_open.items())
    assert mean == stb.evaluate(rules, policy, exact=True).mean


def test_a_roll_that_changes_nothing_still_counts():
    rules = stb.Rules([3], doubles_earn_life=True, one_die="never")
    found = stb.turn_statistics(rules, stb.Easy(), exact=True)
    assert found.mean_rolls == Fraction(36, 30)
    assert found.rolls == {n: Fraction(5, 6**n) for n in range(1, 17)}
    assert found.rolls_to_shut == {n: Fraction(1, 3 * 6**n) for n in range(1, 17)}
    assert found.more_rolls == Fraction(1, 6**16)


def test_turns_too_long_to_list_are_counted_together():
    rules = stb.Rules([3], dice=[{1: 999, 2: 1}] * 2, doubles_earn_life=True, one_die="never")
    found = stb.turn_statistics(rules, stb.Easy())
    assert found.more_rolls == pytest.approx((1 - 0.001998) ** max(found.rolls))
    assert sum(found.rolls.values()) + found.more_rolls == pytest.approx(1)


def test_a_turn_can_start_anywhere_and_heed_the_standings():
    shut = stb.turn_statistics(RULES, stb.Easy(), RULES.board([]))
    assert (shut.mean_rolls, shut.ended) == (0, {RULES.board([]): 1})
    assert shut.rolls == shut.rolls_to_shut == {0: 1}
    assert set(shut.left_open.values()) == {0}
    board, behind = RULES.board([1, 2, 3, 4]), stb.Standings((9, 0), 0)
    chasing = stb.turn_statistics(RULES, Chaser(), board, standings=behind)
    assert chasing == stb.turn_statistics(RULES, LowTile(), board)


def test_the_document_is_plain_json():
    rules = stb.Rules([1], lives=1, dice=1, faces=2)
    found = stb.turn_statistics(rules, stb.Easy(), exact=True).to_dict()
    assert found == json.loads(json.dumps(found))
    assert found["mean_rolls"] == {"float": 1.5, "fraction": "3/2"}
    assert found["rolls_to_shut"][1] == {"rolls": 2, "float": 0.25, "fraction": "1/4"}
    assert found["left_open"] == [{"tile": "1", "float": 0.25, "fraction": "1/4"}]
    assert {"open": [1], "mask": 1, "lives": 0, "float": 0.5, "fraction": "1/2"} in found["reached"]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("standard", stb.Easy()), stb.RulesError, "expected Rules"),
        ((RULES, stb.Easy), stb.PolicyError, "pass an instance"),
        ((RULES, stb.Easy(), stb.Rules(5).board()), stb.BoardError, "is for Rules"),
        ((stb.Rules(17, dice=3), stb.Easy()), stb.LimitError, "limit for statistics is 65,536"),
        ((stb.Rules(12, lives=16), stb.Easy()), stb.LimitError, "limit for statistics is 65,536"),
        ((stb.Rules(16, dice=3), LowTile()), stb.LimitError, "8,388,608 in all.*face_blind"),
    ],
)
def test_refusals(arguments, error, message):
    with pytest.raises(error, match=message):
        stb.turn_statistics(*arguments)
