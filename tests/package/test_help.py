"""`help()` gives every public name's arguments, result, errors and fields, and its examples run."""

import ast
import doctest
import enum
import inspect
import re
import textwrap
from functools import cached_property

import pytest
from api_reference import (
    MODULES,
    fields,
    is_alias,
    is_made_by_callers,
    items,
    our_bases,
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
ERRORS = {name for name in stb.__all__ if name.endswith("Error")}


def raised_by(function):
    """The library's errors that a function's own body raises, or tells a check to raise."""
    try:
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    except (OSError, TypeError):  # A dataclass wrote it, or it is built in.
        return set()
    calls = [node for node in ast.walk(definition) if isinstance(node, ast.Call)]
    return ERRORS & {ast.unparse(part) for call in calls for part in (call.func, *call.args)}


def gaps(thing):
    """What a docstring leaves out, or names though it isn't there."""
    doc = sections(thing)
    if not doc[""]:
        yield "a summary"
    if isinstance(thing, (property, cached_property)):
        return
    code, kept, errors = [thing], set(), doc.get("Raises", "")
    if inspect.isclass(thing):
        yield from (f"the field {name}" for name, meaning in fields(thing).items() if not meaning)
        if issubclass(thing, enum.Enum) or not is_made_by_callers(thing):
            return
        code = [getattr(thing, name, None) for name in ("__init__", "__post_init__")]
        kept = fields(thing).keys()  # An argument that becomes a field is described once.
        errors = "".join(sections(base).get("Raises", "") for base in our_bases(thing))
    signature = inspect.signature(thing)
    if signature.return_annotation == "NoReturn":
        return
    arguments = signature.parameters.keys() - {"self", "unknown"}
    described = {name.lstrip("*") for name in items(doc.get("Args", ""))}
    yield from (f"the argument {name}" for name in sorted((arguments ^ described) - kept))
    has_result = not inspect.isclass(thing) and signature.return_annotation not in (None, "None")
    if has_result and not doc.keys() & {"Returns", "Yields"}:
        yield "the result"
    listed = set(re.findall(r"\w+Error", errors))
    yield from sorted(set().union(*map(raised_by, code)) - listed)


def test_gaps_are_found():
    def halve(number, rounding) -> int:
        """Halve a number.

        Args:
            number: Any.
            base: No longer taken.
        """
        raise OptionError(number)  # noqa: F821

    missing = ["the argument base", "the argument rounding", "the result", "OptionError"]
    assert list(gaps(halve)) == missing


def test_every_public_docstring_is_complete():
    assert len(THINGS) > 300
    assert not {name: found for name, thing in THINGS.items() if (found := list(gaps(thing)))}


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
