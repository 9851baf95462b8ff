import json
import math
from fractions import Fraction

import numpy as np
import pytest
from brute_match import BruteEnding, BruteMatch, references, turn_of
from custom_policies import Chaser, LowTile, Wavering
from limits import set_limits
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


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(
    ("scoring", "policies", "rounds"),
    [
        ("sum", [EASY, HARD, stb.RandomPolicy(), HARD], 1),
        ("digits", [HARD, HARD, HARD], 1),
        ("sum", [HARD, Chaser()], 1),
        ("count", [NORMAL, Wavering(), EASY], 2),
        ("digits", [LowTile(), NORMAL], 2),
        ("count", [HARD, HARD], 2),
        ("count", [Chaser(), EASY, NORMAL], 2),
    ],
)
def test_computed_shares_agree_with_brute_force(scoring, policies, rounds, instant_win):
    rules = TINY.replace(scoring=scoring, instant_win=instant_win)
    turns = [None if policy is HARD else turn_of(rules, policy) for policy in policies]
    right = BruteMatch(rules, rounds, turns).shares((0,) * len(policies))
    odds = stb.win_chances(rules, policies, rounds)
    assert not odds.is_simulated
    assert [*odds.shares, odds.tie_chance] == pytest.approx(list(map(float, right)), abs=1e-12)
    exact = stb.win_chances(rules, policies, rounds, exact=True)
    assert [*exact.shares, exact.tie_chance] == right


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(("scoring", "policies"), [("sum", [EASY, HARD]), ("count", [HARD] * 3)])
def test_hard_is_computed_as_it_really_plays(scoring, policies, instant_win):
    """With three seats it estimates, so it isn't the best play."""
    rules = stb.Rules(3, faces=3, scoring=scoring, instant_win=instant_win)
    match = BruteMatch(rules, 2, [turn_of(rules, policy) for policy in policies])
    right = match.shares((0,) * len(policies))[:-1]
    shares = stb.win_chances(rules, policies, rounds=2).shares
    assert shares == pytest.approx([float(share) for share in right], abs=1e-12)
    assert list(stb.win_chances(rules, policies, rounds=2, exact=True).shares) == right


@pytest.mark.slow
@pytest.mark.parametrize("ending", [stb.Elimination(3), stb.UntilTotal(3)])
@pytest.mark.parametrize(
    "policies", [[HARD, HARD], [EASY, HARD], [HARD, EASY, HARD], [EASY, NORMAL, EASY]]
)
def test_hard_under_an_ending_is_computed(ending, policies):
    rules, seats = stb.Rules(3, faces=3, scoring="count"), len(policies)
    match = BruteEnding(rules, ending, [turn_of(rules, policy) for policy in policies])
    odds = stb.win_chances(rules, policies, ending=ending)
    right = match.shares((0,) * seats, 0, (*range(seats),))
    assert [*odds.shares, odds.tie_chance] == pytest.approx(list(right), abs=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize(
    "row",
    [
        row
        for row in references("two_hard_seats_at_a_rounds_start")
        if not any(row["totals"]) and row["ending_total"] < 100
    ],
)
def test_an_independent_solver_under_an_ending(row):
    ending = stb.Elimination(row["ending_total"])
    odds = stb.win_chances(rules_of(row), [HARD, HARD], ending=ending)
    assert (odds.shares[0], odds.games) == (pytest.approx(row["first_seat_share"], abs=1e-12), 0)


@pytest.mark.parametrize("row", references("exact_shares_all_hard"))
def test_an_independent_solver_in_fractions(row):
    odds = stb.win_chances(rules_of(row), [HARD] * row["players"], row["rounds"], exact=True)
    assert odds.shares == tuple(map(Fraction, row["shares"]))


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "rounds"), [(4, 1), (2, 3)])
def test_the_standard_matches_that_fractions_take_in(seats, rounds):
    exact, floats = (
        stb.win_chances(stb.Rules(), [HARD] * seats, rounds, exact=x) for x in (True, False)
    )
    assert sum(exact.shares) == 1
    assert [*floats.shares, floats.tie_chance] == pytest.approx(
        [*exact.shares, exact.tie_chance], abs=1e-12
    )


