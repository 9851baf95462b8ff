from fractions import Fraction

import pytest
from reference import close

import stb_core as stb

STANDARD = stb.Rules()


def test_every_move_has_its_figures():
    board = STANDARD.board([1, 3, 6, 8])
    lowest, to_shut = stb.solve(STANDARD, exact=True), stb.solve(STANDARD, "shut", exact=True)
    advice = stb.hint(board, (4, 5), exact=True)
    assert [str(option.choice) for option in advice.options] == ["6+3", "8+1"]
    assert (advice.best, advice.goal) == (board.move([6, 3]), "score")
    for option in advice.options:
        assert option.value == option.expected_score == lowest.value(board.shut(option.choice))
        assert option.shut_chance == to_shut.value(board.shut(option.choice))
        assert option.win_chance is None


@pytest.mark.parametrize("goal", ["shut", stb.AtMost(0), stb.Maximize(lambda score: score == 0)])
def test_a_goal_sets_the_order(goal):
    advice = stb.hint(STANDARD.board([1, 3, 6, 8]), 9, goal, stb.Standings((5, 0), 1))
    assert str(advice.best) == "8+1"
    assert advice.options[0].value == advice.options[0].shut_chance
    assert advice.goal == goal
    assert all(0 < option.win_chance < 1 for option in advice.options)


def test_without_a_roll_the_dice_are_ranked():
    advice = stb.hint(STANDARD.board([1, 2, 4]))
    assert [(o.choice, round(o.expected_score, 4)) for o in advice.options] == [
        (1, 2.463),
        (2, 3.6512),
    ]
    assert type(advice.options[0].shut_chance) is float
    assert stb.hint(STANDARD.board()).best == 2


def test_rivals_rank_by_win_chance():
    advice = stb.hint(STANDARD.board([1, 4, 5]), 5, standings=stb.Standings((5, 0), 1))
    assert advice.goal == "win"
    assert [option.win_chance for option in advice.options] == [close(0.75), close(Fraction(7, 12))]
    assert stb.hint(STANDARD.board(), 5, standings=stb.Standings((9,), 0)).goal == "score"


@pytest.mark.parametrize(
    "standings", [None, stb.Standings((2, 0), 1), stb.Standings((9, 3, 5), 1, 2)]
)
def test_the_best_hint_is_what_hard_plays(standings):
    for mask in range(1, 128):
        board = stb.Board(STANDARD, mask)
        assert stb.hint(board, standings=standings).best == stb.Hard().choose_dice(board, standings)
        if board.moves(7):
            played = stb.Hard().choose_move(board, 7, standings)
            assert stb.hint(board, 7, standings=standings).best == played


def test_a_finished_turn_has_no_options():
    for advice in (stb.hint(STANDARD.board([1]), 5), stb.hint(STANDARD.board([]))):
        assert (advice.best, advice.options) == (None, ())


def test_a_box_too_large_for_win_chances_is_ranked_by_score():
    advice = stb.hint(stb.Rules(17).board(), 12, standings=stb.Standings((100, 0), 1))
    assert advice.goal == "score"
    assert {option.win_chance for option in advice.options} == {None}


def test_a_hint_prints_a_line_for_each_option():
    rules = stb.Rules()
    assert str(stb.hint(rules.board([1, 2, 3, 5, 7]), 8)).splitlines()[:2] == [
        "Shut 5+3: expected score 5.292, 17.6% to shut, 58.3% to survive the next roll",
        "Shut 7+1: expected score 5.625, 17.4% to shut, 58.3% to survive the next roll",
    ]
    chasing = stb.hint(rules.board([1]), standings=stb.Standings((1, 0), 1), exact=True)
    assert "expected score 0.833, 16.7% to shut, 58.3% to win, 16.7% to" in str(chasing.options[0])
    assert str(stb.hint(rules.board([1]), 8)) == "The turn is over."


def test_asking_for_the_goal_win_says_how_to_get_it():
    with pytest.raises(stb.GoalError, match="give standings with rivals and leave out the goal"):
        stb.hint(stb.Rules().board(), goal="win")


def test_each_option_has_its_best_chance_to_survive_the_next_roll():
    board = stb.Rules().board([1, 4, 5])
    moves = stb.hint(board, 5, exact=True).options
    assert [option.survival_chance for option in moves] == [Fraction(1, 2), Fraction(1, 6)]
    throws = {option.choice: option.survival_chance for option in stb.hint(board).options}
    assert throws == {dice: float(board.survival_chance(dice)) for dice in (1, 2)}
    assert stb.hint(board, 10).options[0].survival_chance is None


def test_a_miss_that_a_life_pays_for_does_not_end_the_turn():
    rules = stb.Rules(lives=1)
    paid, last = (stb.hint(rules.board([1], lives), 8) for lives in (1, 0))
    assert (paid.rolls_again, "roll again" in str(paid)) == (True, True)
    assert (last.rolls_again, str(last)) == (False, "The turn is over.")
    assert (paid.to_dict()["rolls_again"], paid.to_dict()["lives"]) == (True, 1)


def test_results_show_their_tiles_in_a_line_or_two():
    game = stb.Game(stb.Rules(), seed=42)
    game.enter_roll((5, 4))
    hint = game.hint()
    game.shut([8, 1])
    game.give_up()
    review = stb.review(game)
    assert list(map(repr, (hint, game.turns[0], review, review.turns[0].steps[-1]))) == [
        "<Hint for the roll 5+4 on [1, 2, 3, 4, 5, 6, 7, 8, 9], by score: 9 (7.36304), "
        "8+1 (13.3704), 6+3 (14.1376), 5+4 (14.7642), 7+2 (14.784), and 3 more>",
        "<Turn of seat 0 in round 0: shut 8+1; scored 36>",
        "<Review turns=1, luck=(3.64617), cost=(28.637)>",
        "<Decision board=[2, 3, 4, 5, 6, 7, 9], gave up, best=2, cost=22.6296>",
    ]
