"""Every reason is true, by the auditor, and few explain nothing."""

import pickle
import pickletools
import re
from collections import Counter, defaultdict

import pytest
from auditor import Audit, Question
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from manual import codes_in_the_manual
from paths import DATA
from random_rules import any_rules

import stb_core as stb

RULES = stb.Rules()
JUMBLED = stb.Maximize(lambda score: score * 7 % 50)


def audit_every_board(question):
    """The share that each code has of the decisions in a turn that follows the hints."""
    rules, weights = question.rules, Counter()
    totals = {dice: Counter(map(sum, question.box.rolls(dice))) for dice in (1, 2)}
    reached = defaultdict(float, {rules.board().mask: 1.0})

    def best(board, roll, chance):
        if len(choices := board.moves(roll) if roll else board.dice_options) == 1:
            return choices[0]
        weights[question.audit(board, roll)[0].code] += chance
        return question.hint(board, roll).best

    for mask in range(rules.board().mask, 0, -1):
        board = stb.Board(rules, mask)
        dice = best(board, None, reached[mask])
        for total in {total for one in board.dice_options for total in totals[one]}:
            chance = reached[mask] * totals[dice][total] / 6**dice
            if board.moves(total):
                reached[mask - best(board, total, chance).mask] += chance
    return {code: weight / weights.total() for code, weight in weights.items()}


@pytest.mark.parametrize("goal", ["score", "shut", "at-most", "maximize", "last round"])
@pytest.mark.parametrize(("scoring", "target"), [("sum", 7), ("count", 3), ("digits", 135)])
def test_no_reason_on_nine_tiles_is_false_and_few_explain_nothing(scoring, target, goal):
    if (scoring, goal) == ("digits", "maximize"):
        goal = "a first turn"  # Each hint would call the utility on 512 scores.
    asked = {
        "a first turn": {"standings": stb.Standings((0, 0), 0)},
        "at-most": {"goal": stb.AtMost(target)},
        "maximize": {"goal": stb.Maximize(lambda score: -(score**0.5))},
        "last round": {"standings": stb.Standings((target, 0), 1)},
    }.get(goal, {"goal": goal})
    shares = audit_every_board(Question(stb.Rules(scoring=scoring), **asked))
    print(f"\n{scoring}, {goal}:", {code: f"{share:.1%}" for code, share in shares.items()})
    assert shares.get("long-run", 0) < 0.08


def test_no_reason_in_a_best_of_three_is_false_and_few_explain_nothing():
    standings = stb.Standings((7, 0), 1, ending=stb.FirstTo(2), rounds_won=(1, 0))
    assert audit_every_board(Question(RULES, standings=standings))["long-run"] < 0.08
    reason = stb.hint(RULES.board([1, 2, 3, 4, 9]), 7, standings=standings).reason
    assert reason.text.startswith("You need 6 or less to win the round, and shutting 4+3 ")


@settings(max_examples=120)
@given(any_rules(7, instant_win=True), st.randoms(use_true_random=True))
def test_no_reason_on_random_rules_is_false(rules, luck):
    box = Question(rules).box
    scores = [box.score(mask) for mask in box.boards()]
    for asked in [
        {},
        {"goal": "shut"},
        {"goal": stb.AtMost(luck.choice(scores))},
        {"goal": JUMBLED},
        {"standings": stb.Standings((luck.choice(scores), 1), 1)},
        {"standings": stb.Standings((luck.choice(scores), 0, 0), 1)},
        {"standings": stb.Standings((0, 0), 0)},
        {"standings": stb.Standings((luck.choice(scores), 0), 1, ending=stb.FirstTo(2))},
        {"standings": stb.Standings((luck.choice(scores), 0, 0), 1, ending=stb.FirstTo(1))},
    ]:
        question, exactly = Question(rules, **asked), Question(rules, exact=True, **asked)
        for mask in [box.full, *luck.choices(box.boards()[1:], k=3)]:
            board = stb.Board(rules, mask, luck.choice(box.all_lives(mask)))
            for roll in (None, *luck.choices(box.rolls(box.dice_options(mask)[0]), k=2)):
                reasons = question.audit(board, roll)
                assert not reasons or reasons[0] == exactly.hint(board, roll).reason


