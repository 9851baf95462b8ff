"""Joining the files of `javascript/` into the code of one module.

Those files import only one another, by name, and no two define the same name. So joining them
takes no more than putting each after those that it imports. Their strings must hold no
comment marks, escaped quotes or nested templates, since the patterns here don't parse those.
"""

from __future__ import annotations

import pkgutil
import re
from functools import cache
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\S+)";\n', re.MULTILINE)
_COMMENT = re.compile(r"/\*\*.*?\*/ ?| *// [^\n]*", re.DOTALL)
_TEXT_OR_PADDED = re.compile(r"""("[^"]*"|`[^`]*`)| ?([=,;:(){}<>?|&*]) ?""")


def source(name: str) -> str:
    """A file of the `javascript` folder."""
    data = pkgutil.get_data(__name__, f"javascript/{name}") or b""
    return data.decode().replace("\r\n", "\n")


@cache
def bundle(first: str) -> str:
    """A file and all that it imports, with no imports, exports, comments or padding."""
    imports: dict[str, list[str]] = {}
    waiting = [first]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = _IMPORT.findall(source(name))
            waiting += imports[name]
    return "".join(map(_bare, TopologicalSorter(imports).static_order()))


def _bare(name: str) -> str:
    lines = [f"\n// {name}"]
    for line in _COMMENT.sub("", _IMPORT.sub("", source(name))).splitlines():
        if code := line.strip().removeprefix("export "):
            depth = (len(line) - len(line.lstrip())) // 2
            lines.append("\t" * depth + _TEXT_OR_PADDED.sub(r"\1\2", code))
    return "\n".join(lines) + "\n"
