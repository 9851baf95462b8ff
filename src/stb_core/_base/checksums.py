"""The checksum of a save, which docs/formats.md defines."""

from __future__ import annotations

import json
import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from itertools import chain, islice, product
from typing import Any

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_MOST_MIXTURES = 256  # Each one tried is another chance in 2^32 to accept a damaged save.
_MOST_RESPELT = 200_000  # Characters. Names, a title and a lesson come to far fewer.


def checksum_of(document: Mapping[str, Any]) -> str:
    return f"{zlib.crc32(_canonical(document).encode()):08x}"


def as_sealed(document: dict[str, Any], checksum: object) -> dict[str, Any] | None:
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
    return json.dumps(document, sort_keys=True, separators=(",", ":"))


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