def test_every_code_in_the_manual_arises_and_has_a_check():
    found = set()
    for question in [
        Question(stb.Rules(6), goal=stb.AtMost(8)),
        Question(stb.Rules(7), standings=stb.Standings((0, 0), 1)),
        Question(stb.Rules(7, scoring="count"), goal=stb.AtMost(2)),
        Question(stb.Rules(5, moves="faces")),
        Question(stb.Rules(5), goal="shut"),
        Question(stb.Rules(4), standings=stb.Standings((0, 5), 1)),
    ]:
        for board in question.rules.boards():
            for roll in (None, (4, 3), (5, 4), (6, 5)):
                found |= {reason.code for reason in question.audit(board, roll)}
    assert all(hasattr(Audit, code.replace("-", "_")) for code in found)
    found |= {"only-choice", "not-best", "gave-up-move", "gave-up-roll"}  # Each has its own test.
    assert found == codes_in_the_manual("The codes of reasons")


@pytest.mark.parametrize(
    ("tiles", "roll", "asked", "text"),
    [
        ([1, 3, 4, 5, 8], 8, {},
         "Shutting 8 leaves a move for a roll of 3, 6, 7 or 10, but shutting 5+3 doesn't."),
        ([1, 2, 4, 7], 7, {},
         "Shutting 7 lets you throw one die next, so it is safer than shutting 4+2+1."),
        ([5], None, {},
         "Throwing 1 die beats 2 dice: your chance to shut the box next roll is 1 in 6 instead "
         "of 4 in 36."),
        ([1], None, {"goal": "shut"},
         "Throwing 1 die leaves you a chance of shutting the box, but throwing 2 dice doesn't."),
        ([1, 4, 5, 6], 5, {"standings": stb.Standings((9, 0), 1)},
         "You need 8 or less to win, and shutting 5 is more likely than 4+1 to get you there next "
         "roll."),
        ([4], None, {"standings": stb.Standings((9, 0), 1)},
         "Both are as good for winning, but throwing 1 die scores less on average than 2 dice."),
        ([2, 3, 4, 5, 7], 12, {},
         "Shutting 7+5 leaves a move for a roll of 3, 4, 5 or 6, but shutting 5+4+3 doesn't."),
        ([1, 3, 4, 5, 6], 11, {},
         "Shutting 6+5 leaves a move for a roll of 4 or 7, but shutting 6+4+1 doesn't."),
        ([1, 2, 4, 6, 7, 8, 9], 12, {},
         "Shutting 8+4 is safer than 9+2+1: your chance of a move next roll is 29 in 36 instead "
         "of 25 in 36."),
        ([1, 2, 3, 4, 9], 7, {"standings": stb.Standings((7, 0), 1)},
         "You need 6 or less to win, and shutting 4+3 is more likely than 4+2+1 to get you there "
         "next roll."),
        ([1, 2, 3, 4], None, {"standings": stb.Standings((0, 5), 1)},
         "Neither leaves you a chance of winning, but throwing 2 dice scores less on average than "
         "1 die."),
        ([1, 9], 9, {}, "Shutting 9 is your only choice."),
    ],
)  # fmt: skip
def test_sentences(tiles, roll, asked, text):
    assert str(stb.hint(RULES.board(tiles), roll, **asked).reason) == text


def test_a_better_chance_is_of_the_score_that_wins():
    board = stb.Rules(scoring="count").board()
    reason = stb.hint(board, 11, standings=stb.Standings((3, 0), 1)).reason
    assert reason.text == (
        "You need 2 or less to win, and shutting 9+2 gives you a better chance than 8+3."
    )


def test_a_true_fact_that_is_a_small_part_of_the_gap_is_passed_over():
    hint = stb.hint(RULES.board(), 9)
    seven_and_two = next(one for one in hint.options if one.choice.tiles == (2, 7))
    assert hint.options[0].survival_chance > seven_and_two.survival_chance
    assert hint.why_not([7, 2]).code == "hard-tile"


