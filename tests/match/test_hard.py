import pickle
from fractions import Fraction

import numpy as np
import pytest
from backends import on_each_backend
from brute_match import BruteEnding, BruteMatch, references
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import any_rules, small_rules

import stb_core as stb
from stb_core._match.model.turns import turns_of
from stb_core._match.outlooks import solve_turn
from stb_core._play.scoreboard import Scoreboard
from stb_core._rules.table import table_of

STANDARD, HARD = stb.Rules(), stb.Hard()
DIGITS = stb.Rules(scoring="digits")


def near(value):
    return pytest.approx(float(value), abs=1e-12)


def assert_plays_as(match, best, standings, is_estimate):
    for mask in match.game.boards()[1:]:
        board = stb.Board(match.rules, mask)
        chance = HARD.win_chance(board, standings)
        assert chance == near(best.value(mask))
        assert chance.is_estimate == is_estimate or (is_estimate and best.value(mask) in (0, 1))
        assert HARD.choose_dice(board, standings) == best.dice(mask, match.lowest)
        for roll in match.game.rolls(match.rules.dice)[::3]:
            if match.game.moves(mask, roll):
                assert HARD.choose_move(board, roll, standings).mask == best.move(
                    mask, roll, match.lowest
                )


@pytest.mark.slow
@settings(max_examples=30)
@given(
    any_rules(4, instant_win=True), st.lists(st.integers(0, 6), min_size=2, max_size=4), st.data()
)
def test_the_last_round_is_optimal_for_any_number_of_seats(rules, totals, data):
    seat = data.draw(st.integers(max(len(totals) - 3, 0), len(totals) - 1))
    match = BruteMatch(rules, 1, [None] * len(totals))
    assert_plays_as(match, match.best_play(tuple(totals), seat), stb.Standings(totals, seat), False)


@pytest.mark.slow
@settings(max_examples=15)
@given(small_rules(3, instant_win=True), st.integers(0, 9), st.integers(0, 9), st.integers(0, 1))
def test_two_seats_are_optimal_over_several_rounds(rules, first, second, seat):
    rules = rules.replace(scoring="sum") if rules.scoring == "digits" else rules
    match, totals = BruteMatch(rules, 2, [None, None]), (first, second)
    assert_plays_as(match, match.best_play(totals, seat), match.standings(totals, seat), False)


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(
    ("scoring", "totals", "seat"),
    [("sum", (4, 1, 2), 1), ("count", (0, 0, 0), 0), ("digits", (20, 3), 1)],
)
def test_larger_games_get_the_best_reply_to_play_for_the_lowest_score(
    scoring, totals, seat, instant_win
):
    tiles = [1, 2, 3, 10] if scoring == "digits" else 4  # Too high a score to list margins.
    rules = stb.Rules(tiles, faces=3, scoring=scoring, instant_win=instant_win)
    lowest = stb.evaluate(rules, HARD, exact=True).distribution
    match = BruteMatch(rules, 3, [lambda _: lowest] * len(totals))
    assert_plays_as(match, match.best_play(totals, seat), match.standings(totals, seat), True)


