import copy
import datetime
import json

import numpy as np
import pytest
from custom_policies import Fixed
from paths import DATA

import stb_core as stb

STANDARD = stb.Rules()
PLAYTHROUGHS = json.loads((DATA / "playthroughs.json").read_text())


def score(game, points):
    """Play a turn on tiles 1, 2 and 4 with one die that ends on these points."""
    for tile in (4, 2, 1):
        if not points & tile:
            game.enter_roll((tile,))
            game.shut([tile])
    if points:
        game.enter_roll((6, 6))


def played(scores, players, instant_win=False, **length):
    game = stb.Game(stb.Rules([1, 2, 4], instant_win=instant_win), players, **length)
    for points in scores:
        score(game, points)
    return game


def transcript(preset):
    """Hard, Easy and a random policy for two rounds, a line for each turn."""
    rules = stb.Rules.preset(preset)
    game, policies = stb.Game(rules, 3, 2, seed=2026), [stb.Hard(), stb.Easy(), stb.RandomPolicy()]
    while not game.is_over:
        game.play_turn(policies[game.seat])
    return [
        " ".join(str(action.move or list(action.roll)) for action in turn.actions)
        + f" = {turn.score}"
        for turn in game.turns
    ]


@pytest.mark.slow
@pytest.mark.parametrize("preset", stb.Rules.PRESETS)
def test_golden_playthroughs(preset):
    assert transcript(preset) == PLAYTHROUGHS[preset]


def test_a_refused_move_leaves_the_roll_standing():
    game = stb.Game(STANDARD)
    game.enter_roll((1, 2))
    with pytest.raises(stb.MoveError, match=r"3\+2\+1 is no move for the roll 1\+2"):
        game.shut([1, 2, 3])
    with pytest.raises(stb.GameError, match=r"the roll 1\+2 stands"):
        game.roll()
    assert (game.current_roll, game.board) == ((1, 2), STANDARD.board())
    assert game.pick([1]).equation == "1 + ? = 3"


def test_shutting_the_last_tile_ends_the_turn_at_once():
    game = stb.Game(stb.Rules([5]), players=2)
    game.enter_roll(np.array([2, 3]))
    game.shut([5])
    assert (game.seat, game.totals, game.current_roll, game.turns[0].score) == (1, (0, 0), None, 0)


def test_totals_add_up_and_equal_ones_share_a_place():
    game = played([3, 1, 7, 2, 4], 3, rounds=2)
    assert (game.round, game.seat, game.standings) == (1, 2, stb.Standings((5, 5, 7), 2))
    score(game, 0)
    assert (game.is_over, game.totals, game.places, game.standings) == (
        True,
        (5, 5, 7),
        (1, 1, 3),
        None,
    )
    with pytest.raises(stb.GameError, match="the game is over"):
        game.roll()
    assert game.undo().move.tiles == (1,)
    assert (game.is_over, game.current_roll) == (False, (1,))


def test_an_instant_win_needs_a_rival():
    game = played([1, 7, 2, 1, 0], 3, instant_win=True, rounds=5)
    assert (game.is_over, game.places) == (True, (2, 1, 2))
    assert not played([0], 1, instant_win=True, rounds=2).is_over


def test_elimination_skips_seats_that_are_out():
    game = played([7, 1, 2, 1, 2, 2], 3, ending=stb.Elimination(8))
    assert (game.out, game.seat, game.rounds, game.standings.rounds_left) == ((0,), 1, None, None)
    score(game, 7)
    assert not game.is_over
    score(game, 3)
    assert (game.is_over, game.totals, game.places) == (True, (8, 10, 7), (3, 2, 1))


def test_when_all_go_out_in_one_round_the_lowest_of_them_wins():
    game = played([7, 6, 6, 1, 1, 1, 5, 4], 3, ending=stb.Elimination(8))
    assert (game.is_over, game.totals, game.places) == (True, (8, 12, 11), (3, 2, 1))


def test_playing_until_a_total_finishes_the_round():
    game = played([7, 1, 3, 7, 2], 3, ending=stb.UntilTotal(10))
    assert not game.is_over
    score(game, 1)
    assert (game.is_over, game.places) == (True, (3, 1, 2))


def test_rolls_do_not_depend_on_the_moves():
    def rolls(policy):
        game = stb.Game(stb.Rules(one_die="never"), 2, 3, seed=5)
        while not game.is_over:
            game.play_turn(policy)
        return [[action.roll for action in turn.actions if not action.move] for turn in game.turns]

    easy, hard = rolls(stb.Easy()), rolls(stb.RandomPolicy())
    assert easy != hard
    assert all(a[: len(b)] == b[: len(a)] for a, b in zip(easy, hard, strict=True))


