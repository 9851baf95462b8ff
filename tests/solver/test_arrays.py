import numpy as np
import pytest
from brute_force import BruteForce
from hypothesis import given
from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb

STANDARD = stb.Rules()


def every_question(rules):
    """Every possible mask with every roll; a die that isn't thrown is 0."""
    brute = BruteForce(rules)
    rolls = sorted({*brute.rolls(rules.dice), *brute.rolls(1)})
    questions = [(mask, roll) for mask in brute.boards() for roll in rolls]
    faces = [roll + (0,) * (rules.dice - len(roll)) for _, roll in questions]
    return questions, np.array([mask for mask, _ in questions]), np.array(faces)


@pytest.mark.slow
@given(any_rules(7))
def test_the_enumerator_agrees_with_brute_force(rules):
    questions, masks, faces = every_question(rules)
    brute, found = BruteForce(rules), stb.legal_moves(rules, masks, faces)
    for row, question in zip(found.tolist(), questions, strict=True):
        right = brute.moves(*question)
        assert row == right + [0] * (len(row) - len(right))
    if rules.moves == "any" and rules.operations == ("sum",) and not rules.doubles_earn_life:
        assert np.array_equal(stb.legal_moves(rules, masks, faces.sum(axis=1)), found)


def test_more_moves_than_fit_in_a_word():
    board = stb.Rules.preset("the-300").board()
    (found,) = stb.legal_moves(board.rules, board.mask, 24).tolist()
    assert found == [move.mask for move in board.moves(24)]
    assert len(found) == 122


@pytest.mark.slow
@given(any_rules(6), st.sampled_from(["score", "shut", stb.AtMost(5)]), st.booleans())
def test_best_choices_match_those_of_single_boards(rules, goal, exact):
    questions, masks, faces = every_question(rules)
    best = stb.solve(rules, goal, exact)
    moves, values = best.best_moves(masks, faces)
    for (mask, roll), move, value in zip(questions, moves, values, strict=True):
        board = stb.Board(rules, mask)
        stuck = board.score if goal == "score" else board.score <= getattr(goal, "target", 0)
        ranking = [(move.mask, value) for move, value in best.move_values(board, roll).items()]
        if not ranking and (missed := board.miss(roll)):
            stuck = best.value(missed)
        assert (move, value) == (ranking[0] if ranking else (0, stuck))
    masks = np.unique(masks)
    assert best.best_dice(masks).tolist() == [best.choose_dice(stb.Board(rules, m)) for m in masks]


@pytest.mark.parametrize("dtype", [np.uint16, np.int32, np.uint64, ">i8"])
def test_any_layout_of_integers_serves(dtype):
    masks = np.array([511, 0, 27, 0], dtype)[::2]
    masks.flags.writeable = False
    assert stb.legal_moves(STANDARD, masks, 3).tolist() == [[4, 3], [3, 0]]


def test_no_questions():
    assert stb.legal_moves(STANDARD, [], []).shape == (0, 0)
    assert stb.solve(STANDARD).best_moves([], []).moves.shape == (0,)


@pytest.mark.parametrize(
    ("rules", "masks", "rolls", "message"),
    [
        (STANDARD, [1, 512], 3, r"masks\[1\]: .*from 0 to 511, not 512"),
        (STANDARD, [-1], 3, r"masks\[0\]: .*not -1"),
        (STANDARD, np.array([2**63], np.uint64), 3, "fit 64 bits"),
        (STANDARD, [2**70], 3, "fit 64 bits"),
        (STANDARD, [1.0], 3, "array of integers"),
        (STANDARD, [True], 3, "array of integers"),
        (STANDARD, [[1], [2]], 3, "too many axes"),
        (STANDARD, [1, 2], [3, 13], r"rolls\[1\]: the dice can't make 13"),
        (STANDARD, [1], [-(2**62)], "can't make"),
        (STANDARD, [1], [0], "can't make 0"),
        (STANDARD, [1], [[7, 1]], "faces run from 1 to 6"),
        (STANDARD, [1], [[-1, 2]], "faces run from 1 to 6"),
        (STANDARD, [1], [[0, 0]], "no roll of these dice"),
        (STANDARD, [1], [[1, 1, 1]], "no roll of these dice"),
        (STANDARD, [1], [[1, 1], [2]], "regular array"),
        (STANDARD, [1, 2, 3], [4, 5], "3 masks have 2 rolls"),
        (stb.Rules.preset("simple"), [1], [8], "total 8 is not enough"),
        (stb.Rules(dice=4, faces=2), [1], [3], "can't make 3"),
        (stb.Rules(2, rows=2), [1], [3], "impossible"),
    ],
)
def test_bad_arrays_never_reach_a_kernel(rules, masks, rolls, message):
    with pytest.raises(stb.StbError, match=message):
        stb.legal_moves(rules, masks, rolls)
    with pytest.raises(stb.StbError, match=message):
        stb.solve(rules).best_moves(masks, rolls)


def test_a_tuple_that_could_be_faces_is_not_read_as_totals():
    rules = stb.Rules()
    with pytest.raises(stb.RollError, match=r"write \[\[5, 3\]\] for one roll"):
        stb.legal_moves(rules, [511, 255], (5, 3))
    assert stb.legal_moves(rules, 511, [[5, 3]])[:, 0].tolist() == [128]
    assert stb.legal_moves(rules, 511, [5, 3])[:, 0].tolist() == [16, 4]
    assert stb.legal_moves(rules, 511, (8, 3))[:, 0].tolist() == [128, 4]


def test_lives_for_each_question():
    rules = stb.Rules(6, lives=1, doubles_earn_life=True)
    best, boards = stb.solve(rules), [board for board in rules.boards() if board.moves((2, 2))]
    masks, lives = [board.mask for board in boards], [board.lives for board in boards]
    found = best.best_moves(masks, [[2, 2]], lives)
    assert found.moves.tolist() == [best.choose_move(board, (2, 2)).mask for board in boards]
    assert found.values.tolist() == [min(best.move_values(b, (2, 2)).values()) for b in boards]
    assert best.best_dice(masks, lives).tolist() == list(map(best.choose_dice, boards))
    with pytest.raises(stb.BoardError, match=r"lives\[1\]: .*from 0 to 1, not 2"):
        best.best_dice([1, 63], 2)
