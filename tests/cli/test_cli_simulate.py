import json
import re

import pytest
from backends import backend

import stb_core as stb


def simulated(cli, *arguments):
    result = cli("simulate", "--turns", "2e4", "--json", *arguments)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def test_the_figures_are_the_librarys(cli):
    rules = stb.Rules()
    board = rules.board([1, 2, 4, 5, 9])
    document = simulated(cli, "easy,Random", "easy", "--seed", 7, "--open", "1,2,4,5,9")
    assert (document["seed"], document["turns"], document["mask"]) == (7, 20_000, board.mask)
    assert [entry["policy"] for entry in document["policies"]] == ["easy", "random"]
    for entry, policy in zip(document["policies"], [stb.Easy(), stb.RandomPolicy()], strict=True):
        played = stb.simulate(rules, policy, 20_000, 7, board=board)
        odds = stb.evaluate(rules, policy, board)
        assert (entry["mean"]["simulated"], entry["mean"]["computed"]) == (played.mean, odds.mean)
        assert (entry["shut"]["simulated"], entry["shut"]["computed"]) == (played.shut, odds.shut)
        assert entry["mean"]["standard_error"] == pytest.approx(played.standard_error, rel=0.05)
        spread = (played.masks == 0).std() / 20_000**0.5
        assert entry["shut"]["standard_error"] == pytest.approx(spread, rel=0.1)


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--rules thai",
        "--rules simple --max-tiles 1",
        "--rows 2 --tiles 5",
        "--tiles 1,2,3,9995,9996,9997,9998,9999 --scoring digits",
    ],
)
def test_the_simulation_agrees_with_the_computed_odds(cli, flags):
    for entry in simulated(cli, "normal", "shut", "--seed", 1, *flags.split())["policies"]:
        for figure in (entry["mean"], entry["shut"]):
            assert abs(figure["simulated"] - figure["computed"]) <= 4 * figure["standard_error"]


def test_a_fresh_seed_is_shown_and_repeats_the_run_on_any_threads(cli):
    with backend("numba"):  # Or it is loaded between the runs, and rounds `computed` otherwise.
        first = simulated(cli, "--turns", 100_000, "--threads", 1)
        assert simulated(cli, "--turns", 100_000, "--threads", 3, "--seed", first["seed"]) == first
    assert simulated(cli)["seed"] != first["seed"]


def test_the_table_sets_simulated_beside_computed(cli):
    played = stb.simulate(stb.Rules(), stb.solve(stb.Rules()), 5_000, 3)
    lines = cli("simulate", "--turns", "5,000", "--seed", 3).out.splitlines()
    header, mean, shut = (re.split(" {2,}", line) for line in lines[:3])
    assert header == ["Policy", "Figure", "Simulated", "Computed", "Standard error"]
    assert mean[:4] == ["score", "Mean score", f"{played.mean:.3f}", "11.009"]
    assert shut[1:4] == ["Chance to shut", f"{played.shut:.2%}", "9.67%"]
    assert lines[-1] == "5,000 turns for each policy, with seed 3."


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--turns 0", "turns must be a whole number from 1"),
        ("--turns 1e9", "the limit is 100000000"),
        ("--turns many", "invalid number value: 'many'"),
        ("--seed -1", "seed must be a whole number"),
        ("--threads 0", "threads must be a whole number"),
        ("score hrad", "did you mean 'hard'"),
        ("--open 25", "there is no tile 25"),
        ("--plot scores.bmp", "end the name in .png, .svg or .pdf"),
    ],
)
def test_bad_input_is_refused_before_anything_is_solved(cli, monkeypatch, flags, message):
    monkeypatch.setattr(stb, "solve", None)
    result = cli("simulate", "--rules", "the-300", *flags.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err
