"""The JavaScript module's Hard against the library's, on seeded random standings."""

import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from node_module import choice_of, needs_node, package, position_of, random_board, random_roll
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node

HALF_A_POINT = 0.005


def random_standings(rules, luck):
    highest = rules.board().score
    seats = luck.choice([2, 2, 3, 4])
    kind = luck.choice([None, stb.Elimination, stb.UntilTotal, stb.FirstTo])
    total = luck.randint(1, min(2 * highest, 25) if luck.random() < 0.7 else 3 * highest)
    totals = [luck.randint(0, total + total // 3) for _ in range(seats)]
    seat = luck.randrange(seats)
    if kind is None:
        return stb.Standings(totals, seat, luck.choice([0, 0, 1, 2, 4]))
    if kind is stb.FirstTo:
        wins, starts = luck.choice([1, 2, 2, 3, 40]), [luck.randint(0, 2) for _ in range(seats)]
        totals = [start + totals[k] * (k < seat) for k, start in enumerate(starts)]
        won = [luck.randrange(wins) for _ in range(seats)]
        return stb.Standings(totals, seat, None, kind(wins), rounds_won=won, starting_totals=starts)
    totals[seat] %= total + (kind is stb.UntilTotal)
    others = [other for other in range(seats) if other != seat and kind is stb.Elimination]
    out = [other for other in others if luck.random() < 0.15]
    return stb.Standings(totals, seat, None, kind(total), out)


def first_to(wins, totals, won):
    return stb.Standings(totals, totals.index(0), ending=stb.FirstTo(wins), rounds_won=won)


def check_hint(board, roll, standings, rivals=None):
    """Returns whether the library's figures are estimates."""
    box, position = package(board.rules), position_of(board, roll, standings)
    policies = rivals and {seat: stb.policy_named(name) for seat, name in rivals.items()}
    found = box.hint(position | {"rivals": rivals})
    options = stb.hint(board, roll, standings=standings, rivals=policies).options
    is_estimate = any(o.win_chance is not None and o.win_chance.is_estimate for o in options)
    close = {"abs": HALF_A_POINT} if is_estimate else {"rel": 1e-9, "abs": 0}
    chances = {str(choice_of(option.choice)): option.win_chance for option in options}
    expected = chances if None in chances.values() else pytest.approx(chances, **close)
    assert {str(option["choice"]): option["winChance"] for option in found["options"]} == expected
    assert found["isEstimate"] == is_estimate
    if options and not rivals:
        assert box.choose("hard", position) == found["best"]
    if options and not is_estimate:
        assert [str(option["choice"]) for option in found["options"]] == list(chances)
    if options and not is_estimate and not rivals:
        hard = stb.Hard()
        choice = (
            hard.choose_move(board, roll, standings) if roll else hard.choose_dice(board, standings)
        )
        assert found["best"] == choice_of(choice)
    return is_estimate


def check_turn(rules, standings, luck):
    estimates = [check_hint(rules.board(), None, standings)]
    for _ in range(4):
        board = random_board(rules, luck)
        estimates += [
            check_hint(board, roll, standings) for roll in (None, random_roll(rules, luck))
        ]
    return estimates


@pytest.mark.slow
@given(any_rules(5, instant_win=True), st.integers(0, 2**32))
def test_random_standings_under_random_rules(rules, seed):
    luck = random.Random(seed)
    check_turn(rules, random_standings(rules, luck), luck)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "standings", "is_estimate"),
    [
        ({}, stb.Standings([0, 0], 0, 4), False),
        ({}, stb.Standings([200, 0], 1, 4), False),
        ({}, stb.Standings([12, 3, 0, 5], 1), False),
        ({}, stb.Standings([12, 0, 9], 1, 2), True),
        ({}, stb.Standings([35, 30], 1, None, stb.Elimination(45)), False),
        ({}, stb.Standings([50, 35, 30], 1, None, stb.Elimination(45)), False),
        ({}, stb.Standings([5, 0, 9], 1, None, stb.Elimination(45)), True),
        ({}, stb.Standings([50, 104, 60], 2, None, stb.UntilTotal(100)), False),
        ({}, stb.Standings([10, 0], 1, None, stb.UntilTotal(1100)), True),
        ({}, stb.Standings([10, 0, 7], 1, 60), True),
        ({}, first_to(100, (9, 0), (30, 41)), False),
        ({}, first_to(700, (9, 0), (30, 41)), True),
        ({"instant_win": True}, first_to(3, (9, 0), (2, 0)), False),
        ({"scoring": "digits"}, first_to(2, (0, 0), (1, 0)), False),
        ({}, first_to(2, (9, 0, 0, 0), (1, 0, 1, 0)), False),
        ({"instant_win": True}, first_to(9, (9, 0, 0, 0), (1, 8, 1, 0)), True),
        ({}, first_to(400, (9, 4, 0), (1, 8, 1)), True),
        ({"instant_win": True}, stb.Standings([10, 0, 7], 1, 3), True),
        ({"instant_win": True}, stb.Standings([10, 0, 7], 1, None, stb.UntilTotal(60)), True),
        ({"tiles": 2}, stb.Standings([5, 0], 1, None, stb.UntilTotal(10**6)), True),
        ({"tiles": 7, "scoring": "digits"}, stb.Standings([1200, 0, 36], 1, 4), True),
        ({"tiles": 7, "scoring": "digits"}, stb.Standings([1200, 0], 1, 0), False),
        (
            {"tiles": 4, "scoring": "digits", "one_die": "never"},
            stb.Standings([0, 9], 0, None, stb.UntilTotal(1500)),
            True,
        ),
    ],
    ids=str,
)
def test_each_method_on_larger_boxes(changes, standings, is_estimate):
    assert check_turn(stb.Rules(**changes), standings, random.Random(1))[0] == is_estimate