@pytest.mark.slow
@pytest.mark.parametrize(("tiles", "totals"), [(9, (0, 0)), (12, (10**9, 0, 5, 10**7))])
def test_the_grid_for_digits_is_close_to_sampling(tiles, totals):
    rules, standings = stb.Rules(tiles, scoring="digits"), stb.Standings(totals, 0, rounds_left=4)
    generator, games = np.random.default_rng(1), 300_000

    def sample(odds, turns):
        scores, chances = zip(*odds.distribution.items(), strict=True)
        return generator.choice(scores, (turns, games), p=chances).sum(axis=0)

    lowest = stb.evaluate(rules, HARD)
    mine = totals[0] + sample(stb.evaluate(rules, HARD, standings=standings), 1) + sample(lowest, 4)
    best_rival = np.min([total + sample(lowest, 5) for total in totals[1:]], axis=0)
    chance = HARD.win_chance(rules.board(), standings)
    assert chance.is_estimate
    assert chance == pytest.approx(np.mean(mine < best_rival), abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize("ending", [stb.Elimination(9), stb.UntilTotal(9)])
def test_under_an_ending_it_does_no_worse_than_the_lowest_score(ending, instant_win):
    rules = stb.Rules(4, faces=3, instant_win=instant_win)
    plain = stb.win_chances(rules, ["score"] * 3, ending=ending).shares[0]
    chance = HARD.win_chance(rules.board(), stb.Standings((0, 0, 0), 0, ending=ending))
    assert chance.is_estimate
    assert -1e-9 < chance - plain < 0.01


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(
    ("scoring", "ending", "totals", "seat"),
    [
        ("sum", stb.UntilTotal(7), (1, 2), 0),
        ("sum", stb.Elimination(10**9), (10**9 - 3, 10**9 - 6), 1),
        ("count", stb.Elimination(4), (0, 0), 0),
        ("digits", stb.UntilTotal(5), (0, 1), 0),
        ("digits", stb.Elimination(5), (12, 1, 2), 1),
        ("digits", stb.Elimination(5), (1, 13, 2), 2),
        ("digits", stb.Elimination(5), (12, 13, 2), 2),
        ("sum", stb.UntilTotal(5), (6, 2, 3), 1),
    ],
)
def test_two_seats_left_under_an_ending_are_optimal(scoring, ending, totals, seat, instant_win):
    rules = stb.Rules(3, faces=3, scoring=scoring, instant_win=instant_win)
    match, state = (
        BruteEnding(rules, ending, [None] * len(totals)),
        (totals, seat, (*range(len(totals)),)),
    )
    assert_plays_as(match, match.best_play(*state), match.standings(*state), False)


@pytest.mark.slow
@pytest.mark.parametrize("row", references("two_hard_seats_at_a_rounds_start"))
def test_two_seats_under_an_ending_match_an_independent_solver(row):
    standings = stb.Standings(row["totals"], 0, ending=stb.UntilTotal(row["ending_total"]))
    chance = HARD.win_chance(stb.Rules(**row["rules"]).board(), standings)
    assert (chance, chance.is_estimate) == (near(row["first_seat_share"]), False)


@pytest.mark.parametrize(
    ("rules", "standings", "last_round"),
    [
        # All the others are out.
        (
            DIGITS,
            stb.Standings((4569, 10**40, 0), 2, ending=stb.Elimination(45)),
            (4569, 10**40, 0),
        ),
        # The last seat either wins at once or reaches the total.
        (
            stb.Rules(instant_win=True),
            stb.Standings((4990, 4980, 4999), 0, ending=stb.UntilTotal(5000)),
            (10, 0, 19),
        ),
        # This box can't be shut.
        (
            stb.Rules([1, 2, 3, 13]),
            stb.Standings((30, 31, 33), 0, ending=stb.UntilTotal(45)),
            (0, 1, 3),
        ),
        (
            stb.Rules([1, 2, 3, 13]),
            stb.Standings((31, 32, 33), 0, ending=stb.Elimination(45)),
            (0, 1, 2),
        ),
    ],
)
def test_a_round_that_is_sure_to_be_the_last_is_exact(rules, standings, last_round):
    chance = HARD.win_chance(rules.board(), standings)
    right = HARD.win_chance(rules.board(), stb.Standings(last_round, standings.seat))
    assert (chance, chance.is_estimate) == (near(right), False)


def test_a_figure_is_exact_if_no_estimate_bears_on_it():
    standings = stb.Standings((85, 99, 98), 0, ending=stb.UntilTotal(100))
    # No roll has a move on this board, so the turn scores 10.
    stuck = stb.Rules(unlucky=[9, 10]).board([1, 9])
    assert HARD.win_chance(stuck, standings).is_estimate
    reached = HARD.win_chance(stuck, stb.Standings((99, 99, 98), 0, ending=stb.UntilTotal(100)))
    assert (reached, reached.is_estimate) == (
        HARD.win_chance(stuck, stb.Standings((1, 1, 0), 0)),
        False,
    )
    sudden = stb.Rules(instant_win=True).board([1, 2])
    shut, other = (
        stb.hint(sudden, 3, standings=stb.Standings((0, 0, 0), 0, 3)),
        stb.hint(sudden, 2, standings=stb.Standings((0, 0, 0), 0, 3)),
    )
    assert repr(shut.options[0].win_chance) == "1.0"
    assert other.options[0].win_chance.is_estimate


def test_an_estimate_tells_apart_totals_that_differ():
    """Going out on 4567 beats the seat that is out on 4568 or 4569, if the other two follow."""
    board = DIGITS.board([4, 5, 6, 7])
    asked = (
        stb.Standings((out, 0, 44, 44), 1, ending=stb.Elimination(45)) for out in (4566, 4567, 4568)
    )
    behind, level, ahead = (
        stb.hint(board, standings=one).options[0].win_chance_if_stuck for one in asked
    )
    assert behind == 0 < level < ahead


@pytest.mark.slow
def test_a_last_round_too_large_to_solve_is_estimated():
    chance = HARD.win_chance(stb.Rules(12, scoring="digits").board(), stb.Standings((0,) * 64, 0))
    assert chance.is_estimate
    assert 1 / 64 < chance < 1 / 40


def test_long_thinking_reports_progress_and_can_be_interrupted():
    def interrupt(done, total):
        if done > total / 3:
            raise KeyboardInterrupt

    board = stb.Rules([1, 2, 3, 4, 6]).board()
    stb.hint(board)
    for standings in [
        stb.Standings((0, 0), 0, rounds_left=5),
        stb.Standings((0, 0), 0, ending=stb.UntilTotal(20)),
        stb.Standings((0, 0, 0), 0, ending=stb.Elimination(20)),
        stb.Standings((0,) * 6, 0),
    ]:
        with pytest.raises(KeyboardInterrupt):
            stb.hint(board, standings=standings, progress=interrupt)
        resumed = stb.hint(board, standings=standings).options[0].win_chance
        turns_of.cache_clear()
        assert worth_of_scores(board.rules, standings) @ list(chances(board, standings)) == near(
            resumed
        )


def worth_of_scores(rules, standings):
    """Past the cache of solved turns."""
    return solve_turn(rules, Scoreboard.at(standings, rules.instant_win), {})._by_score


def chances(board, standings):
    found = stb.evaluate(board.rules, HARD, standings=standings).distribution
    return (found.get(score, 0) for score in table_of(board.rules).scores)


@pytest.mark.slow
def test_a_game_that_only_the_limit_on_rounds_can_end_is_estimated():
    always_shut = stb.Rules(1, dice=1, faces=1)
    chance = HARD.win_chance(
        always_shut.board(), stb.Standings((0, 1), 0, ending=stb.UntilTotal(5))
    )
    assert chance == near(1)
    board = stb.Rules(4).board()
    far = HARD.win_chance(board, stb.Standings((0, 0), 0, ending=stb.UntilTotal(10**9)))
    assert (far, far.is_estimate) == (pytest.approx(0.5, abs=1e-3), True)


def test_choices_depend_neither_on_the_back_end_nor_on_what_is_cached():
    rules, ending = stb.Rules(5), stb.UntilTotal(20)

    def thoughts(*totals):
        turns_of.cache_clear()
        asked = [stb.Standings(both, 0, ending=ending) for both in totals]
        asked += [
            stb.Standings((3, 0), 1, 2),
            stb.Standings((3, 0, 1), 0),
            stb.Standings((3, 0, 1), 0, 2),
        ]
        return [worth_of_scores(rules, one).tolist() for one in asked][-4:]

    fresh, *others = on_each_backend(lambda: thoughts((9, 12)))
    assert all(other == fresh for other in others)
    assert thoughts((0, 0), (9, 12)) == thoughts((15, 13), (12, 5), (9, 12)) == fresh


def test_the_last_seat_of_an_ending_knows_what_it_needs():
    board = STANDARD.board()
    chasing = HARD.win_chance(board, stb.Standings((10, 0), 1))
    until = HARD.win_chance(board, stb.Standings((100, 90), 1, ending=stb.UntilTotal(100)))
    assert (until, until.is_estimate) == (chasing, False)
    # The first seat has just gone out on 50, and the second went out long ago on less.
    standings = stb.Standings((50, 46, 40), 2, None, stb.Elimination(45), (0, 1), just_out=[0])
    assert HARD.win_chance(board, standings) == near(chasing)


def test_the_last_seat_chases_the_leader():
    board, standings = STANDARD.board([1, 4, 5]), stb.Standings((5, 0), seat=1)
    assert str(HARD.choose_move(board, 5, standings)) == "5"
    assert HARD.win_chance(board.shut([5]), standings) == near(Fraction(3, 4))
    assert HARD.win_chance(board.shut([4, 1]), standings) == near(Fraction(7, 12))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("standings", "chance"),
    [
        (stb.Standings((0, 500), 1), 0),
        (stb.Standings((0, 500, 500), 0), 1),
        (stb.Standings((10**30, 0), 1, rounds_left=2), 1),
        (stb.Standings((500, 0), 0, rounds_left=2), 0),
        (stb.Standings((0, 900, 900), 0, rounds_left=2), 1),
        (stb.Standings((131, 0, 0), 0, rounds_left=2), 0),
        (stb.Standings((7,), 0), 1),
    ],
)
def test_a_decided_game_is_still_played_for_the_lowest_score(standings, chance):
    found = HARD.win_chance(STANDARD.board(), standings)
    assert (found, found.is_estimate) == (chance, False)
    odds = stb.evaluate(STANDARD, HARD, exact=True, standings=standings)
    assert odds.mean == Fraction(431363714383, 39182082048)


