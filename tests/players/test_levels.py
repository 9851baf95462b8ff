import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from backends import on_each_backend
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb
from stb_core._players.levels import scale_for
from stb_core._solver.plan import weight_of

STANDARD = stb.Rules()
LIVELY = stb.Rules(6, lives=1, doubles_earn_life=True)
NO_CHOICE = stb.Rules(2, one_die="never")


class Offers:
    """Another policy's chances, as a user's policy with nothing but those."""

    def __init__(self, policy):
        self.dice_probabilities = policy.dice_probabilities
        self.move_probabilities = policy.move_probabilities


@pytest.mark.parametrize(
    ("scoring", "shares", "levels", "sharpness"),
    [
        ("sum", [0.2132, 0.5003], [-2.69, 9.65, 9.70], [2.29, 9.17, 23.7]),
        ("digits", [0.2884, 0.5551], [-3.09, 9.49, 9.06], [2.28, 9.54, 24.7]),
    ],
)
def test_the_scale(scoring, shares, levels, sharpness):
    rules = stb.Rules(scoring=scoring)
    scale, policies = scale_for(rules), (stb.Easy(), stb.Normal(), stb.HighTile())
    assert [round(scale.highest_share - gap, 4) for gap in (scale.edge, 0)] == shares
    assert [round(stb.level_of(rules, policy), 2) for policy in policies] == levels
    assert [float(f"{stb.Cpu(level).sharpness(rules):.3}") for level in (1, 5, 9)] == sharpness


def test_a_policy_is_asked_as_the_first_of_two_seats():
    assert round(stb.level_of(stb.Rules(scoring="digits"), stb.Hard()), 2) == 9.97


@pytest.mark.slow
@settings(max_examples=20)
@given(any_rules(5, instant_win=True), st.sampled_from([0, 0.3, 4.5, 8, 9.99, 10]))
def test_a_cpu_has_its_level_by_the_brute_force(rules, level):
    game, cpu = BruteForce(rules), stb.Cpu(level)
    lowest = game.best_play(lambda score: -score)
    par = lowest.distribution(lowest)

    def share(score):
        return sum(p * Fraction((score < s) + (score <= s), 2) for s, p in par.items())

    def share_of(dice, moves):
        return sum(float(p * share(s)) for s, p in game.distribution(dice, moves).items())

    def evenly(choices):
        return dict.fromkeys(choices, Fraction(1, len(choices)))

    best, sharpness = game.best_play(share), cpu.sharpness(rules)

    def leaning(worths):
        gaps = {choice: float(max(worths.values()) - worth) for choice, worth in worths.items()}
        weights = {one: math.exp(-sharpness * gap) if gap else 1 for one, gap in gaps.items()}
        return {choice: weight / sum(weights.values()) for choice, weight in weights.items()}

    def dice(mask, *lives):
        return leaning({n: best.throw(mask, n, *lives) for n in game.dice_options(mask)})

    def moves(mask, faces, lives=None):
        left = game.lives_after(lives, faces)
        chances = leaning({move: best.value(mask ^ move, left) for move in game.moves(mask, faces)})
        offered = cpu.move_probabilities(stb.Board(rules, mask, lives), faces)
        assert {move.mask: p for move, p in offered.items()} == pytest.approx(chances, abs=1e-9)
        return chances

    random = share_of(
        lambda mask, *_: evenly(game.dice_options(mask)),
        lambda mask, faces, *_: evenly(game.moves(mask, faces)),
    )
    edge = float(best.value(game.full)) - random
    found = 10 * (share_of(dice, moves) - random) / edge if edge > 1e-12 else 10
    assert found == pytest.approx(level if edge > 1e-12 else 10, abs=1e-6)
    assert stb.level_of(rules, cpu) == pytest.approx(found, abs=1e-6)
    assert stb.level_of(rules, Offers(cpu)) == pytest.approx(found, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [stb.Rules(12, scoring="digits"), stb.Rules.preset("double-shutter")], ids=str
)
def test_levels_on_large_boxes(rules):
    assert stb.level_of(rules, stb.Cpu(6.5)) == pytest.approx(6.5, abs=1e-6)


def test_where_no_choice_matters_every_level_is_ten():
    assert stb.level_of(NO_CHOICE, stb.Cpu(3)) == stb.level_of(NO_CHOICE, stb.Easy()) == 10


