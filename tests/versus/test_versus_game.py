"""A head-to-head game: its play, undo, saves, refusals and review."""

import copy
import json
import pickle
import random

import pytest
from brute_versus import BruteVersus
from fuzzing import with_odd_value
from paths import DATA
from versus_cases import FORMS, ODD_RULES, as_int

import stb_core as stb
from stb_core import versus

RULES = stb.Rules(5)
SAMPLE = (DATA / "versus-v1.json").read_text(encoding="utf-8")
MIDWAY = (DATA / "versus-v2.json").read_text(encoding="utf-8")


def played(form, seats=2, seed=0, policy=None):
    game = versus.Game(form, seats, seed)
    while not game.is_over:
        game.play_turn(policy or stb.RandomPolicy())
    return game


def entered(form, *steps, seats=2):
    """A tuple is a roll, and a list is tiles to shut."""
    game = versus.Game(form, seats, seed=0)
    for step in steps:
        (game.enter_roll if isinstance(step, tuple) else game.shut)(step)
    return game


@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize("rules", [RULES, ODD_RULES[1], ODD_RULES[4]], ids=repr)
def test_random_play_follows_the_brute_force_and_can_be_undone(kind, rules):
    brute, luck = BruteVersus(kind.__name__, rules), random.Random(0)
    for seed in range(4):
        game, state, seen = versus.Game(kind(rules), seed=seed), brute.start, []
        while not game.is_over:
            assert (tuple(board.mask for board in game.boards), game.seat, game.ended) == state
            assert list(game.dice_options) == list(brute.offers(state))
            seen.append(game.to_dict())
            moves = brute.moves(state, game.roll(luck.choice(game.dice_options)))
            assert list(map(as_int, game.moves)) == list(moves)
            assert game.actions[-1].is_miss == (not moves)
            state = (
                moves[as_int(game.shut(luck.choice(game.moves)))] if moves else brute.missed(state)
            )
        result = brute.scored(state[0]) if isinstance(state, tuple) else state
        assert game.places == {1.0: (1, 2), 0.0: (2, 1), "tie": (1, 1)}[result]
        assert versus.Game.from_json(game.to_json()).to_dict() == game.to_dict()
        for before in reversed(seen):
            if game.undo().move:
                game.undo()
            assert game.to_dict() == before


def test_each_seat_has_the_dice_of_a_first_round_of_whole_turns():
    game, whole = played(versus.Freeze(RULES), 3, 7, stb.Normal()), stb.Game(RULES, 3, seed=7)
    for seat in range(3):
        own = [(one.roll, one.move) for one in game.actions if one.seat == seat]
        turn = whole.play_turn(stb.Normal())
        assert own == [(one.roll, one.move) for one in turn.actions][: len(own)]


def test_places_go_to_the_winners_and_then_by_score():
    game = entered(versus.Freeze(stb.Rules(3)), (1, 2), [3], (6, 6), (1,), [1], seats=4)
    assert (game.places, game.ended, game.seat, game.winners) == ((1, 3, 2, 3), (1,), 3, ())
    for step in [(6, 6), (6, 6), (2,)]:
        game.enter_roll(step)
    game.shut([2])
    game.enter_roll((6,))
    assert (game.places, game.winners, game.seat, game.points) == ((1, 3, 1, 3), (0, 2), 2, None)


def test_canoga_is_played_by_shutting_and_reopening():
    game = entered(versus.Canoga(RULES), (3, 4), [5, 2], (6, 6), (1, 3), [4], (2, 3))
    assert [move.to_dict().get("reopens") for move in game.moves] == [None, None, True]
    assert game.pick([3]).next_tiles == (2,)
    assert game.pick(reopen=True).completions == game.moves[2:]
    assert game.pick([5], reopen=True).move == game.moves[2]
    assert game.pick([2], reopen=True).code == "wrong-reopening"
    assert game.reopen([5]) == versus.Reopening(RULES, 16)
    action = game.actions[-1]
    assert (str(action), action.after, action.ends_turn) == ("reopen 5", game.board, False)
    assert ([str(one) for one in game.boards], game.points) == (
        ["1, 3, 4, 5", "1, 2, 3, 5"],
        (0, 0),
    )
    game.enter_roll((2,))
    twin = copy.copy(game)
    game.reopen([2])
    assert (game.winners, game.points, twin.is_over) == ((1,), (0, 4), False)
    for step in [[2], (4, 5), [5, 3, 1]]:
        (twin.enter_roll if isinstance(step, tuple) else twin.shut)(step)
    assert (twin.winners, twin.points) == ((1,), (0, 13))


