"""Rules in which no turn can begin: refused when they are made, opened when they were stored."""

import json
import pickle

import pytest
from cli_results import assert_refused
from engine_calls import refusal
from paths import DATA

import stb_core as stb

ONLY_THE_1 = {"opening_tile": 1, "max_tiles": 1}
STORED = DATA / "no-first-move-v2"


@pytest.mark.parametrize(
    "settings",
    [
        ONLY_THE_1,
        ONLY_THE_1 | {"lives": 1},
        {"moves": lambda roll, numbers: len(roll) == 1},
        {"tiles": 3, "one_die": "required", "moves": lambda roll, numbers: len(roll) == 2},
        {"opening_tile": 9, "one_die": "required", "low_total": 45},
    ],
)
def test_only_the_full_boards_throws_count(settings):
    with pytest.raises(stb.RulesError, match="no turn could begin"):
        stb.Rules(**settings)
    with pytest.raises(stb.RulesError, match="no turn could begin"):
        stb.Rules().replace(**settings)


@pytest.mark.parametrize("low", [{"tiles": 6}, {"one_die": "optional-low-total", "low_total": 45}])
def test_a_full_board_that_may_throw_one_die_can_begin(low):
    assert stb.Rules(**ONLY_THE_1, **low).board().survival_chance(1) * 6 == 1


def test_what_a_release_stored_still_opens():
    rules = pickle.loads((STORED / "rules.pickle").read_bytes())
    assert rules.to_dict() == stb.Rules().to_dict() | ONLY_THE_1
    assert rules.replace(instant_win=True).instant_win
    for kind, name in (stb.Game, "game.json"), (stb.Study, "study.json"):
        text = (STORED / name).read_text()
        assert kind.from_json(text).rules == rules
        assert kind.from_json(text).to_json() == text


@pytest.mark.parametrize("more", [{"one_die": "never"}, {"one_die": "required", "low_total": 2}])
def test_what_no_release_could_store_is_refused(more):
    with pytest.raises(stb.RulesError, match="no turn could begin"):
        stb.Rules.from_dict(ONLY_THE_1 | more)


def test_the_engine_refuses_them():
    assert "no turn could begin" in refusal("describe", rules=ONLY_THE_1)["message"]


def test_flags_are_refused_and_a_file_gets_a_warning(cli, tmp_path):
    assert_refused(cli("odds", "--opening-tile", 1, "--max-tiles", 1), "no turn could begin")
    (path := tmp_path / "house.json").write_text(json.dumps(ONLY_THE_1))
    result = cli("odds", "--rules", path)
    assert result.status == 0
    assert "no turn could begin" in result.err
