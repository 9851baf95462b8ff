import pickle
from fractions import Fraction
from functools import partial

import pytest
from backends import backend, on_each_backend, with_and_without_arrays
from brute_force import BruteForce
from custom_policies import Fixed, LowTile, Superstitious, Wavering
from hypothesis import given, settings
from hypothesis import strategies as st
from limits import set_limits
from random_rules import any_rules
from reference import close

import stb_core as stb

STANDARD = stb.Rules()
POLICIES = [
    stb.Easy(), stb.Normal(), stb.Hard(), stb.HighTile(), stb.RandomPolicy(),
    Superstitious(), Wavering(), "score", "shut",
]  # fmt: skip


def by_brute_force(rules, policy, start):
    def dice(mask, *lives):
        board = stb.Board(rules, mask, *lives)
        if hasattr(policy, "dice_probabilities"):
            return policy.dice_probabilities(board)
        return {policy.choose_dice(board): 1}

    def moves(mask, roll, *lives):
        board = stb.Board(rules, mask, *lives)
        if hasattr(policy, "move_probabilities"):
            return {m.mask: Fraction(p) for m, p in policy.move_probabilities(board, roll).items()}
        return {policy.choose_move(board, roll).mask: 1}

    return BruteForce(rules).distribution(dice, moves, start)


@pytest.mark.slow
@settings(max_examples=24)
@pytest.mark.parametrize("policy", POLICIES, ids=lambda policy: type(policy).__name__)
@given(any_rules(6), st.integers(1, 3))
def test_distributions_agree_with_brute_force(policy, rules, from_the_top):
    policy = stb.solve(rules, policy) if isinstance(policy, str) else policy
    boards = BruteForce(rules).boards()
    board = stb.Board(rules, boards[-min(from_the_top, len(boards))])
    right = by_brute_force(rules, policy, board.mask)
    for exact in with_and_without_arrays(lambda: stb.evaluate(rules, policy, board, exact=True)):
        assert exact.distribution == right
    for floats in on_each_backend(lambda: stb.evaluate(rules, policy, board).distribution):
        assert floats == {score: close(chance) for score, chance in right.items()}


def test_the_summary_figures():
    odds = stb.evaluate(STANDARD, stb.HighTile(), STANDARD.board([1, 2]), exact=True)
    assert odds.distribution == {
        0: Fraction(2, 9),
        1: Fraction(5, 36),
        2: Fraction(5, 36),
        3: Fraction(1, 2),
    }
    assert (odds.shut, odds.at_most(1), odds.at_most(-1)) == (Fraction(2, 9), Fraction(13, 36), 0)
    assert odds.mean == Fraction(23, 12)
    assert list(odds.distribution) == [0, 1, 2, 3]
    with pytest.raises(TypeError, match="can't be changed"):
        odds.distribution[0] = 1


@pytest.mark.slow
def test_a_solution_scores_its_own_value_past_the_limit_for_asking():
    rules, reports = stb.Rules(18, dice=3, scoring="digits"), []
    best = stb.solve(rules)
    odds = stb.evaluate(rules, best, progress=lambda *report: reports.append(report))
    assert odds.mean == close(best.value())
    assert odds.at_most(rules.board().score) == close(1)
    assert max(odds.distribution) > 2**63
    assert {type(score) for score in odds.distribution} == {int}
    assert reports[-1][0] == reports[-1][1] > 1


def test_a_subclass_of_a_cpu_is_asked():
    class Contrary(LowTile, stb.HighTile):
        pass

    rules = stb.Rules(6)
    assert stb.evaluate(rules, Contrary()) == stb.evaluate(rules, LowTile())


@pytest.mark.parametrize("base", [stb.Easy, stb.Normal, stb.Hard, stb.HighTile, stb.RandomPolicy])
def test_a_subclass_that_plays_as_its_base_is_not_asked_about_each_board(base):
    class Named(base):
        name, __hash__ = "Robin", None

    large = stb.Rules(17)  # Past the limit for asking.
    assert stb.evaluate(large, Named()) == stb.evaluate(large, base())
    found, wanted = (stb.win_chances(stb.Rules(5), [one(), stb.Easy()]) for one in (Named, base))
    assert found == wanted


def test_whatever_overrides_the_play_is_obeyed():
    class Plain(stb.Normal):
        pass

    class Offering(stb.Normal):
        def move_probabilities(self, board, roll, standings=None):
            return {LowTile().choose_move(board, roll): 1}

    rules, offering = stb.Rules(6, one_die="never"), Offering()
    patched = [Plain(), stb.solve(rules)]
    for policy in patched:
        policy.choose_move = LowTile().choose_move
    wanted = stb.evaluate(rules, LowTile())
    assert wanted.mean > stb.evaluate(rules, Plain()).mean
    for policy in [*patched, offering]:
        assert stb.evaluate(rules, policy).mean == close(wanted.mean)


def test_standings_reach_the_policy():
    standings = stb.Standings((6, 0), 1)
    odds = stb.evaluate(STANDARD, stb.Hard(), standings=standings)
    chance = (odds.at_most(5) + odds.at_most(6)) / 2
    assert chance == close(stb.Hard().win_chance(STANDARD.board(), standings))