CANOGA = versus.Canoga(RULES)
ONLY_REOPENS = (CANOGA, (3, 4), [5, 2], (6, 6), (5,), [5], (2,), [2], (1, 1))


@pytest.mark.parametrize(
    ("steps", "act", "code"),
    [
        ((CANOGA,), lambda game: game.shut([1]), "roll-first"),
        ((CANOGA,), lambda game: game.undo(), "nothing-to-undo"),
        ((CANOGA,), lambda game: game.enter_roll(7), "total-entered"),
        ((CANOGA, (1, 2)), lambda game: game.roll(), "roll-stands"),
        ((CANOGA, (1, 2)), lambda game: game.shut([4]), "not-a-move"),
        ((CANOGA, (1, 2)), lambda game: game.reopen([3]), "nothing-to-reopen"),
        (ONLY_REOPENS, lambda game: game.shut([2]), "must-reopen"),
        (ONLY_REOPENS, lambda game: game.reopen([5]), "wrong-reopening"),
        (ONLY_REOPENS, lambda game: game.pick([1], reopen=True), "wrong-reopening"),
        (ONLY_REOPENS, lambda game: game.reopen([9]), "no-such-tile"),
        ((versus.Race(RULES), (1, 2)), lambda game: game.reopen([3]), "other"),
        ((versus.Race(stb.Rules(1)),), lambda game: game.roll(2), "dice-not-allowed"),
        ((versus.Race(stb.Rules(1)),), lambda game: game.enter_roll((1, 1)), "dice-not-allowed"),
        ((versus.Race(stb.Rules(1)), (1,), [1]), lambda game: game.hint(), "game-over"),
    ],
)
def test_a_refusal_has_its_code_and_changes_nothing(steps, act, code):
    game = entered(*steps)
    before = game.to_dict()
    with pytest.raises(stb.StbError) as refused:
        act(game)
    assert (refused.value.code, game.to_dict()) == (code, before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((RULES,), "expected a form"),
        ((CANOGA, 3), "for two seats, not 3"),
        ((CANOGA, ["Ann"]), "for two seats, not 1"),
        ((versus.Race(), 99), "from 2 to 4, not 99"),
        ((CANOGA, 2, -1), "seed"),
    ],
)
def test_what_makes_no_game_is_refused(arguments, message):
    with pytest.raises(stb.GameError, match=message):
        versus.Game(*arguments)


def test_the_sample_opens_whole_and_is_written_as_it_was():
    game = versus.Game.from_json(SAMPLE)
    assert (game.form, game.players, game.hints_used) == (CANOGA, ("Zoë", "CPU"), (1, 0))
    assert {verb for one in json.loads(SAMPLE)["actions"] for verb in one} == {
        "roll", "entered", "shut", "reopen",
    }  # fmt: skip
    assert game.to_json() == SAMPLE.strip()
    assert b"stb_core._" not in pickle.dumps(game)
    assert pickle.loads(pickle.dumps(game)).to_json() == game.to_json()
    assert (game.new_game().players, game.new_game().actions) == (game.players, ())
    game.restart()
    assert (game.actions, game.hints_used) == ((), (0, 0))


