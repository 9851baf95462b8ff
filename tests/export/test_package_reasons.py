"""The package's reasons against the library's: the same codes, facts and text."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import codes_in_the_manual
from node_module import (
    RefusedError,
    choice_of,
    needs_node,
    package,
    plain,
    position_of,
    random_board,
    random_roll,
)
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node

EVERY_REASON = "everyReason(box, ...args)"
JUMBLED = stb.Maximize(lambda score: score * 7 % 50)


def check_reasons(board, roll, goal=None, standings=None):
    hint = stb.hint(board, roll, goal, standings)
    choices = [option.choice for option in hint.options]
    reasons = [hint.reason, *map(hint.why_not, choices)]
    position = position_of(board, roll, standings)
    position["goal"] = "jumbled" if goal is JUMBLED else plain(goal)
    found = package(board.rules).evaluate(EVERY_REASON, position, list(map(choice_of, choices)))
    assert found == [reason and reason.to_dict() for reason in reasons]
    return {reason.code for reason in reasons if reason}


@pytest.mark.slow
@settings(max_examples=40)
@given(any_rules(7, instant_win=True), st.integers(0, 2**32))
def test_random_questions_on_random_rules(rules, seed):
    luck = random.Random(seed)
    score = random_board(rules, luck).score
    questions = [{"goal": goal} for goal in (None, "shut", stb.AtMost(score), JUMBLED)]
    questions += [{"standings": stb.Standings((score, 0), seat)} for seat in (0, 1)]
    questions += [{"standings": stb.Standings((score, 1, 0), 1)}]
    questions += [{"standings": stb.Standings((score, 0), 1, ending=stb.FirstTo(2))}]
    for asked in questions * 2:
        board = random_board(rules, luck)
        for roll in (None, random_roll(rules, luck)):
            check_reasons(board, roll, **asked)


@pytest.mark.slow
def test_every_code_arises():
    found = {"not-best", "gave-up-move", "gave-up-roll"}  # Each has a test of its own.
    for rules, asked in [
        (stb.Rules(5), {"goal": "shut"}),
        (stb.Rules(4), {"standings": stb.Standings((0, 5), 1)}),
        (stb.Rules(6), {"goal": stb.AtMost(8)}),
        (stb.Rules(7), {"standings": stb.Standings((0, 0), 1)}),
        (stb.Rules(7, scoring="count"), {"goal": stb.AtMost(2)}),
        (stb.Rules(5, moves="faces"), {}),
    ]:
        for board in rules.boards():
            for roll in (None, (4, 3), (5, 4), (6, 5)):
                found |= check_reasons(board, roll, **asked)
    assert found == codes_in_the_manual("The codes of reasons")


def test_a_policys_worse_choice_is_not_praised():
    game = stb.Game(stb.Rules())
    game.enter_roll((5, 4))
    asked = "module.Game.load(args[0]).hint({ policy: 'easy' }).reason"
    found = package().evaluate(asked, game.to_json())
    assert found == game.hint(policy=stb.Easy()).reason.to_dict()
    assert found["code"] == "not-best"


@settings(max_examples=25)
@given(any_rules(5, instant_win=True), st.integers(0, 2**32))
def test_reviews_of_giving_up(rules, seed):
    luck = random.Random(seed)
    game = stb.Game(rules, 2, seed=seed, **luck.choice([{"rounds": 2}, {"ending": stb.FirstTo(2)}]))
    while not game.is_over and game.round < 4:
        if luck.random() < 0.3:
            game.give_up()
        else:
            game.step("random")
    found = package().evaluate("module.Game.load(args[0]).review()", game.to_json())
    assert found == plain(stb.review(game))


@pytest.mark.parametrize(
    ("position", "choice", "message"),
    [({"roll": 9}, [8], "is no move for the roll 9"), ({}, 1, "can't throw 1 die")],
)
def test_why_not_takes_only_a_choice_that_there_is(position, choice, message):
    with pytest.raises(RefusedError, match=message):
        package().evaluate("box.hint(args[0]).whyNot(args[1])", position, choice)
