"""The JavaScript module against the library, for all that happens within one turn."""

import datetime
import random

import pytest
from brute_force import wild_one
from hypothesis import given
from hypothesis import strategies as st
from node_module import (
    RefusedError,
    camel_case,
    check_refused_alike,
    choice_of,
    needs_node,
    package,
    plain,
    position_of,
    random_board,
    random_roll,
    tiles_of,
)
from random_rules import any_rules

import stb_core as stb

pytestmark = needs_node

CPUS = {name: stb.policy_named(name) for name in stb.policy_names() if name != "random"}
SEEDS = st.integers(0, 2**32)
PRESETS = [name for name in stb.Rules.PRESETS if name not in ("the-300", "double-shutter")]


def check_moves(rules, luck):
    box, board, roll = package(rules), random_board(rules, luck), random_roll(rules, luck)
    position, moves = position_of(board, roll), board.moves(roll)
    assert box.score(position) == board.score
    assert box.diceOptions(position) == list(board.dice_options)
    assert box.moves(position) == list(map(tiles_of, moves))
    for move in moves:
        assert box.shut(position, tiles_of(move)) == position_of(board.shut(move, roll))
    if moves:
        check_refused_alike(lambda: board.miss(roll), lambda: box.miss(position))
    else:
        after = board.miss(roll)
        assert box.miss(position) == (None if after is None else position_of(after))
    try:
        by_total = list(map(tiles_of, board.moves(sum(roll))))
    except stb.RollError:
        totalled = position_of(board, sum(roll))
        check_refused_alike(lambda: board.moves(sum(roll)), lambda: box.moves(totalled))
    else:
        assert box.moves(position_of(board, sum(roll))) == by_total


def check_pick(rules, luck):
    box, board, roll = package(rules), random_board(rules, luck), random_roll(rules, luck)
    among = tiles_of(luck.choice([board, *board.moves(roll)[:1]]))
    tiles = luck.sample(among, luck.randint(0, min(3, len(among))))
    position, pick = position_of(board, roll), board.pick(roll, tiles)
    assert box.pick(position, tiles) == plain(pick)
    if not pick.is_legal:
        found, expected = check_refused_alike(
            lambda: board.shut(tiles, roll), lambda: box.shut(position, tiles)
        )
        assert found == expected


def check_advice(rules, luck):
    box, board = package(rules), random_board(rules, luck)
    for roll in (None, random_roll(rules, luck)):
        position, hint = position_of(board, roll), stb.hint(board, roll)
        found = box.hint(position)
        assert found == plain(hint)
        for figure in ("expected_score", "shut_chance"):
            figures = pytest.approx([getattr(one, figure) for one in hint.options], 1e-12, 0)
            assert [one[camel_case(figure)] for one in found["options"]] == figures
        goal = luck.choice(["score", "shut", stb.AtMost(luck.randint(0, board.score))])
        assert box.hint(position | {"goal": plain(goal)}) == plain(stb.hint(board, roll, goal))
        for name, cpu in CPUS.items() if hint.options else ():
            choice = cpu.choose_dice(board) if roll is None else cpu.choose_move(board, roll)
            assert box.choose(name, position) == choice_of(choice), name


@pytest.mark.slow
@given(any_rules(), SEEDS)
def test_random_positions_of_random_rules(rules, seed):
    luck = random.Random(seed)
    for check in [check_moves, check_pick, check_pick, check_advice] * 3:
        check(rules, luck)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*PRESETS, pytest.param("double-shutter", marks=pytest.mark.slow)])
def test_random_positions_of_each_preset(name):
    luck = random.Random(name)
    for check in [check_moves, check_pick, check_pick, check_advice] * 8:
        check(stb.Rules.preset(name), luck)


