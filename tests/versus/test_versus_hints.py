"""Hints rank as Hard plays, and every reason is true of its position."""

import pickle
import re
from collections import Counter

import pytest
from brute_versus import BruteVersus
from paths import PROJECT
from versus_cases import FORMS, ODD_RULES, position_at

import stb_core as stb
from stb_core import versus
from stb_core._players.reasons import VERSUS_SENTENCES
from stb_core._versus.seats import choice_chances
from stb_core._versus.values import signed

RULES = stb.Rules(5)


def hint_for(form, state, roll):
    masks, seat, ended = state
    boards = [stb.Board(form.rules, mask) for mask in masks]
    return versus.hint(form, boards, roll, seat=seat, ended=ended)


def as_int(choice):
    return choice if isinstance(choice, int) else signed(choice)


def next_roll(brute, state, roll, choice):
    """The chances to win and to move, on the board that a choice leaves."""
    at, throws = state, [choice]
    if roll:
        boards, seat, ended = brute.moves(state, roll)[choice]
        at = (boards, seat if brute.name == "Shared" else state[1], ended)
        throws = brute.box.dice_options(boards[at[1]])

    def chance(holds):
        each = [[holds(brute.moves(at, one)) for one in brute.box.rolls(n)] for n in throws]
        return max(sum(rolls) / len(rolls) for rolls in each)

    return chance(lambda moves: 1.0 - at[1] in moves.values()), chance(bool)


def check_reason(brute, state, roll, reason, best, other, gap):
    (boards, seat, ended), facts, code = state, reason.facts, reason.code
    after = [brute.moves(state, roll)[one] if roll else state for one in (best, other)]
    assert gap > 1e-9 or code in ("close", "tie-break", "shuts-box", "reopens-last")
    assert ("eopening" in reason.text) <= (min(best, other) < 0) == ("best_reopens" in facts)
    if code in ("shuts-box", "reopens-last"):
        assert (after[0], best > 0) == (1.0 - seat, code == "shuts-box")
    if code in ("shut-next", "win-next", "safer", "one-die", "denies-move"):
        which = code in ("safer", "one-die", "denies-move")
        chances = [next_roll(brute, state, roll, one)[which] for one in (best, other)]
        assert [facts["ways"] / 36, facts["other_ways"] / 36] == pytest.approx(chances)
        is_rivals = brute.name == "Shared" and bool(roll)
        assert (chances[0] < chances[1]) == is_rivals == (code == "denies-move")
    if code in ("sets-back", "gets-ahead"):
        whose = seat if code == "gets-ahead" else 1 - seat
        totals = [brute.box.score(one[0][whose]) for one in after]
        assert totals == [facts["total"], facts["other_total"]]
        assert (totals[0] < totals[1]) == (whose == seat)
    if "target" in facts:
        assert facts["target"] == brute.box.score(boards[ended[0]])
    if code in ("fewer-points", "tie-break", "bold"):
        assert brute.name == "Freeze"


@pytest.mark.slow
def test_hints_agree_with_the_brute_force_and_their_reasons_are_true():
    codes = Counter()
    for kind in FORMS:
        form = kind(stb.Rules(6 if kind is versus.Shared else 4))
        brute = BruteVersus(form.title, form.rules)
        values = brute.values()
        for state in brute.states()[:: 3 if kind is versus.Shared else 7]:
            for roll in (None, (3,), (2, 3), (4, 3)):
                hint = hint_for(form, state, roll)
                choices = [as_int(option.choice) for option in hint.options]
                if roll:
                    moves = brute.moves(state, roll)
                    worths = {move: abs(state[1] - values[to]) for move, to in moves.items()}
                    found = {as_int(one.choice): one.win_chance for one in hint.options}
                    assert found == pytest.approx(worths, abs=1e-9)
                else:
                    assert hint.win_chance == pytest.approx(abs(state[1] - values[state]), abs=1e-9)
                for choice, option in zip(choices[1:], hint.options[1:], strict=True):
                    reason, gap = hint.why_not(option.choice), hint.win_chance - option.value
                    check_reason(brute, state, roll, reason, choices[0], choice, gap)
                    codes[reason.code] += 1
    assert codes.keys() > VERSUS_SENTENCES.keys() | {"safer", "shut-next", "target-next"}
    assert codes["long-run"] < 0.2 * codes.total()


@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize("rules", ODD_RULES[3::2], ids=repr)
def test_the_best_choice_is_hards_even_where_play_sticks(kind, rules):
    form = kind(rules)
    brute = BruteVersus(form.title, rules)
    for state in brute.states():
        position = position_at(form, state)
        for roll in [None, *(rolls[0][0] for rolls in brute.offers(state).values())]:
            if (hint := hint_for(form, state, roll)).options:
                assert choice_chances(stb.Hard(), form, position, roll) == {as_int(hint.best): 1}
                assert str(hint.reason).endswith(".")


