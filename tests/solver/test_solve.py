import json
import math
from fractions import Fraction

import numpy as np
import pytest
from backends import backend, on_each_backend, with_and_without_arrays
from brute_force import BruteForce
from hypothesis import example, given, settings
from hypothesis import strategies as st
from paths import DATA
from random_rules import any_rules
from reference import close

import stb_core as stb

STANDARD = stb.Rules()


def bumpy(score):
    """A utility that sometimes prefers being stuck to any move."""
    return 1 + score * 7 % 5


GOALS = [
    ("score", lambda score: -score, -1),
    ("shut", lambda score: score == 0, 1),
    (stb.AtMost(4), lambda score: score <= 4, 1),
    (stb.Maximize(bumpy), bumpy, 1),
]


@pytest.mark.slow
@settings(max_examples=160)
@given(any_rules(7), st.sampled_from(GOALS))
@example(stb.Rules(1), GOALS[0])
@example(stb.Rules([13]), GOALS[3])
@example(stb.Rules(1, rows=2), GOALS[3])
@example(stb.Rules(8, dice=3, faces=4, one_die="required-high-shut"), GOALS[3])
@example(stb.Rules(3, lives=2, opening_tile=2), GOALS[0])
@example(stb.Rules(3, rows=2, lives=1, opening_tile=3), GOALS[3])
def test_every_solver_agrees_with_brute_force(rules, case):
    goal, utility, sign = case
    brute = BruteForce(rules)
    best, lowest = brute.best_play(utility), brute.best_play(lambda score: -score)
    plain, exact = with_and_without_arrays(lambda: stb.solve(rules, goal, exact=True))
    assert plain._costs == exact._costs
    solutions = [exact, *on_each_backend(lambda: stb.solve(rules, goal))]
    assert {len(solution.values) for solution in solutions} == {brute.full + 1}
    for mask in range(brute.full + 1):
        values = [solution.values[mask] for solution in solutions]
        if brute.is_possible(mask):
            right = sign * best.value(mask)
            assert values == [right, close(right), close(right)]
        else:
            assert all(map(math.isnan, values))
    for board in rules.boards():
        mask, lives = board.mask, board.lives
        right = sign * best.value(mask, lives)
        assert [one.value(board) for one in solutions] == [right, close(right), close(right)]
        assert exact.dice_values(board) == {
            n: sign * best.throw(mask, n, lives) for n in board.dice_options
        }
        for solution in solutions:
            assert solution.choose_dice(board) == best.dice(mask, lowest, lives)
            for roll in brute.rolls(rules.dice)[::5]:
                if brute.moves(mask, roll):
                    move = solution.choose_move(board, roll)
                    assert move.mask == best.move(mask, roll, lowest, lives)
                    assert next(iter(solution.move_values(board, roll))) == move


OPTIMA = json.loads((DATA / "open-rules.json").read_text())["optimum"]


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["score", "shut"])
@pytest.mark.parametrize("row", OPTIMA, ids=lambda row: str(row["rules"])[:60])
def test_open_rules_agree_with_an_independent_solver(row, goal):
    rules, right = stb.Rules.from_dict(row["rules"]), Fraction(row[goal]["fraction"])
    assert stb.solve(rules, goal, exact=True).value() == right
    assert on_each_backend(lambda: stb.solve(rules, goal).value()) == [close(right)] * 2


@pytest.mark.slow
def test_lives_across_blocks():
    rules = stb.Rules(16, lives=2, opening_tile=3, dice=[6, {1: 2, 9: 1}], unlucky=[7])
    graph, fast = on_each_backend(lambda: stb.solve(rules, stb.AtMost(100)).values)
    np.testing.assert_allclose(fast, graph, rtol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        (stb.Rules(16, max_tiles=2, scoring="digits"), "score"),
        (stb.Rules(13, dice=5, one_die="required"), stb.Maximize(bumpy)),
        (stb.Rules(8, rows=2, moves="thai", faces=4, scoring="count"), stb.AtMost(9)),
    ],
)
def test_the_kernel_agrees_with_the_exact_solver_across_words_and_blocks(rules, goal):
    exact = stb.solve(rules, goal, exact=True).values.astype(float)
    for values in on_each_backend(lambda: stb.solve(rules, goal).values):
        np.testing.assert_allclose(values, exact, rtol=1e-12)


