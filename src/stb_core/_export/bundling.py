"""Joining the files of the JavaScript package into the code of one module, without node.

Those files import only one another, by name and with no circle, and no two export the same name.
So each becomes a function's body, placed after those that it imports, which hands on its exports.
"""

from __future__ import annotations

import posixpath
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

_IN_A_WHEEL = Path(__file__).with_name("javascript")
_SOURCE = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else Path(__file__).parents[3] / "js" / "src"

_IMPORT = re.compile(r'^(?:import|export) (?:type )?\{[^}]*\} from "(\S+)";\n', re.MULTILINE)
_ORIGIN = re.compile(r' from "\S+";')
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)


def source(name: str) -> str:
    """A file of the package's `src` folder."""
    return (_SOURCE / name).read_text("utf-8")


@cache
def bundle(first: str) -> str:
    """A file that only hands on names, as code that defines them and all that they need."""
    imports: dict[str, list[str]] = {}
    waiting = [first]
    while waiting:
        if (name := waiting.pop()) not in imports:
            folder, paths = posixpath.dirname(name), _IMPORT.findall(source(name))
            imports[name] = [posixpath.normpath(posixpath.join(folder, path)) for path in paths]
            waiting += imports[name]
    in_order = TopologicalSorter(imports).static_order()
    code = "".join(_scoped(name) for name in in_order if name != first)
    return f"{code}\n{_ORIGIN.sub(';', source(first))}"


def declarations(first: str) -> str:
    """The declaration files that one hands on, joined."""
    names = re.findall(r'"\./(\w+)\.js"', source(first))
    files = (posixpath.join(posixpath.dirname(first), f"{name}.d.ts") for name in names)
    return "\n".join(_IMPORT.sub("", source(name)).lstrip() for name in files)


def _scoped(name: str) -> str:
    code = _COMMENT_LINES.sub("", _IMPORT.sub("", source(name)))
    names = "{ " + ", ".join(_EXPORT.findall(code)) + " }"
    body = _EXPORT.sub("", code).strip()
    return f"\n// {name}\nconst {names} = (() => {{\n{body}\nreturn {names};\n}})();\n"
