import math

import pytest
from brute_match import BruteMatch, shares_under_ending, turn_of
from custom_policies import Chaser, LowTile, Wavering
from reference import rows, rules_of

import stb_core as stb

HARD, NORMAL, EASY = stb.Hard(), stb.Normal(), stb.Easy()
TINY = stb.Rules(4, faces=3)


@rows("win_chances_all_hard")
def test_an_independent_solver(row):
    odds = stb.win_chances(rules_of(row), [HARD] * row["players"], row["rounds"])
    assert odds.shares == pytest.approx(row["shares"], abs=1e-12)
    assert not odds.is_simulated
    assert set(odds.standard_errors) == {0}


@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(
    ("scoring", "policies", "rounds"),
    [
        ("sum", [EASY, HARD, stb.RandomPolicy(), HARD], 1),
        ("digits", [HARD, HARD, HARD], 1),
        ("sum", [HARD, Chaser()], 1),
        ("count", [NORMAL, Wavering(), EASY], 2),
        ("digits", [LowTile(), NORMAL], 2),
    ],
)
def test_computed_shares_agree_with_brute_force(scoring, policies, rounds, instant_win):
    rules = TINY.replace(scoring=scoring, instant_win=instant_win)
    turns = [None if policy is HARD else turn_of(rules, policy) for policy in policies]
    right = BruteMatch(rules, rounds, turns).shares((0,) * len(policies))
    odds = stb.win_chances(rules, policies, rounds)
    assert not odds.is_simulated
    assert odds.shares == pytest.approx([float(share) for share in right], abs=1e-12)


@pytest.mark.parametrize("instant_win", [False, True])
def test_hard_against_another_cpu_over_several_rounds(instant_win):
    rules = TINY.replace(instant_win=instant_win)
    right = BruteMatch(rules, 2, [turn_of(rules, EASY), turn_of(rules, HARD)]).shares((0, 0))
    shares = stb.win_chances(rules, [EASY, HARD], rounds=2).shares
    assert shares == pytest.approx([float(share) for share in right], abs=1e-12)


@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize("ending", [stb.Elimination(8), stb.UntilTotal(8)])
def test_endings_agree_with_brute_force(ending, instant_win):
    rules, policies = TINY.replace(instant_win=instant_win), [EASY, NORMAL, stb.RandomPolicy()]
    chances = [stb.evaluate(rules, policy).distribution for policy in policies]
    odds = stb.win_chances(rules, policies, ending=ending)
    assert not odds.is_simulated
    assert odds.shares == pytest.approx(
        shares_under_ending(chances, ending, instant_win), abs=1e-10
    )


@pytest.mark.parametrize(
    ("rules", "policies", "length"),
    [
        (stb.Rules(), [HARD, EASY, NORMAL], {}),
        (stb.Rules(instant_win=True), [stb.RandomPolicy(), HARD], {"rounds": 2}),
        (stb.Rules(6), [EASY, NORMAL, stb.HighTile()], {"ending": stb.Elimination(12)}),
    ],
)
def test_seeded_games_agree(rules, policies, length):
    games, won = 500, [0] * len(policies)
    for seed in range(games):
        game = stb.Game(rules, len(policies), seed=seed, **length)
        while not game.is_over:
            game.play_turn(policies[game.seat])
        for seat, place in enumerate(game.places):
            won[seat] += (place == 1) / game.places.count(1)
    for count, share in zip(won, stb.win_chances(rules, policies, **length).shares, strict=True):
        assert abs(count - games * share) < 3.5 * math.sqrt(games * share * (1 - share))


def test_what_cannot_be_computed_is_simulated_and_says_so():
    rules, policies, reports = TINY.replace(scoring="count"), [Chaser(), EASY, NORMAL], []
    odds = stb.win_chances(
        rules, policies, 2, games=600, progress=lambda *both: reports.append(both)
    )
    assert (odds.is_simulated, odds.games, reports[-1]) == (True, 600, (600, 600))
    right = BruteMatch(rules, 2, [turn_of(rules, policy) for policy in policies]).shares((0, 0, 0))
    for share, error, truth in zip(odds.shares, odds.standard_errors, right, strict=True):
        assert abs(share - truth) < 4 * error < 0.09
    again, other = (stb.win_chances(rules, policies, 2, games=600, seed=seed) for seed in (0, 1))
    assert odds == again != other


def test_a_single_seat_always_wins():
    assert stb.win_chances(TINY, [EASY]).shares == (1,)


@pytest.mark.parametrize(
    ("policies", "options", "message"),
    [
        ([], {}, "number of seats"),
        (HARD, {}, "policies must be a list"),
        ([HARD, "easy"], {}, "is no policy"),
        ([HARD, HARD], {"rounds": 0}, "rounds must be"),
        ([HARD, HARD], {"rounds": 3, "ending": stb.UntilTotal(9)}, "not both"),
        ([HARD, HARD], {"ending": 45}, "ending must be"),
    ],
)
def test_bad_input_is_named(policies, options, message):
    with pytest.raises(stb.StbError, match=message):
        stb.win_chances(TINY, policies, **options)