@pytest.mark.parametrize(
    ("rules", "roll", "tiles"),
    [
        (stb.Rules(), (1, 3), [2]),
        (stb.Rules(), (1, 3), [5]),
        (stb.Rules(max_tiles=1), (1, 3), [1, 3]),
        (stb.Rules(opening_tile=2), (1, 3), [4]),
        (stb.Rules(unlucky=[4]), (1, 3), []),
        (stb.Rules(4, rows=2), (1, 3), ["4b"]),
        (stb.Rules(moves="thai"), (1, 3), [2]),
        (stb.Rules(operations=["difference"]), (3, 3), [1]),
        (stb.Rules(operations=["product"]), (4, 3), [9]),
        (stb.Rules(operations=["product"]), (3, 4), [9, 3]),
        (stb.Rules(operations=["difference"]), (3, 3), []),
        *((stb.Rules(moves=wild_one), (4, 2), tiles) for tiles in ([], [1], [2], [9])),
        (stb.Rules([5, 6]), (1, 3), []),
        (stb.Rules([5, 6]), 4, []),
        *((stb.Rules([1, 4, 6], moves="thai"), (6, 6), tiles) for tiles in ([], [4])),
        (stb.Rules([3, 7], moves="faces"), (3, 4), [3, 7]),
        (stb.Rules(moves=lambda faces, tiles: len(tiles) == 1), (1, 2), [1, 2]),
        (stb.Rules(2, dice=[[1, 2, 5], [3, 4], [1, 2, 5]]), (3, 1, 5), []),
    ],
)
def test_each_kind_of_equation_and_reason(rules, roll, tiles):
    pick, found = rules.board().pick(roll, tiles), package(rules).pick({"roll": roll}, tiles)
    assert found == plain(pick)


def test_a_goal_may_be_a_function_of_the_score():
    rules = stb.Rules(6)
    hint = stb.hint(rules.board(), 6, stb.Maximize(lambda score: -(score**2)))
    found = package(rules).evaluate("box.hint({ roll: 6, goal: (score) => -(score ** 2) })")
    assert found["options"] == plain(hint.options)


def test_the_longest_digit_scores_that_fit_are_exact():
    rules = stb.Rules([9, 71, 9997, 9998, 999], scoring="digits")
    assert package(rules).score({}) == rules.board().score == 97199999979998


@pytest.mark.parametrize(
    "rules", [stb.Rules(), stb.Rules(dice=[{1: 3, 4: 1, 9: 2}, 8, [2, 2, 5]], lives=1)]
)
@pytest.mark.parametrize("seed", [0, 42, 2**53 - 1])
def test_seeded_dice_are_those_of_a_game(rules, seed):
    box, game = package(rules), stb.Game(rules, 2, rounds=3, seed=seed)
    for round_, seat in [(round_, seat) for round_ in range(3) for seat in range(2)]:
        throws = [action for action in game.play_turn(stb.HighTile()).actions if not action.move]
        for number, action in enumerate(throws):
            place = {"round": round_, "seat": seat, "number": number, "dice": len(action.roll)}
            assert box.roll({"seed": seed, **place}) == list(action.roll)


def test_daily_dice_are_the_daily_games():
    rolled = package().evaluate(
        "box.roll({ seed: module.dailySeed(new Date(2028, 1, 29, 23, 59)) })"
    )
    assert rolled == list(stb.Game.daily(datetime.date(2028, 2, 29)).roll())


def test_fresh_seeds_differ_and_can_be_rolled():
    seeds = package().evaluate("Array.from({ length: 9 }, module.freshSeed)")
    assert len(set(seeds)) == 9
    assert 2**40 < max(seeds) < 2**53


def test_a_box_describes_its_rules():
    rules = stb.Rules(3, rows=2, dice=[4, [2, 2, 5]], lives=2, instant_win=True)
    box = package(rules)
    assert box.evaluate("{ ...box, settings: undefined }") == {
        "name": None,
        "description": rules.describe(),
        "rows": [["1f", "2f", "3f"], ["3b", "2b", "1b"]],
        "dice": [[1, 2, 3, 4], [2, 5]],
        "instantWin": True,
        "hasLives": True,
        "hasWinChances": True,
        "canSolve": True,
    }
    assert box.start() == position_of(rules.board())


def test_the_standings_stay_with_the_position():
    standings = {"totals": [3, 0], "seat": 1}
    after = package(stb.Rules(4)).shut({"roll": 7, "standings": standings}, [4, 3])
    assert after == {"open": [1, 2], "lives": 0, "standings": standings}


def test_changing_an_answer_changes_no_later_one():
    box = package()
    again = "(box.diceOptions({ open: [1] }).pop(), box.diceOptions({ open: [1] }))"
    assert box.evaluate(again) == [2, 1]


