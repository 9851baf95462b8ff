"""The open rules as people write them: each form as a flag, in TOML and in JSON."""

import json

import pytest
from cli_results import assert_refused, document

import stb_core as stb

LOADED = {1: 1, 2: 3}
FORMS = [
    ("dice", "3", 3),
    ("dice", "3d6", 3),
    ("dice", "three d6", 3),
    ("dice", "D6 + D8", [6, 8]),
    ("dice", "6, 8", [6, 8]),
    ("dice", "[6, 8]", [6, 8]),
    ("dice", "1d4+2d6", [4, 6, 6]),
    ("dice", "2 x d8", [8, 8]),
    ("dice", "2d[1,2,2,3]", [[1, 2, 2, 3]] * 2),
    ("dice", "[1,2,2] [3,4]", [[1, 2, 2], [3, 4]]),
    ("dice", "[[1,2,2], 6]", [[1, 2, 2], 6]),
    ("dice", "d6 and {1:1, 2:3}", [6, LOADED]),
    ("dice", "[6, {1 = 1, 2 = 3}]", [6, LOADED]),
    ("tiles", "1,1,2,2,3", [1, 1, 2, 2, 3]),
    ("tiles", "1-3 1-3", [1, 1, 2, 2, 3, 3]),
    ("points", "1:10", {1: 10}),
    ("points", "1=10, 2=5", {1: 10, 2: 5}),
    ("points", "{1: 10, 2: 5}", {1: 10, 2: 5}),
    ("points", "none", None),
    ("operations", "product", ["product"]),
    ("operations", "Sum, Product", ["sum", "product"]),
    ("operations", "[sum, face]", ["sum", "face"]),
    ("operations", "+-*/", ["sum", "difference", "product", "quotient"]),
    ("moves", "faces", "faces"),
    ("opening_tile", "2", 2),
    ("opening_tile", "none", None),
    ("unlucky", "7", [7]),
    ("unlucky", "7, 11", [7, 11]),
    ("unlucky", "none", []),
    ("lives", "1", 1),
]


@pytest.mark.slow
@pytest.mark.parametrize(("setting", "text", "value"), FORMS)
def test_a_form_reads_the_same_everywhere(cli, tmp_path, setting, text, value):
    right = stb.Rules(**{"tiles": 3, setting: value})
    size = {} if setting == "tiles" else {"tiles": 3}
    path = tmp_path / "rules"
    for content in (
        "".join(f"{name} = {it}  # a note\n" for name, it in (size | {setting: text}).items()),
        json.dumps(size | {setting: text}),
        json.dumps(right.to_dict()),
    ):
        path.write_text(content)
        assert stb.Rules.from_file(path) == right
    found = document(cli("hint", "--rules", "1-3", f"--{setting}", *text.split(), "--json"))
    assert found["rules"] == right.to_dict()


def test_tables_and_quoted_numbers_in_a_file(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text(
        'doubles_earn_life = yes\nunlucky = ["7", 10.0]\n'
        'dice = [\n  "d6",\n  "[1,2,2]",\n  {1 = "1", 2 = 3.0},\n]\n[points]\n1 = 10\n'
    )
    assert stb.Rules.from_file(path) == stb.Rules(
        dice=[6, [1, 2, 2], LOADED], unlucky=[7, 10], points={1: 10}, doubles_earn_life=True
    )


def test_flags_turn_a_presets_settings_off(cli):
    flags = "--no-doubles-earn-life --one-die optional --tiles 3 --json"
    found = document(cli("hint", "--rules", "high-rollers", *flags.split()))
    assert found["rules"] == stb.Rules(3).to_dict()


def test_a_boards_lives(cli):
    rules = stb.Rules(4, lives=2)
    flags = "--tiles 4 --lives 2 --shut 3 --lives-left 1 --json"
    found = document(cli("odds", *flags.split()))
    right = stb.solve(rules, exact=True).value(rules.board([1, 2, 4], lives=1))
    assert (found["lives"], found["score"]["fraction"]) == (1, str(right))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--dice 2d6+1", "can't add a number"),
        ("--dice 0d6", "is no die"),
        ("--dice 99999999999d6", "the limit is 10"),
        ("--dice d6+d8 --faces 4", "leave out the setting faces"),
        ("--dice d6 {1:0}", "weight of face 1 of die 2"),
        ("--dice d6 {1:1.5}", "weight of face 1 of die 2"),
        ("--dice d6 [1,x]", "faces must be whole numbers"),
        ("--points 1", "pairs such as 1:10"),
        ("--points 1:5 1:6", "a number twice"),
        ("--points 10:5", "no such tile"),
        ("--operations sum prodcut", "did you mean 'product'"),
        ("--unlucky 7,x", "whole numbers"),
        ("--opening-tile 10", "no such tile"),
        ("--lives-left 1", "these rules have no lives"),
        ("--lives 1 --lives-left 2", "from 0 to 1"),
    ],
)
def test_refusals(cli, flags, message):
    assert_refused(cli("hint", *flags.split()), message)
