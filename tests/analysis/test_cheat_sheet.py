import pickle
import re
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest
from backends import on_each_backend
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import any_rules
from sheet_reader import SheetReader, read_base_rule, read_dice_rule, read_exception

import stb_core as stb
from stb_core._analysis.sheets.vocabulary import BEFORE_ROLL, Vocabulary, sentence
from stb_core._rules.board import state_of
from stb_core._rules.table import table_of
from stb_core._solver.graph.solver import goal_solver

GOALS = ["score", "shut", stb.AtMost(3), stb.Maximize(lambda score: score % 4)]


@cache
def small_sheet():
    return stb.cheat_sheet(stb.Rules(7), lines=3)


def assert_plays_as_it_reads(sheet):
    """On every possible board, even those that the sheet's own play never reaches."""
    rules, reader = sheet.rules, SheetReader(sheet.rules, sheet.lines)
    rolls = {dice: rules.roll_chances(dice) for dice in (1, rules.dice)}
    for board in rules.boards():
        assert sheet.choose_dice(board) == reader.choose_dice(board)
        for faces in (faces for dice in board.dice_options for faces in rolls[dice]):
            if board.moves(faces):
                assert sheet.choose_move(board, faces) == reader.choose_move(board, faces)


@pytest.mark.slow
def test_ten_lines_lose_a_third_of_what_the_high_tile_does():
    rules = stb.Rules()
    sheet = stb.cheat_sheet(rules, exact=True)
    assert len(sheet.exceptions) == 10
    assert sheet.loss < 0.077
    assert_plays_as_it_reads(sheet)
    assert sheet.loss == stb.mistakes(rules, sheet, exact=True).loss


@pytest.mark.slow
@settings(max_examples=25)
@given(any_rules(6), st.sampled_from(GOALS), st.integers(0, 4))
def test_a_sheet_does_what_it_says_and_loses_what_it_says(rules, goal, lines):
    sheet = stb.cheat_sheet(rules, goal, lines, exact=True)
    assert len(sheet.exceptions) <= lines
    assert_plays_as_it_reads(sheet)
    found = stb.mistakes(rules, SheetReader(rules, sheet.lines), goal, exact=True)
    assert (sheet.loss, sheet.best_value) == (found.loss, found.best_value)
    assert type(sheet.loss) is Fraction
    assert sheet.loss_by_lines[lines] == pytest.approx(float(sheet.loss), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        stb.Rules(4, rows=2, faces=4),
        stb.Rules([1, 1, 2, 2, 3, 4, 5], faces=4, points={1: 7}),
        stb.Rules(6, lives=1, doubles_earn_life=True, dice=[4, 6], scoring="count"),
        stb.Rules(7, moves="faces", opening_tile=2, unlucky=[4]),
        stb.Rules(7, operations=["sum", "product"], faces=4, one_die="required"),
    ],
    ids=repr,
)
def test_exceptions_under_open_rules(rules):
    sheet = stb.cheat_sheet(rules, lines=3)
    assert len(sheet.exceptions) == 3
    assert_plays_as_it_reads(sheet)
    assert sheet.loss == pytest.approx(stb.mistakes(rules, sheet).loss)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        stb.Rules(3, rows=2, faces=3),
        stb.Rules([1, 1, 2, 3], points={1: 5}, moves="faces", faces=3, lives=2),
        stb.Rules(5, faces=2, dice=3, doubles_earn_life=True),
    ],
)
def test_every_sentence_that_could_be_written_means_what_it_says(rules):
    table, boards = table_of(rules), list(rules.boards())
    words = Vocabulary(table)
    moves = {mask: stb.Move(rules, mask) for mask in words.moves}
    for condition in list(words.conditions())[2:]:
        *_, holds = read_exception(sentence("prefer a single tile", condition.text))
        truth = [condition.holds(state_of(board)) for board in boards]
        assert list(map(holds, boards)) == truth
        assert list(map(read_dice_rule(words.dice_rule(condition)), boards)) == truth
    shuffled = [*words.numbers[1:], words.numbers[0]]
    for base in [*words.plain_bases(), *(words.base(aim, shuffled) for aim in words.aims())]:
        key = read_base_rule(base.text, rules)
        keys = [key(moves[mask]) for mask in base.moves]
        assert keys == sorted(keys, reverse=True), base.text

    preferences = words.dice_preferences()
    for scope in {words.any_roll, *words.scopes.values()}:
        kinds = sorted({words.moves[m] for roll in scope.rolls for m in table.tile_sets(roll)})
        preferences += words.about_tiles(scope)
        for better, worse in pairwise(kinds):
            preferences += words.about_moves(scope, better, worse)
    for text, rolls, wanted, shunned in preferences:
        is_about_dice, in_scope, prefers, _ = read_exception(sentence(text))
        assert is_about_dice == (BEFORE_ROLL in rolls)
        for faces in [] if is_about_dice else table.rolls:
            assert in_scope(faces) == (table.reduced(faces) in rolls), text
        choices = {dice: dice for dice in table.dice_counts}
        if not is_about_dice:
            choices = {mask: moves[mask] for roll in rolls for mask in table.tile_sets(roll)}
        assert {(a, b) for a in choices for b in choices if prefers(choices[a], choices[b])} == {
            (a, b) for a in wanted for b in shunned
        }, text