STEADY = [name for name in stb.policy_names() if name != "hard"] + ["level:0", "level:6.5"]


@pytest.mark.slow
@given(any_rules(3, instant_win=True), st.integers(0, 2**32))
def test_known_rivals_under_random_rules(rules, seed):
    luck = random.Random(seed)
    standings = random_standings(rules, luck)
    assume(len(standings.totals) == 2 or standings.rounds_left in (0, 1))
    check_hint(rules.board(), None, standings, {s: luck.choice(STEADY) for s in standings.rivals})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "standings", "rivals", "is_estimate"),
    [
        ({}, stb.Standings([0, 0], 0), {1: "easy"}, False),
        ({}, first_to(20, (9, 0), (3, 9)), {0: "easy"}, False),
        ({"tiles": 5}, first_to(2, (3, 0, 0), (0, 0, 1)), {0: "easy"}, False),
        ({}, first_to(20, (9, 0, 0), (3, 9, 0)), {0: "easy", 2: "normal"}, True),
        ({}, stb.Standings([9, 0], 1, 2), {0: "random"}, False),
        ({}, stb.Standings([9, 0], 1, 1), {0: "level:4.5"}, False),
        ({}, stb.Standings([0, 3, 5], 0), {2: "easy"}, False),
        ({}, stb.Standings([0, 3, 5], 0), {1: "normal"}, False),
        ({}, stb.Standings([20, 25], 0, None, stb.Elimination(45)), {1: "easy"}, False),
        ({"tiles": 3}, stb.Standings([0, 1, 2], 1, None, stb.Elimination(5)), {0: "easy"}, False),
        ({"tiles": 3}, stb.Standings([0, 1, 2], 0, None, stb.UntilTotal(5)), {1: "easy"}, False),
        ({"tiles": 4}, stb.Standings([4, 1, 2], 1, 1), {0: "random"}, False),
        ({"tiles": 6, "scoring": "digits"}, stb.Standings([0, 12], 0, 0), {1: "shut"}, False),
        ({"instant_win": True}, stb.Standings([5, 0, 9, 2], 1, 4), {0: "easy", 2: "shut"}, True),
        (
            {"instant_win": True},
            stb.Standings([5, 0, 9], 1, None, stb.UntilTotal(99)),
            {2: "easy"},
            True,
        ),
        ({}, stb.Standings([5, 0, 9], 1, None, stb.Elimination(80)), {0: "easy"}, True),
    ],
    ids=str,
)
def test_each_method_against_known_rivals(changes, standings, rivals, is_estimate):
    assert check_hint(stb.Rules(**changes).board(), None, standings, rivals) == is_estimate


@pytest.mark.slow
def test_the_longest_duel_fits_the_stack():
    longest = {"standings": {"totals": [0, 0], "seat": 0, "roundsLeft": 999}}
    hint = package(stb.Rules(1, dice=1, faces=2)).hint(longest)
    assert (hint["options"][0]["winChance"], hint["isEstimate"]) == (pytest.approx(0.5), False)


@pytest.mark.slow
def test_a_box_too_large_for_win_chances_plays_for_the_lowest_score():
    rules = stb.Rules(12, scoring="digits", dice=1, lives=1)
    assert package(rules).evaluate("box.hasWinChances") is False
    check_hint(rules.board(), [6], stb.Standings([5, 0], 1))
