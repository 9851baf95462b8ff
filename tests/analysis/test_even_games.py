"""Handicaps against an exhaustive search, and the CPU for a win chance."""

import math
from itertools import product

import pytest

import stb_core as stb
from stb_core._analysis import evening_out, match_methods

HARD, NORMAL, EASY, RANDOM = stb.Hard(), stb.Normal(), stb.Easy(), stb.RandomPolicy()
SMALL, SUDDEN = stb.Rules(3, faces=2), stb.Rules(3, faces=3, instant_win=True)
DIGITS = stb.Rules(3, faces=3, scoring="digits")
BOX, STANDARD = stb.Rules(4, faces=3), stb.Rules()


class Moody(stb.Policy):
    def choose_dice(self, board, standings=None):
        return board.dice_options[0]

    def choose_move(self, board, roll, standings=None):
        is_last = standings and standings.totals[standings.seat] == max(standings.totals)
        return board.moves(roll)[-1 if is_last else 0]


def gap(odds):
    return round(max(odds.shares) - min(odds.shares), 9)


@pytest.mark.parametrize(
    ("rules", "policies", "length", "most"),
    [
        (BOX, [HARD, EASY], {"rounds": 2}, 23),
        (stb.Rules(5), [RANDOM, HARD], {"ending": stb.UntilTotal(8)}, 7),
        (DIGITS, [NORMAL, EASY], {}, 126),
        (SMALL, [Moody(), EASY], {}, 8),
        (SUDDEN, [HARD, EASY], {}, 8),
        (BOX, [HARD, EASY], {"ending": stb.FirstTo(2)}, 12),
        pytest.param(BOX, [NORMAL, EASY, RANDOM], {}, 12, marks=pytest.mark.slow),
        pytest.param(SMALL, [EASY, HARD, NORMAL], {}, 8, marks=pytest.mark.slow),
        pytest.param(
            stb.Rules(5),
            [NORMAL, EASY, EASY],
            {"ending": stb.Elimination(4)},
            3,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_handicap_is_what_an_exhaustive_search_finds(rules, policies, length, most, monkeypatch):
    every = [totals for totals in product(range(most + 1), repeat=len(policies)) if 0 in totals]
    tried = [stb.win_chances(rules, policies, starting_totals=one, **length) for one in every]
    right = min(tried, key=lambda odds: (gap(odds), sum(odds.starting_totals)))
    for small in (evening_out.SMALL_HANDICAP_WORK, 0):  # With 0, it searches as on a large box.
        monkeypatch.setattr(evening_out, "SMALL_HANDICAP_WORK", small)
        found = stb.handicap(rules, policies, **length)
        assert (found.starting_totals, found.shares) == (right.starting_totals, right.shares)


def test_a_simulated_handicap_allows_for_how_hard_really_plays():
    rules = stb.Rules(7, scoring="digits")
    found = stb.handicap(rules, [HARD, NORMAL, EASY], 3)
    again = stb.win_chances(
        rules, [HARD, NORMAL, EASY], 3, starting_totals=found.starting_totals, seed=1
    )
    assert found.is_simulated
    assert max(gap(found), gap(again)) < 0.02


def test_a_simulated_handicap_plays_enough_games_or_is_refused(monkeypatch):
    rules, seats = stb.Rules(6), [HARD, NORMAL, EASY]
    monkeypatch.setattr(evening_out.Match, "work", lambda match: (10**10, True))
    monkeypatch.setattr(evening_out.Match, "_computed", lambda *_: None)
    monkeypatch.setattr(match_methods, "USUAL_GAMES", 100)
    error = max(stb.handicap(rules, seats, 2).standard_errors)
    monkeypatch.setattr(evening_out, "_MOST_ERROR", error / 2)
    found = stb.handicap(rules, seats, 2)
    assert found.games > 200
    assert max(found.standard_errors) < 0.7 * error
    monkeypatch.setattr(evening_out, "_MOST_ERROR", error / 20)
    with pytest.raises(stb.LimitError, match="games for each try, and the limit is 1,600"):
        stb.handicap(rules, seats, 2)


def test_a_handicap_that_runs_out_of_work_far_from_even_is_refused(monkeypatch):
    monkeypatch.setattr(evening_out, "MAX_HANDICAP_WORK", 0)
    monkeypatch.setattr(evening_out, "_FEWEST_TRIES", 2)
    with pytest.raises(stb.LimitError, match="limit on work with the win chances still"):
        stb.handicap(stb.Rules(6, scoring="digits"), [NORMAL, EASY] * 3, 2)


def test_a_handicap_reports_from_inside_each_match_that_it_tries(monkeypatch):
    reports, counts, result = [], [], evening_out.Match.result

    def counted(*arguments):
        before, found = len(reports), result(*arguments)
        counts.append(len(reports) - before)
        return found

    monkeypatch.setattr(evening_out.Match, "result", counted)
    stb.handicap(stb.Rules(), [HARD, EASY], 2, progress=lambda *one: reports.append(one))
    assert len(counts) > 2
    assert min(counts) >= 4
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


@pytest.mark.parametrize("even", [3, 700, 40_001])
def test_a_search_that_starts_far_off_gets_there_in_few_tries(even, monkeypatch):
    def shares_from(totals, _):
        share = 0.5 + math.atan((even - totals[0] + totals[1]) / 5_000) / 4
        return (share, 1 - share), 0.0

    monkeypatch.setattr(evening_out, "_CLOSE", 1e-4)
    tries = 30
    search = evening_out._TotalsSearch(
        shares_from, evening_out.MAX_HANDICAP_WORK // tries, 2, 10**6, None
    )
    first, second = search.run((0, 9_000), 256, looks_around=True)
    assert abs(first - second - even) <= even // 1_000 + 1


def test_a_printed_handicap_shows_its_totals():
    assert repr(stb.handicap(stb.Rules(), [NORMAL, EASY])).endswith(", starting_totals=(14, 0))")
    assert "starting_totals" not in repr(stb.win_chances(stb.Rules(), [NORMAL, EASY]))


def test_a_handicap_for_one_seat_or_a_huge_box():
    alone = stb.handicap(SMALL, [EASY])
    assert (alone.starting_totals, alone.shares) == ((0,), (1.0,))
    with pytest.raises(stb.LimitError, match="too large for win chances"):
        stb.handicap(stb.Rules(24), [EASY, NORMAL])


@pytest.mark.parametrize(
    ("rival", "length"),
    [
        (stb.Hard(), {"rounds": 2}),
        (stb.Normal(), {"ending": stb.Elimination(15)}),
        (HARD, {"ending": stb.FirstTo(2)}),
    ],
)
def test_the_cpu_for_a_win_chance(rival, length):
    rules = stb.Rules(6)
    cpu = stb.cpu_for(rules, rival, 0.42, **length)
    first = stb.win_chances(rules, [cpu, rival], **length).shares[0]
    second = stb.win_chances(rules, [rival, cpu], **length).shares[1]
    assert (first + second) / 2 == pytest.approx(0.42, abs=1e-7)


def test_the_cpu_for_a_simulated_match_takes_few_matches(monkeypatch):
    rules, reports, games = stb.Rules(6), [], []
    computed = stb.cpu_for(rules, HARD, 0.4, rounds=2)
    simulated = evening_out.Match._simulated

    def result(match, *arguments):
        games.append((found := simulated(match, *arguments)).games)
        return found

    monkeypatch.setattr(evening_out.Match, "work", lambda match: (0, True))
    monkeypatch.setattr(evening_out.Match, "result", result)
    cpu = stb.cpu_for(rules, HARD, 0.4, rounds=2, progress=lambda *one: reports.append(one))
    assert cpu.level == pytest.approx(computed.level, abs=0.2)
    assert sum(games) < 5 * max(games)
    assert reports == sorted(reports)
    assert reports[0][0] < reports[-1][0] == reports[-1][1]
    with pytest.raises(stb.OptionError, match=r"win from about 0\.\d+ to 0\.4"):
        stb.cpu_for(rules, HARD, 0.6, rounds=2)


def test_a_win_chance_that_no_level_has():
    with pytest.raises(stb.OptionError, match=r"win from 0\.2125 to 0\.49"):
        stb.cpu_for(STANDARD, stb.Hard(), 0.6)
    with pytest.raises(stb.OptionError, match="from 0 to 1, not 45"):
        stb.cpu_for(STANDARD, stb.Hard(), 45)