@pytest.mark.slow
def test_more_lines_never_lose_more():
    sheet = small_sheet()
    shorter = [stb.cheat_sheet(sheet.rules, lines=lines).loss for lines in range(3)]
    assert sheet.loss_by_lines == (*shorter, sheet.loss)
    assert shorter[0] > shorter[1] > shorter[2] > sheet.loss > 0
    assert sheet.value == pytest.approx(stb.evaluate(sheet.rules, sheet).mean)


@pytest.mark.slow
def test_the_sheet_is_the_same_on_each_back_end_and_in_fractions():
    def work():
        goal_solver.cache_clear()
        return stb.cheat_sheet(stb.Rules(7), lines=3)

    assert on_each_backend(work) == [small_sheet()] * 2
    assert stb.cheat_sheet(stb.Rules(7), lines=3, exact=True).lines == small_sheet().lines


@pytest.mark.parametrize("tiles", [[1], [2], [13], [1, 2, 3]])
def test_a_sheet_that_is_perfect_stops_growing(tiles):
    reports = []
    rules = stb.Rules(tiles, one_die="never")
    sheet = stb.cheat_sheet(rules, lines=50, progress=lambda *both: reports.append(both))
    assert (sheet.loss, len(sheet.loss_by_lines), sheet.exceptions) == (0, 51, ())
    assert "just as the best play does" in str(sheet)
    assert (reports[0], reports[-1]) == ((0, 52), (52, 52))


def test_a_sheet_answers_for_a_roll_that_its_rules_never_throw():
    rules = stb.Rules(4, one_die="never")
    assert stb.cheat_sheet(rules, lines=1).choose_move(rules.board(), [1]).tiles == (1,)


def test_a_sheet_plays_games_and_travels():
    sheet = small_sheet()
    first = stb.Game(sheet.rules, seed=1).play_turn(sheet)
    pickled = pickle.dumps(sheet)
    assert b"_players" not in pickled
    assert stb.Game(sheet.rules, seed=1).play_turn(pickle.loads(pickled)) == first
    with pytest.raises(stb.BoardError, match="is for Rules"):
        sheet.choose_dice(stb.Rules().board())
    with pytest.raises(stb.MoveError, match="no move"):
        sheet.choose_move(sheet.rules.board([1]), 5)


def test_the_text_and_the_page_hold_every_sentence_and_the_loss():
    sheet = small_sheet()
    for shown in " ".join(str(sheet).split()), re.sub("<.*?>", "", sheet.html()):
        assert all(line in shown for line in sheet.lines)
        assert f"{sheet.value:.3f} on average, {sheet.loss:.3f} points more" in shown
    assert sheet.to_row().items() >= {"tiles": "1 2 3 4 5 6 7", "exceptions": 3}.items()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rules": "standard"}, stb.RulesError, "expected Rules"),
        ({"goal": "win"}, stb.GoalError, "unknown goal"),
        ({"lines": -1}, stb.OptionError, "from 0 to 50"),
        ({"lines": 2.5}, stb.OptionError, "whole number"),
        ({"lines": 51}, stb.LimitError, "the limit is 50"),
        ({"progress": 1}, stb.OptionError, "must be a function"),
        ({"rules": stb.Rules(17)}, stb.LimitError, "limit for cheat sheets is 65,536"),
        ({"rules": stb.Rules(16, dice=5)}, stb.LimitError, "for cheat sheets is 4,194,304"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        stb.cheat_sheet(**{"rules": stb.Rules()} | options)
