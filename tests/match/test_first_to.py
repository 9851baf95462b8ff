"""Hard and win chances under `FirstTo`."""

import math

import numpy as np
import pytest
from brute_match import BruteRoundsWon, turn_of
from custom_policies import Chaser
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from limits import set_limits
from random_rules import any_rules

import stb_core as stb

HARD, EASY = stb.Hard(), stb.Easy()
STANDARD, TINY = stb.Rules(), stb.Rules(3, faces=3)


@pytest.mark.parametrize(
    ("rules", "policies", "wins", "first_seat"),
    [
        (STANDARD, ["hard", "hard"], 1, 0.4966100333),
        (STANDARD, ["hard", "hard"], 2, 0.4949151278),
        (stb.Rules(5), ["hard", "hard"], 1, 0.4891567632),
        (stb.Rules(5), ["hard", "hard"], 2, 0.4837376946),
        (stb.Rules(5), ["hard", "hard"], 3, 0.4796753046),
        (stb.Rules(5, scoring="digits"), ["hard", "hard"], 1, 0.4690669975),
        (stb.Rules(5, scoring="digits"), ["hard", "hard"], 2, 0.4536596927),
        (stb.Rules(5, scoring="digits"), ["hard", "hard"], 3, 0.4421484416),
        (STANDARD, ["normal", "easy"], 1, 0.8688907257),
        (STANDARD, ["high-tile", "easy"], 2, 0.9508589745),
    ],
)
def test_an_independent_solver(rules, policies, wins, first_seat):
    ending, right = stb.FirstTo(wins), pytest.approx(first_seat, abs=1e-10)
    odds = stb.win_chances(rules, policies, ending=ending)
    assert (odds.shares[0], odds.tie_chance, odds.games) == (right, 0, 0)
    if policies[0] == "hard":
        chance = HARD.win_chance(rules.board(), stb.Standings((0, 0), 0, ending=ending))
        assert (chance, chance.is_estimate) == (right, False)


def ties_seldom(rules):
    """So that the limit on rounds, which the brute force lacks, is out of reach."""
    return max(stb.evaluate(rules, HARD).distribution.values()) < 0.7


@pytest.mark.slow
@settings(max_examples=20)
@given(
    any_rules(3, instant_win=True),
    st.lists(st.sampled_from([HARD, HARD, EASY, stb.RandomPolicy()]), min_size=2, max_size=3),
    st.integers(1, 2),
    st.data(),
)
def test_win_chances_equal_the_brute_force(rules, policies, wins, data):
    assume(ties_seldom(rules))
    starts = tuple(data.draw(st.integers(0, 1)) for _ in policies)
    are_all_hard = set(policies) == {HARD}
    turns = [None if are_all_hard else turn_of(rules, policy) for policy in policies]
    right = BruteRoundsWon(rules, wins, turns, starts).shares((0,) * len(policies))
    odds = stb.win_chances(rules, policies, ending=stb.FirstTo(wins), starting_totals=starts)
    assert (odds.shares, odds.games) == (pytest.approx(right, abs=1e-10), 0)


@pytest.mark.slow
@settings(max_examples=15)
@given(any_rules(3, instant_win=True), st.integers(2, 3), st.data())
def test_a_hint_is_the_best_play(rules, seats, data):
    assume(ties_seldom(rules))
    won = tuple(data.draw(st.integers(0, 1)) for _ in range(seats))
    played = tuple(data.draw(st.lists(st.integers(1, 5), max_size=seats - 1)))
    others = [seat for seat in range(seats) if seat != len(played)]
    rivals = dict.fromkeys(others, EASY) if data.draw(st.booleans()) else {}
    turns = [turn_of(rules, EASY) if seat in rivals else None for seat in range(seats)]
    match = BruteRoundsWon(rules, 2, turns)
    best, board = match.best_play(won, played), rules.board()
    hint = stb.hint(board, standings=match.standings(won, played), rivals=rivals)
    chance = hint.options[0].win_chance
    assert (chance, chance.is_estimate) == (pytest.approx(best.value(board.mask), abs=1e-10), False)


@pytest.mark.parametrize(
    ("rules", "policies"),
    [
        (stb.Rules(2, faces=2), [HARD] * 4),
        (TINY, [Chaser(), HARD]),
        (TINY.replace(instant_win=True), [EASY, Chaser()]),
    ],
)
def test_four_seats_and_a_policy_that_reads_the_standings(rules, policies):
    turns = [None if len(policies) == 4 else turn_of(rules, policy) for policy in policies]
    right = BruteRoundsWon(rules, 2, turns).shares((0,) * len(policies))
    odds = stb.win_chances(rules, policies, ending=stb.FirstTo(2))
    assert (odds.shares, odds.games) == (pytest.approx(right, abs=1e-10), 0)


