"""Policies in seats, and their odds."""

import math
import random
from functools import partial
from itertools import pairwise

import pytest
from backends import backend, on_each_backend
from brute_versus import BruteVersus
from custom_policies import Fixed, LowTile, Superstitious, Wavering
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_solver import odds_plainly
from versus_cases import FORMS, ODD_RULES, as_int, chances_at, small_forms

import stb_core as stb
from stb_core import versus

POLICIES = [
    stb.Hard(), stb.Cpu(4), stb.Easy(), stb.Normal(), stb.RandomPolicy(), Superstitious(),
    Wavering(), stb.Cpu(0),
]  # fmt: skip


def check_against_brute_force(form, policies):
    brute = BruteVersus(type(form).__name__, form.rules)

    def choose(state, roll):
        return chances_at(policies[state[1]], form, state, roll)

    odds = versus.win_chances(form, policies)
    assert (odds.shares[0], odds.tie_chance) == pytest.approx(brute.odds(choose), abs=1e-9)
    assert (sum(odds.shares), odds.games, odds.standard_errors) == (pytest.approx(1), 0, (0, 0))


@pytest.mark.slow
@settings(max_examples=10)
@given(small_forms(3), st.sampled_from(POLICIES), st.sampled_from(POLICIES))
def test_computed_odds_agree_with_the_brute_force(form, first, second):
    check_against_brute_force(form, [first, second])


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize(
    ("rules", "policies"),
    [
        (stb.Rules(3, faces=3), (stb.Cpu(4), Superstitious())),
        (stb.Rules(3, faces=3, scoring="count"), (Wavering(), stb.Hard())),
        *zip(ODD_RULES[1:], pairwise(POLICIES), strict=True),
        (ODD_RULES[5], (stb.Easy(), stb.Easy())),
    ],
)
def test_computed_odds_hold_where_choices_matter_and_where_play_sticks(kind, rules, policies):
    check_against_brute_force(kind(rules), policies)


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize("rules", [stb.Rules(4), *ODD_RULES[3::2]], ids=repr)
def test_hard_gets_the_value_of_the_game_against_itself_and_no_less_against_others(kind, rules):
    form, hard = kind(rules), stb.Hard()
    value = versus.hint(form).win_chance
    assert versus.win_chances(form, [hard, hard]).shares[0] == pytest.approx(value, abs=1e-8)
    assert versus.win_chances(form, [hard, stb.Normal()]).shares[0] > value - 1e-8
    assert versus.win_chances(form, [stb.Easy(), hard]).shares[0] < value + 1e-8


def test_a_cpu_keeps_its_sharpness_and_weighs_each_choice_by_its_win_chance():
    form, cpu = versus.Canoga(stb.Rules(5)), stb.Cpu(4)
    sharpness = cpu.sharpness(form.rules)
    assert 1 < sharpness < 100
    masks = 0b11111, 0b01001
    state, boards = (masks, 0, ()), [stb.Board(form.rules, mask) for mask in masks]
    for roll in (None, (2, 3)):
        options = versus.hint(form, boards, roll).options
        worths = {as_int(one.choice): one.win_chance for one in options}
        weights = {choice: math.exp(sharpness * worth) for choice, worth in worths.items()}
        expected = {choice: weight / sum(weights.values()) for choice, weight in weights.items()}
        assert chances_at(cpu, form, state, roll) == pytest.approx(expected)
        best = {max(worths, key=worths.get): 1}
        for policy in (stb.Hard(), stb.Cpu(10)):
            assert chances_at(policy, form, state, roll) == best


def test_other_policies_play_as_alone_and_reopen_only_when_they_cannot_shut():
    form = versus.Canoga(stb.Rules(5))
    state = (0b10010, 0b10000), 0, ()
    assert chances_at(LowTile(), form, state) == {1: 1}
    assert chances_at(stb.RandomPolicy(), form, state, (2, 3)) == {0b10000: 1}
    assert chances_at(stb.HighTile(), form, state, (1, 3)) == {-0b1000: 1}
    assert chances_at(LowTile(), form, state, (1, 3)) == {-0b0101: 1}
    assert chances_at(LowTile(), form, state, (6, 6)) == {as_int(None): 1}


def test_a_race_overrules_a_throw_that_nothing_answers():
    for kind, dice in [(versus.Race, 1), (versus.Freeze, 2)]:
        form = kind(stb.Rules(3))
        assert chances_at(stb.Easy(), form, ((1, 7), 0, ())) == {dice: 1}


@pytest.mark.parametrize("kind", FORMS)
def test_the_back_ends_give_the_same_odds_on_boxes_wider_than_a_vector(kind):
    form = kind(stb.Rules([1, 1, 2, 3, 4], faces=4))
    for policies in [(stb.Cpu(4), "random"), (Superstitious(), "hard")]:
        plain, compiled = on_each_backend(partial(versus.win_chances, form, policies))
        assert plain.shares == pytest.approx(compiled.shares, abs=1e-9)
        assert plain.tie_chance == pytest.approx(compiled.tie_chance, abs=1e-9)


@pytest.mark.parametrize(
    ("form", "share"),
    [
        (versus.Canoga(stb.Rules(max_tiles=4)), 0.5904728453),
        (versus.Race(stb.Rules()), 0.5689738126),
        (versus.Freeze(stb.Rules()), 0.5123017899),
        (versus.Shared(stb.Rules()), 0.5523321621),
    ],
    ids=repr,
)
def test_hard_has_its_known_chance_against_normal(form, share):
    with backend("numba"):
        odds = versus.win_chances(form, ["hard", "normal"])
    assert odds.shares[0] == pytest.approx(share, abs=1e-9)


