"""The state graph, in each of the three ways that it runs."""

from fractions import Fraction

import numpy as np
import pytest
from backends import backend, on_each_backend
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import any_rules

import stb_core as stb
from stb_core._rules.table import table_of
from stb_core._solver.compiling.backend import choice, use_kernels
from stb_core._solver.graph.graph import GraphShape
from stb_core._solver.graph.solver import goal_solver


def solved(solver, goals, **options):
    chances = np.empty_like(goals)
    solver.distributions(len(goals), goals.__getitem__, chances.__setitem__, **options)
    options.pop("floors", None)
    return solver.costs(len(goals), goals.__getitem__, **options), chances


@pytest.mark.slow
@settings(max_examples=40)
@given(any_rules(5), st.integers(0, 99))
def test_many_goals_agree_with_brute_force(rules, seed):
    table, brute = table_of(rules), BruteForce(rules)
    whole = np.random.default_rng(seed).integers(-3, 4, (3, len(table.scores)))
    goals, solver = whole.astype(object) * Fraction(1, 4), goal_solver(table)
    lowest = brute.best_play(lambda score: -score)
    costs, chances = solved(solver, goals, exact=True)
    for goal, cost, row in zip(goals, costs, chances, strict=True):
        best = brute.best_play(dict(zip(table.scores, -goal, strict=True)).get)
        assert cost == -best.value(brute.full)
        found = {score: chance for score, chance in zip(table.scores, row, strict=True) if chance}
        assert found == best.distribution(lowest)
    # Costs of one sign can't cancel, which would blur ties in floats.
    for floats in on_each_backend(lambda: solved(solver, whole / 4 + 1)):
        np.testing.assert_allclose(floats[0], costs.astype(float) + 1, rtol=1e-12)
        np.testing.assert_allclose(floats[1], chances.astype(float), rtol=1e-12)


@pytest.mark.parametrize("name", ["standard", "thai", "high-rollers", "2-to-go"])
def test_the_back_ends_agree_to_the_last_bit(name):
    table = table_of(stb.Rules.preset(name))
    solver, goals = goal_solver(table), np.random.default_rng(1).random((70, len(table.scores)))
    floors = [goal % 9 for goal in range(len(goals))]
    first, second = on_each_backend(
        lambda: [*solved(solver, goals, floors=floors), *solver.solve_one(goals[0])]
    )
    assert all(map(np.array_equal, first, second))
    assert not first[1][8, :8].any()


@settings(max_examples=20)
@given(any_rules(6))
def test_the_back_ends_write_out_the_same_graph(rules):
    table = table_of(rules)
    first, second = on_each_backend(lambda: GraphShape(table.shape).graph_of(table))
    assert all(map(np.array_equal, first, second))


def test_numba_is_loaded_once_numpy_has_cost_as_much(monkeypatch):
    with backend(None):
        monkeypatch.setattr(choice, "work_left", 10)
        assert [use_kernels(4) for _ in range(3)] == [False, False, True]
        assert use_kernels(0)
    with backend(None):
        choice.work_left = 10
        assert use_kernels(50)


def test_what_needs_numba_says_so():
    with backend("numpy"):
        assert not stb.warm_up()
        with pytest.raises(stb.MissingExtraError, match="16,777,216 boards needs numba"):
            stb.solve(stb.Rules.preset("the-300"))
    with backend("gpu"), pytest.raises(stb.OptionError, match="unknown STB_BACKEND 'gpu'"):
        stb.solve(stb.Rules(3))
