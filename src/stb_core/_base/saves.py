"""The envelope of everything that is stored: a format name, a version and a checksum.

docs/formats.md defines all three. The terminal game's own files go without the checksum.
"""

from __future__ import annotations

import json
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice, product
from typing import Any, TypeVar

from .checks import as_integer, listing, show
from .codes import refusal
from .errors import LimitError, NewerVersionError, SaveError, StbError
from .files import decode, parse_json, whole_if_whole

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_MOST_MIXTURES = 256  # Each one tried is another chance in 2^32 to accept a damaged save.
_MOST_RESPELT = 200_000  # Characters. Names, a title and a lesson come to far fewer.


def _checksum_of(document: Mapping[str, Any]) -> str:
    return f"{zlib.crc32(_canonical(document).encode()):08x}"


def _as_sealed(document: dict[str, Any], checksum: object) -> dict[str, Any] | None:
    """The document that has this checksum: this one, or this one before it was normalised.

    Unicode can write "é" as one character or as two, and some programs change the one form into
    the other. That alters no text, so each string gets back the form that it was saved in.
    """
    text = _canonical(document)
    if checksum == f"{zlib.crc32(text.encode()):08x}":
        return document
    if "\\u" not in text:
        return None
    # Only the strings from the first escape to the last can differ.
    start = _string_around(text, text.index("\\u")).start()
    end = _string_around(text, text.rindex("\\u")).end()
    if end - start > _MOST_RESPELT:
        return None
    before, after = text[:start], text[end:]
    crc_before, tail = zlib.crc32(before.encode()), after.encode()
    for middle in _respellings(text[start:end]):
        if checksum == f"{zlib.crc32(tail, zlib.crc32(middle.encode(), crc_before)):08x}":
            restored: dict[str, Any] = json.loads(before + middle + after)
            return restored
    return None


def _canonical(document: Mapping[str, Any]) -> str:
    return json.dumps(document, sort_keys=True, check_circular=False, separators=(",", ":"))


def _string_around(text: str, position: int) -> re.Match[str]:
    return next(string for string in _STRING.finditer(text) if string.end() > position)


def _respellings(text: str) -> Iterator[str]:
    """JSON with its strings all composed, all decomposed, and then in mixtures of the two."""
    pieces = re.split(f"({_STRING.pattern})", text)
    forms = [_forms(piece) if "\\u" in piece else [piece] for piece in pieces]
    uniform = [each[0] for each in forms], [each[-1] for each in forms]
    return map("".join, chain(uniform, islice(product(*forms), _MOST_MIXTURES)))


def _forms(string: str) -> list[str]:
    value = json.loads(string)
    forms = unicodedata.normalize("NFC", value), unicodedata.normalize("NFD", value)
    return [json.dumps(form) for form in dict.fromkeys(forms)]


Loaded = TypeVar("Loaded")
Member = TypeVar("Member")

MAX_GAME_ACTIONS = 4_800_000
"""More than 64 seats can play in 1,000 rounds, with 26 moves and 20 lives spent in every turn."""
MAX_SAVE_BYTES = 256 * 1024 * 1024
"""Room for that many of the longest action, which takes 54 bytes, and for all the rest."""
MAX_SPACED_BYTES = 320 * 1024 * 1024
"""The same with a space after each comma, as `wrap` writes it."""
_MOST_BRACKETS = 3 * MAX_GAME_ACTIONS  # An action opens two.


def wrap(format_name: str, version: int, body: Mapping[str, Any]) -> str:
    """`version` is the lowest that can hold the body, so that older releases read what they can."""
    return json.dumps({"format": format_name, "version": version, **body}) + "\n"


def seal(format_name: str, version: int, body: Mapping[str, Any]) -> str:
    document = {"format": format_name, "version": version, **body}
    text = json.dumps(document | {"checksum": _checksum_of(document)}, separators=(",", ":"))
    if len(text) > MAX_SAVE_BYTES:
        raise LimitError(
            f"the save would be {len(text):,} bytes, but the limit is {MAX_SAVE_BYTES:,}"
        )
    return text


