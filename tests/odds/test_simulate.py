import math

import numpy as np
import pytest
from custom_policies import Superstitious, Wavering

import stb_core as stb

STANDARD = stb.Rules()
TURNS = 100_000


@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        (STANDARD, stb.Hard()),
        (STANDARD, stb.RandomPolicy()),
        (stb.Rules(7), Superstitious()),
        (stb.Rules(7, one_die="required"), Wavering()),
        (stb.Rules.preset("thai"), stb.Easy()),
        (stb.Rules.preset("double-shutter"), stb.Normal()),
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
