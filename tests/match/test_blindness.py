import pickle

import pytest
from custom_policies import Chaser, LowTile, Wavering

import stb_core as stb
from stb_core._players.blindness import is_standings_blind

RULES, FIRST = stb.Rules(4), stb.Standings((0, 0), 0)
EASY, NORMAL, HARD, BEST = stb.Easy(), stb.Normal(), stb.Hard(), stb.solve(RULES)


class Switching:
    def __init__(self, test):
        self.test = test

    def choose_dice(self, board, standings=None):
        return (BEST if self.test(standings) else EASY).choose_dice(board)

    def choose_move(self, board, roll, standings=None):
        return (BEST if self.test(standings) else EASY).choose_move(board, roll)


class Wrapping:
    def __init__(self, inner):
        self.inner = inner

    def choose_dice(self, board, standings=None):
        return stb.Easy().choose_dice(board, standings)

    def choose_move(self, board, roll, standings=None):
        return self.inner.choose_move(board, roll, standings=standings)


class Fickle(Wrapping):
    def choose_dice(self, board, standings=None):
        self.inner = HARD if len(board) > 2 else NORMAL
        return board.dice_options[0]


class Heir(stb.Normal):
    def choose_move(self, board, roll, standings=None):
        return super().choose_move(board, roll, standings)


class HardHeir(stb.Hard):
    pass


class Starred(LowTile):
    def choose_move(self, board, *rest):
        return board.moves(rest[0])[-(rest[1] is None)]


class Prying(LowTile):
    def choose_move(self, board, roll, standings=None):
        return board.moves(roll)[-(locals()["standings"] is None)]


class Declared(Chaser):
    standings_blind = True


def matches(standings):
    match standings:
        case stb.Standings(seat=0):
            return True


READINGS = [
    lambda seen: seen == FIRST,
    lambda seen: seen in [FIRST],
    lambda seen: seen in {FIRST},
    lambda seen: type(seen) is stb.Standings,
    lambda seen: isinstance(seen, stb.Standings),
    lambda seen: seen is not None,
    lambda seen: repr(seen) == repr(FIRST),
    lambda seen: pickle.loads(pickle.dumps(seen)) == FIRST,
    matches,
]


@pytest.mark.parametrize("test", READINGS)
def test_every_way_to_read_the_standings_counts(test):
    right = stb.win_chances(RULES, [BEST, NORMAL]).shares
    assert stb.win_chances(RULES, [Switching(test), NORMAL]).shares == pytest.approx(right)


def test_the_first_seat_that_compares_the_standings():
    class Comparing(Switching):
        def choose_dice(self, board, standings=None):
            return (stb.BestPlay() if standings == FIRST else EASY).choose_dice(board)

    odds = stb.win_chances(RULES, [Comparing(READINGS[0]), NORMAL])
    assert odds.shares[0] == pytest.approx(0.6006, abs=5e-5)


def test_a_known_rival_is_asked_with_its_own_standings():
    def chance(rival):
        return stb.hint(RULES.board(), standings=FIRST, rivals={1: rival}).options[0].win_chance

    assert chance(Switching(READINGS[0])) == pytest.approx(chance(EASY))
    assert chance(Switching(READINGS[3])) == pytest.approx(chance(BEST))


def test_which_policies_are_asked_only_once():
    sheet = stb.cheat_sheet(RULES)
    blind = [LowTile(), Wavering(), Heir(), Declared(), sheet, Wrapping(NORMAL), Wrapping(Heir())]
    heeding = [Chaser(), HardHeir(), Starred(), Prying(), Wrapping(HARD), Wrapping(Chaser())]
    heeding.append(Fickle(NORMAL))
    assert list(filter(is_standings_blind, blind + heeding)) == blind
