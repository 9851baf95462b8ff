from xml.etree import ElementTree

import numpy as np
import pytest
from brute_force import BruteForce
from hypothesis import given
from random_rules import small_rules

import stb_core as stb

STANDARD, SIMPLE = stb.Rules(), stb.Rules.preset("simple")
DOUBLE = stb.Rules.preset("double-shutter")


def named(moves):
    return [str(move) for move in moves]


@pytest.mark.slow
@given(small_rules())
def test_boards_agree_with_brute_force(rules):
    brute = BruteForce(rules)
    assert rules.board_count == len(brute.boards())
    for mask in brute.boards():
        board = stb.Board(rules, mask)
        assert (board.score, board.dice_options) == (brute.score(mask), brute.dice_options(mask))
        assert rules.board(board.labels) == board
        for roll in brute.rolls(rules.dice) + brute.rolls(1):
            assert [move.mask for move in board.moves(roll)] == brute.moves(mask, roll)


def test_a_board_is_a_set_of_tiles():
    board = STANDARD.board([5, 1, 4, 2])
    assert (board.mask, board.tiles, board.score, len(board)) == (0b11011, (1, 2, 4, 5), 12, 4)
    assert 4 in board
    assert 3 not in board
    assert board.shut([1, 5]) == board.shut(board.moves(6)[0]) == STANDARD.board([2, 4])
    assert eval(repr(board), vars(stb) | {"Board": stb.Board, "Rules": stb.Rules}) == board


def test_canonical_order():
    assert named(STANDARD.board().moves(8)) == ["8", "7+1", "6+2", "5+3", "5+2+1", "4+3+1"]


@pytest.mark.parametrize(
    ("rules", "tiles", "options"),
    [
        (STANDARD, [1, 2, 3, 4], (2, 1)),
        (STANDARD, [1, 2, 3, 4, 7], (2,)),
        (stb.Rules(12), [1, 10], (2,)),
        (stb.Rules(one_die="required"), [1, 2, 3], (1,)),
        (stb.Rules(one_die="required"), [3, 4], (2,)),
        (DOUBLE, ["1f", "9b", "5b"], (2, 1)),
        (DOUBLE, ["9b"], (2,)),
    ],
)
def test_dice_options(rules, tiles, options):
    assert rules.board(tiles).dice_options == options


def test_scores():
    assert [stb.Rules(scoring=rule).board([2, 8]).score for rule in stb.Scoring] == [10, 28, 2]
    digits = stb.Rules(26, scoring="digits")
    assert digits.board([1, 10, 12]).score == 11012
    assert digits.board([1, 2]).score == digits.board([12]).score
    assert digits.board().score == int("".join(map(str, range(1, 27))))
    assert DOUBLE.board().score == 135


def test_simple_moves_need_the_faces():
    board = SIMPLE.board()
    moves = [named(board.moves(roll)) for roll in [(4, 4), (6, 4), (5, 5), (5, 3), (5,)]]
    assert moves == [["8"], ["6+4"], [], ["8", "5+3"], ["5"]]
    with pytest.raises(stb.RollError, match="total 8 is not enough"):
        board.moves(8)


@pytest.mark.parametrize("picked", [["3b"], ["5b"], ["9b"], ["1f", "3b"]])
def test_a_pick_of_a_covered_tile_says_that_it_is_covered(picked):
    pick = DOUBLE.board().pick(5, picked)
    assert (pick.code, pick.facts["back"]) == ("tile-covered", picked[-1])


def test_two_rows_refuse_to_guess():
    board = DOUBLE.board().shut([5])
    assert board.mask == DOUBLE.board().mask ^ 1 << 4
    assert named(DOUBLE.board().moves(10))[:3] == ["9f+1f", "9f+1b", "9b+1f"]
    with pytest.raises(stb.MoveError, match="could mean 1f,9f or 1b,9f or 1f,9b"):
        DOUBLE.board().shut([1, 9])
    with pytest.raises(stb.MoveError, match="9b can't be shut while 1f is open"):
        DOUBLE.board().shut(["9b"])
    with pytest.raises(stb.BoardError, match="impossible"):
        stb.Board(DOUBLE, 1)