@backend("numba")
def test_results_do_not_depend_on_threads():
    rules = stb.Rules(19, dice=3)
    one, *more = (stb.solve(rules, threads=threads).values for threads in (1, 2, 5))
    assert all(np.array_equal(one, values) for values in more)


@pytest.mark.parametrize(("tiles", "exact"), [(3, False), (19, False), (3, True), (11, True)])
def test_progress_rises_to_its_total(tiles, exact):
    reports = []
    stb.solve(stb.Rules(tiles), exact=exact, progress=lambda *report: reports.append(report))
    done, totals = zip(*reports, strict=True)
    assert list(done) == sorted(set(done))
    assert set(totals) == {done[-1]}
    assert len(done) > 1 or tiles == 3


def test_digit_scores_too_long_for_floats_are_told_apart():
    rules = stb.Rules([1, 2, 1001, 1002, 1003, 1004, 1005], scoring="digits", faces=3)
    score = rules.board().shut([1, 2]).score
    assert float(score) == float(score - 1)
    for goal in (stb.AtMost(score), stb.AtMost(score - 1), stb.Maximize(bumpy)):
        exact = stb.solve(rules, goal, exact=True).values.astype(float)
        for values in on_each_backend(lambda goal=goal: stb.solve(rules, goal).values):
            np.testing.assert_allclose(values, exact, rtol=1e-12)


def test_certain_results_are_exact_in_floats():
    assert stb.solve(STANDARD, stb.AtMost(45)).value() == 1
    assert repr(stb.solve(stb.Rules(13), "shut").value()) == "0.0"
    assert stb.solve(stb.Rules([13, 14])).value() == 27


def test_nothing_is_shared_or_writable():
    first, second = stb.solve(STANDARD), stb.solve(STANDARD)
    assert not np.shares_memory(first._costs.slots, second._costs.slots)
    with pytest.raises(ValueError, match="read-only"):
        first.values[0] = 1
    with pytest.raises(AttributeError):
        first.rules = stb.Rules(3)


def test_utilities_of_any_real_type():
    for utility in (np.float32(0.5), Fraction(1, 2), 0.5):
        goal = stb.Maximize(lambda score, utility=utility: utility)
        assert stb.solve(stb.Rules(3), goal, exact=True).value() == Fraction(1, 2)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("utility", [math.nan, math.inf, None, "1", 1j, 10**400])
def test_a_utility_must_be_finite(utility, exact):
    goal = stb.Maximize(lambda score: utility if score == 7 else 0)
    with pytest.raises(stb.GoalError, match="utility of the score 7"):
        stb.solve(STANDARD, goal, exact)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: stb.solve(STANDARD, "win"), stb.GoalError, "unknown goal 'win': choose 'score'"),
        (lambda: stb.solve("standard"), stb.RulesError, "expected Rules"),
        (lambda: stb.solve(STANDARD, threads=0), stb.OptionError, "threads"),
        (lambda: stb.solve(STANDARD, progress=True), stb.OptionError, "progress"),
        (lambda: stb.AtMost(-1), stb.GoalError, "not -1"),
        (lambda: stb.Maximize(3), stb.GoalError, "needs a function"),
        (lambda: stb.solve(STANDARD).value(stb.Rules(10).board()), stb.BoardError, "tiles=10"),
        (lambda: stb.solve(STANDARD).value(511), stb.BoardError, "expected a Board"),
        (lambda: stb.solve(STANDARD).choose_move(STANDARD.board([1]), 5), stb.MoveError, "no move"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
