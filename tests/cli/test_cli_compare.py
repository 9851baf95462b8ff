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


@pytest.mark.parametrize("typed", ["5-7", "5..7", "5 6 7", "[5,6,7]"])
def test_one_varied_box_mistaken_for_sizes(cli, typed):
    advice = "To compare sizes, write: --vary tiles=5,6,7"
    assert words(cli("compare", "--vary", f"tiles={typed}")).endswith(advice)


@pytest.mark.parametrize("typed", ["5", "1-5", "5,6", "2-5,3-6"])
def test_varied_sizes_and_boxes_get_no_advice(cli, typed):
    assert "To compare sizes" not in words(cli("compare", "--vary", f"tiles={typed}"))


@pytest.mark.parametrize(
    "typed", ["1-5 1-6 1-7", "5 6 7", "1-5,1-6, 1-7 1-7", "--rules 5 6 7", "5 --rules 6 --rules 7"]
)
def test_sizes_side_by_side(cli, typed):
    found = document(cli("compare", *typed.split(), "--json"))
    assert [row["rules"] for row in found] == [stb.Rules(size).to_dict() for size in (5, 6, 7)]


def test_a_flag_that_every_overrules_is_reported(cli):
    result = cli("compare", "4", "--every", "moves", "--moves", "thai", "--json")
    assert names(result) == ["4"] * len(stb.MoveRule)
    assert "--moves changes nothing" in result.err


def table(result):
    return list(csv.DictReader(result.out.splitlines()))


def test_vary_gives_the_rows_of_a_grid(cli):
    rows = table(cli("compare", "--vary", "tiles=4,5", "--vary", "lives=0,1", "--csv"))
    found = stb.compare(stb.Rules.grid(tiles=[4, 5], lives=[0, 1]))
    assert [list(row.values()) for row in rows] == [
        ["standard", *map(str, [len(o.rules.tiles), o.rules.lives, *list(vars(o).values())[1:]])]
        for o in found
    ]
    assert list(rows[0]) == ["name", "tiles", "lives", *list(vars(found[0]))[1:]]


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("tiles=3, 4 5 tiles=6", ["3", "4", "5", "6"]),
        ("tiles=3,2-4,[1,1,2]", ["1 2 3", "2 3 4", "1 1 2"]),
        ("dice=3,2d4,d[1,2,2]", ["d6 d6 d6", "d4 d4", "d{1:1,2:2}"]),
        ("Max-Tiles=none,2", ["", "2"]),
        ("points=1:5,{1:3,2:4} 2=7", ["1=5", "1=3 2=4", "2=7"]),
        ("instant_win=no,yes", ["false", "true"]),
    ],
)
def test_values_as_people_type_them(cli, typed, cells):
    rows = table(cli("compare", 4, "--vary", *typed.split(), "--csv"))
    assert [list(row.values())[1] for row in rows] == cells


def test_vary_with_every_and_a_flag_that_suits_only_some_rows(cli):
    result = cli(
        *[
            "compare",
            "3",
            "--every",
            "scoring",
            "--vary",
            "tiles=3,4",
            "--opening-tile",
            "4",
            "--csv",
        ]
    )
    assert [list(row.values())[:3] for row in table(result)] == [
        ["3 (opening-tile 4)", scoring, "4"] for scoring in stb.Scoring
    ]
    assert "left out 3 of 6 combinations" in result.err


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("--sort expected-score", "3 5 6 17"),
        ("--sort mean_rolls=3", "5 6 3 17"),
        ("--sort shut-chance=1% --reverse", "3 5 6 17"),
        ("--sort skill-edge", "3 5 6 17"),
        ("--sort skill-edge --reverse", "6 5 3 17"),
        ("--sort=-skill-edge", "6 5 3 17"),
        ("--reverse", "6 3 17 5"),
    ],
)
def test_sorting(cli, typed, order):
    lines = cli("compare", "--vary", "tiles=5,17,3,6", *typed.split()).out.splitlines()
    assert lines[0].endswith("Rolls  Deviation  Skill edge")
    assert [line.split()[1] for line in lines[1:]] == order.split()


MANY = ",".join(map(str, range(1, 21)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--every colour", "unknown setting"),
        ("--vary tile=8", "did you mean 'tiles'"),
        ("--vary tiles", "such as tiles=8,9,10"),
        ("--vary tiles=", "tiles has no values"),
        ("--vary tiles=8,x", "can't read 'x'"),
        ("--vary scoring=sum,cont", "unknown scoring 'cont'"),
        (f"--vary tiles={MANY} lives={MANY} faces={MANY} max-tiles={MANY}", "160,000 rule sets"),
        (f"--vary tiles={MANY} lives={MANY} --plot x.svg", "400 rule sets are too many to plot"),
        ("--sort skill", "did you mean 'skill_edge'"),
        ("--sort mean-rolls=six", "must be a number"),
        ("--sort shut-chance=25", "no chance is '25'"),
        ("--sort shut-chance=25% --sort mean-rolls=6", "--sort takes one figure"),
        ("--threads 0", "threads"),
    ],
)
def test_refusals(cli, arguments, message):
    assert_refused(cli("compare", *arguments.split()), message)


def test_a_spreadsheet_keeps_names_and_fractions_as_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = ["1.10", "Mar-3", "1e3", "007", "3:4", "march.toml"]
    for name in files:
        Path(name).write_text("tiles = 1")
    rows = table(cli("compare", "1-3", "2", *files, "--dice", 1, "--exact", "--csv"))
    assert rows[-1]["shut_chance"] == "'1/6"
    rows = table(cli("compare", "1-3", "2", *files, "--csv"))
    assert [row["name"] for row in rows] == [
        "'1-3", "2", "'1.10", "'Mar-3", "'1e3", "'007", "'3:4", "march.toml",
    ]  # fmt: skip
    assert float(rows[-1]["shut_chance"]) == pytest.approx(1 / 6)
