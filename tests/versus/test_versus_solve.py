"""Best play for two seats: known figures, a brute force, the plain solver, and refusals."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
from backends import backend, on_each_backend
from brute_versus import BruteVersus
from hypothesis import given, settings
from limits import set_limits
from plain_solver import solve_plainly
from versus_cases import FORMS, ODD_RULES, as_int, position_at, small_forms

import stb_core as stb
from stb_core import versus
from stb_core._versus import machine
from stb_core._versus.solving.solution import win_chance, win_chances_after

FIGURES = {
    versus.Freeze: {4: 0.508451367735, 9: 0.501143804012, 10: 0.500278825461},
    versus.Race: {4: 0.540967141030, 9: 0.529140401802, 10: 0.522416020801},
    versus.Shared: {4: 0.708354766804, 9: 0.504491773590, 10: 0.508758804571},
    versus.Canoga: {4: 0.4898893609, 9: 0.4031973589, 10: 0.4046993026},
}


@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize(
    ("tiles", "name"),
    [(4, "numpy"), (9, "numba"), (10, "numba")],
)
def test_the_first_seat_has_its_known_chance(kind, tiles, name):
    is_canoga = kind is versus.Canoga
    with backend(name):
        best = versus.solve(kind(stb.Rules(tiles, max_tiles=4 if is_canoga else None)))
    assert best.value() == pytest.approx(FIGURES[kind][tiles], abs=1e-10 if is_canoga else 1e-12)
    assert best.error_bound <= 1e-9


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("form", "name", "value"),
    [
        (versus.Freeze(stb.Rules(12)), "numba", 0.499948290662),
        (versus.Race(stb.Rules(12)), "numba", 0.507135660602),
        (versus.Canoga(stb.Rules(11, max_tiles=4)), "numba", 0.4115532683),
        *((kind(), "numpy", FIGURES[kind][9]) for kind in FORMS),
    ],
    ids=repr,
)
def test_the_largest_boxes_have_their_known_chances(form, name, value):
    with backend(name):
        assert versus.solve(form).value() == pytest.approx(value, abs=1e-10)


def test_other_rules_have_their_known_chances():
    race = versus.solve(versus.Race(stb.Rules(5, one_die="never")))
    freeze = versus.solve(versus.Freeze(stb.Rules(5, scoring="digits")))
    assert (race.value(), freeze.value()) == pytest.approx((0.5247788065, 0.5006047578), abs=1e-10)


def check_against_brute_force(form):
    brute, rules = BruteVersus(type(form).__name__, form.rules), form.rules
    values, solutions = brute.values(), on_each_backend(lambda: versus.solve(form))
    for state in brute.states():
        (boards, seat, ended), position = state, position_at(form, state)
        value = 1 - values[state] if seat else values[state]
        given = [stb.Board(rules, boards[one]) for one in (seat, 1 - seat)]
        for best in solutions:
            found = best.value(*given[: 1 if form._shares_board else 2], rival_ended=bool(ended))
            assert found == pytest.approx(value, abs=best.error_bound + 1e-11), state
        assert win_chance(form, position, 0) == pytest.approx(values[state], abs=1e-9)
        if not position.winners:
            offers = brute.offers(state)
            assert list(machine.throws(form, position)) == list(offers)
            assert max(win_chances_after(form, position).values()) == pytest.approx(value, abs=1e-9)
            roll, _, moves = max(offers[min(offers)], key=lambda offer: len(offer[2]))
            chances = win_chances_after(form, position, roll)
            assert list(chances) == list(moves)
            assert not any(chance.is_estimate for chance in chances.values())
            expected = [abs(seat - values[after]) for after in moves.values()]
            assert list(chances.values()) == pytest.approx(expected, abs=1e-9)


@pytest.mark.slow
@settings(max_examples=15)
@given(small_forms())
def test_random_rules_agree_with_the_brute_force(form):
    check_against_brute_force(form)


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
@pytest.mark.parametrize("rules", ODD_RULES, ids=repr)
def test_boards_that_never_shut_agree_with_the_brute_force(kind, rules):
    check_against_brute_force(kind(rules))


@pytest.mark.parametrize("kind", FORMS)
def test_the_plain_solver_agrees(kind):
    form = kind(stb.Rules(3, faces=3, one_die="optional-low-total"))
    for position, shares in solve_plainly(form, machine.start(form)).items():
        found = [win_chance(form, position, seat) for seat in (0, 1)]
        assert found == pytest.approx(shares, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
def test_the_back_ends_agree_on_boxes_wider_than_a_vector(kind):
    rules = stb.Rules([1, 1, 2, 3, 3, 7], opening_tile=2)
    boards = list(rules.boards())[1:]
    pairs = [(a, b)[: 1 if kind is versus.Shared else 2] for a in boards for b in boards[::5]]
    solutions = on_each_backend(lambda: versus.solve(kind(rules)))
    plain, compiled = ([best.value(*pair) for pair in pairs] for best in solutions)
    assert np.allclose(plain, compiled, rtol=0, atol=solutions[0].error_bound)


def test_sweeps_that_stop_early_fail_the_proof_of_the_bound(monkeypatch):
    set_limits(monkeypatch, _SETTLED=(1e-5,))
    with pytest.raises(stb.LimitError, match="to within 1e-09"):
        versus.solve(versus.Canoga(stb.Rules(4)))


def test_canoga_is_won_by_shutting_or_by_reopening_and_scores_accordingly():
    form = versus.Canoga(stb.Rules(4))

    def rolled(tiles, seat, faces):
        game = versus.Game(form, boards=[form.rules.board(some) for some in tiles], seat=seat)
        game.enter_roll(faces)
        return game

    shutting, reopening = (rolled([[3], [3, 4]], 0, (1, 2)) for _ in range(2))
    assert list(map(as_int, shutting.moves)) == [0b0100, -0b0011]
    shutting.shut([3])
    reopening.reopen([1, 2])
    assert [(game.winners, game.points) for game in (shutting, reopening)] == [((0,), (7, 0))] * 2
    second = rolled([[2, 3, 4], [1, 4]], 1, (1,))
    second.reopen([1])
    assert (second.winners, second.points) == ((1,), (0, 5))


@pytest.mark.parametrize("kind", FORMS)
def test_progress_rises_to_the_end_and_can_interrupt(kind):
    form, reports = kind(stb.Rules(5)), []
    value = versus.solve(form, progress=lambda *report: reports.append(report)).value()
    assert len(reports) > 3
    assert reports[-1][0] == reports[-1][1] > reports[-2][0]
    assert all(a[0] <= b[0] and a[1] == b[1] for a, b in pairwise(reports))

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        versus.solve(form, progress=interrupt)
    assert versus.solve(form).value() == pytest.approx(value, abs=1e-9)


def test_a_shut_board_has_won():
    rules = stb.Rules(3)
    best, shut, full = versus.solve(versus.Race(rules)), rules.board([]), rules.board()
    assert (best.value(shut, full), best.value(full, shut)) == (1, 0)
    assert versus.solve(versus.Shared(rules)).value(shut) == 0


def test_forms_and_solutions_are_values():
    race = versus.Race(stb.Rules(3))
    assert race == versus.Race(stb.Rules(3)) != versus.Freeze(stb.Rules(3))
    assert repr(race) == "Race(rules=Rules(tiles=3))"
    stored = pickle.dumps(versus.solve(race))
    assert b"stb_core._" not in stored
    assert pickle.loads(stored).value() == pytest.approx(versus.solve(race).value())
    with pytest.raises(AttributeError):
        race.rules = stb.Rules()


THREE = stb.Rules(3)


def value(kind, *boards, **options):
    return versus.solve(kind(THREE)).value(*boards, **options)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: versus.Race(stb.Rules(lives=1)), stb.RulesError, "takes no lives"),
        (lambda: versus.Shared(stb.Rules(doubles_earn_life=True)), stb.RulesError, "no lives"),
        (lambda: versus.Canoga(stb.Rules(4, rows=2)), stb.RulesError, "one row for each seat"),
        (lambda: versus.Freeze(stb.Rules(13)), stb.LimitError, "limit for Freeze is 12"),
        (lambda: versus.Race(stb.Rules(7, rows=2)), stb.LimitError, "14 tiles"),
        (lambda: versus.Canoga(stb.Rules(12)), stb.LimitError, "limit for Canoga is 11"),
        (lambda: versus.Race(9), stb.RulesError, "expected Rules"),
        (lambda: versus.Form(THREE), stb.GameError, "no game by itself"),
        (lambda: versus.solve(versus.Shared(stb.Rules(24))), stb.LimitError, "rolls and moves"),
        (lambda: versus.solve(THREE), stb.GameError, "expected a form"),
        (lambda: versus.solve(versus.Race(), progress=1), stb.OptionError, "progress"),
        (lambda: value(versus.Race, THREE.board()), stb.BoardError, "give both"),
        (lambda: value(versus.Shared, *[THREE.board()] * 2), stb.BoardError, "one board"),
        (lambda: value(versus.Shared, stb.Rules().board()), stb.BoardError, "is for Rules"),
        (lambda: value(versus.Race, THREE.board(), [1]), stb.BoardError, "expected a Board"),
        (lambda: value(versus.Race, *[THREE.board([])] * 2), stb.BoardError, "both boards"),
        (lambda: value(versus.Race, rival_ended=True), stb.GameError, "is for Freeze"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
