import hashlib
import json
import math

import numpy as np
import pytest
from backends import on_each_backend
from custom_policies import Superstitious, Wavering
from hypothesis import given
from hypothesis import strategies as st
from paths import DATA
from random_rules import open_rules

import stb_core as stb

STANDARD = stb.Rules()
TURNS = 100_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        (STANDARD, stb.Hard()),
        (STANDARD, stb.RandomPolicy()),
        (stb.Rules(7), Superstitious()),
        (stb.Rules(7, one_die="required"), Wavering()),
        (stb.Rules.preset("thai"), stb.Easy()),
        (stb.Rules.preset("double-shutter"), stb.Normal()),
        (stb.Rules.preset("high-rollers"), stb.Hard()),
        (stb.Rules(7, dice=[4, {1: 3, 6: 1}], lives=1, doubles_earn_life=True), Wavering()),
        (stb.Rules([1, 1, 2, 3, 3, 9], lives=2, opening_tile=3), stb.RandomPolicy()),
        (stb.Rules(17, dice=3, scoring="count"), stb.HighTile()),
    ],
)
def test_every_score_comes_up_as_often_as_computed(rules, policy):
    played, odds = stb.simulate(rules, policy, TURNS, seed=1), stb.evaluate(rules, policy)
    counts = dict(zip(*np.unique(played.scores, return_counts=True), strict=True))
    assert counts.keys() <= odds.distribution.keys()
    for score, chance in odds.distribution.items():
        assert abs(counts.get(score, 0) - TURNS * chance) < 5 * math.sqrt(TURNS * chance) + 2
    assert abs(played.mean - odds.mean) < 5 * played.standard_error < odds.mean / 50
    assert played.shut == counts.get(0, 0) / TURNS


@pytest.mark.slow
@pytest.mark.parametrize("policy", [stb.RandomPolicy(), Wavering()])
def test_a_seed_gives_the_same_turns_on_any_threads(policy):
    def masks(turns=TURNS, seed=7, threads=1):
        return stb.simulate(stb.Rules(6), policy, turns, seed, threads=threads).masks

    assert np.array_equal(masks(), masks(threads=3))
    assert np.array_equal(masks()[:100], masks(turns=np.int16(100)))
    assert not np.array_equal(masks(), masks(seed=8))


def test_long_digit_scores_stay_whole():
    rules = stb.Rules(16, scoring="digits")
    played = stb.simulate(rules, stb.Easy(), 200, seed=1)
    assert played.scores.tolist() == [stb.Board(rules, mask).score for mask in played.masks]
    assert played.scores.max() > 2**63


def test_a_start_board_a_drawn_seed_and_progress():
    board, reports = STANDARD.board([1, 9]), []
    played = stb.simulate(
        STANDARD, stb.Easy(), TURNS, board=board, progress=lambda *report: reports.append(report)
    )
    assert set(played.scores.tolist()) == {0, 1, 10}
    assert stb.simulate(STANDARD, stb.Easy(), TURNS, played.seed, board=board).mean == played.mean
    assert reports[-1][0] == reports[-1][1] > 1
    assert not played.masks.flags.writeable


def test_bad_input_is_named():
    with pytest.raises(stb.OptionError, match="turns must be"):
        stb.simulate(STANDARD, stb.Easy(), turns=0)
    with pytest.raises(stb.GameError, match="seed must be"):
        stb.simulate(STANDARD, stb.Easy(), seed=2**53)


@pytest.mark.slow
@pytest.mark.parametrize("row", json.loads((DATA / "simulations-1.0.0.json").read_text()))
def test_released_seeds_give_the_released_turns_on_each_back_end(row):
    rules, name = stb.Rules.from_dict(row["rules"]), row["policy"]

    def checksum():
        makers = {"shut": lambda: stb.solve(rules, "shut"), "Wavering": Wavering}
        masks = stb.simulate(rules, (makers.get(name) or getattr(stb, name))(), 5000, 7).masks
        return hashlib.sha256(masks.astype("<i8").tobytes()).hexdigest()[:16]

    assert on_each_backend(checksum) == [row["sha256"]] * 2


@pytest.mark.slow
@given(open_rules(), st.sampled_from([stb.RandomPolicy(), stb.Normal(), stb.Hard(), Wavering()]))
def test_open_rules_give_the_same_turns_on_each_back_end(rules, policy):
    assert np.array_equal(*on_each_backend(lambda: stb.simulate(rules, policy, 300, 1).masks))


@pytest.mark.parametrize("turns", [1, 10])
def test_turns_that_all_score_the_same_still_have_an_error(turns):
    rules = stb.Rules([2], dice=[{1: 1, 2: 99}])
    played = stb.simulate(rules, "easy", turns, seed=1)
    assert played.mean == 0
    assert played.standard_error == 2 / (turns + 1) > stb.evaluate(rules, "easy").mean