SMALL = stb.Rules(3, faces=3, scoring="digits")


@pytest.mark.parametrize("kind", [versus.Freeze, versus.Race])
def test_seats_that_all_ignore_their_rivals_have_computed_odds(kind):
    form, policies = kind(SMALL), [stb.Easy(), stb.RandomPolicy(), stb.Normal()]
    odds = versus.win_chances(form, policies)
    assert [*odds.shares, odds.tie_chance] == pytest.approx(odds_plainly(form, policies), abs=1e-9)
    assert not odds.is_simulated


@pytest.mark.parametrize("kind", [versus.Freeze, versus.Race])
def test_sampled_odds_are_seeded_and_within_their_errors(kind):
    form, policies = kind(SMALL), [stb.Hard(), stb.RandomPolicy(), stb.Cpu(3)]
    odds, (*truth, tie) = versus.win_chances(form, policies, seed=3), odds_plainly(form, policies)
    for share, error, true in zip(odds.shares, odds.standard_errors, truth, strict=True):
        assert abs(share - true) < 3 * error <= 0.0045
    assert odds.tie_chance == pytest.approx(tie, abs=0.005)
    assert (odds.is_simulated, odds.policies[0]) == (True, "hard")
    assert 100 <= odds.games < 2_000
    few = [versus.win_chances(form, policies, games=20, seed=seed) for seed in (1, 1, 2)]
    assert few[0] == few[1] != few[2]
    assert few[0].games == 20


def test_a_policy_that_draws_its_own_luck_is_sampled_among_three():
    form = versus.Freeze(SMALL)
    odds = versus.win_chances(form, [Gambler(), "easy", "easy"], games=200)
    truth = versus.win_chances(form, ["random", "easy", "easy"])
    assert (odds.is_simulated, truth.is_simulated) == (True, False)
    assert abs(odds.shares[0] - truth.shares[0]) < 3 * odds.standard_errors[0]


def test_a_seat_that_never_won_a_sampled_game_still_has_an_error():
    rules = stb.Rules([1], dice=[[1] * 999 + [2]])
    odds = versus.win_chances(versus.Race(rules), ["hard", "hard", Gambler()], games=20)
    assert odds.shares[2] < 1e-5
    assert odds.standard_errors[2] > 0.01


def test_a_cpu_that_hardly_ever_wins_has_an_error_that_covers_its_true_share():
    rules, miss = stb.Rules([1], dice=[[1] * 999 + [2]]), 0.001
    odds = versus.win_chances(versus.Race(rules), ["hard"] * 3, games=20)
    truth = miss**2 * (1 - miss) / (1 - miss**3)
    assert odds.shares[2] < 1e-5
    assert odds.standard_errors[2] > 0.003
    assert abs(odds.shares[2] - truth) < odds.standard_errors[2]


def test_a_weak_cpus_few_wins_need_no_more_games():
    form, policies = versus.Freeze(stb.Rules(5, faces=3)), ["hard", "easy", "normal"]
    few, many = (versus.win_chances(form, policies, games=games) for games in (50, 400))
    assert abs(few.shares[1] - many.shares[1]) < 2 * few.standard_errors[1] < 0.01


def test_a_race_that_is_too_long_to_sample_is_refused_beforehand():
    form, reports = versus.Race(stb.Rules([6, 7], dice=6, one_die="never", max_tiles=1)), []
    with pytest.raises(stb.LimitError, match=r"too long to simulate.*say how many games"):
        versus.win_chances(form, ["hard"] * 3, progress=lambda *report: reports.append(report))
    assert not reports


@pytest.mark.parametrize(("kind", "seats"), [*((kind, 2) for kind in FORMS), (versus.Race, 3)])
def test_progress_rises_to_the_end(kind, seats):
    reports, policies = [], [stb.Hard(), stb.Easy(), stb.Easy()][:seats]
    form = kind(stb.Rules(4, unlucky=[9]))
    versus.win_chances(form, policies, games=5, progress=lambda *report: reports.append(report))
    shares = [done / total for done, total in reports]
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


class Gambler(LowTile):
    def __init__(self):
        self.luck = random.Random(0)

    def choose_move(self, board, roll, standings=None):
        return self.luck.choice(board.moves(roll))

    def choose_dice(self, board, standings=None):
        return self.luck.choice(board.dice_options)


@pytest.mark.parametrize(
    ("kind", "policies", "options", "error", "message"),
    [
        (versus.Race, [stb.Easy()] * 5, {}, stb.GameError, "from 2 to 4, not 5"),
        (versus.Race, [stb.Easy()], {}, stb.GameError, "from 2 to 4, not 1"),
        (versus.Canoga, [stb.Easy()] * 3, {}, stb.GameError, "Canoga is for two seats, not 3"),
        (versus.Shared, [stb.Easy(), 7], {}, stb.PolicyError, "is no policy"),
        (versus.Race, [stb.Easy(), Fixed()], {}, stb.PolicyError, "Fixed answered"),
        (versus.Race, [stb.Easy(), Gambler()], {}, stb.PolicyError, "answered differently"),
        (versus.Race, [stb.Easy(), stb.solve(stb.Rules(3))], {}, stb.BoardError, "is for"),
        (versus.Race, [stb.Easy()] * 3, {"games": 1}, stb.OptionError, "games"),
        (versus.Race, [stb.Easy()] * 3, {"seed": -1}, stb.GameError, "seed"),
    ],
)
def test_bad_input_is_refused_with_its_cause(kind, policies, options, error, message):
    with pytest.raises(error, match=message):
        versus.win_chances(kind(stb.Rules(5)), policies, **options)