@pytest.mark.parametrize("kind", FORMS)
def test_a_game_starts_from_any_position_and_keeps_it(kind):
    form, boards = kind(RULES), [RULES.board([1, 3, 4]), RULES.board([2, 3, 5])]
    given = boards[1] if kind is versus.Shared else boards
    game = versus.Game(form, seed=1, boards=given, seat=1)
    start = game.to_dict()
    assert (game.seat, game.board, game.boards[1]) == (1, boards[1], boards[1])
    assert game.hint() == versus.hint(form, given, seat=1)
    while not game.is_over:
        game.step("random")
    assert versus.review(game).turns[0].win_chance == versus.hint(form, given, seat=1).win_chance
    assert json.loads(game.to_json())["version"] == 2
    for twin in (stb.load(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert (twin.to_json(), twin.to_dict()) == (game.to_json(), game.to_dict())
        twin.restart()
        assert twin.to_dict() == twin.new_game().to_dict() == start


def test_only_a_game_with_a_start_of_its_own_takes_version_2():
    usual = versus.Game(CANOGA, seed=1).to_json()
    assert versus.Game(CANOGA, seed=1, boards=[RULES.board()] * 2, seat=0).to_json() == usual
    assert '"version":1' in usual
    assert '"version":2' in versus.Game(CANOGA, seed=1, seat=1).to_json()
    game = versus.Game.from_json(MIDWAY)
    assert game.to_json() == MIDWAY.strip()
    game.restart()
    assert [board.tiles for board in game.boards] == [(1, 2, 4), (5,), (2, 3, 4)]
    assert (game.seat, game.ended) == (2, (1,))


NEVER = stb.Rules([1, 13, 14])


@pytest.mark.parametrize(
    ("form", "start", "error", "message"),
    [
        (CANOGA, {"boards": [RULES.board(), stb.Rules().board()]}, stb.BoardError, "is for Rules"),
        (CANOGA, {"boards": [RULES.board()]}, stb.BoardError, "give the rival's too"),
        (CANOGA, {"boards": [RULES.board(), RULES.board([])]}, stb.BoardError, "game is over"),
        (CANOGA, {"boards": [[1], [2]]}, stb.BoardError, "expected a Board"),
        (CANOGA, {"seat": 2}, stb.GameError, "seat must be"),
        (CANOGA, {"ended": [1]}, stb.GameError, "is for Freeze"),
        (versus.Freeze(RULES), {"ended": [0]}, stb.GameError, "can't have ended"),
        (versus.Race(RULES), {"boards": [RULES.board()] * 3}, stb.BoardError, "3 boards for 2"),
        (versus.Race(NEVER), {"boards": [NEVER.board([13])] * 2}, stb.GameError, "already over"),
        (versus.Shared(RULES), {"boards": list(RULES.boards())[1:3]}, stb.BoardError, "one board"),
    ],
)
def test_what_is_no_position_to_start_from_is_refused(form, start, error, message):
    with pytest.raises(error, match=message):
        versus.Game(form, **start)


def test_a_damaged_save_is_refused():
    with pytest.raises(stb.SaveError, match="its format is 'stb-game'"):
        versus.Game.from_json(stb.Game(RULES).to_json())
    with pytest.raises(stb.SaveError, match="only Canoga reopens"):
        versus.Game.from_json(SAMPLE.replace('"canoga"', '"race"').replace('"shut"', '"reopen"'))
    with pytest.raises(stb.NewerVersionError):
        versus.Game.from_json(SAMPLE.replace('"version":1', '"version":3'))


@pytest.mark.parametrize("sample", [SAMPLE, MIDWAY], ids=["v1", "v2"])
def test_a_save_with_an_odd_value_is_refused(sample):
    luck, odd = random.Random(0), [None, -1, 2.5, "", "race", [], [[1]], {}, {"reopen": 0}]
    for _ in range(100):
        damaged = with_odd_value(json.loads(sample), odd, luck)
        if damaged != json.loads(sample):
            with pytest.raises(stb.SaveError):
                versus.Game.from_json(json.dumps(damaged))


@pytest.mark.parametrize("kind", FORMS)
def test_a_review_accounts_for_the_whole_result(kind):
    form = kind(RULES)
    value = versus.solve(form).value()
    for seed in range(3):
        game = played(form, seed=seed)
        review = versus.review(game)
        skill, luck = review.cost[1] - review.cost[0], review.luck[0] - review.luck[1]
        share = (0 in game.winners) / len(game.winners)
        assert value + luck + skill == pytest.approx(share, abs=1e-7)
        decisions = [one for turn in review.turns for one in turn.decisions]
        assert all(one.reason for one in decisions if one.win_cost)
        assert [one.played for one in decisions if one.roll] == [
            action.move for action in game.actions if action.move
        ]
        assert json.loads(json.dumps(review.to_dict()))["seats"][0]["place"] == game.places[0]
    assert versus.review(played(form, policy=stb.Hard())).cost == pytest.approx((0, 0), abs=1e-9)


def test_a_review_of_more_seats_says_that_it_estimates():
    review = versus.review(played(versus.Race(RULES), 4))
    assert review.turns[0].win_chance.is_estimate
    assert [turn.seat for turn in review.turns[:5]] == [0, 1, 2, 3, 0]
    with pytest.raises(stb.GameError, match=r"expected a versus\.Game"):
        versus.review(stb.Game(RULES))


@pytest.mark.parametrize("name", versus.form_names())
def test_a_form_describes_its_own_game_and_not_a_whole_turn(name):
    text = versus.form_named(name, stb.Rules(7, max_tiles=2, scoring="count")).describe()
    assert "The box has tiles 1 to 7." in text
    assert "the turn ends" not in text
    assert ("A board scores the number of open tiles." in text) == (name != "shared")
    assert ("reopens" in text, "freezes" in text) == (name == "canoga", name == "freeze")
