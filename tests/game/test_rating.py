import copy
import math
import random
from functools import cache
from statistics import fmean as mean

import pytest
from hypothesis import assume, given, settings
from random_rules import any_rules

import stb_core as stb
from stb_core import versus
from stb_core._game.rating import _decisions
from stb_core._odds.level_estimate import Evidence, estimate
from stb_core._players.levels import scale_for
from stb_core._players.rivals import Rivals
from stb_core._rules import turn
from stb_core._rules.board import state_of
from stb_core._rules.table import table_of

STANDARD = stb.Rules()
DIGITS = stb.Rules(scoring="digits")
ONE_TILE = stb.Rules(max_tiles=1)
LIVELY = stb.Rules(6, lives=1, doubles_earn_life=True)


def played(policy, rules=STANDARD, rounds=10, seed=1, players=("Ann",)):
    game = stb.Game(rules, players, rounds, seed)
    while not game.is_over:
        game.play_turn(policy)
    return game


@cache
def choices_by_turn(rules, policy):
    turns, rivals = long_game(rules, policy).turns, Rivals(rules, {})
    return [[one.choice for one in _decisions(0, each, rivals)] for each in turns]


def pooled_ratings(rules, policy, size):
    """From turns drawn out of one long game, which is far quicker than a game for each."""
    pool, draw = choices_by_turn(rules, policy), random.Random(1).choices
    return [estimate([Evidence(scale_for(rules), draw(pool, k=size))]) for _ in range(200)]


@cache
def long_game(rules, policy):
    return played(policy, rules, 600)


@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        *((STANDARD, policy) for policy in (stb.Easy(), stb.Cpu(0), stb.Cpu(6), stb.Cpu(9))),
        (DIGITS, stb.Cpu(6)),
        (stb.Rules(moves="simple"), stb.Cpu(0)),
        (stb.Rules(range(4, 10)), stb.Cpu(3)),
        (ONE_TILE, stb.Cpu(0)),
        (LIVELY, stb.Cpu(3)),
    ],
    ids=str,
)
def test_the_margin_covers_the_true_level(rules, policy):
    level = stb.level_of(rules, policy)
    for size in 5, 20:
        found = pooled_ratings(rules, policy, size)
        assert mean(abs(one.level - level) <= 2 * one.standard_error for one in found) >= 0.9
    if rules == STANDARD:
        assert mean(one.standard_error for one in found) <= 1.3


@settings(max_examples=15)
@given(any_rules(4))
def test_the_variance_of_a_turn_is_that_of_every_path(rules):
    scale = scale_for(rules)
    assume(scale.edge)

    @cache
    def moments(board):
        """Of the loss, by the equations of one throw, in which a roll may lead back here."""
        if board is None or board.is_shut:
            return 0, 0
        steps, throws = [], scale.dice_gaps(state_of(board))
        for dice, gap in throws.items():
            for roll, ways in table.outcomes(dice):
                chance = ways / table.all_ways / len(throws)
                moves = {move.mask: move for move in board.moves(roll)}
                if not moves:
                    steps.append((chance, gap, board.miss(roll)))
                    continue
                rolled = turn.after_roll(table, state_of(board), roll)
                for mask, lost in scale.move_gaps(rolled, list(moves)).items():
                    steps.append((chance / len(moves), gap + lost, board.shut(moves[mask], roll)))
        leaves = sum(chance for chance, _, after in steps if after != board)
        ahead = {after: moments(after) for _, _, after in steps if after != board} | {board: (0, 0)}
        first = sum(p * (gap + ahead[after][0]) for p, gap, after in steps) / leaves
        ahead[board] = first, 0
        second = sum(p * (g * g + 2 * g * ahead[to][0] + ahead[to][1]) for p, g, to in steps)
        return first, second / leaves

    table = table_of(rules)
    first, second = moments(rules.board())
    assert scale.moments[0] == pytest.approx((10, 100 * (second / first**2 - 1)))


def test_turns_without_a_real_choice_leave_the_level_open():
    rating = stb.rate(played(stb.Cpu(0), ONE_TILE, 20, seed=0))
    assert rating.level - 2 * rating.standard_error <= 0


def test_a_slip_in_a_game_of_few_choices_weighs_little():
    games = (played(stb.Cpu(0), ONE_TILE, 20, seed) for seed in range(200))
    slipped = next(game for game in games if stb.rate(game).level < 0)
    assert stb.rate(slipped).level >= -10
    assert 9 < stb.rate([played(stb.Cpu(10), rounds=20), slipped]).level < 10
    weak = played(stb.Cpu(2), rounds=20)
    mixed = stb.rate([weak, played(stb.Cpu(10), ONE_TILE, 20)])
    assert mixed.level == pytest.approx(stb.rate(weak).level, abs=0.1)


