"""Each reason's facts are counted again by the brute force, which shares no code with them."""

import json
import pickle
import pickletools
import re
from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import DATA, PROJECT
from random_rules import any_rules

import stb_core as stb
from stb_core._players.reasons import SENTENCES

RULES = stb.Rules()


class Choice:
    """One option of a hint, and what the brute force sees after it."""

    def __init__(self, game, hint, option):
        self.game, self.option, choice = game, option, option.choice
        is_move = hint.roll is not None
        self.mask = hint.board.mask ^ choice.mask if is_move else hint.board.mask
        self.throws = game.dice_options(self.mask) if is_move else (choice,)
        self.name = sorted(choice.labels) if is_move else choice
        self.score = game.score(self.mask)
        self.worth = -option.value if hint.goal == "score" else option.value

    def mean(self, figure, throws=None):
        """Of a figure of each roll's moves, with the dice that make it highest."""
        throws = map(self.game.rolls, throws or self.throws)
        return max(
            Fraction(sum(figure(self.game.moves(self.mask, roll)) for roll in rolls), len(rolls))
            for rolls in throws
        )

    def reaching(self, target):
        return self.mean(lambda moves: any(self.game.score(self.mask ^ m) <= target for m in moves))

    def labels(self, mask):
        return Counter(stb.Move(self.game.rules, mask).labels if mask else ())

    def shutting(self, label):
        return self.mean(lambda moves: any(label in self.labels(move) for move in moves))

    def totals(self, dice):
        return {sum(roll) for roll in self.game.rolls(dice) if self.game.moves(self.mask, roll)}


def worth_of_ending(hint, score):
    """The win chances are for a last turn, or for the first of two against Easy."""
    goal, rules = hint.goal, hint.board.rules
    if isinstance(goal, stb.Maximize):
        return goal.utility(score)
    if goal != "win":
        return -score if goal == "score" else score <= getattr(goal, "target", 0)
    if rules.instant_win and not score:
        return 1
    rival = {hint.standings.totals[0]: 1}
    if hint.standings.seat == 0:
        rival = stb.evaluate(rules, stb.Easy()).distribution
    return sum(chance * ((its > score) + (its == score) / 2) for its, chance in rival.items())


def check(game, hint, option, reason):
    best, other = Choice(game, hint, hint.options[0]), Choice(game, hint, option)
    code, facts = reason.code, reason.facts
    assert json.loads(json.dumps(facts)) == facts
    assert re.fullmatch(r"[A-Z][^.{}]+\.", reason.text)
    for side, named in ((best, facts["best"]), (other, facts["other"])):
        assert side.name == (named if hint.roll is None else sorted(named))
    if "target" in facts:
        is_won = hint.goal == "win"
        assert facts["target"] == (hint.standings.score_to_beat if is_won else hint.goal.target)
        assert not is_won or hint.standings.rounds_left == 0
    if "goal" in facts:
        assert hint.to_dict()["goal"].startswith(facts["goal"])
    gap = best.worth - other.worth
    saved = other.option.expected_score - best.option.expected_score
    assert gap > 0 or code in ("close", "tie-break", "shuts-box")

    def counts(figure, names=("ways", "other_ways")):
        told = [Fraction(facts[name], facts["out_of"]) for name in names]
        return told == [figure(best), figure(other)] and told[0] > told[1]

    match code:
        case "shuts-box":
            assert not best.mask
        case "close":
            top, stuck = (worth_of_ending(hint, score) for score in (0, best.score))
            assert gap <= min(abs(top - other.worth), abs(best.worth - stuck)) / 100 + 1e-10
        case "tie-break":
            assert abs(gap) < 1e-10 < saved
        case "reaches-target":
            assert best.score <= facts["target"] < other.score
        case "last-chance":
            assert other.worth == 0
        case "fewer-points":
            assert facts["score"] == best.score < other.score == facts["other_score"]
        case "shut-next" | "target-next":
            assert counts(lambda side: side.reaching(facts.get("target", 0)))
        case "safer":
            assert counts(lambda side: side.mean(bool))
        case "play-safe":
            assert counts(lambda side: side.mean(bool))
            assert saved < 0
        case "one-die":
            assert counts(lambda side: side.mean(bool))
            assert 1 not in other.throws
            assert 1 in best.throws
            assert best.mean(bool, [1]) == best.mean(bool)
        case "covers-rolls":
            assert best.mean(bool) > other.mean(bool)
            assert any(
                best.totals(dice) == other.totals(dice) | set(facts["rolls"])
                for dice in best.throws
            )
            assert all(other.totals(dice).isdisjoint(facts["rolls"]) for dice in other.throws)
        case "target":
            assert saved < 0
            assert facts["target"] < best.score
        case "bold":
            assert saved < 0
            assert best.option.shut_chance > other.option.shut_chance
        case "hard-tile":
            left, other_left = best.labels(best.mask), other.labels(other.mask)
            assert facts["tile"] in other_left - left
            assert sorted(facts["kept"]) == sorted(left - other_left)
            told = [Fraction(facts[name], facts["out_of"]) for name in ("ways", "other_ways")]
            assert told == [other.shutting(facts["tile"]), min(map(best.shutting, facts["kept"]))]
            assert told[0] < told[1]
        case "bigger-moves":

            def most(moves):
                return max((sum(game.tiles(move)) for move in moves), default=0)

            assert counts(lambda side: side.mean(most), ("total", "other_total"))
        case _:
            assert code == "long-run"