def test_a_long_match_is_a_race_of_single_wins():
    one = stb.win_chances(STANDARD, [HARD, HARD], ending=stb.FirstTo(1)).shares[0]
    right = sum(math.comb(99 + lost, lost) * one**100 * (1 - one) ** lost for lost in range(100))
    odds = stb.win_chances(STANDARD, [HARD, HARD], ending=stb.FirstTo(100))
    chance = HARD.win_chance(STANDARD.board(), stb.Standings((0, 0), 0, ending=odds.ending))
    assert odds.shares[0] == pytest.approx(right, abs=1e-12) == chance
    assert not odds.is_simulated
    assert not chance.is_estimate


@pytest.mark.parametrize("policy", ["hard", "score"])
def test_the_limit_on_rounds_ends_a_match_of_two_seats(policy):
    """One tile leaves no choice. It is shut in one turn of six, so most rounds are tied."""
    won, wins = 5 / 36, 150
    going_on, first = np.zeros((wins + 1, wins + 1)), 0.0
    going_on[0, 0] = 1
    for _ in range(1_000):
        before, going_on = going_on[:-1, :-1], np.zeros_like(going_on)
        going_on[:-1, :-1] += before * (1 - won - won)
        going_on[1:, :-1] += before * won
        going_on[:-1, 1:] += before * won
        first += going_on[-1].sum()
    odds = stb.win_chances(stb.Rules(1), [policy] * 2, ending=stb.FirstTo(wins))
    assert 0.1 < first < 0.4
    assert odds.shares == pytest.approx((0.5, 0.5), abs=1e-12)
    assert odds.tie_chance == pytest.approx(np.trace(going_on), abs=1e-12)


def test_rounds_that_are_always_tied_share_the_game():
    rules, ending = stb.Rules(1, dice=1, faces=1), stb.FirstTo(2)
    odds = stb.win_chances(rules, [EASY, EASY], ending=ending)
    assert [*odds.shares, odds.tie_chance] == pytest.approx([0.5, 0.5, 1])
    for won, right in [((0, 0), 0.5), ((1, 0), 1), ((1, 1, 0), 0.5)]:
        standings = stb.Standings((0,) * len(won), 0, ending=ending, rounds_won=won)
        assert HARD.win_chance(rules.board(), standings) == pytest.approx(right)


@pytest.mark.parametrize("instant_win", [False, True])
def test_what_is_past_the_limits_is_estimated_and_sampled(instant_win, monkeypatch):
    rules, ending = TINY.replace(instant_win=instant_win), stb.FirstTo(2)
    match, won, played = BruteRoundsWon(rules, 2, [None] * 3), (1, 0, 0), (5,)
    right = match.best_play(won, played).value(rules.board().mask)
    set_limits(monkeypatch, MAX_ROUNDS_WON_WORK=0)
    chance = HARD.win_chance(rules.board(), match.standings(won, played))
    assert (chance, chance.is_estimate) == (pytest.approx(right, abs=0.01), True)

    computed = stb.win_chances(rules, [HARD, EASY, HARD], ending=ending)
    set_limits(monkeypatch, MAX_MATCH_WORK=0)
    odds = stb.win_chances(rules, [HARD, EASY, HARD], ending=ending, games=400)
    assert (computed.games, odds.games) == (0, 400)
    for share, error, truth in zip(odds.shares, odds.standard_errors, computed.shares, strict=True):
        assert abs(share - truth) < 4 * error < 0.01


@pytest.mark.parametrize(
    ("totals", "given", "message"),
    [
        ((7, 0), {"rounds_won": (2, 0)}, "the game is over at 2"),
        ((7, 0), {"rounds_won": (1,)}, "one count for each seat"),
        ((7, 0), {"rounds_won": (-1, 0)}, "a count of rounds won must be"),
        ((7, 0), {"rounds_won": (1, 0), "ending": None}, "needs a FirstTo"),
        ((7, 0), {"rounds_won": (600, 400), "ending": stb.FirstTo(700)}, "after 1,000 rounds"),
        ((7, 0), {"starting_totals": (8, 0)}, "seat 0 starts each round at 8"),
        ((7, 3), {"starting_totals": (0, 0)}, "can't have 3 before seat 1 plays"),
        ((7, 0), {"rounds_left": 1}, "under an ending it is None"),
        ((7, 0), {"out": [0]}, "needs an Elimination"),
    ],
)
def test_standings_that_no_game_can_reach_are_refused(totals, given, message):
    with pytest.raises(stb.GameError, match=message):
        stb.Standings(totals, 1, **{"ending": stb.FirstTo(2)} | given)


@pytest.mark.parametrize(
    ("wins", "error"), [(0, stb.GameError), (1.5, stb.GameError), (1_001, stb.LimitError)]
)
def test_a_count_out_of_range_is_refused(wins, error):
    with pytest.raises(error, match="the rounds to win"):
        stb.FirstTo(wins)