def test_one_die_takes_the_first_face_and_undo_repeats_it():
    game = stb.Game(stb.Rules(6), seed=np.int64(9))
    both = game.roll()
    game.undo()
    assert game.roll(1) == both[:1]


def test_restart_repeats_the_seed_and_a_new_game_draws_another():
    game = stb.Game(STANDARD, ["Left", "Right"], rounds=3)
    first = game.play_turn(stb.RandomPolicy())
    game.restart()
    assert game.actions == ()
    assert game.play_turn(stb.RandomPolicy()) == first
    other = game.new_game()
    assert (other.players, other.rounds, other.actions) == (game.players, 3, ())
    assert other.seed != game.seed


def test_daily_dice_are_the_same_for_every_seat():
    day = datetime.date(2026, 1, 1)
    game, solo = stb.Game.daily(day, players=3), stb.Game.daily(datetime.datetime(2026, 1, 1, 23))
    turns = [game.play_turn(stb.HighTile()) for _ in range(3)] + [solo.play_turn(stb.HighTile())]
    assert len({tuple(action.roll for action in turn.actions) for turn in turns}) == 1
    assert (game.rules, game.day, solo.day) == (STANDARD, day, day)


def test_a_policy_can_take_over_in_the_middle_of_a_turn():
    game = stb.Game(STANDARD, 2, seed=3)
    game.play_turn(stb.Easy())
    rolled, moved = game.step(stb.Easy()), game.step(stb.Easy())
    assert (rolled.move, moved.roll, moved.after) == (None, rolled.roll, game.board)
    game.enter_roll((3, 4))
    turn = game.play_turn(stb.Hard())
    assert turn == game.turns[1]
    assert (turn.actions[:2], turn.score) == ((rolled, moved), game.totals[1])


def test_an_illegal_answer_is_named():
    game = stb.Game(STANDARD, seed=3)
    with pytest.raises(stb.PolicyError, match=r"answered \(9,\) to the roll 1\+5 with 1, 2, 3"):
        game.play_turn(Fixed())
    assert game.current_roll == (1, 5)


def test_hints_stay_spent():
    game = stb.Game(STANDARD, 2, seed=3)
    roll = game.roll()
    assert game.hint() == stb.hint(game.board, roll, standings=game.standings)
    assert game.hint(policy=stb.Easy()).best == stb.Easy().choose_move(game.board, roll)
    game.undo()
    assert game.hints_used == stb.Game.from_json(game.to_json()).hints_used == (2, 0)


def test_a_copy_plays_on_by_itself():
    game = stb.Game(STANDARD, seed=3)
    copy.copy(game).play_turn(stb.Easy())
    assert game.actions == ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.roll(1), "can't throw 1 die with 1, 2, .* open: throw 2 dice"),
        (lambda game: game.enter_roll((3,)), "can't throw 1 die"),
        (lambda game: game.enter_roll(8), "give the faces"),
        (lambda game: game.enter_roll((0, 7)), "can't show"),
        (lambda game: game.shut([1]), "roll first"),
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: stb.Game(STANDARD, 0), "number of seats"),
        (lambda game: stb.Game(STANDARD, "Left"), "must be a count or a list of names"),
        (lambda game: stb.Game(STANDARD, ["Left", " "]), "must be some text"),
        (lambda game: stb.Game(STANDARD, ["\x1b[31m"]), "control character"),
        (lambda game: stb.Game(STANDARD, seed=-1), "seed must be"),
        (lambda game: stb.Game.daily("2026-01-01"), "datetime.date"),
        (lambda game: stb.Elimination(0), "not 0"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(stb.StbError, match=message):
        call(stb.Game(STANDARD))


def test_a_turn_prints_its_actions():
    game = stb.Game(STANDARD)
    game.enter_roll((1, 1))
    game.shut([2])
    assert str(game.turns[0]) == "rolled 1+1, shut 2"
    game.enter_roll((1, 1))
    assert str(game.turns[0]) == "rolled 1+1, shut 2, rolled 1+1, no move: scored 43"


@pytest.mark.parametrize(
    "call",
    [
        lambda: stb.Game(STANDARD, {"Left", "Right"}),
        lambda: stb.Game(STANDARD).enter_roll({5, 3}),
        lambda: stb.Standings({12, 0}, 1),
        lambda: stb.Study(STANDARD.board(), {7, 5}),
        lambda: stb.win_chances(STANDARD, {stb.Easy(), stb.Normal()}),
    ],
)
def test_a_set_is_refused_where_order_matters(call):
    with pytest.raises(stb.StbError, match="has no order"):
        call()
