import csv
import json
from pathlib import Path

import pytest
from cli_results import assert_refused, document, words

import stb_core as stb


@pytest.mark.slow
def test_compare(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=big.toml").write_text("tiles = 17")
    assert words(cli("compare", "standard")).endswith("standard 9.76% 11.009 49.68%")
    rows = list(csv.DictReader(cli("compare", "thai", "=big.toml", "--csv").out.splitlines()))
    assert [row["name"] for row in rows] == ["thai", "'=big.toml"]
    assert (round(float(rows[0]["expected_score"]), 3), rows[1]["first_seat_chance"]) == (13.76, "")
    found = document(cli("compare", "simple", "--every", "scoring", "one-die", "--json"))
    assert len({json.dumps(row["rules"]) for row in found}) == 15


def names(result):
    return [row["name"] for row in json.loads(result.out)]


def test_each_name_shows_what_the_flags_changed(cli):
    found = names(cli("compare", "standard", "1-12", "1-10", "--tiles", 10, "--json"))
    assert found == ["standard (tiles 10)", "1-12 (tiles 10)", "1-10"]


def test_tiles_mistaken_for_sizes(cli):
    lines = cli("compare", "--tiles", 9, 10, 12).out.splitlines()
    assert len(lines) == 4
    assert lines[1].startswith("standard (tiles 9 10 12) ")
    assert lines[3].endswith("To compare sizes, run: stb compare 1-9 1-10 1-12")
    assert "To compare sizes" in cli("compare", "--tiles", "9,10,12", "--csv").err
    assert "To compare sizes" not in words(cli("compare", "--tiles", "4-9"))


@pytest.mark.parametrize("typed", ["1-5 1-6 1-7", "5 6 7", "1-5,1-6, 1-7 1-7"])
def test_sizes_side_by_side(cli, typed):
    found = document(cli("compare", *typed.split(), "--json"))
    assert [row["rules"] for row in found] == [stb.Rules(size).to_dict() for size in (5, 6, 7)]


def test_a_flag_that_every_overrules_is_reported(cli):
    result = cli("compare", "4", "--every", "moves", "--moves", "thai", "--json")
    assert names(result) == ["4"] * len(stb.MoveRule)
    assert "--moves changes nothing" in result.err


@pytest.mark.parametrize(("arguments", "message"), [("compare --every colour", "unknown setting")])
def test_refusals(cli, arguments, message):
    assert_refused(cli(*arguments.split()), message)
