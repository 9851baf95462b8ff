import json
import pickle
from fractions import Fraction

import pytest
from brute_match import BruteMatch, references
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb


@pytest.mark.parametrize("row", references("stakes_two_seats"))
def test_an_independent_solver(row):
    """The first row is the published game, in which the first seat loses 2.5% of a stake."""
    gain = row["first_seat_gain"]
    found = stb.stakes(stb.Rules(**row["rules"]), shut_pays=row["shut_pays"])
    assert found.gains == pytest.approx((gain, -gain), abs=1e-12)


@pytest.mark.slow
@settings(max_examples=10)
@given(
    any_rules(3, instant_win=True), st.integers(2, 4), st.sampled_from([0, 1, 2, Fraction(7, 2)])
)
def test_fractions_equal_the_brute_force(rules, seats, shut_pays):
    right = BruteMatch(rules, 1, [None] * seats, shut_pays).shares((0,) * seats)[:seats]
    assert list(stb.stakes(rules, seats, shut_pays, exact=True).gains) == right


def test_when_a_shut_box_pays_one_stake_the_gains_follow_the_win_chances():
    rules = stb.Rules(6, instant_win=True)
    shares = stb.win_chances(rules, [stb.Hard()] * 20).shares
    assert stb.stakes(rules, 20, 1).gains == pytest.approx(
        [20 * one - 1 for one in shares], abs=1e-9
    )


def test_a_single_seat_has_no_one_to_win_from():
    assert stb.stakes(stb.Rules(), 1).gains == (0,)


def test_the_result_travels():
    found = stb.stakes(stb.Rules(4), 2, 1.1, exact=True)
    assert found.gains == stb.stakes(stb.Rules(4), 2, Fraction(11, 10), exact=True).gains
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(json.dumps(found.to_dict()))["seats"][0] == {
        "starting_total": 0,
        "gain": float(found.gains[0]),
        "gain_fraction": str(found.gains[0]),
    }


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ("standard", {}, "Rules"),
        (stb.Rules(), {"seats": 0}, "number of seats"),
        (stb.Rules(), {"seats": 65}, "64"),
        (stb.Rules(), {"shut_pays": "2"}, "shut_pays must be"),
        (stb.Rules(), {"shut_pays": float("nan")}, "shut_pays must be"),
        (stb.Rules(), {"shut_pays": 10**400}, "the limit is 1,000,000"),
        (stb.Rules(), {"seats": 64, "exact": True}, "leave out exact"),
        (stb.Rules(20), {}, "too large for win chances"),
    ],
)
def test_bad_input_is_named(rules, options, message):
    with pytest.raises(stb.StbError, match=message):
        stb.stakes(rules, **options)
