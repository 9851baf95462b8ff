"""A name, a function and a class without choose_dice go wherever a policy does."""

from functools import partial

import pytest

import stb_core as stb
from stb_core import versus

RULES = stb.Rules(4)
FIRST = stb.Standings((0, 0), 0)


def played(game, policy):
    game.step(policy)
    while not game.is_over:
        game.play_turn(policy)
    return game


def rolled():
    game = stb.Game(RULES, 2)
    game.enter_roll((1, 4))
    return game


USES = {
    "evaluate": lambda one: stb.evaluate(RULES, one, exact=True),
    "simulate": lambda one: stb.simulate(RULES, one, 50, seed=1).masks.tolist(),
    "turn_statistics": lambda one: stb.turn_statistics(RULES, one).left_open,
    "odds_report": lambda one: stb.odds_report(RULES.board(), policy=one).odds,
    "mistakes": lambda one: stb.mistakes(RULES, one).loss,
    "win_chances": lambda one: stb.win_chances(RULES, [one, "hard"]).shares,
    "handicap": lambda one: stb.handicap(RULES, [one, "hard"]).starting_totals,
    "cpu_for": lambda one: stb.cpu_for(RULES, one, 0.48),
    "level_of": lambda one: stb.level_of(RULES, one),
    "hint": lambda one: stb.hint(RULES.board(), standings=FIRST, rivals={1: one}),
    "review": lambda one: stb.review(played(stb.Game(RULES, 2, seed=1), one), rivals={1: one}),
    "Game.hint": lambda one: rolled().hint(policy=one),
    "versus.Game": lambda one: played(versus.Game(versus.Race(RULES), seed=1), one).actions,
    "versus.win_chances": lambda one: versus.win_chances(versus.Race(RULES), [one, "hard"]).shares,
}


def last_move(board, roll):
    return board.moves(roll)[-1]


class OnlyMoves:
    def choose_move(self, board, roll, standings=None):
        return last_move(board, roll)


class Heir(OnlyMoves, stb.Policy):
    pass


class Whole(OnlyMoves):
    def choose_dice(self, board, standings=None):
        return 2


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_each_kind_plays_as_the_object_that_it_stands_for(use):
    assert use("Easy") == use(stb.Easy())
    assert use(last_move) == use(OnlyMoves()) == use(Heir()) == use(Whole())


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_subclass_that_changes_nothing_plays_as_its_base(use):
    class Robin(stb.Hard):
        __hash__ = None

    assert use(Robin()) == use("hard")


def test_a_function_throws_one_die_only_where_it_must():
    game = stb.Game(stb.Rules(3, one_die="required"), seed=1)
    assert len(game.step(last_move).roll) == 1
    assert len(stb.Game(stb.Rules(3), seed=1).step(last_move).roll) == 2


def test_a_function_that_names_the_standings_is_shown_them():
    seen = set()

    def watching(board, roll, standings=None):
        seen.add(standings)
        return last_move(board, roll)

    stb.evaluate(RULES, watching, standings=FIRST)
    assert seen == {FIRST}


def test_results_name_each_kind():
    class Robin(stb.Cpu):
        pass

    seats = ["HIGH_TILE", "level:4.5", "shut", last_move, partial(last_move), Heir(), Robin(3)]
    names = "high-tile", "level:4.5", "shut", "last_move", "partial", "Heir", "Robin"
    assert stb.win_chances(RULES, seats).policies == names


class OnlyDice(stb.Policy):
    def choose_dice(self, board, standings=None):
        return 2


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("hrad", "hrad.*hard"),
        (lambda board: None, r"must take \(board, roll\) or .*, not \(board\)"),
        (lambda board, roll: [9], r"<lambda> answered \[9\] to the roll"),
        (OnlyDice(), "needs a choose_move method"),
        (OnlyMoves, r"pass an instance, OnlyMoves\(\)"),
    ],
)
def test_what_cannot_play_is_told_why(policy, message):
    with pytest.raises(stb.PolicyError, match=message):
        stb.evaluate(RULES, policy)
