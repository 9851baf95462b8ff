"""The induction against brute force, and each shortcut against the induction."""

from fractions import Fraction

import numpy as np
import pytest
from brute_match import BruteEnding, BruteMatch
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb
from stb_core._match.estimates.independent import estimated_worth, steady_payoffs
from stb_core._match.exact.induction import Induction
from stb_core._match.exact.listing import AnySeats
from stb_core._match.exact.one_round import one_round_payoffs
from stb_core._match.methods import hard_worth, induction_for, play
from stb_core._match.model.positions import Positions
from stb_core._match.model.seats import AsHard, Replying, Steady, chances_of, first_place, gains
from stb_core._match.model.turns import turns_of
from stb_core._match.work import induction_size
from stb_core._play.scoreboard import Scoreboard
from stb_core._solver.arrays import distinct, wholes

pytestmark = pytest.mark.slow

TO_TOTAL = st.builds(
    lambda kind, total: kind(total),
    st.sampled_from([stb.Elimination, stb.UntilTotal]),
    st.integers(2, 7),
)
ENDINGS = TO_TOTAL | st.builds(stb.FirstTo, st.integers(1, 3))
STEADY = st.sampled_from([stb.Easy(), stb.Normal(), stb.RandomPolicy()])


def near(values):
    return pytest.approx([float(value) for value in values], abs=1e-11)


def steady(rules, policy, exact=False):
    return Steady(chances_of(turns_of(rules), policy, None, exact))


def both_kinds(rules, policies, exact):
    """The players for the induction and for the brute force. None plays its best."""
    players = [steady(rules, one, exact) if one else Replying() for one in policies]
    odds = [one and stb.evaluate(rules, one, exact=True).distribution for one in policies]
    return players, [some and (lambda _, some=some: some) for some in odds]


def solved(rules, now, players, payoff=first_place, exact=False):
    """The payoffs now and after each score, by following every score on the scoreboard."""
    turns = turns_of(rules)
    size = induction_size(turns, now, players)
    assume(size and size.positions < 3_000)
    listing = AnySeats(turns, merges=True)
    induction = Induction(turns, listing, players, play, payoff, exact)
    return induction.at_start(now)[0], induction.after_scores(Positions.of(turns, now))[0]


@st.composite
def scoreboards(draw, rules, seats, lengths):
    length, seat = draw(lengths), draw(st.integers(0, seats - 1))
    if isinstance(length, stb.FirstTo):
        won = [draw(st.integers(0, length.wins - 1)) for _ in range(seats)]
        starts = [draw(st.integers(0, 2)) for _ in range(seats)]
        totals = [start + draw(st.integers(0, 5 * (k < seat))) for k, start in enumerate(starts)]
        standings = stb.Standings(
            totals, seat, None, length, rounds_won=won, starting_totals=starts
        )
        return Scoreboard.at(standings, rules.instant_win)
    is_open = not isinstance(length, int)
    # Under an ending, only a seat that has played this round can have reached the total.
    highest = [length.total - 1 + 3 * (k < seat) if is_open else 9 for k in range(seats)]
    totals = [draw(st.integers(0, most)) for most in highest]
    standings = stb.Standings(totals, seat, *((None, length) if is_open else (length,)))
    return Scoreboard.at(standings, rules.instant_win)


@settings(max_examples=20)
@given(
    any_rules(3, instant_win=True),
    st.lists(st.none() | STEADY, min_size=2, max_size=3),
    st.integers(1, 2),
)
def test_fractions_equal_the_brute_force(rules, policies, rounds):
    assume(len(turns_of(rules).scores) ** (rounds * len(policies) - 1) < 300)
    players, turns = both_kinds(rules, policies, exact=True)
    start = Scoreboard.start(len(policies), rounds, None, rules.instant_win)
    found = solved(rules, start, players, exact=True)[0]
    assert list(found) == BruteMatch(rules, rounds, turns).shares(start.totals)
    assert all(isinstance(figure, Fraction) for figure in found)


@settings(max_examples=12)
@given(
    any_rules(2, instant_win=True), st.lists(st.none() | STEADY, min_size=2, max_size=3), TO_TOTAL
)
def test_endings_agree_with_the_brute_force(rules, policies, ending):
    assume(ending.total < 4 or len(policies) == 2)
    players, turns = both_kinds(rules, policies, exact=False)
    start = Scoreboard.start(len(policies), 1, ending, rules.instant_win)
    found = solved(rules, start, players)[0]
    right = BruteEnding(rules, ending, turns).shares(start.totals, 0, (*range(len(policies)),))
    assert list(found) == near(right)


@settings(max_examples=70)
@given(any_rules(4, instant_win=True), st.integers(2, 4), st.data())
def test_whatever_hard_calls_exact_agrees_with_the_induction(rules, seats, data):
    now, turns = data.draw(scoreboards(rules, seats, st.integers(0, 2) | ENDINGS)), turns_of(rules)
    right = solved(rules, now, [Replying()] * seats)[1]
    (chances,), (is_estimate,) = hard_worth(turns, Positions.of(turns, now))
    assert list(chances[~is_estimate]) == near(right[~is_estimate])
    assert not is_estimate.any() or not (now.is_last_round or (seats == 2 and now.ending))