def test_weights_are_exponential_and_never_change():
    gaps = np.linspace(0, 1, 50)
    assert weight_of(gaps, 30.0) == pytest.approx(np.exp(-30 * gaps), rel=1e-10)
    assert weight_of(np.array([0, 1e-13, 1e-9]), math.inf).tolist() == [1, 1, 0]
    assert stb.Cpu(5).sharpness(STANDARD) == 9.166798184279601


@pytest.mark.parametrize("level", [0, 4.5, 10])
def test_each_back_end_plays_the_same_turns(level):
    cpu = stb.Cpu(level)
    (played, odds), (again, same) = on_each_backend(
        lambda: (stb.simulate(LIVELY, cpu, 20_000, seed=1), stb.evaluate(LIVELY, cpu))
    )
    assert (played.masks == again.masks).all()
    assert dict(odds.distribution) == pytest.approx(dict(same.distribution), abs=1e-14)
    assert abs(played.mean - odds.mean) < 4 * played.standard_error


def test_analyses_take_a_cpu_in_arrays(monkeypatch):
    cpu = stb.Cpu(4.5)
    asked = stb.turn_statistics(LIVELY, Offers(cpu))
    monkeypatch.setattr(stb.Cpu, "_chances", None)
    planned = stb.turn_statistics(LIVELY, cpu)
    assert dict(planned.ended) == pytest.approx(dict(asked.ended))
    assert planned.mean_rolls == pytest.approx(asked.mean_rolls)
    lost = stb.evaluate(LIVELY, cpu).mean - stb.solve(LIVELY).value()
    assert stb.mistakes(LIVELY, cpu).loss == pytest.approx(lost)
    odds = stb.win_chances(LIVELY, [cpu, stb.Hard()], rounds=2)
    assert (odds.policies, odds.is_simulated) == (("level:4.5", "hard"), False)
    turn = stb.Standings((0, 0), seat=0)
    chances = [
        stb.hint(LIVELY.board(), standings=turn, rivals={1: rival}).options[0].win_chance
        for rival in (cpu, stb.Hard())
    ]
    assert chances[0] > chances[1]


def test_a_policy_needs_only_its_probabilities():
    games = [stb.Game(STANDARD, rounds=5, seed=3) for _ in range(2)]
    for game, policy in zip(games, [stb.Cpu(2), Offers(stb.Cpu(2))], strict=True):
        while not game.is_over:
            game.play_turn(policy)
    assert games[0].actions == games[1].actions
    small, random = stb.Rules(4), stb.RandomPolicy()
    means = [stb.evaluate(small, one, exact=True).mean for one in (Offers(random), random)]
    assert means[0] == means[1]


def test_a_subclass_of_policy_draws_from_its_probabilities():
    class Lopsided(stb.Policy):
        def move_probabilities(self, board, roll, standings):
            return {(9,): 0, (8, 1): 1}

    assert Lopsided().choose_move(STANDARD.board(), (4, 5)).tiles == (1, 8)
    assert Lopsided().choose_dice(STANDARD.board([1, 2])) == 2


def test_a_subclass_may_choose_for_itself():
    class Highest(stb.Cpu):
        def choose_move(self, board, roll, standings=None):
            return board.moves(roll)[0]

    rules = stb.Rules(6, one_die="never")
    assert stb.level_of(rules, Highest(0)) == pytest.approx(stb.level_of(rules, stb.HighTile()))


def test_asked_directly_it_makes_a_legal_choice():
    cpu = pickle.loads(pickle.dumps(stb.Cpu(10)))
    assert cpu.choose_move(STANDARD.board(), 9).tiles == (9,)
    assert cpu.choose_dice(STANDARD.board([1])) == 1


@pytest.mark.parametrize("level", [-0.1, 10.5, math.nan, "5", True, None, 10**400])
def test_a_level_is_from_0_to_10(level):
    with pytest.raises(stb.PolicyError, match="number from 0 to 10"):
        stb.Cpu(level)


def test_a_level_by_name():
    for name in ("level:4.5", " Level 4,5", "LEVEL=4.50", "level-4.5"):
        assert stb.policy_named(name) == stb.Cpu(4.5)
    for name in ("level:11", "level:-1", "level -1", "level:", "level:nan", "level:N"):
        with pytest.raises(stb.PolicyError, match="number from 0 to 10"):
            stb.policy_named(name)


def test_refusals():
    with pytest.raises(stb.PolicyError, match="leave out exact"):
        stb.evaluate(STANDARD, stb.Cpu(5), exact=True)
    with pytest.raises(stb.LimitError, match="too large for levels"):
        stb.level_of(stb.Rules.preset("the-300"), stb.Easy())
