import json
import subprocess
import sys

import pytest

import stb_core as stb

RULES = stb.Rules(4)


def test_each_form_is_what_its_function_gives(cli):
    assert cli("export", "--tiles", 4).out == stb.export_strategy(RULES)
    assert cli("export", "--tiles", 4, "-o", "-", "--csv").out == stb.export_csv(RULES)
    assert json.loads(cli("export", "--tiles", 4, "--vectors").out) == stb.conformance_vectors(
        RULES
    )
    assert json.loads(cli("export", "--schema").out) == stb.strategy_schema()


@pytest.mark.parametrize(
    ("typed", "cpus"), [([], ["easy", "normal", "hard"]), (["hard,Easy"], ["easy", "hard"])]
)
def test_the_goal_and_the_cpus_are_passed_on(cli, typed, cpus):
    result = cli("export", "--cpus", *typed, "--tiles", 4, "--goal", "at-most:3")
    assert result.out == stb.export_strategy(RULES, stb.AtMost(3), cpus=cpus)


def test_a_files_suffix_chooses_the_form_unless_a_flag_does(cli, tmp_path):
    for name, *flags in [["a.json"], ["b.CSV"], ["c.js"], ["d.csv", "--json"]]:
        result = cli("export", "--tiles", 4, "-o", tmp_path / name, *flags)
        assert (result.status, result.out, result.err) == (0, "", "")
    text = stb.export_strategy(RULES)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.json": text,
        "b.CSV": stb.export_csv(RULES),
        "c.js": f"globalThis.STB_STRATEGY = {text.strip()};\n",
        "d.csv": text,
    }


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--rules the-300", "MB, but the limit is 64 MB"),
        ("--cpus tough", "unknown CPU 'tough'"),
        ("--csv --cpus", "--csv holds no CPUs"),
        ("--vectors --goal shut", "leave out --goal"),
        ("--schema --tiles 3", "the same for all rules"),
        ("--csv --js", "not allowed with"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(cli, tmp_path, flags, message):
    target = tmp_path / "strategy.json"
    target.write_text("before")
    result = cli("export", "-o", target, *flags.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["before"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "it is a folder"), ("absent/a.json", "make its folder first"), ("x" * 999, "too long")],
)
def test_a_bad_path_is_refused_before_the_work(cli, tmp_path, monkeypatch, name, message):
    monkeypatch.setattr(stb, "export_strategy", None)
    result = cli("export", "-o", tmp_path / name)
    assert result.status == 2
    assert message in result.err


def test_a_reader_that_stops_early_ends_the_export_cleanly():
    command = [sys.executable, "-m", "stb_core", "export", "--csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"mask,open,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_export_imports_no_extra_and_no_numpy(tmp_path):
    program = """
import runpy, sys
try:
    runpy.run_module("stb_core", run_name="__main__")
finally:
    print(sorted({"gymnasium", "matplotlib", "numba", "numpy"} & set(sys.modules)))
"""
    command = [sys.executable, "-c", program, "export", "--tiles", "4", "-o", tmp_path / "a.json"]
    assert subprocess.check_output(command, text=True).strip() == "[]"
    assert (tmp_path / "a.json").read_text("utf-8").strip() == stb.export_strategy(RULES).strip()


@pytest.mark.parametrize(
    ("name", "flags", "types"), [("a.b.mjs", [], "a.b.d.mts"), ("a.js", ["--module"], "a.d.ts")]
)
def test_a_module_comes_with_its_types(cli, tmp_path, name, flags, types):
    result = cli("export", "--tiles", 4, "--also", "thai", "-o", tmp_path / name, *flags)
    assert (result.status, result.out, result.err) == (0, "", "")
    module = stb.export_module([RULES, stb.Rules.preset("thai")])
    written = {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()}
    assert written == {name: module.code, types: module.declarations}


def test_a_module_can_go_to_standard_output(cli):
    assert cli("export", "--module", "--tiles", 4).out == stb.export_module(RULES).code


@pytest.mark.parametrize("name", ["box.ts", "box.cjs", "box.d.mts"])
def test_json_under_the_name_of_code_is_warned_of_unless_it_was_asked_for(cli, tmp_path, name):
    result = cli("export", "--tiles", 4, "-o", tmp_path / name)
    assert (result.status, (tmp_path / name).read_text()) == (0, stb.export_strategy(RULES))
    assert "holds plain JSON" in result.err
    assert cli("export", "--tiles", 4, "--json", "-o", tmp_path / name).err == ""


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("a.mjs", "--rules the-300", "too large for a JavaScript module"),
        ("a.mjs", "--also the-300", "too large for a JavaScript module"),
        ("a.mjs", "--cpus", "leave out --cpus"),
        ("a.mjs", "--goal shut", "leave out --goal"),
        ("a.json", "--also thai", "only a module holds several"),
        ("a.cjs", "--module", "must end in .mjs or .js"),
    ],
)
def test_a_refused_module_writes_nothing(cli, tmp_path, name, flags, message):
    result = cli("export", "-o", tmp_path / name, *flags.split())
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err