def test_a_face_blind_policy_can_have_many_dice():
    rules, policy = stb.Rules(5, dice=6), LowTile()
    with pytest.raises(stb.LimitError, match="face_blind"):
        stb.evaluate(rules, policy)
    policy.face_blind = True
    assert stb.evaluate(rules, policy, exact=True).at_most(15) == 1


class Overconfident(LowTile):
    def move_probabilities(self, board, roll, standings=None):
        return dict.fromkeys(board.moves(roll), 0.9)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (Fixed(move=[5]), r"Fixed answered \[5\] to the roll 1\+1 with 1, 2, 5 open"),
        (Fixed(move=None), "answered None to the roll"),
        (Fixed(dice=3), "answered 3 dice with 1, 2, 5 open: it must throw 2 or 1"),
        (Overconfident(), "must add up to 1"),
        (stb.Easy, r"pass an instance, Easy\(\)"),
    ],
)
def test_illegal_answers_are_named(policy, message):
    with pytest.raises(stb.PolicyError, match=message):
        stb.evaluate(STANDARD, policy, STANDARD.board([1, 2, 5]))


@pytest.mark.parametrize("exact", [False, True])
def test_a_solution_of_other_rules_is_refused(exact):
    with pytest.raises(stb.BoardError, match="tiles=8"):
        stb.evaluate(stb.Rules(8, one_die="never"), stb.solve(STANDARD), exact=exact)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        (stb.Rules(16, dice=3), "shut"),  # Most of its choices are ties.
        (stb.Rules(12, faces=12, lives=2, opening_tile=3), "score"),
        (stb.Rules(12, dice=6, one_die="required"), stb.Normal()),
        (stb.Rules(16, dice=3, scoring="digits", max_tiles=2), stb.Easy()),
        (stb.Rules(7, dice=3, one_die="optional-low-total", low_total=12), "shut"),  # Inner moves.
        (stb.Rules(16, dice=3, opening_tile=2, one_die="required"), stb.RandomPolicy()),
        (stb.Rules(7, dice=3, lives=1, low_total=12, one_die="optional-low-total"), stb.Cpu(0)),
        (stb.Rules(17, points={1: 7}, unlucky=[7]), stb.HighTile()),
    ],
)
def test_rows_make_the_same_choices_as_single_boards(rules, policy):
    policy = stb.solve(rules, policy) if isinstance(policy, str) else policy
    for board in rules.board(), rules.board([1, 2, 3, 5, 6, rules.tiles[-1]]):
        by_board, in_rows = on_each_backend(partial(stb.evaluate, rules, policy, board))
        assert in_rows.distribution == {s: close(p) for s, p in by_board.distribution.items()}


@pytest.mark.slow
@backend("numba")
def test_results_do_not_depend_on_threads():
    rules = stb.Rules(20, dice=5)
    best = stb.solve(rules)
    one, *more = (stb.evaluate(rules, best, threads=threads) for threads in (1, 2, 5))
    assert more == [one, one]
    assert one.mean == close(best.value())


def test_a_certain_score_has_the_chance_one():
    rules = stb.Rules([13, 14, 15, 16, 17], dice=[{1: 3, 2: 4}, 7])
    for odds in on_each_backend(lambda: stb.evaluate(rules, stb.Easy())):
        assert odds.distribution == {75: 1.0}


@pytest.fixture(scope="module")
def many_scores():
    """Random play ends on most boards, and 1 and 2 make the same score as 12."""
    rules = stb.Rules(18, dice=3, scoring="digits")
    odds = stb.evaluate(rules, "random")
    assert "many" in repr(odds)
    return odds, stb.Odds(dict(pickle.loads(pickle.dumps(odds)).distribution))


def test_scores_that_are_not_listed_give_the_figures_of_those_that_are(many_scores):
    odds, listed = many_scores
    assert sum(listed.distribution.values()) == close(1)
    assert [odds.mean, odds.shut, odds.at_most(12)] == [
        close(figure) for figure in (listed.mean, listed.shut, listed.at_most(12))
    ]
    assert odds.ranges(48) == [(low, high, close(p)) for low, high, p in listed.ranges(48)]
    assert {pickle.loads(pickle.dumps(odds))} == {listed}


def test_too_many_scores_to_write_are_given_as_ranges(many_scores, monkeypatch):
    set_limits(monkeypatch, MAX_LISTED_SCORES=1000, MAX_WRITTEN_SCORES=1000)
    odds, listed = many_scores
    document = odds.to_dict()
    assert [
        (one["score"], int(one["up_to"]["score_text"]), close(one["float"]))
        for one in document["scores"]
    ] == listed.ranges(48)
    for read in odds.to_rows, lambda: odds.distribution:
        with pytest.raises(stb.LimitError, match="use ranges"):
            read()
    assert pickle.loads(pickle.dumps(odds)) == odds != stb.evaluate(odds.rules, "easy")