def standings(text):
    return f"box.hint({{ standings: {{ {text} }} }})"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("box.score()", "a position must be an object, not undefined"),
        ("box.score([1, 2])", "a position must be an object, not [1,2]"),
        ("box.hint({ tiles: [1] })", 'unknown field "tiles" in a position'),
        ("box.score({ open: 5 })", "open must be an array"),
        ("box.score({ open: null })", "open must be an array"),
        ("box.score({ open: [10] })", "there is no tile 10: this box has 1, 2,"),
        ("box.score({ open: ['5'] })", 'there is no tile "5"'),
        ("box.score({ open: [5n] })", "there is no tile this BigInt"),
        ("box.score({ open: new Set([5]) })", "not this Set"),
        ("box.score(new Map())", "must be an object, not this Map"),
        ("box.score(Promise.resolve({}))", "must be an object, not this Promise"),
        ("box.score({ open: [1, , 2] })", "there is no tile undefined"),
        ("box.score({ open: [5, 5] })", "tile 5 is listed twice"),
        ("box.score({ lives: 1 })", "lives must be a whole number from 0 to 0, not 1"),
        ("box.moves({})", "needs a roll"),
        ("box.moves({ roll: 13 })", "the dice can't make 13"),
        ("box.moves({ roll: NaN })", "the dice can't make NaN"),
        ("box.moves({ roll: '8' })", '"8" is no roll of these dice: give 2 faces'),
        ("box.moves({ roll: [1, 2, 3] })", "[1,2,3] is no roll of these dice"),
        ("box.moves({ roll: [7, 1] })", "the dice can't show [7,1]"),
        ("box.moves({ roll: ['3', 1] })", "the dice can't show"),
        ("box.shut({ roll: 8 }, [5])", "5 is no move for the roll 8"),
        ("box.shut({ roll: 8, open: [8] }, [5, 3])", "already shut: 3, 5"),
        ("box.miss({ roll: 8 })", "8 is no miss"),
        ("box.choose('tough', {})", 'unknown CPU "tough"'),
        ("box.choose('level:10.5', {})", 'from 0 to 10, as in level:4.5, not "level:10.5"'),
        ("box.choose('level:', {})", "a level must be a number"),
        ("box.choose('level:N', {})", "a level must be a number"),
        ("box.choose('cost', {})", 'unknown CPU "cost"'),
        ("box.choose('easy', { open: [] })", "the box is shut"),
        ("box.choose('easy', { open: [1], roll: 5 })", "no move makes 5"),
        ("box.hint({ goal: 'win' })", 'unknown goal "win"'),
        ("box.hint({ goal: () => NaN })", "the goal must give a finite number, not NaN"),
        ("box.hint({ rivals: { 1: 'easy' } })", "rivals need standings"),
        ("box.score({ goal: 'shut' })", 'unknown field "goal"'),
        ("box.roll({})", "seed must be a whole number"),
        ("box.roll({ seed: 2 ** 53 })", "seed must be a whole number from 0 to 9007199254740991"),
        ("box.roll({ seed: 1, round: -1 })", "round must be a whole number"),
        ("box.roll({ seed: 1, dice: 3 })", "can't throw 3 dice"),
        ("module.dailySeed('2026-02-30')", "must be a valid Date"),
        ("module.dailySeed(new Date(NaN))", "must be a valid Date"),
        (standings("totals: [], seat: 0"), "the number of totals must be"),
        (standings("totals: Array(65).fill(0), seat: 0"), "at most 64 items"),
        (standings("totals: [0, 1.5], seat: 0"), "each of totals must be a whole number"),
        (standings("totals: [0, 0], seat: 2"), "seat must be a whole number from 0 to 1"),
        (standings("totals: [0], seat: 0, rounds_left: 2"), 'unknown field "rounds_left"'),
        (standings("totals: [0], seat: 0, roundsLeft: 1000"), "from 0 to 999"),
        (standings("totals: [0], seat: 0, roundsLeft: 1, ending: { until: 9 }"), "not both"),
        (standings("totals: [0], seat: 0, ending: {}"), "an ending is"),
        (standings("totals: [0], seat: 0, ending: { until: 0 }"), "until must be a whole number"),
        (standings("totals: [0, 0], seat: 0, out: [1]"), "out needs an elimination"),
        (standings("totals: [9, 0], seat: 0, ending: { elimination: 9 }"), "seat 0 is out"),
        (standings("totals: [0, 9], seat: 0, ending: { elimination: 9 }, justOut: [1]"), "after"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RefusedError) as refusal:
        package().evaluate(call)
    assert message in str(refusal.value)


def test_two_rows_take_labels_and_only_possible_boards():
    box = package(stb.Rules(4, rows=2))
    with pytest.raises(RefusedError, match='tile 1 needs its row: "1f" or "1b"'):
        box.score({"open": [1]})
    with pytest.raises(RefusedError, match="4b can't be shut while 1f is open"):
        box.score({"open": ["1f"]})