def test_a_box_too_large_is_played_for_the_lowest_score():
    rules, standings = stb.Rules(13, scoring="digits"), stb.Standings((100, 0), 1)
    board = rules.board([1, 3, 6, 8])
    assert HARD.choose_move(board, 9, standings) == stb.solve(rules).choose_move(board, 9)
    with pytest.raises(stb.LimitError, match="too large for win chances"):
        HARD.win_chance(board, standings)


def test_an_estimate_says_so_wherever_it_goes():
    chance = HARD.win_chance(STANDARD.board(), stb.Standings((0, 0, 0), 0, rounds_left=1))
    assert "is_estimate=True" in repr(chance)
    assert pickle.loads(pickle.dumps(chance)).is_estimate


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((1, 2), 2), "seat must be a whole number from 0 to 1"),
        (((), 0), "number of seats"),
        (((-1, 0), 0), "a total must be"),
        (((1, 2), 0, 2, stb.UntilTotal(50)), "under an ending it is None"),
        (((1, 2), 0, 0, None, [1]), "needs an Elimination"),
        (((50, 2), 0, None, stb.Elimination(45)), "seat 0 is out"),
    ],
)
def test_impossible_standings_are_refused(arguments, message):
    with pytest.raises(stb.GameError, match=message):
        stb.Standings(*arguments)


def test_the_first_of_the_most_seats_is_solved_exactly():
    """On one tile every seat plays alike, so each has the same share."""
    chance = HARD.win_chance(stb.Rules(1).board(), stb.Standings((0,) * 64, 0))
    assert (chance, chance.is_estimate) == (near(Fraction(1, 64)), False)


def test_a_seat_is_just_out_if_the_game_would_otherwise_be_over():
    ending = stb.Elimination(45)
    listed = stb.Standings((50, 44), 1, ending=ending, out=[0])
    assert listed == stb.Standings((50, 44), 1, ending=ending)
    assert (listed.just_out, listed.score_to_beat) == ((0,), 6)
    assert stb.Standings((50, 44, 9), 1, ending=ending, out=[0]).just_out == ()
