import math

import pytest

import stb_core as stb
from stb_core import versus

STANDARD = stb.Rules()
LIVELY = stb.Rules(6, lives=1, doubles_earn_life=True)


def played(policy, rules=STANDARD, rounds=10, seed=1, players=("Ann",)):
    game = stb.Game(rules, players, rounds, seed)
    while not game.is_over:
        game.play_turn(policy)
    return game


@pytest.mark.slow
def test_the_true_level_is_mostly_within_two_standard_errors():
    cases = [
        (STANDARD, stb.Easy()),
        (STANDARD, stb.Cpu(5)),
        (stb.Rules(scoring="digits"), stb.HighTile()),
        (LIVELY, stb.RandomPolicy()),
    ]
    errors = []
    for rules, policy in cases:
        level = stb.level_of(rules, policy)
        ratings = [stb.rate(played(policy, rules, 20, seed), costliest=0) for seed in range(40)]
        errors += [(rating.level - level) / rating.standard_error for rating in ratings]
    assert 0.91 < sum(abs(error) < 2 for error in errors) / len(errors) < 0.99
    assert abs(sum(errors) / len(errors)) < 0.3


def test_games_under_mixed_rules_count_turn_by_turn():
    games = [played(stb.Easy()), played(stb.Cpu(3), LIVELY, 5, players=("Bo", "Ann"))]
    first, second = stb.rate(games[0]), stb.rate(games[1], 1)
    without_her = played(stb.Easy(), rounds=1, players=("Bo",))
    no_choice = played(stb.Easy(), stb.Rules(2, one_die="never"))
    rating = stb.rate(iter([*games, without_her, no_choice]), "Ann", costliest=999)
    assert rating.turns == 15
    assert rating.level == pytest.approx((2 * first.level + second.level) / 3)
    costs = [slip.cost for slip in rating.costliest]
    assert costs == sorted(costs, reverse=True)
    assert 10 - math.fsum(costs) / 15 == pytest.approx(rating.level)
    for slip in rating.costliest:
        assert slip.played != slip.best
        assert slip.reason.text
        actions = games[slip.game].actions
        assert any((one.round, one.board) == (slip.round, slip.board) for one in actions)
    assert stb.rate(no_choice) == stb.Rating(10, 0, 10)


def test_flawless_turns_leave_a_doubt_that_shrinks():
    few, many = (stb.rate(played(stb.Cpu(10), rounds=rounds)) for rounds in (1, 10))
    assert (few.level, many.level, many.costliest) == (10, 10, ())
    assert (few.standard_error, many.standard_error) == pytest.approx((4.4, 0.44))


def test_refusals():
    game, begun = played(stb.Easy(), rounds=1), stb.Game(STANDARD, ["Ann", "Ann"], seed=1)
    begun.roll()
    for games, player, message in [
        (game, "Bo", "no game has a player 'Bo': the players are 'Ann'"),
        (game, 1, "no game has a seat 1"),
        (game, -1, "seat"),
        (begun, 0, "seat 0 has no finished turn"),
        (begun, "Ann", "seats 0 and 1 are named 'Ann'"),
        ([], "Ann", "no finished turn"),
        (game.to_json(), "Ann", "expected a Game"),
        (versus.Game(versus.Race()), 0, "head to head: only games of whole turns"),
    ]:
        with pytest.raises(stb.GameError, match=message):
            stb.rate(games, player)


def test_every_rating_has_a_cpu():
    weak, middling = stb.rate(played(stb.Easy())), stb.rate(played(stb.Cpu(5)))
    assert weak.level < 0 < middling.level
    assert (weak.cpu, middling.cpu) == (stb.Cpu(0), stb.Cpu(middling.level))
