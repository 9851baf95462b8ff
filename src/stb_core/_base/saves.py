"""The envelope of everything that is stored: a format name, a version and a checksum."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .checks import as_integer, listing, show
from .checksums import as_sealed, checksum_of
from .documents import decode, parse_json, whole_if_whole
from .errors import LimitError, NewerVersionError, SaveError, StbError

Loaded = TypeVar("Loaded")

MAX_GAME_ACTIONS = 4_800_000
"""More than 64 seats can play in 1,000 rounds, with 26 moves and 20 lives spent in every turn."""
MAX_SAVE_BYTES = 256 * 1024 * 1024
"""Room for that many of the longest action, which takes 54 bytes, and for all the rest."""
_MOST_BRACKETS = 3 * MAX_GAME_ACTIONS  # An action opens two.


def seal(format_name: str, version: int, body: Mapping[str, Any]) -> str:
    document = {"format": format_name, "version": version, **body}
    text = json.dumps(document | {"checksum": checksum_of(document)}, separators=(",", ":"))
    if len(text) > MAX_SAVE_BYTES:
        raise LimitError(
            f"the save would be {len(text):,} bytes, but the limit is {MAX_SAVE_BYTES:,}"
        )
    return text


def unseal(
    data: object, format_name: str, version: int, build: Callable[[dict[str, Any]], Loaded]
) -> Loaded:
    """Open what `seal` wrote. `build` gets the body, and may refuse it with any StbError."""
    text = decode(data, "the save", MAX_SAVE_BYTES, SaveError)
    if text.count("{") + text.count("[") > _MOST_BRACKETS:  # Parsing them would take gigabytes.
        raise SaveError(f"the save is too large: the limit is {_MOST_BRACKETS:,} lists and objects")
    document = parse_json(text, "the save", SaveError, parse_float=whole_if_whole)
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        raise SaveError(f"this is no {format_name!r} save: its format is {show(found)}")
    saved_version = as_integer(document.get("version"))
    if saved_version is None or saved_version < 1:
        raise SaveError(f"the save is damaged: its version is {show(document.get('version'))}")
    if saved_version > version:
        raise NewerVersionError(
            f"the save has version {show(saved_version)}, newer than the {version} that this "
            "release reads: upgrade shut-the-box-core"
        )
    checksum = document.pop("checksum", None)
    sealed = as_sealed(document, checksum)
    content = sealed or document
    # The content is checked before the checksum because it can say what is wrong.
    try:
        loaded = build({key: content[key] for key in content.keys() - {"format", "version"}})
    except StbError as error:
        raise SaveError(f"the save is damaged: {error}") from None
    if sealed is None:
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