def _parsed(data: object, most_bytes: int) -> Any:
    try:
        text = decode(data, "the save", most_bytes, SaveError)
        if text.endswith(".json"):
            raise SaveError(f"{show(text)} isn't JSON: give the file's text, not its name")
        if text.count("{") + text.count("[") <= _MOST_BRACKETS:  # More would take gigabytes.
            return parse_json(text, "the save", SaveError, parse_float=whole_if_whole)
        detail = f"the save is too large: the limit is {_MOST_BRACKETS:,} lists and objects"
    except SaveError as error:
        detail = str(error)
    raise refusal(SaveError, "save-unreadable", detail=detail)


def format_of(data: object) -> object:
    """What a save says that it is, if it says."""
    return _format_in(_parsed(data, MAX_SAVE_BYTES))


def _format_in(document: object) -> object:
    return document.get("format") if isinstance(document, dict) else None


def unwrap(
    data: object, format_name: str, version: int, most_bytes: int = MAX_SPACED_BYTES
) -> dict[str, Any]:
    """The document, if it has this format and no later version."""
    document: dict[str, Any] = _parsed(data, most_bytes)
    found = _format_in(document)
    if found != format_name:
        raise refusal(SaveError, "save-of-other-kind", expected=format_name, given=found)
    saved_version = as_integer(document.get("version"))
    if saved_version is None or saved_version < 1:
        detail = f"its version is {show(document.get('version'))}"
        raise refusal(SaveError, "save-damaged", detail=detail)
    if saved_version > version:
        raise refusal(NewerVersionError, "save-too-new", given=saved_version, newest=version)
    return document


def unseal(
    data: object, format_name: str, version: int, build: Callable[[dict[str, Any]], Loaded]
) -> Loaded:
    """Open what `seal` wrote. `build` gets the body, and may refuse it with any StbError."""
    document = unwrap(data, format_name, version, MAX_SAVE_BYTES)
    sealed = _as_sealed(document, document.pop("checksum", None))
    content = sealed or document
    # The content is checked before the checksum because it can say what is wrong.
    try:
        loaded = build({key: content[key] for key in content.keys() - {"format", "version"}})
    except StbError as error:
        raise refusal(SaveError, "save-damaged", detail=str(error)) from None
    if sealed is None:
        raise refusal(SaveError, "save-altered")
    return loaded


def fields(record: object, *names: str) -> list[Any]:
    """The values of an object that must have exactly these keys."""
    if not isinstance(record, dict):
        raise SaveError(f"expected an object with {listing(names, 'and')}, not {show(record)}")
    for name in names:
        if name not in record:
            raise SaveError(f"{name!r} is missing")
    for name in record:
        if name not in names:
            raise SaveError(f"{show(name)} doesn't belong: expected {listing(names, 'and')}")
    return [record[name] for name in names]


_KINDS = {bool: "true or false", int: "a whole number", str: "text", list: "a list"}


def member(record: object, name: str, kind: type[Member], default: Member | None = None) -> Member:
    """One value of an object. Only one with a default may be left out."""
    if not isinstance(record, dict) or (name not in record and default is None):
        raise SaveError(f"{name!r} is missing")
    value = record.get(name, default)
    if type(value) is not kind:
        raise SaveError(f"{name!r} must be {_KINDS.get(kind, 'an object')}, not {show(value)}")
    return value


def replay(records: object, name: str, noun: str, play: Callable[[Any], object]) -> None:
    """Play each of a stored list. A refusal says which one, as in "move 2"."""
    if not isinstance(records, list):
        raise SaveError(f"{name} must be a list, not {show(records)}")
    for number, record in enumerate(records, start=1):
        try:
            play(record)
        except StbError as error:
            raise SaveError(f"{noun} {number}: {error}") from None