@pytest.mark.parametrize("kind", [versus.Freeze, versus.Race])
def test_a_board_of_ones_own_has_the_reasons_of_a_turn_alone(kind):
    rules = stb.Rules(7)
    reason = versus.hint(kind(rules), roll=7).why_not([4, 2, 1])
    assert reason == stb.hint(rules.board(), 7).why_not([4, 2, 1])
    assert reason.code == "hard-tile"


def test_the_manual_lists_every_code_in_order():
    page = (PROJECT / "docs" / "reasons.md").read_text(encoding="utf-8")
    section = page.partition("## Reasons head to head")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `([a-z-]+)` \|", section, re.M) == list(VERSUS_SENTENCES)


def test_a_reopening_is_no_plain_move():
    hint = versus.hint(versus.Canoga(RULES), [RULES.board([1, 5]), RULES.board([1, 2, 3, 4])], 5)
    assert isinstance(hint, stb.Hint)
    assert hint.best == versus.Reopening(RULES, 0b10000) != stb.Move(RULES, 0b10000)
    assert hint.to_dict()["best"] == {"tiles": [5], "mask": 16, "reopens": True}
    assert str(hint).startswith("Reopen 5: 100.0% to win\nShut 5: ")
    assert hint.why_not([5]) == hint.reason
    assert hint.why_not(hint.best) is None
    assert hint.reason.text == "Reopening 5 leaves your rival no shut tile, which wins."
    assert (hint.reason.facts["best_reopens"], hint.reason.facts["other_reopens"]) == (True, False)
    # After the 5 is shut, a 1 shuts the last tile, and a 5 reopens the rival's.
    assert [one.survival_chance for one in hint.options] == [None, pytest.approx(2 / 6)]
    assert b"stb_core._" not in pickle.dumps(hint)
    assert pickle.loads(pickle.dumps(hint)).to_dict() == hint.to_dict()


def test_estimates_say_so_until_one_seat_is_left():
    form, boards = versus.Freeze(RULES), [RULES.board(), RULES.board([4]), RULES.board([2, 3])]
    hint = versus.hint(form, boards, 5, ended=[1])
    assert all(one.win_chance.is_estimate for one in hint.options)
    assert str(hint).count("about") == len(hint.options) == 3
    assert hint.to_dict()["win_chance"]["is_estimate"]
    last = versus.hint(form, boards, 5, ended=[1, 2])
    alone = stb.hint(boards[0], 5, standings=stb.Standings((4, 5, 0), 2))
    assert [one.value for one in last.options] == pytest.approx([o.value for o in alone.options])
    assert [one.expected_score for one in last.options] == [o.expected_score for o in alone.options]
    assert "about" not in str(last)


def test_a_roll_with_no_move_has_only_a_win_chance():
    boards, form = [RULES.board([1]), RULES.board([2])], versus.Race(RULES)
    hint = versus.hint(form, boards, 5)
    assert (hint.options, hint.best, hint.reason) == ((), None, None)
    assert hint.win_chance == pytest.approx(5 / 11)
    assert str(hint) == "There is no move: 45.5% to win."


FULL = RULES.board()


@pytest.mark.parametrize(
    ("kind", "boards", "options", "error", "message"),
    [
        (versus.Race, FULL, {}, stb.BoardError, "give the rival's too"),
        (versus.Race, [FULL] * 5, {}, stb.GameError, "from 2 to 4, not 5"),
        (versus.Race, [FULL, stb.Rules().board()], {}, stb.BoardError, "is for Rules"),
        (versus.Race, [FULL, RULES.board([])], {}, stb.BoardError, "the game is over"),
        (versus.Race, [FULL, [1]], {}, stb.BoardError, "expected a Board"),
        (versus.Race, None, {"seat": 2}, stb.GameError, "seat"),
        (versus.Race, None, {"ended": [1]}, stb.GameError, "is for Freeze"),
        (versus.Race, None, {"roll": 13}, stb.RollError, "can't make 13"),
        (versus.Freeze, None, {"ended": [0]}, stb.GameError, "is the one to play"),
        (versus.Shared, [FULL, RULES.board([1])], {}, stb.BoardError, "one board"),
        (versus.Shared, [], {}, stb.BoardError, "one board"),
    ],
)
def test_bad_input_is_refused_with_its_cause(kind, boards, options, error, message):
    with pytest.raises(error, match=message):
        versus.hint(kind(RULES), boards, **options)
