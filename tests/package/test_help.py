"""`help()` describes every public name, and its examples run."""

import doctest
import inspect

import pytest
from api_reference import (
    MODULES,
    is_alias,
    public_members,
    sections,
)

import stb_core as stb


def public_things():
    for module in MODULES:
        for name in module.__all__:
            if not is_alias(thing := getattr(module, name)):
                yield f"{module.__name__}.{name}", thing
                if inspect.isclass(thing):
                    for member, value in public_members(thing).items():
                        yield f"{module.__name__}.{name}.{member}", value


THINGS = dict(public_things())


def test_every_public_name_says_what_it_is():
    assert len(THINGS) > 300
    assert not [name for name, thing in THINGS.items() if not sections(thing)[""]]


EXAMPLES = {name: text for name in THINGS if (text := sections(THINGS[name]).get("Example"))}


def test_the_main_names_have_examples():
    main = ("Rules", "solve", "evaluate", "simulate", "hint", "win_chances", "Game", "solve_study")
    assert {f"stb_core.{name}" for name in main} <= EXAMPLES.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(EXAMPLES[name], {"stb": stb}, name, name, 0)
    runner, report = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), []
    assert runner.run(session, out=report.append).attempted
    assert not report, "".join(report)
