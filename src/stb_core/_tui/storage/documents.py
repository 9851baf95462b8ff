"""The app's own JSON files: objects with a format name and a version."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Mapping
from typing import Any, TypeVar

import stb_core as stb

Member = TypeVar("Member")

_KINDS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


def write_document(format_name: str, body: Mapping[str, Any], version: int = 1) -> str:
    """`version` is the lowest that can hold the body, so that older releases read what they can."""
    return json.dumps({"format": format_name, "version": version, **body}) + "\n"


def read_document(data: bytes, format_name: str, newest: int = 1) -> dict[str, Any]:
    """Like the library's readers, this takes any Unicode encoding and refuses with a SaveError."""
    try:
        document: dict[str, Any] = json.loads(
            data, object_pairs_hook=_without_repeats, parse_float=_number
        )
    except (ValueError, RecursionError) as problem:
        raise stb.SaveError(f"it isn't valid JSON: {problem}") from None
    if member(document, "format", str) != format_name:
        raise stb.SaveError(f"its format isn't {format_name!r}")
    version = member(document, "version", int)
    if version > newest:
        raise stb.NewerVersionError(
            f"its version is newer than the {newest} that this release reads"
        )
    if version < 1:
        raise stb.SaveError("its version must be 1 or more")
    return document


def member(record: object, name: str, kind: type[Member]) -> Member:
    if not isinstance(record, dict) or name not in record:
        raise stb.SaveError(f"{name!r} is missing")
    value = record[name]
    if type(value) is not kind:
        raise stb.SaveError(f"{name!r} must be {_KINDS[kind]}, not {reprlib.repr(value)}")
    return value


def flag(record: Mapping[str, Any], name: str) -> bool:
    """A member that is written only when it is true."""
    return name in record and member(record, name, bool)


def _number(text: str) -> float:
    """JSON has one kind of number, and some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("a key is given twice")
    return members
