"""The API reference, from the signatures and docstrings of everything public."""

import ast
import enum
import inspect
import itertools
import re
import sys
import typing
from collections.abc import Iterator
from functools import cache, cached_property

import stb_core as stb
from stb_core import gym, plot, versus

MODULES = (stb, versus, gym, plot)
FIRST = ("Rules", "solve", "Game")
TOPICS = {
    "Boards and settings": ("_rules", "_play", "_base"),
    "Solving": ("_solver", "_warm_up"),
    "Odds of a policy": ("_odds",),
    "CPUs and hints": ("_players",),
    "Matches and analyses": ("_match", "_analysis"),
    "Games": ("_game", "_loading"),
    "Studies": ("_studies",),
    "Exports": ("_export", "_engine"),
    "`stb_core.versus`": ("_versus",),
    "`stb_core.gym`": ("_gym",),
    "`stb_core.plot`": ("_plot",),
}
EXPLAINED_ONCE = {"rules", "board", "roll", "policy", "exact", "threads", "progress"}
"""Arguments that the top of the page explains, so that no entry need repeat them."""
SECTION = re.compile(r"^(Args|Attributes|Returns|Yields|Raises|Example):\n", re.MULTILINE)


def reference() -> str:
    public = {
        f"versus.{name}" if module is versus else name: getattr(module, name)
        for module in MODULES
        for name in module.__all__
    }
    parts = ["## Start here", *(entry(public.pop(name)) for name in FIRST)]
    aliases = [name for name in public if is_alias(public[name])]
    errors = [name for name in public if is_error(public[name])]
    left = [thing for name, thing in public.items() if name not in aliases + errors]
    by_topic = {title: [] for title in TOPICS}
    for thing in sorted(left, key=lambda thing: (inspect.isclass(thing), thing.__name__)):
        (title,) = (title for title in TOPICS if home(thing).split(".")[1] in TOPICS[title])
        by_topic[title].append(entry(thing))
    for title, entries in by_topic.items():
        parts += [f"## {title}", *entries]
    parts += ["## Type aliases", table("Alias", [(name, alias_text(name)) for name in aliases])]
    parts += ["## Errors", table("Error", [(name, public[name].__doc__) for name in errors])]
    return "\n\n".join(parts)


@cache
def source_of(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(sys.modules[module])).body


def home(thing: object) -> str:
    """The module that defines a class or a function, whichever it reports."""
    if thing.__module__.startswith("stb_core._"):
        return thing.__module__
    return next(
        name
        for name, module in list(sys.modules.items())
        if name.startswith("stb_core._") and vars(module).get(thing.__name__) is thing
        for node in source_of(name)
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)) and node.name == thing.__name__
    )


def alias_text(name: str) -> str:
    for line, below in itertools.pairwise(source_of("stb_core" + stb._MODULE_OF[name])):
        if isinstance(line, ast.AnnAssign) and line.target.id == name:
            meaning = f": {below.value.value}" if isinstance(below, ast.Expr) else ""
            return f"`{ast.unparse(line.value)}`{meaning}"
    raise LookupError(name)


def is_alias(thing: object) -> bool:
    return typing.get_origin(thing) is not None


def is_error(thing: object) -> bool:
    return inspect.isclass(thing) and issubclass(thing, Exception)


def sections(thing: object) -> dict[str, str]:
    """A Google-style docstring by its headings. The text before the first has the heading ""."""
    parts = ["", *SECTION.split(inspect.getdoc(thing) or "")]
    return {head: text.rstrip() for head, text in zip(parts[::2], parts[1::2], strict=True)}


def items(section: str) -> dict[str, str]:
    """What a section says of each name."""
    found = re.findall(r"^    (\S.*?): (.*(?:\n {8}.*)*)", section, re.MULTILINE)
    return {name: " ".join(meaning.split()) for name, meaning in found}


def entry(thing: object) -> str:
    name = "versus." * ("._versus." in home(thing)) + thing.__name__
    parts = [f"### {name}"]
    if not inspect.isclass(thing) or is_made_by_callers(thing):
        parts.append(f"`{name}{signature(thing)}`")
    doc = sections(thing)
    parts.append(doc[""])
    is_record = inspect.isclass(thing) and not issubclass(thing, enum.Enum)
    rows = list(members(thing)) if is_record else []
    arguments = [
        f"- `{name}`: {meaning}"
        for name, meaning in items(doc.get("Args", "")).items()
        if name not in EXPLAINED_ONCE or len(meaning) > 80  # A long one says something more.
        if (name, meaning) not in rows
    ]
    if arguments:
        parts.append("\n".join(arguments))
    if result := doc.get("Returns"):
        parts.append(f"Returns: {' '.join(result.split())}")
    if inspect.isclass(thing) and issubclass(thing, enum.Enum):
        parts.append(", ".join(f'`{member.name}` (`"{member}"`)' for member in thing) + ".")
    elif rows:
        parts.append(table("Member", rows))
    return "\n\n".join(parts)


def is_made_by_callers(kind: type) -> bool:
    """Rather than only returned to them."""
    made = (
        "AgentPolicy AtMost BestPlay Board Easy Elimination Game Hard HighTile Maximize Move "
        "Normal RandomPolicy Rules ShutTheBoxEnv Standings Study StudyPlay StudyProgress "
        "UntilTotal FirstTo Canoga Freeze Race Shared"
    )
    return kind.__name__ in made.split()


def signature(function: object) -> str:
    found = inspect.signature(function)
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in found.parameters.values()
        if parameter.name not in ("self", "unknown")
    ]
    returns = "" if inspect.isclass(function) else found.return_annotation
    arrow = (
        ""
        if returns in ("", "None", "Any")
        else f" -> {returns.replace('npt.NDArray[Any]', 'NDArray')}"
    )
    return f"{inspect.Signature(parameters)}{arrow}"


def members(kind: type) -> Iterator[tuple[str, str]]:
    """The fields, properties and methods, each in a sentence or two. help() has the rest."""
    yield from fields(kind).items()
    for name, member in public_members(kind).items():
        doc = sections(member)
        if inspect.isroutine(member) and not isinstance(member, cached_property):
            name = f"{kind.__name__}." * inspect.ismethod(member) + f"{name}{signature(member)}"
        yield name, doc[""]


def our_bases(kind: type) -> list[type]:
    return [base for base in reversed(kind.__mro__) if base.__module__.startswith("stb_core")]


def fields(kind: type) -> dict[str, str]:
    """Each annotated attribute, with what `help()` says of it, or "" if that is nothing.

    A field that only keeps an argument is described under `Args:`.
    """
    meanings = {}
    for doc in map(sections, our_bases(kind)):
        meanings |= items(doc.get("Args", "")) | items(doc.get("Attributes", ""))
    names = (name for base in our_bases(kind) for name in inspect.get_annotations(base))
    return {name: meanings.get(name, "") for name in names if not name.startswith("_")}


def public_members(kind: type) -> dict[str, object]:
    """The properties and methods that the library gives a class."""
    return {
        name: getattr(kind, name)
        for base in our_bases(kind)
        for name, member in vars(base).items()
        if not name.startswith("_")
        and (
            inspect.isfunction(member)
            or isinstance(member, (property, cached_property, classmethod))
        )
    }


def table(heading: str, rows: list[tuple[str, str]]) -> str:
    def cell(text: str) -> str:
        return " ".join(text.split()).replace("|", "\\|")

    lines = [f"| `{cell(name)}` | {cell(meaning)} |" for name, meaning in rows]
    return "\n".join([f"| {heading} | Meaning |", "| --- | --- |", *lines])
