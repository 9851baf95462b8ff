import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from random_rules import open_rules, small_rules

import stb_core as stb
from stb_core import versus

STANDARD = stb.Rules()


def finished(rules, policy, players=1, rounds=1, seed=0):
    game = stb.Game(rules, players, rounds, seed)
    while not game.is_over:
        game.play_turn(policy)
    return game


@settings(max_examples=30)
@given(small_rules(6), st.integers(0, 999))
def test_a_score_is_what_was_expected_minus_luck_plus_cost(rules, seed):
    game = finished(rules, stb.RandomPolicy(), rounds=3, seed=seed)
    review, expected = stb.review(game), stb.solve(rules).value()
    rounding = 1e-12 * rules.board().score
    for turn in review.turns:
        assert turn.score == pytest.approx(expected - turn.luck + turn.cost, abs=rounding)
        assert (turn.win_chance, turn.win_luck, turn.win_cost) == (None, None, None)
    total = 3 * expected - review.luck[0] + review.cost[0]
    assert game.totals[0] == pytest.approx(total, abs=rounding)


@pytest.mark.parametrize("seed", range(4))
def test_with_rivals_the_same_holds_in_win_chance(seed):
    game = finished(stb.Rules(7), stb.RandomPolicy(), players=2, rounds=2, seed=seed)
    turns = stb.review(game).turns
    after = [1 - turn.win_chance for turn in turns[1:]] + [
        (game.places[1] == 1) / game.places.count(1)
    ]
    for turn, chance in zip(turns, after, strict=True):
        assert turn.win_chance + turn.win_luck - turn.win_cost == pytest.approx(chance, abs=1e-12)


@settings(max_examples=20)
@given(
    open_rules(3, instant_win=True), st.sampled_from([None, stb.UntilTotal(5)]), st.integers(0, 99)
)
def test_win_chances_add_up_under_open_rules(rules, ending, seed):
    assume(stb.solve(rules, "shut").value() < 0.9)  # Else an ending may never come.
    game = stb.Game(rules, 2, 1 if ending else 2, seed, ending)
    while not game.is_over:
        game.play_turn([stb.Hard(), stb.RandomPolicy()][game.seat])
    turns = stb.review(game).turns
    assume(not any(turn.win_chance.is_estimate for turn in turns))
    share = (game.places[turns[-1].seat] == 1) / game.places.count(1)
    for turn, chance in zip(
        turns, [1 - one.win_chance for one in turns[1:]] + [share], strict=True
    ):
        assert turn.win_chance + turn.win_luck - turn.win_cost == pytest.approx(chance, abs=1e-11)
        assert turn.seat or turn.win_cost == pytest.approx(0, abs=1e-11)


def test_hard_makes_no_mistakes():
    assert stb.review(finished(STANDARD, stb.Hard(), rounds=5)).cost == (0,)
    for turn in stb.review(finished(STANDARD, stb.Hard(), players=3, rounds=2)).turns:
        assert all(decision.played == decision.best for decision in turn.decisions)


def test_an_unfinished_turn_step_by_step():
    rules = stb.Rules([1, 2, 4, 5])
    game = stb.Game(rules)
    game.enter_roll((5,))
    game.shut([4, 1])
    game.enter_roll((1, 1))
    game.shut([2])
    (turn,) = stb.review(game).turns
    dice, luck, move, _, _, forced = turn.steps
    assert (dice.played, dice.best, round(dice.cost, 4)) == (1, 2, round(4.79270 - 3.06953, 4))
    assert luck.luck == pytest.approx(4.7927 - 2.4630, abs=1e-4)
    assert (str(move.best), move.is_forced, forced.is_forced, forced.cost) == ("5", False, True, 0)
    assert turn.score is None


def test_only_games_are_reviewed():
    with pytest.raises(stb.GameError, match="expected a Game"):
        stb.review("game.json")
    with pytest.raises(stb.GameError, match=r"head to head: use versus\.review"):
        stb.review(versus.Game(versus.Race()))


def test_a_review_reports_progress_and_gives_a_small_document():
    game, reports = stb.Game(stb.Rules(6, lives=1), 2, rounds=2, seed=3), []
    while not game.is_over:
        game.play_turn(stb.Easy())
    review = stb.review(game, progress=lambda *both: reports.append(both))
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1] == reports[0][1]
    document = review.to_dict()
    assert json.loads(json.dumps(document)) == document
    assert [seat["total"] for seat in document["seats"]] == list(game.totals)
    assert {step["lives"] for step in document["turns"][0]["steps"]} == {0, 1}
    assert json.dumps(document).count('"scoring"') == 1


@pytest.mark.slow
def test_win_chances_that_would_take_minutes_are_found_only_if_asked_for():
    game = stb.Game(stb.Rules(), 64, rounds=1_000, seed=1)
    for _ in range(600):
        game.play_turn(stb.Easy())
    review = stb.review(game)
    assert {turn.win_chance for turn in review.turns} == {None}
    assert review.note.code == "review-too-long"
    assert review.note.text in repr(review)
    short = stb.Game(stb.Rules(), 2, seed=1)
    short.play_turn(stb.Easy())
    wanted, unwanted = (stb.review(short, win_chances=one).turns[0] for one in (True, False))
    assert (wanted.win_chance > 0, unwanted.win_chance, unwanted.cost) == (True, None, wanted.cost)