@pytest.mark.parametrize(
    ("seats", "rivals"), [(1, None), (2, None), (3, None), (2, {1: stb.Easy()})], ids=str
)
def test_following_every_hint_costs_nothing(seats, rivals):
    game = stb.Game(stb.Rules(7, scoring="digits"), seats, rounds=8, seed=2)
    while not game.is_over:
        if game.seat:
            game.play_turn(stb.Easy() if rivals else stb.Normal())
        elif game.current_roll:
            game.shut(game.hint(rivals=rivals).best)
        else:
            game.roll(game.hint(rivals=rivals).best)
    rating = stb.rate(game, rivals=rivals)
    assert (rating.level, rating.costliest) == (10, ())


@pytest.mark.parametrize("level", [0, 6])
def test_forgiving_the_hints_choices_lifts_no_one(level):
    rating = stb.rate(long_game(DIGITS, stb.Cpu(level)), costliest=0)
    assert abs(rating.level - level) < 2 * rating.standard_error < 0.5


def test_games_under_mixed_rules_make_one_rating():
    games = [played(stb.Easy()), played(stb.Cpu(7), LIVELY, 5, players=("Bo", "Ann"))]
    first, second = stb.rate(games[0]), stb.rate(games[1], 1)
    without_her = played(stb.Easy(), rounds=1, players=("Bo",))
    no_choice = played(stb.Easy(), stb.Rules(2, one_die="never"))
    passed_over = [without_her, no_choice, versus.Game(versus.Race(), ["Ann", "Bo"])]
    rating = stb.rate(iter([*games, *passed_over]), "Ann", costliest=999)
    assert rating.turns == 15
    assert first.level < rating.level < second.level
    costs = [slip.cost for slip in rating.costliest]
    assert costs == sorted(costs, reverse=True)
    assert 10 - math.fsum(costs) / 15 == pytest.approx(rating.level)
    for slip in rating.costliest:
        assert slip.played != slip.best
        assert slip.reason.facts["played"] == "other"
        assert slip.reason.facts.get("goal", "level") == "level"
        actions = games[slip.game].actions
        assert any((one.round, one.board) == (slip.round, slip.board) for one in actions)
    assert stb.rate(no_choice) == stb.Rating(10, 0, 10)


def given_up(rules, after_a_roll):
    game = stb.Game(rules, ["Ann"], seed=1)
    if after_a_roll:
        game.roll()
    game.give_up()
    return game


def test_giving_up_costs_what_playing_on_was_worth():
    at_once, rolled = (stb.rate(given_up(STANDARD, late)) for late in (False, True))
    # The best play beats par 50.03% of the time, random play 21.32%, and the full board never.
    assert at_once.level == pytest.approx(10 * (0 - 0.2132) / (0.5003 - 0.2132), abs=0.01)
    assert (at_once.costliest[0].played, at_once.costliest[0].roll) == (None, None)
    (slip,) = rolled.costliest
    assert (slip.played, sum(slip.best.tiles)) == (None, sum(slip.roll))
    assert slip.cost == pytest.approx(10 - rolled.level)
    assert slip.cost > 10
    assert stb.rate([played(stb.Cpu(10), rounds=20), given_up(ONE_TILE, False)]).level > 9.9


def test_a_turn_that_several_saves_hold_counts_once():
    game, saves = stb.Game(STANDARD, rounds=6, seed=1), []
    while not game.is_over:
        game.step(stb.Cpu(2))
        saves.append(copy.copy(game))
    assert stb.rate([game, game, *saves]) == stb.rate(game)
    assert {slip.game for slip in stb.rate(saves).costliest} == {len(saves) - 1}
    branch = next(save for save in saves if save.round == 4)
    while not branch.is_over:
        branch.play_turn(stb.Normal())
    assert stb.rate([game, branch]).turns == 6 + 2


def test_flawless_turns_leave_a_doubt_that_shrinks():
    few, many = (stb.rate(played(stb.Cpu(10), rounds=rounds)) for rounds in (1, 20))
    assert (few.level, many.level, many.costliest) == (10, 10, ())
    assert few.standard_error > 4
    assert str(many) == "level 10.0, give or take 0.7"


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
        (game.rules, stb.Easy(), "use level_of"),
        (versus.Game(versus.Race()), 0, "head to head: only games of whole turns"),
    ]:
        with pytest.raises(stb.GameError, match=message):
            stb.rate(games, player)


def test_every_rating_has_a_cpu():
    weak, middling = stb.rate(played(stb.Easy())), stb.rate(played(stb.Cpu(5)))
    assert weak.level < 0 < middling.level
    assert (weak.cpu, middling.cpu) == (stb.Cpu(0), stb.Cpu(middling.level))
