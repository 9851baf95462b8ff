import dataclasses
import json
import pickle
from fractions import Fraction

import pytest
from brute_force import BruteForce, wild_one
from hypothesis import given, settings
from random_rules import open_rules

import stb_core as stb

ARITHMETIC = stb.Rules(12, operations=["sum", "product", "difference", "quotient"])


@pytest.mark.slow
@settings(max_examples=100)
@given(open_rules(6))
def test_boards_agree_with_brute_force(rules):
    brute, boards = BruteForce(rules), list(rules.boards())
    right = [(mask, lives) for mask in brute.boards() for lives in brute.all_lives(mask)]
    assert [(board.mask, board.lives) for board in boards] == right
    assert rules.board_count == len(right)
    for dice in {1, rules.dice}:
        rolls = brute.rolls(dice)
        assert rules.roll_chances(dice) == {r: Fraction(rolls.count(r), len(rolls)) for r in rolls}
    for board in boards[::3]:
        mask = board.mask
        assert (board.score, board.dice_options) == (brute.score(mask), brute.dice_options(mask))
        for dice in board.dice_options:
            rolls = brute.rolls(dice)
            living = sum(bool(brute.moves(mask, roll)) for roll in rolls)
            assert board.survival_chance(dice) == Fraction(living, len(rolls))
            for roll in set(rolls):
                moves, lives = board.moves(roll[::-1]), brute.lives_after(board.lives, roll)
                assert [move.mask for move in moves] == brute.moves(mask, roll)
                for move in moves:
                    assert board.shut(move, roll) == stb.Board(rules, mask ^ move.mask, lives)
                    assert board.pick(roll, move.labels).move == move
                if not moves:
                    after = stb.Board(rules, mask, lives - 1) if lives and mask else None
                    assert board.miss(roll) == after
                    assert board.pick(roll).reason


@given(open_rules())
def test_rules_travel_as_data(rules):
    assert stb.Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    assert hash(pickle.loads(pickle.dumps(rules))) == hash(rules)
    if not isinstance(rules.moves, stb.CustomMoves):
        assert eval(repr(rules.board()), {"Rules": stb.Rules, "Board": stb.Board}) == rules.board()


@pytest.mark.parametrize(
    "settings",
    [
        {"dice": [6, 6]},
        {"dice": [range(1, 7), dict.fromkeys(range(1, 7), 3)]},
        {"points": {4: 4}, "operations": ["sum"], "unlucky": [], "lives": 0},
    ],
)
def test_settings_that_change_nothing_are_the_default(settings):
    rules = stb.Rules(**settings)
    assert (rules, repr(rules), rules.format_version) == (stb.Rules(), "Rules()", 1)
    assert list(rules.to_dict())[-3:] == ["dice", "faces", "instant_win"]


@pytest.mark.parametrize(
    "settings",
    [{"dice": [6, 8]}, {"tiles": [1, 1]}, {"moves": "faces"}, {"moves": wild_one}, {"lives": 1}],
)
def test_a_new_setting_takes_format_version_2(settings):
    game = stb.Game(stb.Rules(**settings), seed=1)
    assert json.loads(game.to_json())["version"] == 2


def test_mixed_dice():
    rules = stb.Rules(dice=[4, 8])
    assert (rules.dice, rules.faces) == (2, 4)
    assert stb.Rules(faces=8).replace(dice=[4, 8]) == rules
    assert stb.Game(rules).enter_roll((7, 2)) == (2, 7)
    with pytest.raises(stb.RollError, match="1's faces run from 1 to 4; die 2's faces run"):
        rules.board().moves((7, 5))
    with pytest.raises(stb.RollError, match="totals are 2, 4, 6 or 8"):
        stb.Rules(dice=[[2, 4], [2, 4]]).board().moves(5)


@pytest.mark.parametrize("replace", [stb.Rules.replace, dataclasses.replace])
def test_a_change_never_drops_uneven_dice(replace):
    loaded, mixed = {1: 1, 6: 5}, stb.Rules(dice=[6, 8])
    assert replace(stb.Rules(dice=[loaded] * 2), dice=3) == stb.Rules(dice=[loaded] * 3)
    assert replace(mixed, lives=1) == stb.Rules(dice=[6, 8], lives=1)
    assert replace(mixed, dice=2) == mixed
    assert replace(stb.Rules(faces=8), dice=3) == stb.Rules(dice=3, faces=8)
    with pytest.raises(stb.RulesError, match="these dice differ"):
        replace(mixed, dice=3)
    with pytest.raises(stb.RulesError, match="faces"):
        replace(mixed, faces=10)