def check_all(game, board, roll, **asked):
    """Every reason of one position. Floats must give the same as fractions."""
    hint, in_floats = (stb.hint(board, roll, exact=exact, **asked) for exact in (True, False))
    reasons = [hint.why_not(option.choice) for option in hint.options[1:]]
    for option, reason in zip(hint.options[1:], reasons, strict=True):
        check(game, hint, option, reason)
        assert reason == in_floats.why_not(option.choice)
    assert not reasons or hint.reason == reasons[0]
    return {reason.code for reason in reasons}


@settings(max_examples=120)
@given(any_rules(7, instant_win=True), st.randoms(use_true_random=True))
def test_reasons_are_true_on_random_rules(rules, luck):
    game = BruteForce(rules)
    scores = [game.score(mask) for mask in game.boards()]
    first = stb.Standings((0, 0), 0)
    questions = [
        {},
        {"goal": "shut"},
        {"goal": stb.AtMost(luck.choice(scores))},
        {"goal": stb.Maximize(lambda score: score * 7 % 50)},
        {"standings": stb.Standings((luck.choice(scores), 0), 1)},
        {"standings": first, "rivals": {1: stb.Easy()}},
    ]
    for asked in questions:
        for mask in [game.full, *luck.choices(game.boards()[1:], k=4)]:
            board = stb.Board(rules, mask, luck.choice(game.all_lives(mask)))
            for roll in (None, *luck.choices(game.rolls(game.dice_options(mask)[0]), k=2)):
                check_all(game, board, roll, **asked)


def test_every_code_arises_and_is_true():
    found = {"only-choice", "not-best"}  # Each has a test of its own.
    for rules, asked in [
        (stb.Rules(7), {"goal": "shut"}),
        (stb.Rules(7), {"goal": stb.AtMost(8)}),
        (stb.Rules(7), {"standings": stb.Standings((0, 0), 1)}),
        (stb.Rules(7, scoring="count"), {"goal": stb.AtMost(2)}),
        (stb.Rules(5, moves="faces"), {}),
    ]:
        game = BruteForce(rules)
        for mask in game.boards()[1:]:
            for roll in (None, (4, 3), (5, 4), (6, 5)):
                found |= check_all(game, stb.Board(rules, mask), roll, **asked)
    assert found == SENTENCES.keys()


def test_the_manual_lists_every_code_in_order():
    page = (PROJECT / "docs" / "reasons.md").read_text(encoding="utf-8")
    section = page.partition("## The codes of reasons")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `([a-z-]+)` \|", section, re.M) == list(SENTENCES)


@pytest.mark.parametrize("scoring", ["sum", "count", "digits"])
@pytest.mark.parametrize("tiles", [9, pytest.param(12, marks=pytest.mark.heavy)])
def test_the_shares_of_reasons_that_explain_nothing(tiles, scoring):
    rules, weights = stb.Rules(tiles, scoring=scoring), Counter()
    totals = {dice: Counter(map(sum, BruteForce(rules).rolls(dice))) for dice in (1, 2)}
    reached = defaultdict(float, {rules.board().mask: 1.0})

    def best(board, roll, chance):
        hint = stb.hint(board, roll)
        if len(hint.options) > 1:
            weights[hint.reason.code] += chance
        return hint.best

    for mask in range(rules.board().mask, 0, -1):
        if mask in reached:
            board = stb.Board(rules, mask)
            dice = best(board, None, reached[mask])
            for total, ways in totals[dice].items():
                chance = reached[mask] * ways / 6**dice
                if move := best(board, total, chance):
                    reached[mask - move.mask] += chance
    long_run, close = (weights[code] / weights.total() for code in ("long-run", "close"))
    print(f"\n| {tiles} | {scoring} | {long_run:.1%} | {close:.1%} |")
    assert long_run <= 0.10
    assert close <= 0.15


@pytest.mark.parametrize(
    ("tiles", "roll", "asked", "text"),
    [
        ([1, 3, 4, 5, 8], 8, {},
         "Shutting 8 leaves a move for a roll of 3, 6, 7 or 10, but shutting 5+3 doesn't."),
        ([3, 5, 8], 8, {},
         "Shutting 8 lets you throw one die next, so it is safer than shutting 5+3."),
        ([5], None, {},
         "Throwing 1 die beats 2 dice: your chance to shut the box next roll is 6 in 36 instead "
         "of 4."),
        ([1], None, {"goal": "shut"},
         "Throwing 1 die leaves you a chance of shutting the box, but throwing 2 dice doesn't."),
        ([1, 4, 5, 6], 5, {"standings": stb.Standings((9, 0), 1)},
         "You need 9 or less, and shutting 5 is more likely than 4+1 to get you there next roll."),
        ([4], None, {"standings": stb.Standings((9, 0), 1)},
         "Both are as good for winning, but throwing 1 die scores less on average than 2 dice."),
        ([1, 9], 9, {}, "Shutting 9 is your only choice."),
    ],
)  # fmt: skip
def test_sentences(tiles, roll, asked, text):
    assert str(stb.hint(RULES.board(tiles), roll, **asked).reason) == text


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

    assert facts((30, 21), ending=stb.UntilTotal(30))["target"] == 9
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
            assert one.reason == (hint.why_not(one.played) or hint.why_not(one.best_for_score))
            assert one.to_dict()["reason"] == (one.reason and one.reason.to_dict())
            if one.cost or one.win_cost:
                count += 1
                assert one.reason
    assert count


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
