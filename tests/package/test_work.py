"""Work that could run away inside the limits."""

import pickle

import pytest
from custom_policies import LowTile

import stb_core as stb
from stb_core._game import game as game_module
from stb_core._match.model.turns import turns_of
from stb_core._match.sampling import simulation as match_simulation
from stb_core._odds.plans import distribution
from stb_core._play.scoreboard import Scoreboard
from stb_core._players.rivals import Rivals
from stb_core._solver.compiling.backend import why_no_kernels


def loaded(weight, dice=2, **settings):
    settings = {"one_die": "never"} | settings
    return stb.Rules(dice=[{1: weight, 2: 1}] * dice, doubles_earn_life=True, **settings)


@pytest.mark.parametrize(
    ("rules", "suits"),
    [
        (stb.Rules(12), True),
        (stb.Rules(10, faces=20, moves="faces"), True),
        (stb.Rules(13), False),
        (stb.Rules(12, faces=100, moves="faces"), False),
        (stb.Rules(12, lives=20), False),
        (stb.Rules(doubles_earn_life=True), False),
    ],
)
def test_fractions_are_the_default_only_where_they_are_quick(rules, suits):
    assert stb.suits_fractions(rules) is suits


@pytest.mark.parametrize("rules", [loaded(10**6), loaded(10**6, dice=10)])
def test_near_endless_turns_are_simulated(rules):
    played = stb.simulate(rules, stb.RandomPolicy(), 100_000, seed=1)
    right = stb.evaluate(rules, stb.RandomPolicy()).mean
    assert played.mean == pytest.approx(right, abs=4 * played.standard_error + 1e-3)


def test_on_a_large_box_they_are_refused():
    die = dict.fromkeys(range(2, 9), 1) | {1: 10**6}
    with pytest.raises(stb.LimitError, match="doubles that change nothing"):
        stb.simulate(stb.Rules(15, dice=[die] * 2, doubles_earn_life=True), stb.Easy())


@pytest.mark.skipif(why_no_kernels() is not None, reason="needs numba")
def test_long_turns_are_simulated_in_short_blocks():
    reports = []
    stb.simulate(loaded(10**5), stb.Easy(), 200, 1, progress=lambda *both: reports.append(both))
    assert reports[-1][1] > 1


@pytest.mark.parametrize("policy", [stb.Easy(), stb.RandomPolicy(), LowTile()])
@pytest.mark.parametrize("rules", [loaded(1_000), loaded(200, 3, lives=1, one_die="optional")])
def test_a_run_thrown_at_once_is_the_one_thrown_roll_by_roll(rules, policy):
    quick, slow = (stb.Game(rules, 2, seed=4) for _ in range(2))
    while not quick.is_over:
        quick.play_turn(policy)
    while not slow.is_over:
        slow.step(policy)
    assert len(slow.actions) > 300
    assert (quick.turns, quick.to_json()) == (slow.turns, slow.to_json())


def test_a_match_skips_those_runs_to_the_same_scores():

    rules = stb.Rules(dice=[{1: 900, 2: 1, 3: 1, 6: 1}] * 2, doubles_earn_life=True, lives=2)
    for seed in range(8):
        game = stb.Game(rules, seed=seed)
        start = Scoreboard.start(1, 1, None, False)
        score, _ = match_simulation._play_turn(turns_of(rules), LowTile(), start, seed, None)
        assert score == game.play_turn(LowTile()).score


def test_a_turn_past_the_limit_is_refused_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_GAME_ACTIONS", 50_000)
    game = stb.Game(loaded(10**6, dice=10), seed=1)
    with pytest.raises(stb.LimitError, match="so many doubles"):
        game.play_turn(stb.Easy())
    assert game.actions == ()


@pytest.mark.parametrize("tiles", [13, (1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 23)])
def test_unlisted_scores_give_the_figures_of_listed_ones(tiles, monkeypatch):
    rules = stb.Rules(tiles, scoring="digits")
    listed = stb.evaluate(rules, stb.Easy())
    monkeypatch.setattr(distribution, "_MOST_LISTED", 0)
    odds = stb.evaluate(rules, stb.Easy())
    assert (odds.mean, odds.variance) == pytest.approx((listed.mean, listed.variance), rel=1e-12)
    for score in [-1, 10**400, *(s - k for s in list(listed.distribution)[::37] for k in (0, 1))]:
        assert odds.at_most(score) == pytest.approx(listed.at_most(score), rel=1e-12)
    assert odds.ranges(48) == [(*ends, pytest.approx(p)) for *ends, p in listed.ranges(48)]
    assert "distribution" not in vars(odds)
    assert pickle.loads(pickle.dumps(odds)) == odds == listed


def test_the_variance_and_the_ranges():
    odds = stb.Odds({0: 0.5, 1: 0.25, 2: 0.125, 3: 0.125})
    assert odds.variance == 1.875 - 0.875**2
    assert odds.ranges(2) == [(0, 0, 0.5), (1, 2, 0.375), (3, 3, 0.125)]


@pytest.mark.parametrize(("seats", "total", "is_quick"), [(16, 300, False), (8, 100, True)])
def test_a_long_review_leaves_out_win_chances(seats, total, is_quick):
    game = stb.Game(stb.Rules(4), seats, seed=1, ending=stb.Elimination(total))
    while not game.is_over:
        game.play_turn(stb.Normal())
    assert Rivals(game.rules, {}).is_quick(turn.standings for turn in game.turns) is is_quick
