"""Pin every public name, signature and flag, so that a change to any shows in review."""

import contextlib
import enum
import inspect
import io
import re
from collections.abc import Iterator
from pathlib import Path

from api_reference import MODULES, is_alias, is_error, is_made_by_callers, members, signature

from stb_core._cli.main import main as run_stb

PINNED = Path(__file__).parent.parent / "tests" / "data" / "public-api.txt"


def python_api() -> Iterator[str]:
    for module in MODULES:
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if is_alias(thing):
                yield path
            elif is_error(thing):
                yield f"{path} < {', '.join(base.__name__ for base in thing.__bases__)}"
            elif not inspect.isclass(thing):
                yield path + signature(thing)
            elif issubclass(thing, enum.Enum):
                yield from (f"{path}.{member.name} = {member.value}" for member in thing)
            else:
                yield path + signature(thing) if is_made_by_callers(thing) else path
                yield from (f"{path}.{m.removeprefix(f'{name}.')}" for m, _ in members(thing))


def flags(*command: str) -> Iterator[str]:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        run_stb([*command, "--help"])
    text = printed.getvalue()
    found = re.findall(r"(?<![\w-])--?[a-z][\w-]*", text.split("\n\n")[0])
    yield " ".join(["stb", *command, *sorted(set(found))])
    if command in ((), ("study",)):
        for name in re.findall(r"^ {2,4}([a-z][a-z-]+) {2,}\S", text.split("\nexamples:")[0], re.M):
            yield from flags(*command, name)


def pinned_lines() -> list[str]:
    return [line.partition(" -> ")[0] for line in [*python_api(), *flags()]]


if __name__ == "__main__":
    PINNED.write_text("\n".join(pinned_lines()) + "\n")