@pytest.mark.slow
def test_three_hard_seats_over_three_rounds_are_computed(monkeypatch):
    reports = []
    odds = stb.win_chances(stb.Rules(), [HARD] * 3, 3, progress=lambda *both: reports.append(both))
    assert (odds.games, sum(odds.shares)) == (0, pytest.approx(1))
    assert len(reports) > 10
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1] == reports[0][1]
    set_limits(monkeypatch, MAX_MATCH_WORK=0)
    sampled = stb.win_chances(stb.Rules(), [HARD] * 3, 3, games=3_000)
    assert sampled.shares == pytest.approx(odds.shares, abs=3.5 * sampled.standard_errors[0])


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(
    ("policies", "length", "games"),
    [
        ([Chaser(), EASY, HARD], {"rounds": 2}, 400),
        ([HARD, EASY, HARD], {"rounds": 3}, 4_000),
        ([HARD, EASY, HARD], {"ending": stb.Elimination(5)}, 4_000),
        ([NORMAL, HARD, HARD], {"ending": stb.UntilTotal(5)}, 4_000),
    ],
)
def test_what_cannot_be_computed_is_simulated(policies, length, games, instant_win, monkeypatch):
    rules, reports = TINY.replace(scoring="count", instant_win=instant_win), []
    right = stb.win_chances(rules, policies, **length)
    set_limits(monkeypatch, MAX_MATCH_WORK=0)
    odds = stb.win_chances(
        rules, policies, **length, games=games, progress=lambda *both: reports.append(both)
    )
    assert (right.games, odds.is_simulated, odds.games, reports[-1]) == (
        0,
        True,
        games,
        (games,) * 2,
    )
    for share, error, truth in zip(odds.shares, odds.standard_errors, right.shares, strict=True):
        assert abs(share - truth) < 4 * error < 2 / math.sqrt(games)
    assert odds.tie_chance == pytest.approx(right.tie_chance, abs=2 / math.sqrt(games))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "policies", "options", "plain_error_over"),
    [
        (stb.Rules(4), [HARD] * 4, {"rounds": 2}, 20),
        (stb.Rules(5, instant_win=True), [HARD, EASY, HARD], {"rounds": 3}, 10),
        (stb.Rules(6), [HARD, EASY, HARD], {"rounds": 2, "starting_totals": (5, 0, 8)}, 10),
        (stb.Rules(7, scoring="digits"), [HARD, EASY, HARD], {}, 4),
        (TINY, [HARD, EASY, HARD], {"ending": stb.Elimination(3)}, 5),
        (TINY.replace(instant_win=True), [HARD, NORMAL, HARD], {"ending": stb.UntilTotal(5)}, 5),
        (TINY.replace(lives=1, doubles_earn_life=True), [Chaser(), HARD], {"rounds": 2}, 2),
    ],
)
def test_without_their_luck_games_are_unbiased_and_their_error_honest(
    rules, policies, options, plain_error_over, monkeypatch
):
    right, runs, games = stb.win_chances(rules, policies, **options), 24, 100
    set_limits(monkeypatch, MAX_MATCH_WORK=0)
    found = [stb.win_chances(rules, policies, **options, games=games, seed=k) for k in range(runs)]
    assert (right.games, found[0].games) == (0, games)
    truth = np.array([*right.shares, right.tie_chance])
    misses = np.array([[*odds.shares, odds.tie_chance] for odds in found]) - truth
    assert (abs(misses.mean(axis=0)) < 3.5 * misses.std(axis=0) / math.sqrt(runs)).all()
    errors = np.array([odds.standard_errors for odds in found])
    assert 0.7 < np.sqrt((misses[:, :-1] ** 2).mean() / (errors**2).mean()) < 1.4
    plain_errors = np.sqrt(truth * (1 - truth) / games)[:-1]
    assert (errors.mean(axis=0) * plain_error_over < plain_errors).all()


@pytest.mark.parametrize(("seats", "rounds"), [(4, 2), (3, 5), (4, 5)])
def test_a_few_games_tell_hard_seats_apart(seats, rounds):
    odds = stb.win_chances(stb.Rules(), [HARD] * seats, rounds, games=200)
    assert 0 < max(odds.standard_errors) < 0.0005
    assert odds.shares[-1] - odds.shares[0] > 4 * max(odds.standard_errors)
    assert sum(odds.shares) == pytest.approx(1)


def test_quick_games_keep_their_luck_and_more_are_played():
    odds = stb.win_chances(stb.Rules(scoring="digits"), [NORMAL, NORMAL], 4)
    assert odds.games == 250_000
    assert 0.0009 < odds.standard_errors[0] <= 0.001
    assert odds.shares[0] == pytest.approx(0.5, abs=0.0035)


def test_a_hopeless_seat_has_no_share_below_0(monkeypatch):
    set_limits(monkeypatch, MAX_MATCH_WORK=0)
    for seed in range(10):
        match = {"rounds": 2, "starting_totals": (0, 25, 3), "games": 10, "seed": seed}
        shares = stb.win_chances(stb.Rules(6), [HARD, EASY, HARD], **match).shares
        assert 0 <= shares[1] < 0.001
        assert sum(shares) == pytest.approx(1, abs=1e-15)


@pytest.mark.slow
def test_a_simulation_depends_on_its_seed_and_not_on_its_batches(monkeypatch):
    def odds(seed):
        return stb.win_chances(stb.Rules(6), [HARD, EASY] * 3, 3, games=30, seed=seed)

    first, other = odds(0), odds(1)
    set_limits(monkeypatch, _WORK_AT_ONCE=0)
    assert (first.games, odds(0).shares) == (30, pytest.approx(first.shares))
    assert first != other


def test_a_long_match_gets_fewer_games_unless_they_are_asked_for(monkeypatch):
    match = stb.Rules(6), [HARD] * 6, 3
    set_limits(monkeypatch, MAX_SIMULATION_WORK=10**8)
    assert 10 <= stb.win_chances(*match).games < 200
    assert stb.win_chances(*match, games=200).games == 200