@pytest.mark.parametrize(
    ("picked", "remaining", "is_legal", "next_tiles", "equation"),
    [
        ([], 8, False, (1, 2, 3, 4, 5, 6, 7, 8), "? = 8"),
        ([5], 3, False, (1, 2, 3), "5 + ? = 8"),
        ([3, 5], 0, True, (), "5 + 3 = 8"),
        ([5, 4], -1, False, (), "5 + 4 = 9, not 8"),
    ],
)
def test_picks(picked, remaining, is_legal, next_tiles, equation):
    pick = STANDARD.board().pick((5, 3), picked)
    assert (pick.remaining, pick.is_legal) == (remaining, is_legal)
    assert (pick.next_tiles, pick.equation) == (next_tiles, equation)


def test_only_tiles_that_lead_somewhere_can_be_picked():
    assert STANDARD.board([1, 3, 5]).pick(5).next_tiles == (5,)
    assert SIMPLE.board().pick((5, 3), [6, 2]).equation == "6 + 2 = 8, not allowed"


def test_numpy_integers_serve_as_tiles_masks_and_rolls():
    board = stb.Board(STANDARD, np.uint16(0b11011))
    assert type(board.mask) is int
    assert board == STANDARD.board(np.array([1, 2, 4, 5]))
    assert board.moves(np.array([4, 2], np.int8)) == board.moves(np.int64(6)) == board.moves(6)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: STANDARD.board([10]), stb.BoardError, "no tile 10: this box has 1, 2"),
        (lambda: STANDARD.board([3, 3]), stb.BoardError, "tile 3 is listed twice"),
        (lambda: STANDARD.board("123"), stb.BoardError, "must be a list"),
        (lambda: stb.Board(STANDARD, 512), stb.BoardError, "from 0 to 511, not 512"),
        (lambda: stb.Board(STANDARD, -1), stb.BoardError, "not -1"),
        (lambda: stb.Board("standard", 1), stb.RulesError, "expected Rules"),
        (lambda: stb.Move(STANDARD, 0), stb.BoardError, "from 1 to 511"),
        (lambda: STANDARD.board().moves(13), stb.RollError, "can't make 13"),
        (lambda: STANDARD.board().moves((7, 1)), stb.RollError, "faces run from 1 to 6"),
        (lambda: STANDARD.board().moves((1, 1, 1)), stb.RollError, "give 2 faces"),
        (lambda: STANDARD.board([1]).shut([2]), stb.MoveError, "already shut: 2"),
        (lambda: STANDARD.board().shut([]), stb.MoveError, "at least one tile"),
        (lambda: STANDARD.board().shut([1, 2, 3], 3), stb.MoveError, r"shut 3 or 2\+1"),
        (lambda: STANDARD.board().shut(stb.Move(SIMPLE, 1)), stb.MoveError, "is for Rules"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_picture_shows_the_open_tiles():
    for board in (STANDARD.board([2, 7]), DOUBLE.board(["1f", "9b", "3b"])):
        picture = ElementTree.fromstring(board._repr_svg_())
        assert sorted(int(text.text) for text in picture.findall("{*}text")) == list(board.tiles)


def test_tiles_may_be_a_set():
    assert stb.Rules({2, 1}).board({1, 2}).shut({2}).tiles == (1,)


@pytest.mark.parametrize(
    ("rules", "tiles", "equation"),
    [
        (stb.Rules.preset("thai"), [2], "2 can't make 8, 5 or 3"),
        (stb.Rules.preset("simple"), [2], "2 can't make 8"),
        (stb.Rules.preset("simple"), [5], "5 + ? = 8"),
        (stb.Rules(max_tiles=2), [5, 2], "5 + 2 can't make 8"),
        (stb.Rules(), [5, 2], "5 + 2 + ? = 8"),
    ],
)
def test_a_pick_invites_no_tile_that_the_rules_forbid(rules, tiles, equation):
    assert rules.board().pick((5, 3), tiles).equation == equation
