import itertools

import numpy as np
import pytest
from brute_force import wild_one

import stb_core as stb
from stb_core import Rules


def test_the_last_setting_changes_fastest():
    assert Rules.grid(tiles=range(8, 10), lives=np.arange(2)) == (
        Rules(8), Rules(8, lives=1), Rules(9), Rules(9, lives=1),
    )  # fmt: skip
    assert Rules.grid() == (Rules(),)


def test_rules_lend_their_other_settings():
    base = Rules(5, dice=[6, 8], scoring="count")
    assert base.grid(lives=[0, 2]) == (base, base.replace(lives=2))


def test_values_are_read_as_in_a_file_and_a_lone_one_needs_no_list():
    found = Rules.grid(tiles=["2-4", iter([1, 3])], dice="d4+d6", points={3: 7}, lives=[0, "1"])
    assert found == tuple(
        Rules(tiles, dice=[4, 6], points={3: 7}, lives=lives)
        for tiles in ([2, 3, 4], [1, 3])
        for lives in (0, 1)
    )
    assert Rules.grid(tiles=3, moves=wild_one) == (Rules(3, moves=wild_one),)


def test_nonsense_and_repeats_are_left_out():
    assert Rules.grid(scoring=["sum", "golf"], tiles=[9, "1-9"]) == (Rules(),)
    assert Rules.grid(tiles=[9, 10], opening_tile=[None, 10]) == (
        Rules(9), Rules(10), Rules(10, opening_tile=10),
    )  # fmt: skip
    assert Rules(rows=2).grid(scoring=["digits", "count"]) == (Rules(rows=2, scoring="count"),)


def test_a_setting_that_does_not_apply_removes_no_combination():
    assert Rules.grid(one_die=["never", "required"], low_total=[3, 10]) == (
        Rules(one_die="never"),
        Rules(one_die="required", low_total=3),
        Rules(one_die="required", low_total=10),
    )
    base = Rules(points={1: 5}, doubles_earn_life=True)
    assert base.grid(scoring=["sum", "count"], dice=[2, 1]) == (
        base, Rules(points={1: 5}, dice=1),
        Rules(scoring="count", doubles_earn_life=True), Rules(scoring="count", dice=1),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ({"tile": [8]}, stb.RulesError, "did you mean 'tiles'"),
        ({"lives": []}, stb.RulesError, "lives has no values"),
        ({"lives": {0, 1}}, stb.RulesError, "no order"),
        ({"one_die": "never", "one-die": "never"}, stb.RulesError, "given twice"),
        ({"rows": [1, 2], "scoring": ["digits", "cont"]}, stb.RulesError, "unknown scoring 'cont'"),
        ({"lives": [0, -1], "tiles": [3, 4]}, stb.RulesError, "lives must .* not -1"),
        ({"rows": [2], "scoring": ["digits"]}, stb.RulesError, "digit"),
        ({"one_die": ["never"], "low_total": [3]}, stb.RulesError, "low_total makes no sense"),
        ({"scoring": ["count"], "points": {1: 5}}, stb.RulesError, "points make no sense"),
        ({"tiles": [8, 99]}, stb.LimitError, "with tiles=99"),
        ({"tiles": itertools.count(1)}, stb.LimitError, "limit is 100,000"),
        (dict.fromkeys(["tiles", "faces", "lives"], range(47)), stb.LimitError, "103,823"),
    ],
)
def test_a_slip_is_refused_and_not_passed_over(values, error, message):
    with pytest.raises(error, match=message):
        Rules.grid(**values)


@pytest.mark.parametrize("grid", [Rules.grid, Rules().grid])
def test_settings_need_their_names(grid):
    with pytest.raises(stb.RulesError, match=r"by name.*not \[8, 9\]"):
        grid([8, 9])
