"""A file that a command prints has the same bytes on every console."""

import io
import json
import sys

import pytest

import stb_core as stb


@pytest.fixture
def printed(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "côté-骰.toml").write_text("tiles = 3")

    def run(command, encoding, newline):
        stream = io.TextIOWrapper(io.BytesIO(), encoding, "replace", newline)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            assert cli(*command.split()).status == 0
        stream.flush()
        return stream.buffer.getvalue()

    return run


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    "command",
    [
        "export --module --rules arithmetic --tiles 4",
        *(f"export --tiles 3 --{form}" for form in ("json", "js", "csv", "vectors")),
        "export --schema",
        "engine --schema",
        "compare côté-骰.toml --csv",
        "compare côté-骰.toml --json",
        "mistakes easy --tiles 4 --csv",
        "odds --tiles 3 --json",
        "study show 1 --json",
        "study sheet --count 1 --seed 1 --title côté-骰",
    ],
)
def test_neither_the_encoding_nor_the_newline_matters(printed, command, encoding):
    assert printed(command, encoding, "\r\n") == printed(command, "utf-8", "\n")


def test_the_bytes_are_the_files_own(printed):
    module = stb.export_module([stb.Rules.preset("arithmetic")]).code
    assert printed("export --module --rules arithmetic", "cp1252", "\r\n") == module.encode()
    assert "\ncôté-骰.toml,".encode() in printed("compare côté-骰.toml --csv", "ascii", "\r\n")
    assert json.loads(printed("odds --tiles 3 --json", "utf-16", "\r\n").decode())
