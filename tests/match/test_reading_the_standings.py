import pickle

import pytest
from custom_policies import Chaser, LowTile, Wavering

import stb_core as stb
from stb_core._match.model.seats import Steady
from stb_core._players.names import as_policy
from stb_core._players.seating import seat_all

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
    lambda seen: vars(seen)["seat"] == 0,
    lambda seen: FIRST.__eq__(seen) is True,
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


def test_only_a_policy_that_reads_nothing_is_asked_once():
    kinds_only = [Switching(test) for test in READINGS[3:6]]
    blind = [LowTile(), Wavering(), Heir(), Wrapping(NORMAL), Wrapping(Heir()), *kinds_only]
    heeding = [Chaser(), HardHeir(), Wrapping(HARD), Wrapping(Chaser()), Fickle(NORMAL)]
    heeding += [Switching(test) for test in READINGS[:3] + READINGS[6:]]
    players = seat_all(RULES, map(as_policy, blind + heeding), FIRST)
    found = [isinstance(player, Steady) for player in players]
    assert found == [True] * len(blind) + [False] * len(heeding)