def test_no_tile_is_called_hard_when_a_high_score_is_wanted():
    hint = stb.hint(RULES.board(), 9, stb.Maximize(lambda score: score))
    assert {hint.why_not(one.choice).code for one in hint.options[1:]} <= {"long-run", "close"}


def test_a_target_is_named_only_in_the_last_round():
    def facts(totals, **length):
        standings = stb.Standings(totals, 1, **length)
        return stb.hint(RULES.board([1, 4, 5, 6]), 5, standings=standings).reason.facts

    assert facts((30, 21), ending=stb.UntilTotal(30))["target"] == 8
    assert "target" not in facts((30, 21), ending=stb.UntilTotal(40))
    assert "target" not in facts((30, 21), rounds_left=1)


def test_scores_past_two_to_the_53_keep_their_digits():
    rules = stb.Rules([1, 2, 3, *range(1000, 1005)], scoring="digits")
    reason = stb.hint(rules.board(), 3).reason
    assert reason.code == "fewer-points"
    assert reason.facts["score_text"] == "310001001100210031004"


def test_why_not_takes_only_a_choice_that_there_is():
    hint = stb.hint(RULES.board(), 9)
    assert hint.why_not([9]) is None
    assert stb.hint(RULES.board([1]), 9).reason is None
    with pytest.raises(stb.MoveError, match=r"5\+3 is no move for the roll 9"):
        hint.why_not([5, 3])
    with pytest.raises(stb.BoardError, match="tiles must be a list"):
        hint.why_not(9)
    with pytest.raises(stb.RollError, match="can't throw 1 die"):
        stb.hint(RULES.board()).why_not(1)


def test_a_policys_worse_choice_is_not_praised():
    game = stb.Game(RULES)
    game.enter_roll((5, 4))
    reason = game.hint(policy=stb.Easy()).reason
    assert reason.text == "Shutting 6+2+1 was suggested, but shutting 9 is better for a low score."


def played(seats):
    game = stb.Game(RULES, seats, rounds=2, seed=3)
    while not game.is_over:
        game.play_turn(stb.Easy())
    return game


@pytest.mark.parametrize("seats", [1, 2])
def test_a_review_gives_the_hints_reason_for_each_costly_decision(seats):
    game, rivals = played(seats), {1: stb.Easy()} if seats > 1 else {}
    review, count = stb.review(game, rivals=rivals), 0
    for turn, log in zip(review.turns, game.turns, strict=True):
        known = {seat: policy for seat, policy in rivals.items() if seat != turn.seat}
        for one in turn.decisions:
            hint = stb.hint(one.board, one.roll, standings=log.standings, rivals=known)
            advice = hint.why_not(one.played) or hint.why_not(one.best_for_score)
            tense = {"played": "best" if one.played == one.best else "other"}
            assert bool(one.reason) == bool(advice)
            if advice:
                assert (one.reason.code, one.reason.facts) == (advice.code, advice.facts | tense)
            assert one.to_dict()["reason"] == (one.reason and one.reason.to_dict())
            if one.cost or one.win_cost:
                count += 1
                assert one.reason
    assert count


def test_a_review_speaks_of_the_past():
    game = stb.Game(RULES)
    for roll, tiles in ((5, 4), [8, 1]), ((6, 6), [7, 3, 2]):
        game.enter_roll(roll)
        game.shut(tiles)
    assert [one.reason.text for one in stb.review(game).turns[0].decisions] == [
        "The 9 was harder to shut than the 8 or 1, so it was the one to get rid of.",
        "Shutting 9+3 would have left a move for a roll of 2, 7, 8 or 12, but shutting 7+3+2 "
        "didn't.",
    ]
    for turn in stb.review(played(2)).turns:
        for text in (one.reason.text for one in turn.decisions if one.reason):
            assert not re.search(r"\b(is|are|now|need|doesn't|leaves|next roll)\b", text)


