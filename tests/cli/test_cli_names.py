"""Names, flags and digits as people type them."""

import pytest
from cli_results import COMMANDS, assert_refused, document
from engine_calls import call

import stb_core as stb


def test_traditional_names(cli):
    assert stb.Rules.preset("Jackpot") == stb.Rules.preset("thai")
    assert stb.Rules.from_dict({"preset": "jackpot"}) == stb.Rules.preset("thai")
    assert call("describe", rules="jackpot") == call("describe", rules="thai")
    for name, scoring in {"golf": "sum", "Missionary": "count", "digital": "digits"}.items():
        assert stb.Rules(scoring=name).scoring == scoring
        found = document(cli("odds", "--rules", "jackpot", "--scoring", name, "--json"))
        assert found["rules"] == stb.Rules.preset("thai").replace(scoring=scoring).to_dict()


def test_a_preset_goes_before_a_file_of_its_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jackpot").write_text("tiles = 3")
    for name, tiles in {"jackpot": 9, "./jackpot": 3}.items():
        assert len(document(cli("odds", "--rules", name, "--json"))["rules"]["tiles"]) == tiles


def test_a_falling_range_has_both_readings_named(cli):
    assert_refused(cli("hint", "--open", "6-1"), "6,1 for those two tiles, or 1-6 for all from")
    with pytest.raises(stb.BoardError, match=r"6f,1f .* or 1f-6f"):
        stb.parse_tiles("6-1f")


@pytest.mark.parametrize("digits", ["٠١٢٣٤٥٦٧٨٩", "०१२३४५६७८९", "๐๑๒๓๔๕๖๗๘๙"])
@pytest.mark.parametrize(
    "command",
    [
        "hint --open 3 1 4 --roll 3+1 --goal at-most:2",
        "hint --rules 1-5 --open 1-3-5 --roll 31 --lives 1 --lives-left 0",
        "hint --tiles 4 --totals 3,0 --seat 0 --rounds-left 1 --roll 4 --rivals 1=easy",
        "odds --tiles 2-5 --dice 2d4 --points 2:10 --unlucky 7",
        "match --tiles 3 --stakes --shut-pays 3/2",
        "study show 12",
        "study solve --open 123 --rolls 4,2",
    ],
)
def test_digits_of_other_scripts(cli, command, digits):
    foreign = command.translate(str.maketrans("0123456789", digits))
    assert document(cli(*foreign.split(), "--json")) == document(cli(*command.split(), "--json"))


def test_digits_of_other_scripts_in_a_rules_file(tmp_path):
    (path := tmp_path / "house.toml").write_text('tiles = ١٢\npoints = {"٣" = "٢٣"}', "utf-8")
    assert stb.Rules.from_file(path) == stb.Rules(12, points={3: 23})


@pytest.mark.parametrize(
    ("command", "nearest"),
    [
        ("match --rulez thai", "rules"),
        ("match --rulez=thai", "rules"),
        ("match -rules thai", "rules"),
        ("match --elim 45", "elimination"),
        ("odds --lowtotal 1", "low-total"),
        ("study solve --roles 4,2 --opn 1", "rolls|rules"),
        ("study show --jsn", "json"),
        ("--versoin", "version"),
        *((f"{command} --hlep", "help") for command in COMMANDS),
    ],
)
def test_a_mistyped_flag_gets_the_nearest(cli, command, nearest):
    assert_refused(cli(*command.split()), rf"did you mean --({nearest})\?")


@pytest.mark.parametrize("command", ["odds --zzz", "odds -- --rulez", "export -oout --goal"])
def test_no_flag_is_suggested_without_cause(cli, command):
    result = cli(*command.split())
    assert result.status == 2
    assert "did you mean" not in result.err
