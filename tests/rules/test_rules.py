import dataclasses

import numpy as np
import pytest
from hypothesis import given
from random_rules import small_rules

import stb_core as stb


def test_the_standard_preset_is_the_default():
    assert stb.Rules.preset("standard") == stb.Rules() == stb.Rules(tiles=range(9, 0, -1))
    assert (
        len({stb.Rules(), stb.Rules(one_die="optional"), stb.Rules(scoring=stb.Scoring.SUM)}) == 1
    )


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("1-10", {"tiles": 10}),
        ("1–12", {"tiles": 12}),
        (" Simple ", {"moves": "simple"}),
        ("THAI", {"moves": "thai", "one_die": "never"}),
        ("The 300", {"tiles": 24, "dice": 4}),
        ("double_shutter", {"rows": 2, "one_die": "optional-low-total"}),
    ],
)
def test_presets(name, settings):
    assert stb.Rules.preset(name) == stb.Rules(**settings)


def test_rules_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        stb.Rules().dice = 3


@given(small_rules(instant_win=True))
def test_rules_can_be_rebuilt(rules):
    assert eval(repr(rules), {"Rules": stb.Rules}) == rules
    assert stb.Rules.from_dict(rules.to_dict()) == rules
    assert dataclasses.replace(rules, faces=4) == rules.replace(faces=4)


def test_numpy_integers_serve_as_settings():
    rules = stb.Rules(np.arange(1, 11), dice=np.int8(2), faces=np.uint64(6), rows=np.int64(1))
    assert rules == stb.Rules(np.int32(10))
    assert {type(number) for number in (*rules.tiles, rules.dice, rules.faces)} == {int}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"scoring": "digit"}, "did you mean 'digits'"),
        ({"one_dice": "never"}, "did you mean 'one_die'"),
        ({"tiles": 0}, "tiles must be a whole number from 1"),
        ({"tiles": []}, "at least one tile"),
        ({"tiles": [1, 2, 2], "rows": 2}, "tile 2 is listed twice"),
        ({"tiles": [1, -2]}, "not -2"),
        ({"tiles": True}, "not True"),
        ({"dice": 2.5}, "not 2.5"),
        ({"rows": 3}, "from 1 to 2, not 3"),
        ({"max_tiles": 0}, "max_tiles"),
        ({"instant_win": "no"}, "true or false"),
        ({"moves": "simple", "dice": 3}, "3 dice make no sense"),
        ({"moves": "thai", "dice": 4}, "4 dice make no sense"),
        ({"rows": 2, "scoring": "digits"}, "makes no sense with two rows"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(stb.RulesError, match=message):
        stb.Rules(**settings)


def test_descriptions_follow_the_settings():
    standard = stb.Rules().describe()
    assert "tiles 1 to 9" in standard
    assert "Once no tile above 6 is open, you may roll one die." in standard
    house = stb.Rules((2, 3, 5), one_die="required", max_tiles=2, instant_win=True).describe()
    for part in ("2, 3 and 5", "add up to 6 or less, you must", "at most 2", "wins the whole game"):
        assert part in house
    assert "counting double" in stb.Rules.preset("double-shutter").describe()
    assert "one die" not in stb.Rules.preset("thai").describe()
