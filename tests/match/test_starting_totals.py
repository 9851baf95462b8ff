"""Starting totals against the brute force."""

import copy
import json
import pickle
from fractions import Fraction
from itertools import product

import pytest
from brute_match import BruteEnding, BruteMatch, turn_of
from engine_calls import call
from limits import set_limits
from paths import DATA

import stb_core as stb
from stb_core._match.exact import one_round

HARD, NORMAL, EASY, RANDOM = stb.Hard(), stb.Normal(), stb.Easy(), stb.RandomPolicy()
SMALL, SUDDEN = stb.Rules(3, faces=2), stb.Rules(3, faces=3, instant_win=True)
DIGITS = stb.Rules(3, faces=3, scoring="digits")


class Moody(stb.Policy):
    def choose_dice(self, board, standings=None):
        return board.dice_options[0]

    def choose_move(self, board, roll, standings=None):
        is_last = standings and standings.totals[standings.seat] == max(standings.totals)
        return board.moves(roll)[-1 if is_last else 0]


def near(values):
    return pytest.approx([float(value) for value in values], abs=1e-11)


def turns_of(rules, policies):
    """Hard among others replies to Hard, so the brute force takes its turns as they are played."""
    if all(policy == HARD for policy in policies):
        return [None] * len(policies)
    return [turn_of(rules, policy) for policy in policies]


@pytest.mark.parametrize(
    ("rules", "policies", "rounds", "totals"),
    [
        (SMALL, [HARD, HARD], 1, (2, 0)),
        (SMALL, [HARD, HARD], 2, (1, 4)),
        (SMALL, [HARD, EASY], 2, (13, 0)),
        (SMALL, [HARD, EASY], 2, (0, 500)),
        (SMALL, [EASY, EASY, EASY], 2, (0, 3, 0)),
        (SMALL, [Moody(), NORMAL], 2, (0, 1)),
        (SUDDEN, [HARD, HARD, HARD], 1, (3, 0, 1)),
        (SUDDEN, [EASY, HARD, RANDOM, HARD], 1, (0, 9, 2, 1)),
        (SUDDEN, [HARD, HARD], 2, (2**53 - 1, 0)),
        (DIGITS, [HARD, EASY, HARD], 1, (11, 0, 100)),
    ],
)
def test_win_chances_equal_the_brute_force(rules, policies, rounds, totals):
    right = BruteMatch(rules, rounds, turns_of(rules, policies)).shares(totals)
    odds = stb.win_chances(rules, policies, rounds, starting_totals=totals, exact=True)
    assert [*odds.shares, odds.tie_chance] == right
    odds = stb.win_chances(rules, policies, rounds, starting_totals=totals)
    assert [*odds.shares, odds.tie_chance] == near(right)
    assert odds.starting_totals == totals
    assert [seat["starting_total"] for seat in odds.to_dict()["seats"]] == list(totals)


@pytest.mark.parametrize("kind", [stb.Elimination, stb.UntilTotal])
@pytest.mark.parametrize(
    ("rules", "policies", "totals"),
    [(SMALL, [HARD, HARD], (3, 1)), (SMALL, [EASY, EASY], (0, 4)), (SUDDEN, [EASY] * 3, (4, 2, 3))],
)
def test_endings_agree_with_the_brute_force(kind, rules, policies, totals):
    brute = BruteEnding(rules, kind(5), turns_of(rules, policies))
    odds = stb.win_chances(rules, policies, ending=kind(5), starting_totals=totals)
    assert [*odds.shares, odds.tie_chance] == near(brute.shares(totals, 0, (*range(len(totals)),)))


@pytest.mark.parametrize("length", [{"rounds": 2}, {"ending": stb.Elimination(9)}])
def test_simulated_games_start_from_the_totals(length, monkeypatch):
    match = {"rules": SMALL, "policies": [HARD, EASY], "starting_totals": (4, 0), **length}
    right = stb.win_chances(**match).shares[0]
    set_limits(monkeypatch, MAX_MATCH_WORK=0)
    odds = stb.win_chances(**match)
    assert odds.is_simulated
    assert abs(odds.shares[0] - right) < 3 * odds.standard_errors[0] < 0.5 - right


def test_stakes_equal_the_brute_force():
    right = BruteMatch(SUDDEN, 1, [None] * 3, shut_pays=Fraction(3)).shares((2, 0, 1))
    stakes = stb.stakes(SUDDEN, 3, 3, exact=True, starting_totals=(2, 0, 1))
    assert list(stakes.gains) == right[:3]
    assert [seat["starting_total"] for seat in stakes.to_dict()["seats"]] == [2, 0, 1]


