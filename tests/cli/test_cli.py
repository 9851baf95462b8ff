import os
import subprocess
import sys

import pytest
from cli_results import COMMANDS, assert_refused, document, words

import stb_core as stb


def test_flags_change_a_preset_or_a_file(cli, tmp_path):
    (tmp_path / "house").write_text('tiles = "4-9"\ninstant_win = true')
    flags = [
        "--Scoring",
        "COUNT",
        "--one_die",
        "never",
        "--max-tiles",
        "2",
        "--faces",
        "5",
        "--no-instant-win",
        "--json",
    ]
    found = document(cli("ODDS", "--rules", tmp_path / "house", *flags))
    rules = stb.Rules(range(4, 10), scoring="count", one_die="never", max_tiles=2, faces=5)
    assert found["rules"] == rules.to_dict()


def test_help_lists_every_command_with_its_summary_and_each_has_examples(cli):
    listing = cli()
    section = listing.out.partition("commands:\n")[2].partition("\n\n")[0]
    summaries = dict(line.split(maxsplit=1) for line in section.splitlines())
    assert list(summaries) == COMMANDS
    for command, summary in summaries.items():
        shown = words(cli(command, "--help"))
        assert f"examples: stb {command}" in shown
        assert f" {summary[0].upper()}{summary[1:]}. " in shown
        assert summary in words(listing)


def test_version(cli):
    assert words(cli("--version")) == f"stb {stb.__version__}"


@pytest.mark.parametrize(
    "typed",
    [
        ["hard,easy"],
        ["hard easy"],
        ["Hard,", "EASY"],
        ["hard;easy"],
        ["hard", "vs", "easy"],
        ["['hard', 'easy']"],
        ["hard+easy"],
    ],
)
def test_lists_of_policies_split_the_same_way_in_every_command(cli, typed):
    def output(*command, names):
        return words(cli(*command, *names, "--tiles", 3))

    for command in (["match"], ["simulate", "--turns", 9, "--seed", 1], ["export", "--cpus"]):
        assert output(*command, names=typed) == output(*command, names=["hard", "easy"])


def test_a_name_of_two_words(cli):
    found = document(cli("match", "high tile", "High", "Tile", "--tiles", 3, "--json"))
    assert [seat["policy"] for seat in found["seats"]] == ["high-tile"] * 2


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("odds --tiles 3 >&-", 1, "stb: error: can't print: standard output is closed\n"),
        ("--help >&-", 1, "stb: error: can't print: standard output is closed\n"),
        ("export --tiles 3 -o strategy.json >&- <&-", 0, ""),
        ("hint --open 10 2>&-", 2, ""),
        ("odds --tiles 3 2>&- >/dev/null", 0, ""),
    ],
)
def test_closed_streams(tmp_path, command, status, message):
    script = f'"$0" -m stb_core {command}'
    ended = subprocess.run(
        ["sh", "-c", script, sys.executable], cwd=tmp_path, capture_output=True, text=True
    )
    assert (ended.returncode, ended.stdout, ended.stderr) == (status, "", message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ods", "did you mean 'odds'"),
        ("odds --rules standart", "did you mean 'standard'"),
        ("odds --rules absent.toml", "can't read 'absent.toml'"),
        ("odds --scoring", "expected one argument"),
        ("odds --colour red", "unrecognized arguments"),
        ("odds --dice two", "not 'two'"),
        ("odds --goal at-most:-1", "unknown goal"),
        ("odds --tiles 27", "the limit is 26"),
        ("odds --rules the-300 --exact", "limit for exact answers"),
        ("odds --moves simple --dice 3", "make no sense"),
    ],
)
def test_refusals(cli, arguments, message):
    assert_refused(cli(*arguments.split()), message)
