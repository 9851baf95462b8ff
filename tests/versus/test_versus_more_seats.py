"""Three and four seats: exact endgames of Freeze, and the estimate elsewhere."""

import random

import pytest
from backends import backend
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_solver import solve_plainly
from versus_cases import ODD_RULES, small_forms

import stb_core as stb
from stb_core import versus
from stb_core._versus import machine
from stb_core._versus.solving import endgame
from stb_core._versus.solving.estimate import Estimate
from stb_core._versus.solving.solution import win_chance

DIGITS, FOUR, FIVE = stb.Rules(scoring="digits"), [1, 2, 3, 4], [1, 2, 3, 4, 5]


def position_with(form, tiles):
    return machine.position_of(form, tuple(form.rules.board(some).mask for some in tiles))


def shares_at(form, position):
    return [win_chance(form, position, seat) for seat in range(len(position.boards))]


@pytest.fixture(params=["numpy", "numba"])
def each_backend(request):
    endgame._latest.clear()
    with backend(request.param):
        yield


@pytest.mark.usefixtures("each_backend")
@pytest.mark.parametrize(
    ("rules", "tiles", "shares"),
    [
        (DIGITS, [[2], [9], [3]], [0.7839506173, 0.0925925926, 0.1234567901]),
        (DIGITS, [[3], [9], [2]], [0.1666666667, 0.0925925926, 0.7407407407]),
        (stb.Rules(), [[1, 7], [2, 3, 4], [3, 6]], [0.3311762100, 0.4819099855, 0.1869138045]),
        (stb.Rules(4), [FOUR] * 3, [0.3567694051, 0.3318688794, 0.3113617155]),
        (stb.Rules(5), [FIVE] * 3, [0.3530061146, 0.3323147076, 0.3146791778]),
        (stb.Rules(4), [FOUR] * 4, [0.2826499470, 0.2588161455, 0.2381484422, 0.2203854653]),
        (DIGITS, [[2], [1, 2, 5, 6], [2, 3, 4, 5, 7, 9], [1, 2, 3, 4, 5, 7, 8]], [0.5900240018]),
    ],
)
def test_freeze_has_its_known_shares(rules, tiles, shares):
    form = versus.Freeze(rules)
    chance = versus.hint(form, map(rules.board, tiles)).win_chance
    assert (chance, chance.is_estimate) == (pytest.approx(shares[0], abs=1e-10), False)
    found = shares_at(form, position_with(form, tiles))
    assert found[: len(shares)] == pytest.approx(shares, abs=1e-10)


def check_endgame(form, luck):
    boards = [board.mask for board in form.rules.boards() if 0 < len(board) < 4]
    seats = luck.choice([3, 4])
    roller, *rivals = luck.sample(range(seats), seats)
    ended = frozenset(rivals[: luck.randint(seats - 3, 2)])
    start = machine.position_of(form, tuple(luck.choices(boards, k=seats)), roller, ended)
    for position, shares in solve_plainly(form, start).items():
        found = shares_at(form, position)
        assert found == pytest.approx(shares, abs=1e-12), position
        assert not any(chance.is_estimate for chance in found)


@pytest.mark.slow
@settings(max_examples=12)
@given(small_forms(), st.integers(0, 99), st.sampled_from(["numpy", "numba"]))
def test_endgames_agree_with_the_plain_solver_on_random_rules(form, seed, name):
    with backend(name):
        check_endgame(versus.Freeze(form.rules), random.Random(seed))


@pytest.mark.usefixtures("each_backend")
@pytest.mark.parametrize("rules", ODD_RULES[:6], ids=repr)
def test_endgames_agree_with_the_plain_solver_where_boards_never_shut(rules):
    check_endgame(versus.Freeze(rules), random.Random(0))


def test_freeze_is_exact_up_to_eighteen_tiles_in_play_and_says_where_it_is_not():
    rules = stb.Rules(scoring="digits")
    form, boards = versus.Freeze(rules), [rules.board(), rules.board(), rules.board([4])]
    for roll in (None, (4, 5)):
        assert all(one.win_chance.is_estimate for one in versus.hint(form, boards, roll).options)
        exact = versus.hint(form, boards, roll, ended=[2])
        assert not any(one.win_chance.is_estimate for one in exact.options)
    assert not versus.hint(form, boards, (6, 6), seat=2).win_chance.is_estimate


@pytest.mark.usefixtures("each_backend")
@pytest.mark.parametrize("kind", [versus.Freeze, versus.Race])
@pytest.mark.parametrize(("tiles", "seats"), [((1, 2), 3), ((1, 5), 4)])
def test_the_estimate_is_the_truth_where_there_is_no_choice(kind, seats, tiles):
    form = kind(stb.Rules(tiles, dice=1, faces=2))
    estimate = Estimate(form, seats)
    for position, shares in solve_plainly(form, machine.start(form, seats)).items():
        if not position.winners:
            assert estimate.shares(position) == pytest.approx(shares, abs=1e-9)


def test_the_estimate_keeps_every_score_apart():
    form = versus.Freeze(DIGITS)
    shares = Estimate(form, 3).shares(position_with(form, [[2], [9], [3]]))
    assert shares == pytest.approx([0.7839506173, 0.0925925926, 0.1234567901], abs=1e-10)


def test_the_estimate_follows_a_race_that_takes_thousands_of_rolls():
    rules = stb.Rules([5, 6, 7], dice=5, one_die="never")
    hits = [1 / 6**5, 5 / 6**5, 15 / 6**5]
    firsts = [hits[0], (1 - hits[0]) * hits[1], (1 - hits[0]) * (1 - hits[1]) * hits[2]]
    form = versus.Race(rules)
    found = shares_at(form, position_with(form, [[5], [6], [7]]))
    assert found == pytest.approx([first / sum(firsts) for first in firsts], abs=1e-4)
    assert sum(found) == pytest.approx(1, abs=1e-12)


def test_the_estimate_of_a_race_is_near_the_truth_and_says_that_it_is_one():
    form = versus.Race(stb.Rules(3, faces=2))
    for position, shares in solve_plainly(form, machine.start(form, 3)).items():
        found = shares_at(form, position)
        assert found == pytest.approx(shares, abs=1e-3)
        assert {chance.is_estimate for chance in found} == {not position.winners}