@pytest.mark.parametrize("rivals", [None, {1: EASY}])
def test_hints_and_reviews_count_the_totals(rivals):
    turns = [None, rivals and turn_of(SMALL, EASY)]
    right = BruteMatch(SMALL, 2, turns).shares((3, 0))[0]
    game = stb.Game(SMALL, 2, 2, seed=1, starting_totals=(3, 0))
    assert game.hint(rivals=rivals).options[0].win_chance == pytest.approx(right)
    while not game.is_over:
        game.play_turn(NORMAL)
    review = stb.review(game, rivals=rivals)
    assert review.turns[0].win_chance == pytest.approx(right)
    scores = [sum(turn.score for turn in game.turns if turn.seat == seat) for seat in (0, 1)]
    assert review.totals == game.totals == (3 + scores[0], scores[1])


def test_a_game_keeps_its_starting_totals():
    game = stb.Game(SMALL, 2, seed=3, ending=stb.Elimination(9), starting_totals=iter([8, 0]))
    assert (game.totals, game.places) == ((8, 0), (2, 1))
    game.play_turn(EASY)
    for twin in (
        stb.Game.from_json(game.to_json()),
        pickle.loads(pickle.dumps(game)),
        copy.copy(game),
    ):
        assert twin.to_dict() == game.to_dict()
        twin.restart()
        assert twin.totals == twin.new_game().totals == twin.starting_totals == (8, 0)


def test_only_a_save_that_uses_them_takes_version_3():
    assert stb.Game(SMALL, 2, 1, 0, starting_totals=(0, 0)).to_json() == (
        stb.Game(SMALL, 2, 1, 0).to_json()
    )
    text = (DATA / "game-v3-starting-totals.json").read_text().strip()
    game = stb.Game.from_json(text)
    assert (json.loads(text)["version"], game.starting_totals) == (3, (10, 0))
    assert game.totals == (10 + game.turns[0].score, 0)
    assert game.to_json() == text


@pytest.mark.parametrize(
    ("totals", "message"),
    [
        ((1,), "one total for each seat, so 2"),
        ((), "one total for each seat"),
        (iter(int, 1), "one total for each seat"),
        ((0, 45), "45 already reaches the ending's 45"),
        ((-1, 0), "whole number from 0"),
        ((1.5, 0), "whole number"),
        ((2**53, 0), "the limit is"),
        ("10", "must be a list"),
        ({10, 0}, "has no order"),
    ],
)
def test_bad_totals_are_refused(totals, message):
    for kind, seats in product((stb.Elimination, stb.UntilTotal), (2, [EASY, EASY])):
        make = stb.Game if seats == 2 else stb.win_chances
        with pytest.raises(stb.StbError, match=message):
            make(SMALL, seats, ending=kind(45), starting_totals=totals)


BOX = stb.Rules(4, faces=3)


def test_the_last_seats_play_is_solved_once_for_any_starting_totals(monkeypatch):
    rules, solved, solve = stb.Rules(7, scoring="digits"), [], one_round._solved

    def odds(*totals):
        return stb.win_chances(rules, [HARD, HARD], starting_totals=totals)

    one_round._last_seat.cache_clear()
    fresh = odds(0, 30)
    one_round._last_seat.cache_clear()
    for total in (0, 7, 29, 31):
        odds(0, total)
    assert odds(0, 30) == fresh
    monkeypatch.setattr(one_round, "_solved", lambda *a: solved.append(len(a[1])) or solve(*a))
    odds(0, 30)
    assert solved == [1]


def test_the_engine_takes_them():
    game = stb.Game(stb.Rules(), 2, seed=42, starting_totals=(10, 0))
    state = call("new_game", players=2, seed=42, starting_totals=[10, 0])
    assert state == {**game.to_dict(), "save": game.to_json()} | {"save": game.to_json()}
    assert [(seat["starting_total"], seat["total"]) for seat in state["seats"]] == [
        (10, 10),
        (0, 0),
    ]
    played = call("play", save=state["save"], actions=[{"action": "roll"}])
    game.roll()
    assert played == game.to_dict() | {
        "save": game.to_json(),
        "outcomes": [{"events": [game.actions[0].to_dict()]}],
    }
    rules, match = BOX.to_dict(), {"policies": ["hard", "easy"], "until": 9}
    even = stb.handicap(BOX, [HARD, EASY], ending=stb.UntilTotal(9))
    assert call("handicap", rules=rules, **match) == even.to_dict()
    totals = list(even.starting_totals)
    assert call("win_chances", rules=rules, starting_totals=totals, **match) == even.to_dict()
    stakes = stb.stakes(BOX, starting_totals=(2, 0))
    assert call("stakes", rules=rules, starting_totals=[2, 0]) == stakes.to_dict()
