"""For pytest-benchmark, to compare one change with another: pytest benchmarks"""

import pytest

import stb_core as stb


@pytest.fixture(autouse=True)
def _compiled():
    stb.warm_up()


@pytest.mark.parametrize("goal", ["score", "shut"])
@pytest.mark.parametrize("preset", ["standard", "1-12", "double-shutter", "the-300"])
def test_solve(benchmark, preset, goal):
    rules = stb.Rules.preset(preset)
    compiled = stb.solve(rules, goal).value()
    assert benchmark(lambda: stb.solve(rules, goal).value()) == compiled


def test_solve_exactly(benchmark):
    assert round(float(benchmark(stb.solve, stb.Rules(), exact=True).value()), 3) == 11.009


def test_evaluate(benchmark):
    best = stb.solve(stb.Rules(12))
    stb.evaluate(best.rules, best)
    assert benchmark(stb.evaluate, best.rules, best).mean == pytest.approx(best.value())


def test_simulate(benchmark):
    stb.simulate(stb.Rules(), stb.Hard(), turns=1)
    assert benchmark(stb.simulate, stb.Rules(), stb.Hard(), seed=1).mean == pytest.approx(11, 0.01)
