"""The manual's examples run, its links lead somewhere, and its generated parts are current."""

import doctest
import os
import re
import shlex
from pathlib import Path

import pytest
from paths import PROJECT
from update_docs import GENERATED, updated

import stb_core as stb

PAGES = {
    path.name: (path, path.read_text(encoding="utf-8"))
    for path in [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RUNNABLE = {"pycon", "python", "console", "toml"}
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(name):
    return [block for block in BLOCK.findall(PAGES[name][1]) if block[0] in RUNNABLE]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name)])
def test_the_examples(name, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    names = {}
    for language, code in blocks(name):
        if language == "python":
            exec(code, names)
        elif language == "toml":
            Path("rules.toml").write_text(code)
            assert stb.Rules.from_file("rules.toml") != stb.Rules()
        elif language == "pycon":
            session, report = doctest.DocTestParser().get_doctest(code, names, name, name, 0), []
            doctest.DocTestRunner(optionflags=LOOSELY).run(session, None, report.append, False)
            assert not report, "".join(report)
            names = session.globs
        else:
            for command, shown in re.findall(r"^\$ stb (.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
                result = cli(*shlex.split(command))
                assert result.status == 0, result.err
                assert doctest.OutputChecker().check_output(shown, result.out, LOOSELY), result.out


@pytest.mark.heavy
@pytest.mark.parametrize("name", [name for name in PAGES if GENERATED.search(PAGES[name][1])])
def test_generated_parts_are_current(name):
    _, text = PAGES[name]
    assert text == updated(text), "run python tools/update_docs.py"


def test_links_lead_somewhere():
    for page, text in PAGES.values():
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[path.name][1], re.M)
                assert anchor in [
                    re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings
                ]


def test_the_readme_lists_every_page():
    _, readme = PAGES["README.md"]
    listed = re.findall(r"^\|.*\| \[.*\]\(docs/(.*?)\)", readme, re.M)
    assert sorted(listed) == sorted(PAGES.keys() - {"README.md"})


def test_every_source_path_that_is_named_exists():
    folders = ("src", "js", "tests", "tools", "benchmarks", "examples", "docs", ".ci")
    paths = []
    for folder in folders:
        for parent, children, files in os.walk(PROJECT / folder):
            children[:] = set(children) - {"node_modules", "__pycache__"}
            paths += [Path(parent, name) for name in children + files]
    endings = {"/".join(path.parts[start:]) for path in paths for start in range(len(path.parts))}
    texts = dict(PAGES.values()) | {
        path: path.read_text(encoding="utf-8") for path in (PROJECT / "src").rglob("*.py")
    }
    in_a_folder = rf"(?<![\w./-])(?:{'|'.join(map(re.escape, folders))}|_[a-z]+)/[\w./-]*\w"
    a_module = r"(?<=`)[\w/]+\.pyi?(?=`)"
    named = {
        (path.name, name)
        for path, text in texts.items()
        for name in re.findall(f"{in_a_folder}|{a_module}", text)
    }
    endings.add("examples/web/shutbox.mjs")  # The reader exports it.
    assert len(named) > 30
    assert not sorted((page, name) for page, name in named if name not in endings)
