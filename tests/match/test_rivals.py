import pytest
from brute_match import BruteEnding, BruteMatch, turn_of
from custom_policies import Chaser, LowTile

import stb_core as stb

STANDARD, TINY = stb.Rules(), stb.Rules(3, faces=3)
HARD, EASY, NORMAL = stb.Hard(), stb.Easy(), stb.Normal()


def chance(rules, standings, rivals):
    return stb.hint(rules.board(), standings=standings, rivals=rivals).options[0].win_chance


def brute_turns(rules, seats, me, rivals):
    return [None if seat == me else turn_of(rules, rivals.get(seat, HARD)) for seat in range(seats)]


@pytest.mark.slow
@pytest.mark.parametrize("instant_win", [False, True])
@pytest.mark.parametrize(
    ("scoring", "totals", "seat", "rounds", "rivals"),
    [
        ("sum", (0, 0), 0, 1, {1: EASY}),
        ("digits", (3, 0), 1, 2, {0: stb.RandomPolicy()}),
        ("sum", (2, 0, 1, 0), 1, 1, {0: EASY, 3: LowTile()}),
        ("count", (1, 0, 0), 1, 2, {0: EASY}),
        ("count", (1, 0, 0), 0, 2, {1: EASY, 2: NORMAL}),
        ("sum", (2, 1), 0, 2, {1: Chaser()}),
    ],
)
def test_a_hint_is_the_best_reply_to_known_rivals(
    scoring, totals, seat, rounds, rivals, instant_win
):
    rules = TINY.replace(scoring=scoring, instant_win=instant_win)
    match = BruteMatch(rules, rounds, brute_turns(rules, len(totals), seat, rivals))
    best, standings = match.best_play(totals, seat), match.standings(totals, seat)
    for mask in match.game.boards()[1:]:
        advice = stb.hint(stb.Board(rules, mask), standings=standings, rivals=rivals)
        win = advice.options[0].win_chance
        assert (win, win.is_estimate) == (pytest.approx(float(best.value(mask)), abs=1e-12), False)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [stb.Elimination(3), stb.UntilTotal(3)])
@pytest.mark.parametrize(
    ("seats", "rivals"), [(2, {1: EASY}), (3, {1: EASY, 2: NORMAL}), (2, {1: Chaser()})]
)
def test_known_rivals_under_an_ending(ending, seats, rivals):
    match, state = (
        BruteEnding(TINY, ending, brute_turns(TINY, seats, 0, rivals)),
        ((1,) * seats, 0, (*range(seats),)),
    )
    found = chance(TINY, match.standings(*state), rivals)
    assert (found, found.is_estimate) == (pytest.approx(match.shares(*state)[0], abs=1e-11), False)


def test_knowing_the_rival_is_worth_at_least_what_hard_wins():
    for rounds in (1, 3):
        standings = stb.Standings((0, 0), 0, rounds - 1)
        unaware = stb.win_chances(STANDARD, [HARD, EASY], rounds).shares[0]
        assert unaware < chance(STANDARD, standings, {1: EASY}) < unaware + 0.002
        assert chance(STANDARD, standings, {1: HARD}) == chance(STANDARD, standings, None)


def test_too_many_totals_get_an_estimate_with_the_rivals_own_play():
    rivals = {1: EASY, 2: NORMAL, 3: LowTile()}
    found = chance(STANDARD, stb.Standings((0,) * 4, 0, 4), rivals)
    plain = stb.win_chances(STANDARD, [stb.solve(STANDARD), *rivals.values()], 5).shares[0]
    assert found.is_estimate
    assert plain <= found < plain + 0.002


def test_a_last_round_against_steady_rivals_is_exact_for_any_number():
    found = chance(
        STANDARD.replace(scoring="digits"),
        stb.Standings((0,) * 64, 0),
        dict.fromkeys(range(1, 64), EASY),
    )
    assert not found.is_estimate
    assert 0.05 < found < 0.2


def test_a_policy_that_changes_is_asked_again():
    class Moody(LowTile):
        end = -1

        def choose_move(self, board, roll, standings=None):
            return board.moves(roll)[self.end]

    rival, standings = Moody(), stb.Standings((0, 0), 0)
    before, rival.end = chance(stb.Rules(6), standings, {1: rival}), 0
    assert chance(stb.Rules(6), standings, {1: rival}) < before - 0.05


def test_a_game_and_its_review_take_rivals():
    game, rivals = stb.Game(STANDARD, 2, rounds=2, seed=5), {1: EASY}
    first = game.hint(rivals=rivals).options[0].win_chance
    assert first > 0.9
    while not game.is_over:
        game.play_turn(rivals.get(game.seat, HARD))
    turns = stb.review(game, rivals=rivals).turns
    assert turns[0].win_chance == first
    assert turns[1].win_chance == stb.review(game).turns[1].win_chance
    last = turns[-1]
    assert last.win_chance + last.win_luck - last.win_cost == pytest.approx(
        float(game.places[1] == 1), abs=1e-12
    )


@pytest.mark.parametrize(
    ("standings", "rivals", "message"),
    [
        (None, {1: EASY}, "rivals need standings"),
        (stb.Standings((0, 0), 0), [EASY], "must map seats to policies"),
        (stb.Standings((0, 0), 0), {0: EASY}, "seat 0 is the one to play"),
        (stb.Standings((0, 0), 0), {2: EASY}, "from 0 to 1"),
        (stb.Standings((0, 0), 0), {1: 7}, "is no policy"),
    ],
)
def test_bad_rivals_are_named(standings, rivals, message):
    with pytest.raises(stb.StbError, match=message):
        stb.hint(STANDARD.board(), 8, standings=standings, rivals=rivals)