def test_equal_tiles_are_taken_from_the_lowest_bit():
    rules = stb.Rules([1, 1, 2, 2, 3])
    assert [move.mask for move in rules.board().moves(3)] == [0b10000, 0b00101]
    assert rules.board().shut([1, 2]) == rules.board([1, 2, 3]) == stb.Board(rules, 0b11010)
    assert rules.board().move(stb.Move(rules, 0b10)).mask == 0b1
    assert stb.Board(rules, 0b1).move([1]).mask == 0b1
    with pytest.raises(stb.BoardError, match="tile 1 is listed 3 times, but there are 2"):
        rules.board([1, 1, 1])
    with pytest.raises(stb.MoveError, match="already shut: 1"):
        rules.board([1, 3]).shut([1, 1])


def test_a_move_function_is_asked_once_for_each_question():
    asked = []
    rules = stb.Rules(3, faces=2, moves=lambda *both: asked.append(both) or sum(both[1]) == 3)
    assert len(asked) == len(set(asked)) == 5 * 7
    assert all(list(part) == sorted(part) for both in asked for part in both)
    assert rules == stb.Rules(3, faces=2, moves=lambda _, numbers: numbers in ((3,), (1, 2)))
    assert [str(move) for move in rules.replace(max_tiles=1).board().moves((1, 1))] == ["3"]
    with pytest.raises(stb.RulesError, match="says nothing of tile 4"):
        rules.replace(tiles=4)
    with pytest.raises(stb.RulesError, match=r"says nothing of the roll 1\+3"):
        rules.replace(faces=3)


@pytest.mark.parametrize(
    ("rules", "roll", "picked", "equation", "reason"),
    [
        (ARITHMETIC, (3, 4), [12], "3 × 4 = 12", None),
        (ARITHMETIC, (3, 4), [7, 5], "3 × 4 = 12 = 7 + 5", None),
        (ARITHMETIC, (2, 6), [3], "6 ÷ 2 = 3", None),
        (ARITHMETIC, (3, 4), [9], "3 × 4 = 12 = 9 + ?", None),
        (ARITHMETIC, (3, 4), [], "? = 7, 1 or 12", None),
        (ARITHMETIC, (3, 4), [9, 4], "9 + 4 = 13, not 7, 1 or 12", "must make 1, 7 or 12: shut"),
        (stb.Rules(operations=["difference"]), (3, 3), [], "? = nothing", "make nothing of 3+3"),
        (stb.Rules(5, moves=wild_one), (4, 2), [3, 1], "3 + 1 for 4+2", None),
        (stb.Rules(5, moves=wild_one), (4, 2), [3], "3 + ? for 4+2", None),
        (stb.Rules(5, moves=wild_one), (1, 2), [5], "5, not allowed for 1+2", "don't allow"),
        (stb.Rules(), (2, 2), [2], "2 can't make 4", "no open tiles can be added"),
        (stb.Rules(opening_tile=2), (4, 4), [8], "8 = 8, not allowed", "must include the 2"),
        (stb.Rules(unlucky=[7]), (4, 3), [7], "7 = 7, not allowed", "7 is unlucky"),
        (stb.Rules(max_tiles=1), (4, 3), [4, 3], "4 + 3 = 7, not allowed", "at most 1 at a time"),
        (
            stb.Rules(moves="faces"),
            (4, 3),
            [5],
            "5 can't make 7, 4 or 3",
            "faces moves don't allow",
        ),
    ],
)
def test_a_picker_shows_the_operation_and_what_is_wrong(rules, roll, picked, equation, reason):
    pick = rules.board().pick(roll, picked)
    assert pick.equation == equation
    assert reason in pick.reason if reason else pick.reason is None


@pytest.mark.parametrize(
    ("preset", "tiles", "roll", "picked", "equation"),
    [
        ("thai", [1, 4, 6], (6, 6), [], "? = 6"),
        ("thai", [1, 4, 6], (6, 6), [4], "4 can't make 6"),
        ("thai", [1, 3, 4], (3, 4), [1, 3], "3 + 1 = 4, not allowed"),
        ("arithmetic", range(1, 11), (3, 4), [9], "9 = 9, not 7 or 1"),
        ("thai", [1, 3, 4, 7], (3, 4), [], "? = 7, 4 or 3"),
        ("arithmetic", range(1, 11), (3, 4), [], "? = 7 or 1"),
        ("arithmetic", [1, 2], (3, 4), [], "? = 1"),
    ],
)
def test_a_picker_asks_only_for_what_can_be_played(preset, tiles, roll, picked, equation):
    assert stb.Rules.preset(preset).board(tiles).pick(roll, picked).equation == equation


