"""The JavaScript module's studies against the library's."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from node_module import (
    RefusedError,
    needs_node,
    package,
    position_of,
    random_board,
    random_roll,
    tiles_of,
)
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node


def solution_of(study):
    solution = stb.solve_study(study)
    return {
        "solvable": solution.solvable,
        "solutions": solution.solutions,
        "bestScore": solution.best_score,
        "moves": list(map(tiles_of, solution.moves)),
    }


def check_hints(study, ask, luck):
    """At each step of one random line of play."""
    play = stb.StudyPlay(study)
    while not play.is_won:
        hint = play.hint()
        expected = {"move": hint.move and tiles_of(hint.move), "takeBack": hint.take_back}
        assert ask(list(map(tiles_of, play.played))) == expected
        if play.is_over:
            break
        play.shut(luck.choice(play.moves))


@pytest.mark.slow
@given(any_rules(), st.integers(0, 2**32))
def test_random_studies_of_random_rules(rules, seed):
    box, luck = package(rules), random.Random(seed)
    for _ in range(3):
        board = random_board(rules, luck)
        rolls = [random_roll(rules, luck, rules.dice) for _ in range(luck.randint(0, 6))]
        study, plain = stb.Study(board, rolls), position_of(board) | {"rolls": rolls}
        assert box.solveStudy(plain) == solution_of(study)
        check_hints(study, lambda played, plain=plain: box.studyHint(plain, played), luck)


@pytest.mark.parametrize("pack", stb.Study.PACKS)
def test_the_built_in_studies_come_with_their_own_rules(pack):
    module, studies = package(stb.Rules.preset("thai")), stb.builtin_studies(pack)
    found = module.evaluate("solvedPack(module.studies, args[0])", pack)
    assert found == [
        {
            "pack": pack,
            "id": study.id,
            "title": study.title,
            "lesson": study.lesson,
            "box": study.rules.describe(),
            "open": tiles_of(study.board),
            "rolls": list(study.rolls),
            "solution": solution_of(study),
        }
        for study in studies
    ]


def test_hints_lead_back_from_a_wrong_move():
    study, box = stb.builtin_studies()[11], package(stb.builtin_studies()[11].rules)
    plain = {"open": tiles_of(study.board), "rolls": study.rolls}
    for seed in range(10):
        check_hints(study, lambda played: box.studyHint(plain, played), random.Random(seed))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("box.solveStudy({ open: [1] })", "rolls must be an array"),
        ("box.solveStudy({ roll: [3] })", 'unknown field "roll" in a study'),
        ("box.solveStudy({ rolls: Array(101).fill(7) })", "at most 100 items"),
        ("box.solveStudy({ rolls: [1] })", "of all 2 dice, but 1 is not"),
        ("box.solveStudy({ rolls: [[3]] })", r"of all 2 dice, but \[3\] is not"),
        ("box.solveStudy(module.studies.at(-1))", "is played by other rules"),
        ("box.studyHint({ rolls: [7] }, [[6]])", "is no move for the roll 7"),
        ("box.studyHint({ rolls: [7] }, [[7], [1]])", "at most 1 items"),
        ("box.studyHint({ open: [7, 1], rolls: [7, 5] }, [[7], [1]])", "over before move 2"),
        ("box.studyHint({ open: [7], rolls: [7] }, [[7]])", "the study is won"),
    ],
)
def test_a_bad_study_names_its_cause(call, message):
    with pytest.raises(RefusedError, match=message):
        package().evaluate(call)
