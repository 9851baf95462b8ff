"""`export_module`: what it writes, and what it refuses."""

import itertools
import pickle
import re
import subprocess

import pytest
from node_module import module_of, needs_node
from paths import PROJECT

import stb_core as stb
from stb_core._base import limits as base_limits
from stb_core._base import limits as study_limits
from stb_core._match.model import limits as match_limits

PRESETS = {name: stb.Rules.preset(name) for name in stb.Rules.PRESETS}
SMALL = [name for name, rules in PRESETS.items() if rules.rows == 1 and len(rules.tiles) <= 12]
SOURCE = PROJECT / "src" / "stb_core" / "_export" / "javascript"


@pytest.mark.parametrize("name", SMALL)
def test_a_one_row_preset_takes_at_most_60_kb(name):
    assert len(stb.export_module(PRESETS[name]).code.encode()) <= 60_000


def test_every_source_file_is_in_the_module_which_imports_nothing():
    code = stb.export_module(stb.Rules()).code
    joined = re.findall(r"^// (\w+\.js)$", code, re.MULTILINE)
    assert sorted(joined) == sorted(path.name for path in SOURCE.glob("*.js"))
    assert not re.search(r"\bimport\b|\brequire\(", code)


def test_the_source_knows_no_variants_name():
    text = "".join(path.read_text("utf-8") for path in SOURCE.glob("*.js"))
    names = [*stb.Rules.PRESETS, "digits", "product"]
    assert [name for name in names if f'"{name}"' in text] == []


def test_the_modules_limits_are_the_librarys():
    ours = vars(base_limits) | vars(match_limits) | vars(study_limits)
    code = stb.export_module(stb.Rules()).code
    theirs = dict(re.findall(r"^const ((?:MAX|LEAST)_\w+)=(.*);", code, re.MULTILINE))
    assert {"MAX_THINKING", "MAX_DUEL_WORK", "MAX_TO_GO", "LEAST_GOAL_WORK"} < theirs.keys()
    assert {name: float(text) for name, text in theirs.items()} == {n: ours[n] for n in theirs}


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
    assert module_of(stb.Rules()).evaluate("Object.keys(module)") == sorted(map("".join, declared))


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


@pytest.mark.slow
def test_rule_sets_that_fit_one_by_one_may_be_too_many_bytes_together():
    rules = [stb.Rules(n, faces=80, operations=list(stb.Operation)) for n in (1, 2)]
    stb.export_module(rules[-1])
    with pytest.raises(stb.LimitError, match="bytes, but the limit is 1,000,000"):
        stb.export_module(rules)


def test_nothing_is_written_if_the_types_have_no_place(tmp_path):
    (tmp_path / "box.d.mts").mkdir()
    with pytest.raises(stb.OptionError, match="it is a folder"):
        stb.export_module(stb.Rules()).write(tmp_path / "box.mjs")
    assert not (tmp_path / "box.mjs").exists()


def test_a_module_is_a_value():
    module = stb.export_module(stb.Rules())
    assert pickle.loads(pickle.dumps(module)) == module == stb.export_module([stb.Rules()])
    assert re.fullmatch(r"<JavaScriptModule of \d\d,\d{3} bytes>", repr(module))


@needs_node
def test_the_manuals_programs_print_what_their_comments_say(tmp_path):
    stb.export_module(stb.Rules()).write(tmp_path / "shutbox.mjs")
    manual = (PROJECT / "docs" / "other-languages.md").read_text("utf-8")
    programs = re.findall(r"^```js\n(import .*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert len(programs) == 3
    for program in programs:
        command = ["node", "--input-type=module", "-e", program]
        printed = subprocess.check_output(command, cwd=tmp_path, text=True)
        assert printed.splitlines() == re.findall(r"\); // (.*)", program)
