"""`export_module`: what it writes, and what it refuses."""

import itertools
import json
import pickle
import re
import shutil
import subprocess

import pytest
from javascript_data import generated_files
from node_module import module_of, needs_node
from paths import PROJECT

import stb_core as stb

PRESETS = {name: stb.Rules.preset(name) for name in stb.Rules.PRESETS}


def test_the_module_imports_nothing():
    code = stb.export_module(stb.Rules()).code
    assert not re.search(r"^\s*import\b|\brequire\(", code, re.MULTILINE)


def test_the_limits_presets_studies_and_sentences_are_the_librarys():
    for path, text in generated_files().items():
        assert path.read_text("utf-8") == text, "run python tools/javascript_data.py"


def test_the_package_has_the_librarys_version():
    package = json.loads((PROJECT / "js" / "package.json").read_text("utf-8"))
    assert package["version"] == stb.__version__
    assert "dependencies" not in package


def test_the_declared_presets_are_the_librarys():
    declared = re.search(r"type Preset =([^;]*);", stb.export_module(stb.Rules()).declarations)
    assert tuple(re.findall(r'"(.+?)"', declared[1])) == stb.Rules.PRESETS


@needs_node
def test_one_module_holds_several_rule_sets_in_order():
    rules = [PRESETS["thai"], stb.Rules(3, rows=2), PRESETS["1-12"], PRESETS["thai"]]
    module = module_of(*rules)
    assert module.evaluate("module.boxes.map((one) => one.name)") == ["thai", None, "1-12", "thai"]
    assert module.evaluate("box === module.boxes[0]")
    moves = module.evaluate("module.boxes.map((one) => one.moves({ roll: [2, 1] }).length)")
    assert moves == [len(one.board().moves([2, 1])) for one in rules]
    types = "[Box<number>, Box<string>, Box<number>, Box<number>]"
    assert types in stb.export_module(rules).declarations


@needs_node
def test_the_declarations_name_what_the_module_exports():
    declared = re.findall(
        r"^export (?:(?:const|function|class) (\w+)|(default))",
        stb.export_module(stb.Rules()).declarations,
        re.MULTILINE,
    )
    names = module_of(stb.Rules()).evaluate("Object.keys(module)")
    assert names == sorted(set(map("".join, declared)))
    assert {"boxes", "default", "studies", "dailySeed", "freshSeed", "StbError"} < set(names)


@pytest.mark.parametrize(
    ("rules", "error", "message"),
    [
        (stb.Rules(17), stb.LimitError, "131,072 boards, but the limit is 65,536"),
        (stb.Rules(16, lives=1), stb.LimitError, "131,072 boards"),
        (stb.Rules(16, dice=5), stb.LimitError, "rolls and moves over all its boards"),
        (stb.Rules(13, scoring="digits"), stb.LimitError, "a score of 12,345,678,910,111,213"),
        (stb.Rules(3, dice=10, faces=100), stb.LimitError, "dice that fall"),
        (itertools.repeat(stb.Rules()), stb.LimitError, "the limit is 64"),
        ([], stb.RulesError, "at least one rule set"),
        ("standard", stb.RulesError, "must be Rules or a list"),
        (["standard"], stb.RulesError, "expected Rules"),
    ],
    ids=range(9),
)
def test_what_no_page_could_play_is_refused(rules, error, message):
    with pytest.raises(error, match=message):
        stb.export_module(rules)


def test_nothing_is_written_if_the_types_have_no_place(tmp_path):
    (tmp_path / "box.d.mts").mkdir()
    with pytest.raises(stb.OptionError, match="it is a folder"):
        stb.export_module(stb.Rules()).write(tmp_path / "box.mjs")
    assert not (tmp_path / "box.mjs").exists()


def test_a_module_is_a_value():
    module = stb.export_module(stb.Rules())
    assert pickle.loads(pickle.dumps(module)) == module == stb.export_module([stb.Rules()])
    assert re.fullmatch(r"<JavaScriptModule of \d+,\d{3} bytes>", repr(module))


@needs_node
@pytest.mark.parametrize("page", ["docs/javascript.md", "docs/engine.md", "js/README.md"])
def test_the_manuals_programs_print_what_their_comments_say(page, tmp_path):
    stb.export_module(stb.Rules()).write(tmp_path / "shutbox.mjs")
    installed = tmp_path / "node_modules" / "shut-the-box-core"
    shutil.copytree(PROJECT / "js", installed, ignore=shutil.ignore_patterns("node_modules"))
    manual = (PROJECT / page).read_text("utf-8")
    programs = re.findall(r"^```js\n(import .*?)^```", manual, re.MULTILINE | re.DOTALL)
    programs = [program for program in programs if "spawn" not in program]  # The engine's client.
    assert programs
    for program in programs:
        command = ["node", "--input-type=module", "-e", program]
        printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
        assert printed.splitlines() == re.findall(r"console\.log.*\); // (.*)", program)