@settings(max_examples=30)
@given(any_rules(4, instant_win=True), st.lists(STEADY, min_size=2, max_size=4), st.data())
def test_the_estimate_is_exact_for_the_play_that_it_assumes(rules, policies, data):
    now = data.draw(scoreboards(rules, len(policies), st.integers(0, 2) | ENDINGS))
    turns, players = turns_of(rules), [steady(rules, policy) for policy in policies]
    assume(turns.highest <= 2_048)
    right = solved(rules, now, players)[1]
    summaries = [turns.summary(player.chances) for player in players]
    found = estimated_worth(turns, Positions.of(turns, now), summaries).chances[0]
    assert list(found) == near(right)


@settings(max_examples=30)
@given(
    any_rules(4, instant_win=True),
    st.lists(STEADY, min_size=2, max_size=3),
    st.integers(1, 3) | ENDINGS,
)
def test_independent_seats_agree_with_the_induction(rules, policies, length):
    lengths = (length, None) if isinstance(length, int) else (1, length)
    start = Scoreboard.start(len(policies), *lengths, rules.instant_win)
    players = [steady(rules, policy) for policy in policies]
    found = steady_payoffs(turns_of(rules), start, players)
    assume(found is not None)
    assert list(found) == near(solved(rules, start, players)[0])


@settings(max_examples=20)
@given(
    any_rules(4, instant_win=True),
    st.lists(st.sampled_from([Replying(), AsHard()]) | STEADY, min_size=2, max_size=5),
    st.sampled_from([first_place, gains(Fraction(3))]),
)
def test_one_round_agrees_with_the_induction(rules, kinds, payoff):
    players = [one if isinstance(one, (Replying, AsHard)) else steady(rules, one) for one in kinds]
    start = Scoreboard.start(len(players), 1, None, rules.instant_win)
    found = one_round_payoffs(turns_of(rules), start, players, False, payoff)
    assert list(found) == near(solved(rules, start, players, payoff)[0])


@settings(max_examples=25)
@given(
    any_rules(4, instant_win=True),
    st.lists(st.sampled_from([Replying(), AsHard()]) | STEADY, min_size=2, max_size=2),
    st.data(),
)
def test_two_seats_are_listed_as_the_scoreboard_lists_them(rules, kinds, data):
    now, turns = data.draw(scoreboards(rules, 2, st.integers(0, 3) | ENDINGS)), turns_of(rules)
    players = [one if isinstance(one, (Replying, AsHard)) else steady(rules, one) for one in kinds]
    right = solved(rules, now, players)[1]
    found = induction_for(turns, now, players, first_place).after_scores(Positions.of(turns, now))
    assert list(found[0]) == near(right)


@settings(max_examples=25)
@given(any_rules(4, instant_win=True), st.integers(2, 4), st.integers(0, 2) | TO_TOTAL, st.data())
def test_hard_thinks_for_many_games_as_it_does_for_each(rules, seats, length, data):
    turns, first = turns_of(rules), data.draw(scoreboards(rules, seats, st.just(length)))
    one = Positions.of(turns, first)
    lower = data.draw(
        st.lists(
            st.lists(st.integers(0, 4), min_size=seats, max_size=seats), min_size=2, max_size=5
        )
    )
    many = one._replace(totals=(one.totals - np.array(lower)).clip(0))
    together = hard_worth(turns, many)
    for game in range(len(lower)):
        alone = hard_worth(turns, many.only([game]))
        assert list(together.chances[game]) == near(alone.chances[0])
        assert list(together.is_estimate[game]) == list(alone.is_estimate[0])


@pytest.mark.parametrize(("totals", "seat"), [((0, 0, 0), 0), ((20, 0, 0), 1), ((3, 15, 0), 2)])
def test_the_estimate_for_three_seats_over_two_standard_rounds_is_close(totals, seat):
    rules, standings = stb.Rules(), stb.Standings(totals, seat, rounds_left=1)
    turns, now = turns_of(rules), Scoreboard.at(standings, False)
    truth = induction_for(turns, now, [Replying()] * 3, first_place)
    best, worth = truth.at_start(now)[0][seat], truth.after_scores(Positions.of(turns, now))[0]
    chance = stb.Hard().win_chance(rules.board(), standings)
    assert (chance, chance.is_estimate) == (pytest.approx(best, abs=0.0025), True)
    played, lowest = (
        chances_of(turns, stb.Hard(), one, False) @ worth for one in (standings, None)
    )
    assert lowest < best - 1e-6 < played < best + 1e-12


@given(st.lists(st.tuples(*[st.sampled_from([-5, 0, 1, 2**40, 2**49, 10**40])] * 3), min_size=1))
def test_distinct_rows_of_any_size(listed):
    rows, kinds = distinct(*wholes(listed).T)
    assert [listed[row] for row in rows] == sorted(set(listed))
    assert [listed[rows[kind]] for kind in kinds] == listed
