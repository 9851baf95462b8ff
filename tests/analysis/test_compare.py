import gc
import math
import pickle
import threading
from fractions import Fraction
from functools import cache

import pytest
from backends import BACKENDS, backend
from brute_force import BruteForce
from hypothesis import example, given, settings
from paths import DATA
from random_rules import any_rules

import stb_core as stb
from stb_core._analysis import comparison
from stb_core._solver.graph.solver import GraphSolver

FIGURES = ("shut_chance", "expected_score", "first_seat_chance", "mean_rolls", "skill_edge")


def naive_figures(rules):
    """The mean rolls, the variance and the skill edge, each from its definition."""
    naive = BruteForce(rules)
    lowest = naive.best_play(lambda score: -score)
    par = lowest.distribution(lowest)
    mean = sum(score * chance for score, chance in par.items())

    @cache
    def rolls(mask, lives):
        if not mask:
            return 0
        thrown = naive.rolls(lowest.dice(mask, lowest, lives))
        counted, later = [faces for faces in thrown if not naive.is_free_miss(mask, faces)], 0
        for faces in counted:
            left = naive.lives_after(lives, faces)
            if naive.moves(mask, faces):
                later += rolls(mask ^ lowest.move(mask, faces, lowest, lives), left)
            elif left:
                later += rolls(mask, left - 1)
        return Fraction(len(thrown) + later, len(counted))

    def share(score):
        return sum(p * Fraction((score < other) + (score <= other), 2) for other, p in par.items())

    def evenly(choices):
        return dict.fromkeys(choices, Fraction(1, len(choices)))

    at_random = naive.distribution(
        lambda mask, *_: evenly(naive.dice_options(mask)),
        lambda mask, faces, *_: evenly(naive.moves(mask, faces)),
    )
    return (
        rolls(naive.full, rules.lives),
        sum(chance * (score - mean) ** 2 for score, chance in par.items()),
        naive.best_play(share).value(naive.full) - sum(p * share(s) for s, p in at_random.items()),
    )


@settings(max_examples=40)
@given(any_rules(5, instant_win=True))
@example(stb.Rules(4, faces=3, lives=2, doubles_earn_life=True, instant_win=True))
def test_every_figure_matches_its_definition_in_fractions_and_in_floats(rules):
    rolls, variance, edge = naive_figures(rules)
    (exact,), (floats,) = stb.compare([rules], exact=True), stb.compare([rules])
    assert (exact.mean_rolls, exact.skill_edge) == (rolls, edge)
    assert type(exact.skill_edge) is Fraction
    for name in FIGURES:
        assert getattr(floats, name) == pytest.approx(getattr(exact, name), rel=1e-9, abs=1e-12)
    for row in exact, floats:
        assert row.score_deviation == pytest.approx(math.sqrt(variance), abs=1e-12)


def test_the_skill_edge_is_the_span_of_the_levels():
    rule_sets = [stb.Rules(), stb.Rules(scoring="digits"), stb.Rules(max_tiles=1, dice=1)]
    standard, digits, forced = (row.skill_edge for row in stb.compare(rule_sets))
    assert (standard, digits) == pytest.approx((0.5003 - 0.2132, 0.5551 - 0.2884), abs=1e-4)
    assert forced == 0


def test_rules_of_one_shape_keep_their_own_figures_on_any_back_end_and_threads():
    grid = stb.Rules(5).grid(
        dice=[2, [6, [1, 2, 3, 4, 5, 6, 6]]], points=[None, {1: 9}], lives=[0, 1], rows=[1, 2]
    )
    found = []
    for name in BACKENDS:
        with backend(name):
            found += ([row.to_dict() for row in stb.compare(grid, threads=n)] for n in (1, 3))
    assert all(rows == found[0] for rows in found)
    for rules, row in zip(grid, found[0], strict=True):
        best = stb.solve(rules)
        assert row["rules"] == rules.to_dict()
        assert (row["expected_score"], row["score_deviation"], row["mean_rolls"]) == pytest.approx(
            (
                best.value(),
                stb.evaluate(rules, best).deviation,
                stb.turn_statistics(rules, best).mean_rolls,
            )
        )


def test_a_box_too_large_for_levels_has_the_other_figures():
    rules = stb.Rules(13, scoring="digits", faces=2)
    large, small = stb.compare([rules, stb.Rules(3)])
    assert (large.first_seat_chance, large.skill_edge, small.rules) == (None, None, stb.Rules(3))
    rolls, variance, _ = naive_figures(stb.Rules(5, scoring="digits", faces=2, one_die="never"))
    assert large.mean_rolls == pytest.approx(rolls)
    assert large.score_deviation == pytest.approx(math.sqrt(variance) * 10**12)