@settings(max_examples=30)
@given(any_rules(6, instant_win=True), st.integers(0, 2**32), st.integers(0, 5))
def test_a_review_tells_what_giving_up_gave_away(rules, seed, steps):
    game, box = stb.Game(rules, 2, seed=seed), Question(rules).box
    game.play_turn("easy")
    for _ in range(steps):
        if not game.is_over:
            game.step("random")
    assume(not game.is_over)
    board, roll, hint = game.board, game.current_roll, game.hint()
    game.give_up()
    turn = stb.review(game).turns[-1]
    last, reason = turn.steps[-1], turn.steps[-1].reason
    assert (last.played, last.roll, last.best, last.is_forced) == (None, roll, hint.best, False)
    assert last.to_dict()["played"] is None
    assert turn.score == pytest.approx(turn.expected_score - turn.luck + turn.cost)
    won = (game.places[1] == 1) / game.places.count(1)
    assert won == pytest.approx(turn.win_chance + turn.win_luck - turn.win_cost, abs=1e-9)
    if roll:
        told = reason.facts["other_score"], reason.facts["score"]
        assert told == (board.score, box.score(board.mask - hint.best.mask))
    else:
        rolls = box.rolls(hint.best)
        ways = sum(bool(box.moves(board.mask, one)) for one in rolls)
        assert reason.facts["odds"] == [ways, len(rolls)] if ways else reason is None


def test_the_words_for_giving_up():
    game = stb.Game(RULES, rounds=2)
    game.give_up()
    game.enter_roll((5, 4))
    game.give_up()
    assert [turn.steps[-1].reason.text for turn in stb.review(game).turns] == [
        "Giving up left your score at 45, but throwing 2 dice would have given you a chance of "
        "36 in 36 of a move.",
        "Giving up left your score at 45, but shutting 9 would have brought it down to 36.",
    ]


def test_a_result_says_when_a_limit_took_its_win_chances():
    game = stb.Game(stb.Rules(17), 2, seed=1)
    game.roll()
    hint = game.hint()
    for result in hint, stb.review(game), stb.review(game, win_chances=True):
        assert result.note.code == result.to_dict()["note"]["code"] == "box-too-large"
    assert str(hint).endswith(hint.note.text)
    assert stb.review(game, win_chances=False).note is None
    assert stb.hint(game.board).note is stb.review(played(2)).note is None


def test_pickles_keep_their_reasons_and_name_no_private_module():
    game = played(2)
    hint = stb.hint(RULES.board(), 9, standings=game.turns[1].standings)
    for value in (hint, hint.reason, stb.review(game)):
        stored = pickle.dumps(value)
        assert pickle.loads(stored).to_dict() == value.to_dict()
        assert not any("stb_core._" in str(word) for _, word, _ in pickletools.genops(stored))


def test_pickles_of_earlier_releases_give_what_reason_they_can():
    def stored(release, name):
        return pickle.loads((DATA / f"pickles-{release}" / f"{name}.pickle").read_bytes())

    assert stored("1.0.0", "Hint").reason is None  # It has no board.
    assert stored("1.0.0", "Decision-2").reason.facts["other"] == ["4", "2", "1"]
    solo, against, review = stored("1.1.0", "hints-and-review")
    assert solo.reason == against.reason == stb.hint(RULES.board(), 9).reason
    fresh = stb.review(played(1))
    assert review.to_dict()["turns"][0]["steps"][1]["reason"]
    for old, new in zip(review.turns, fresh.turns, strict=True):
        assert [one.reason for one in old.decisions] == [one.reason for one in new.decisions]


def test_the_commands_show_reasons(cli, tmp_path):
    assert stb.hint(RULES.board(), 9).reason.text in cli("hint", "--roll", 9).out
    (save := tmp_path / "game.json").write_text(played(1).to_json())
    costly = next(one for one in stb.review(played(1)).turns[0].decisions if one.cost)
    assert f"With {costly.board} open: {costly.reason}" in " ".join(cli("review", save).out.split())
