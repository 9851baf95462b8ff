import dataclasses
import json
import pickle

import jsonschema
import numpy as np
import pytest
from backends import on_each_backend
from cli_results import assert_refused, document
from engine_calls import call
from paths import DATA

import stb_core as stb
from stb_core._tui.rule_choices import keys_of, rules_from
from stb_core._tui.seated_game import SeatedGame
from stb_core._tui.storage.best_scores import BestScores, results_of
from stb_core._tui.storage.games import seated_from_json, seated_to_json

LAST_ONE = stb.Rules(one_die="required", low_total=1)
SMALL = LAST_ONE.replace(tiles=3)


@pytest.mark.parametrize(
    ("one_die", "low_total", "tiles", "options"),
    [
        ("required", 1, [1], (1,)),
        ("required", 1, [2], (2,)),
        ("required", 10, [1, 9], (1,)),
        ("required", 10, [2, 9], (2,)),
        ("optional-low-total", 45, None, (2, 1)),
        ("optional-low-total", 44, None, (2,)),
    ],
)
def test_one_die_comes_in_at_the_low_total(one_die, low_total, tiles, options):
    assert stb.Rules(one_die=one_die, low_total=low_total).board(tiles).dice_options == options


def test_the_default_is_faces_and_is_never_written():
    usual = stb.Rules(one_die="required")
    assert usual == usual.replace(low_total=6) == LAST_ONE.replace(low_total=None)
    assert (usual.low_total, usual.format_version) == (6, 1)
    assert "low_total" not in usual.replace(low_total=6).to_dict()


@pytest.mark.parametrize("replace", [stb.Rules.replace, dataclasses.replace])
def test_only_the_default_follows_the_dice(replace):
    assert replace(stb.Rules(one_die="required"), faces=8).low_total == 8
    assert replace(LAST_ONE, faces=8).low_total == 1
    assert replace(LAST_ONE, low_total=None).low_total == 6
    assert replace(LAST_ONE, one_die="optional-low-total").low_total == 1
    assert replace(LAST_ONE, one_die="never") == stb.Rules(one_die="never")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"one_die": "optional"}, "use optional-low-total or required-low-total"),
        ({"one_die": "never"}, "low_total makes no sense"),
        ({"low_total": 0}, "low_total must be a whole number"),
        ({"low_total": True}, "low_total must be a whole number"),
        ({"low_total": 10**9}, "the limit is"),
    ],
)
def test_refusals(settings, message):
    with pytest.raises(stb.StbError, match=message):
        stb.Rules(**LAST_ONE.to_dict() | settings)


def test_it_is_shown_and_read_back(tmp_path):
    assert repr(LAST_ONE) == "Rules(one_die='required-low-total', low_total=1)"
    assert "add up to 1 or less, you must roll one die" in LAST_ONE.describe()
    assert pickle.loads(pickle.dumps(LAST_ONE)) == LAST_ONE
    (tmp_path / "house.toml").write_text('One-Die = required\nlow-total = "1"')
    assert stb.Rules.from_file(tmp_path / "house.toml") == LAST_ONE
    assert call("describe", rules=LAST_ONE.to_dict())["rules"] == LAST_ONE.to_dict()
    assert (
        rules_from(keys_of("standard") | {"low_total": "1"} | {"one_die": "required-low-total"})
        == LAST_ONE
    )


def test_flags(cli, tmp_path):
    def rules_of(*flags):
        return stb.Rules.from_dict(document(cli("odds", *flags, "--json"))["rules"])

    (path := tmp_path / "house.json").write_text(json.dumps(SMALL.to_dict()))
    assert rules_of("--tiles", 3, "--one-die", "required", "--low-total", 1) == SMALL
    assert rules_of("--rules", path, "--low-total", "none") == SMALL.replace(low_total=6)
    assert rules_of("--rules", path, "--one-die", "never") == stb.Rules(3, one_die="never")
    assert_refused(cli("odds", "--low-total", 1), "use optional-low-total")


def test_compare_gives_it_to_the_rules_that_go_by_the_total(cli):
    rows = document(cli("compare", "3", "--low-total", 1, "--every", "one-die", "--json"))
    found = {row["rules"]["one_die"]: row["rules"].get("low_total") for row in rows}
    assert found == {rule: 1 if rule.by_total else None for rule in stb.OneDie}


@pytest.mark.slow
@pytest.mark.parametrize("one_die", ["required", "optional-low-total"])
@pytest.mark.parametrize(("tiles", "low_total"), [(9, 45), (14, 1), (14, 40), (14, 105)])
def test_the_fast_solver_agrees_with_the_graph(one_die, tiles, low_total):
    rules = stb.Rules(tiles, dice=3, one_die=one_die, low_total=low_total)
    np.testing.assert_allclose(*on_each_backend(lambda: stb.solve(rules).values), rtol=1e-12)
    means = on_each_backend(lambda: stb.evaluate(rules, stb.Normal()).mean)
    np.testing.assert_allclose(*means, rtol=1e-12)


def written_files():
    game = stb.Game(SMALL, ["Ada"], seed=4)
    while not game.is_over:
        game.step(stb.HighTile())
    seated, study = SeatedGame.of(game, [], has_real_dice=True), stb.Study(SMALL.board(), [4, 2])
    return {
        "game": game.to_json(),
        "study": study.to_json(),
        "study-play": stb.StudyPlay(study).to_json(),
        "play-game": seated_to_json(seated),
        "play-best-scores": BestScores().including(results_of(seated)).to_json(),
        "strategy": stb.export_strategy(SMALL),
        "conformance": json.dumps(stb.conformance_vectors(SMALL), separators=(",", ":")),
    }


def sample(name):
    return (DATA / "low-total-v3" / f"{name}.json").read_bytes()


def test_files_take_version_3():
    for name, text in written_files().items():
        assert json.loads(text) == json.loads(sample(name))
        assert json.loads(text)["version"] == 3


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("game", stb.Game.from_json),
        ("study", stb.Study.from_json),
        ("study-play", lambda data: stb.StudyPlay.from_json(data).study),
        ("play-game", lambda data: seated_from_json(data).game),
        ("play-best-scores", lambda data: BestScores.from_json(data).entries[0].category),
    ],
)
def test_stored_files_open(name, read):
    assert read(sample(name)).rules == SMALL


def test_the_schema_ties_it_to_version_3():
    validator = jsonschema.Draft202012Validator(stb.strategy_schema())
    strategy = json.loads(sample("strategy"))
    validator.validate(strategy)
    assert not validator.is_valid(strategy | {"version": 2})
    assert not validator.is_valid(strategy | {"rules": stb.Rules(3).to_dict()})


def test_its_column_leaves_the_released_ones_in_their_places():
    columns = stb.mistakes(stb.Rules(4), stb.Easy()).columns
    assert (columns.index("policy"), columns[-2:]) == (16, ("loss", "low_total"))