@pytest.mark.parametrize("name", BACKENDS)
def test_progress_counts_each_rule_set_in_the_calling_thread(name):
    grid, seen = stb.Rules(3).grid(points=[{1: n} for n in range(1, 31)]), []
    with backend(name):
        stb.compare(grid, threads=3, progress=lambda *n: seen.append((*n, threading.get_ident())))
    assert seen == [(done, 30, threading.get_ident()) for done in range(1, 31)]


@pytest.mark.parametrize(
    ("tiles", "threads", "used"), [(9, None, 1), (9, 3, 3), (12, None, None), (12, 1, 1)]
)
def test_by_default_only_boxes_that_gain_by_threads_get_them(monkeypatch, tiles, threads, used):
    asked = []
    monkeypatch.setattr(comparison, "use_kernels", lambda work: True)
    monkeypatch.setattr(comparison, "run_blocks", lambda work, stages, n, report: asked.append(n))
    stb.compare(stb.Rules(tiles).grid(scoring=["sum", "count"]), threads=threads)
    assert asked == [used]


def test_ctrl_c_stops_every_thread(monkeypatch):
    grid, begun = stb.Rules(3).grid(points=[{1: n} for n in range(1, 301)]), []
    interrupted, play = threading.Event(), GraphSolver.play_one

    def counted(*arguments):
        begun.append(None)
        assert threading.current_thread() is threading.main_thread() or interrupted.wait(60)
        return play(*arguments)

    def interrupt(done, total):
        interrupted.set()
        raise KeyboardInterrupt

    monkeypatch.setattr(GraphSolver, "play_one", counted)
    before = threading.active_count()
    with backend("numba"), pytest.raises(KeyboardInterrupt):
        stb.compare(grid, threads=3, progress=interrupt)
    assert threading.active_count() == before
    assert len(begun) < len(grid)


def test_a_sweep_keeps_nothing_but_its_results():
    grid = stb.Rules(6).grid(points=[{1: n} for n in range(1, 201)])
    stb.compare(grid[:100])
    gc.collect()
    before = len(gc.get_objects())
    rows = stb.compare(grid[100:])
    gc.collect()
    assert len(gc.get_objects()) - before < 3 * len(rows)


@pytest.mark.parametrize(
    ("last", "options", "error", "message"),
    [
        (stb.Rules(17), {"exact": True}, stb.LimitError, "exact answers"),
        (stb.Rules(26, lives=1), {}, stb.LimitError, "fewer tiles or lives"),
        ("standard", {}, stb.RulesError, "expected Rules"),
        (stb.Rules(), {"threads": 0}, stb.OptionError, "threads"),
    ],
)
def test_a_refusal_comes_before_any_work(last, options, error, message):
    with pytest.raises(error, match=message):
        stb.compare([stb.Rules(3), last], progress=lambda *_: pytest.fail("it began"), **options)


def test_no_rule_sets_have_no_rows():
    assert stb.compare([]) == ()


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_result_pickled_without_the_later_figures_has_none_for_them(release):
    old = pickle.loads((DATA / f"pickles-{release}/RulesOdds.pickle").read_bytes())
    for fields in old.to_dict(), old.to_row():
        assert [fields[name] for name in ("mean_rolls", "score_deviation", "skill_edge")] == [
            None
        ] * 3
    (new,) = stb.compare([old.rules])
    assert new.expected_score == pytest.approx(old.expected_score)
    assert pickle.loads(pickle.dumps(new)).to_dict() == new.to_dict()


def test_the_deviation_of_odds():
    odds = stb.Odds({0: Fraction(1, 5), 10: Fraction(4, 5)})
    assert odds.deviation == odds.to_dict()["deviation"] == 4.0


@pytest.mark.parametrize(("tiles", "exact"), [(5, False), (5, True), (17, False)])
def test_leaving_out_the_details_changes_no_other_figure(tiles, exact):
    (whole,), (short,) = (
        stb.compare([stb.Rules(tiles)], exact=exact, details=details) for details in (True, False)
    )
    assert short == whole
    assert whole.score_deviation > 0
    assert (short.mean_rolls, short.score_deviation, short.skill_edge) == (None, None, None)
