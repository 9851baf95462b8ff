"""Figures that others have found."""

from fractions import Fraction

import pytest
from reference import close, exactly, rows, rules_of

import stb_core as stb

STANDARD, REQUIRED = stb.Rules(), stb.Rules(one_die="required")


@pytest.mark.slow
@rows("optimum", "house_rules")
def test_an_independent_solver(row):
    for goal in ("shut", "score"):
        assert stb.solve(rules_of(row), goal, exact=True).value() == exactly(row[goal])
        assert stb.solve(rules_of(row), goal).value() == close(row[goal]["float"])


@pytest.mark.slow
@rows("float_only")
def test_large_boxes(row):
    for goal in ("shut", "score"):
        assert stb.solve(rules_of(row), goal).value() == close(row[goal])


@pytest.mark.slow
def test_double_shutter_exactly():
    # danthemanhathaway.com/ProgProjects/ShutTheBox
    rules = stb.Rules.preset("double-shutter")
    value = stb.solve(rules, exact=True).value()
    assert round(float(value), 3) == 19.427
    assert stb.solve(rules).value() == close(value)


def test_best_and_worst_play():
    # github.com/UnaryPlus/shut-the-box-strategy
    assert stb.solve(REQUIRED, "shut", exact=True).value() == Fraction(956177159, 9795520512)
    worst = stb.Maximize(lambda score: -(score == 0))
    assert stb.solve(REQUIRED, worst, exact=True).value() == -Fraction(623306755, 58773123072)
    assert stb.solve(REQUIRED, worst).value() == close(-623306755 / 58773123072)


@pytest.mark.parametrize(
    ("rules", "chance", "digits"),
    [
        (STANDARD, 0.0976137161704, 13),  # hectorpefo.github.io/2018-04-14-Lever-Box
        (stb.Rules(one_die="never"), 0.071432, 6),  # durangobill.com/ShutTheBoxExtra/STBstats.txt
        (REQUIRED, 0.097614, 6),
        (REQUIRED.replace(max_tiles=2), 0.074194, 6),
    ],
)
def test_chances_to_shut(rules, chance, digits):
    assert round(stb.solve(rules, "shut").value(), digits) == chance


def test_one_die_only_for_the_last_1():
    # github.com/fengharry/Shut-The-Box gives the chance to shut.
    rules = REQUIRED.replace(low_total=1)
    assert stb.solve(rules, "shut", exact=True).value() == Fraction(93358739, 1224440064)
    assert stb.solve(rules, exact=True).value() == Fraction(218499667579, 19591041024)
    assert stb.solve(rules, "shut").value() == close(93358739 / 1224440064)


def test_six_tiles_and_one_die():
    # vamshij.com/books/fiddler/read/84
    assert stb.solve(stb.Rules(6, dice=1), "shut", exact=True).value() == Fraction(145, 1944)


def test_two_seats_with_instant_win():
    # From the tests of a solution to an assignment of Yale's CPSC 474.
    odds = stb.win_chances(REQUIRED.replace(instant_win=True), [stb.Hard(), stb.Hard()])
    assert round(odds.shares[0], 6) == 0.502810


@pytest.mark.parametrize("exact", [False, True])
def test_small_cases(exact):
    def rounded(values, digits):
        return [(str(choice), round(float(value), digits)) for choice, value in values.items()]

    lowest, to_shut = stb.solve(STANDARD, exact=exact), stb.solve(STANDARD, "shut", exact)
    opening = dict(rounded(to_shut.move_values(STANDARD.board(), 8), 4))
    assert (len(opening), opening["8"], opening["5+2+1"]) == (6, 0.1188, 0.0221)
    assert rounded(lowest.dice_values(STANDARD.board([1, 2, 4, 5])), 4) == [
        ("2", 3.0695),
        ("1", 4.7927),
    ]
    assert rounded(lowest.dice_values(STANDARD.board([1, 2, 4])), 4) == [
        ("1", 2.463),
        ("2", 3.6512),
    ]
    board = STANDARD.board([1, 3, 6, 8])
    assert (str(to_shut.choose_move(board, 9)), str(lowest.choose_move(board, 9))) == ("8+1", "6+3")
    digits = stb.Rules(scoring="digits", one_die="never")
    values = stb.solve(digits, exact=exact).move_values(digits.board([1, 2, 3]), 3)
    assert rounded(values, 2) == [("2+1", 2.83), ("3", 11.03)]
