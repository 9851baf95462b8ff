"""The envelope of everything that is stored: a format name, a version and a checksum."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .checks import as_integer, listing, show
from .documents import decode, parse_json
from .errors import LimitError, SaveError, StbError
from .limits import MAX_SAVE_BYTES

Loaded = TypeVar("Loaded")


def seal(format_name: str, version: int, body: Mapping[str, Any]) -> str:
    document = {"format": format_name, "version": version, **body}
    text = json.dumps(document | {"checksum": _checksum(document)}, separators=(",", ":"))
    if len(text) > MAX_SAVE_BYTES:
        raise LimitError(
            f"the save would be {len(text):,} bytes, but the limit is {MAX_SAVE_BYTES:,}"
        )
    return text


def unseal(
    data: object, format_name: str, version: int, build: Callable[[dict[str, Any]], Loaded]
) -> Loaded:
    """Open what `seal` wrote. `build` gets the body, and may refuse it with any StbError."""
    document = parse_json(
        decode(data, "the save", MAX_SAVE_BYTES, SaveError), "the save", SaveError
    )
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        raise SaveError(f"this is no {format_name!r} save: its format is {show(found)}")
    saved_version = as_integer(document.get("version"))
    if saved_version is None or saved_version < 1:
        raise SaveError(f"the save is damaged: its version is {show(document.get('version'))}")
    if saved_version > version:
        raise SaveError(
            f"the save has version {show(saved_version)}, newer than the {version} that this "
            "release reads: upgrade shut-the-box-core"
        )
    checksum = document.pop("checksum", None)
    # The content is checked before the checksum because it can say what is wrong.
    try:
        loaded = build({key: document[key] for key in document.keys() - {"format", "version"}})
    except StbError as error:
        raise SaveError(f"the save is damaged: {error}") from None
    if checksum != _checksum(document):
        raise SaveError("the save was altered: its checksum doesn't match its content")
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


def replay(records: object, name: str, noun: str, play: Callable[[Any], object]) -> None:
    """Play each of a stored list. A refusal says which one, as in "move 2"."""
    if not isinstance(records, list):
        raise SaveError(f"{name} must be a list, not {show(records)}")
    for number, record in enumerate(records, start=1):
        try:
            play(record)
        except StbError as error:
            raise SaveError(f"{noun} {number}: {error}") from None


def _checksum(document: Mapping[str, Any]) -> str:
    canonical = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return f"{zlib.crc32(canonical.encode()):08x}"
