"""Reading text and JSON as people save them."""

from __future__ import annotations

import codecs
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from .checks import show
from .errors import StbError
from .limits import MAX_SAFE_INTEGER

FilePath: TypeAlias = str | os.PathLike[str]

_DEEPEST_JSON = 16
# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: FilePath, most: int, error: type[StbError]) -> bytes:
    """A file's content, cut after `most` + 1 bytes so that a huge one is refused quickly."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError, TypeError) as problem:
        raise error(f"can't read {file_trouble(path, problem)}") from None


def file_trouble(path: object, problem: Exception) -> str:
    """A file's name and the system's reason, to follow "can't read" or "can't write"."""
    name = repr(os.fspath(path)) if isinstance(path, (str, os.PathLike)) else show(path)
    return f"{name}: {getattr(problem, 'strerror', None) or problem}"


def decode(data: object, kind: str, most: int, error: type[StbError]) -> str:
    """Text from a string or from bytes in any common encoding, without a byte-order mark."""
    if not isinstance(data, (str, bytes, bytearray)):
        raise error(f"{kind} must be text or bytes, not {show(data)}")
    if len(data) > most:
        raise error(f"{kind} is too large: the limit is {most:,} bytes")
    if isinstance(data, str):
        text = data
    else:
        encoding = _encoding(bytes(data[:4]))
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            if encoding != "utf-8":
                raise error(f"{kind} is cut short or damaged: it isn't valid {encoding}") from None
            text = data.decode("cp1252", "replace")  # What older Windows editors save.
    return text.lstrip("\ufeff")


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if 0 in start[:2]:  # Unmarked UTF-16: these files begin with an ASCII character.
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def parse_json(
    text: str, kind: str, error: type[StbError], *, parse_float: Callable[[str], Any] | None = None
) -> Any:
    """Parse JSON, refusing repeated keys and deep nesting."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                raise error(f"{kind} gives {show(key)} twice: keep one")
            members[key] = value
        return members

    too_deep = error(f"{kind} is nested too deeply: the limit is {_DEEPEST_JSON} levels")
    if not text.strip():
        raise error(f"{kind} is empty")
    try:
        document = json.loads(text, object_pairs_hook=unique, parse_float=parse_float)
    except StbError:
        raise
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as problem:
        where = f"line {problem.lineno}, column {problem.colno}"
        raise error(f"{kind} is cut short or isn't JSON: {problem.msg} ({where})") from None
    except ValueError:
        raise error(f"{kind} holds a number with too many digits") from None
    level = [document]
    for _ in range(_DEEPEST_JSON):
        level = [
            member
            for value in level
            if isinstance(value, (list, dict))
            for member in (value.values() if isinstance(value, dict) else value)
        ]
    if level:
        raise too_deep
    return document


def whole_if_whole(text: str) -> float:
    """A `parse_float`. JSON has one kind of number, and some programs write 1 back as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= MAX_SAFE_INTEGER else number