def test_lives_are_described_drawn_and_bounded():
    rules = stb.Rules(lives=1, doubles_earn_life=True, points={1: 10})
    assert "starts with 1 life. A double earns a life" in rules.describe()
    assert "The 1 counts as 10." in rules.describe()
    assert ">Lives: 2<" in rules.board([1, 2], lives=2).svg()
    assert ">10 pts<" in rules.board().svg()
    with pytest.raises(stb.BoardError, match="from 0 to 1, not 2"):
        rules.board(lives=2)
    with pytest.raises(stb.RollError, match="lives depend on the faces"):
        rules.board().moves(8)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"dice": [{1: 0, 2: 1}]}, "weight of face 1 of die 1 must be a whole number"),
        ({"dice": [6, {1: 0.5}]}, "weight of face 1 of die 2 must be a whole number"),
        ({"dice": [[0, 1]]}, "a face of die 1"),
        ({"dice": [[]]}, "die 1 has no faces"),
        ({"dice": []}, "the number of dice"),
        ({"dice": {6, 8}}, "has no order"),
        ({"dice": [{1: 1, "1": 2}]}, "gives a number twice"),
        ({"dice": [6, 8], "faces": 6}, "leave out the setting faces"),
        ({"points": {10: 1}}, "points are given for 10, but there is no such tile"),
        ({"points": {1: 0}}, "points of tile 1"),
        ({"points": {1: 5}, "scoring": "count"}, "no sense with count scoring"),
        ({"opening_tile": 10}, "opening_tile is 10, but there is no such tile"),
        ({"tiles": 15, "opening_tile": 15}, "no roll has a move that includes the opening tile"),
        ({"moves": lambda roll, numbers: sum(numbers) == roll}, "no turn could begin"),
        ({"operations": ["power"]}, "unknown operation 'power'"),
        ({"operations": []}, "operations is empty"),
        ({"operations": ["product"], "dice": 3}, "need 2 dice"),
        ({"operations": ["product"], "moves": "thai"}, "need moves='any'"),
        ({"unlucky": [13]}, "can't make that total"),
        ({"lives": -1}, "lives must be a whole number"),
        ({"doubles_earn_life": 1}, "must be true or false"),
        ({"doubles_earn_life": True, "faces": 1}, "can only roll doubles"),
        ({"doubles_earn_life": True, "dice": [[1, 2], [3, 4]]}, "can never roll doubles"),
        ({"doubles_earn_life": True, "dice": 1}, "can never roll doubles"),
        ({"tiles": [1, 1, 2], "rows": 2}, "may repeat only with rows=1"),
        ({"moves": "faces", "dice": 3}, "defined by two faces"),
        ({"moves": lambda roll, numbers: 1 / 0}, r"raised ZeroDivisionError.* roll \(1,\)"),
        ({"moves": lambda roll, numbers: None}, "returned None .* True or False"),
        ({"moves": lambda roll, numbers: sum(numbers)}, "returned 1 "),
        ({"moves": {"3+4": [[7]]}}, "a table of moves is like"),
        ({"moves": {"rolls": {"1": [[10]]}}}, "no set of these tiles"),
        ({"moves": {"rolls": {"1": [[1]]}}}, "says nothing of the roll"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(stb.RulesError, match=message):
        stb.Rules(**settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        lambda: stb.Rules(lives=21),
        lambda: stb.Rules(dice=[{1: 1, 2: 10**6 + 1}]),
        lambda: stb.Rules(dice=[[1] * 1001]),
        lambda: stb.Rules(dice=[6] * 11),
        lambda: stb.Rules(dice=10, faces=100, doubles_earn_life=True),
        lambda: stb.Rules(20, moves=lambda roll, numbers: 1 / 0),
        lambda: stb.Rules(13, moves=lambda roll, numbers: True),
        lambda: stb.Rules([1] * 26),
        lambda: stb.Rules(26, faces=100, operations=["product"]),
        lambda: stb.Rules(dice=7).roll_chances(),
        lambda: stb.solve(stb.Rules(26, lives=1)),
        lambda: stb.solve(stb.Rules(16, lives=1), exact=True),
        lambda: stb.solve(
            stb.Rules(
                dice=[{n: 999 + 37 * n**2 for n in range(1, 13)}] * 2, doubles_earn_life=True
            ),
            exact=True,
        ),
        lambda: stb.solve(stb.Rules(20, doubles_earn_life=True)),
        lambda: stb.evaluate(stb.Rules(26, lives=20), stb.Normal()),
    ],
)
def test_settings_past_a_limit_are_refused(call):
    with pytest.raises(stb.LimitError, match="limit"):
        call()