@pytest.mark.parametrize("length", [{"rounds": 1_000}, {"ending": stb.Elimination(10**4)}])
def test_the_longest_matches_are_refused_at_once(length):
    with pytest.raises(stb.LimitError, match="say how many games"):
        stb.win_chances(stb.Rules(), [HARD] * 64, **length)


def test_a_box_with_too_many_scores_to_list_is_still_played():
    odds = stb.win_chances(stb.Rules(26, scoring="digits"), [EASY, stb.HighTile()], 2, games=40)
    assert (odds.games, sum(odds.shares)) == (40, 1)


def test_fractions_too_long_to_print_are_refused():
    rules = stb.Rules(3, dice=[{1: 997, 2: 1}, {1: 1, 2: 990}])
    assert stb.win_chances(rules, [EASY, EASY], 2, exact=True).to_dict()["tie_chance_fraction"]
    with pytest.raises(stb.LimitError, match="bits"):
        stb.win_chances(rules, [EASY, EASY], 200, exact=True)


def test_the_odds_as_a_document():
    policies = [stb.HighTile(), LowTile(), stb.solve(TINY, "shut")]
    odds = stb.win_chances(TINY, policies, exact=True)
    found = json.loads(json.dumps(odds.to_dict()))
    assert [seat["policy"] for seat in found["seats"]] == ["high-tile", "LowTile", "shut"]
    assert [Fraction(seat["share_fraction"]) for seat in found["seats"]] == list(odds.shares)
    assert (found["rules"], found["rounds"], found["until"]) == (TINY.to_dict(), 1, None)
    assert found["tie_chance"] == float(odds.tie_chance)


def test_rule_sets_are_compared_in_floats_or_fractions():
    rule_sets = [TINY, TINY.replace(lives=1, doubles_earn_life=True)]
    for floats, exact in zip(
        stb.compare(rule_sets), stb.compare(rule_sets, exact=True), strict=True
    ):
        assert exact.first_seat_chance == BruteMatch(exact.rules, 1, [None, None]).shares((0, 0))[0]
        for name in ("shut_chance", "expected_score", "first_seat_chance"):
            assert floats.to_dict()[name] == pytest.approx(exact.to_dict()[name], abs=1e-12)
            assert exact.to_row()[name] == getattr(exact, name)
            assert Fraction(exact.to_dict()[f"{name}_fraction"]) == getattr(exact, name)


@pytest.mark.parametrize(
    ("rules", "policies", "length", "note"),
    [
        (TINY, [HARD, HARD], {"rounds": 3}, None),
        (TINY, [EASY] * 3, {"ending": stb.UntilTotal(900)}, None),
        (TINY, [HARD] * 3, {"ending": stb.FirstTo(2)}, None),
        (stb.Rules(13, scoring="digits"), ["score", HARD], {}, "it plays for the lowest score"),
        (TINY, [HARD] * 3, {"rounds": 2}, "it plays by an estimate"),
        (stb.Rules(1), [NORMAL] * 2, {"ending": stb.UntilTotal(850)}, "limit of 1,000 rounds"),
        (TINY, [EASY] * 2, {"ending": stb.FirstTo(600)}, "limit of 1,000 rounds"),
    ],
)
def test_the_odds_say_where_a_limit_has_changed_the_match(rules, policies, length, note):
    odds = stb.win_chances(rules, policies, **length)
    assert odds.to_dict()["note"] == odds.note
    assert odds.note is None if note is None else note in odds.note and note in repr(odds)


def test_a_rare_win_lies_within_twice_its_error(monkeypatch):
    match = TINY, [HARD, EASY], 2
    right = stb.win_chances(*match, starting_totals=(0, 13)).shares[1]
    set_limits(monkeypatch, MAX_MATCH_WORK=0, MAX_LUCK_SLOWDOWN=0)
    found = [stb.win_chances(*match, starting_totals=(0, 13), games=200, seed=k) for k in range(40)]
    assert right > 0 == min(odds.shares[1] for odds in found)
    assert sum(abs(odds.shares[1] - right) < 2 * odds.standard_errors[1] for odds in found) >= 38


def test_a_single_seat_always_wins():
    assert stb.win_chances(TINY, [EASY]).shares == (1,)


@pytest.mark.parametrize(
    ("policies", "options", "message"),
    [
        ([], {}, "number of seats"),
        (HARD, {}, "policies must be a list"),
        ([HARD, 7], {}, "is no policy"),
        ([HARD, HARD], {"rounds": 0}, "rounds must be"),
        ([HARD, HARD], {"rounds": 3, "ending": stb.UntilTotal(9)}, "not both"),
        ([HARD, HARD], {"ending": 45}, "ending must be"),
        ([HARD, HARD], {"ending": stb.UntilTotal(9), "exact": True}, "set number of rounds"),
        ([HARD] * 3, {"rounds": 30, "exact": True}, "limit for fractions"),
    ],
)
def test_bad_input_is_named(policies, options, message):
    with pytest.raises(stb.StbError, match=message):
        stb.win_chances(TINY, policies, **options)
