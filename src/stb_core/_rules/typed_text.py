"""Tiles and rolls as people type them, read without knowing the rules."""

from __future__ import annotations

import re
import unicodedata

from .._base.checks import show
from .._base.errors import BoardError, LimitError, RollError, StbError
from .._base.limits import MAX_TILES, MAX_TYPED_LENGTH

_ROW = r"(front|back|f|b)"
_TILES = re.compile(rf"{_ROW}?([0-9]{{1,9}})(?:{_ROW}?-{_ROW}?([0-9]{{1,9}}))?{_ROW}?")
_DASH = r"\s*(?:[\u2010-\u2015\u2212-]|\.\.\.?|\bto\b)\s*"
_SEPARATOR = r"(?:[\s,;+&]|\band\b)+"
_BRACKETS = ("()", "[]", "{}")


def read_tiles(text: str) -> tuple[int | str, ...]:
    """Read tiles such as "1,2,4", "1 2 4", "5+3" or "1-9"; "none" is no tiles.

    With two rows, "5f" is the front 5 and "5b" the back one; such tiles come back as strings.
    """
    body, _ = _unwrap(text, "tiles", BoardError)
    if body == "none":
        return ()
    words = _words(re.sub(_DASH, "-", body))
    if not words:
        raise BoardError(f"no tiles in {show(text)}: write them like 1,2,4 or 1-9, or write none")
    tiles: list[int | str] = []
    for word in words:
        match = _TILES.fullmatch(word)
        rows = {row[0] for row in match.group(1, 3, 4, 6) if row} if match else set()
        if not match or len(rows) > 1:
            raise BoardError(f"can't read {show(word)} as tiles: write them like 1,2,4 or 1-9")
        first, last = int(match[2]), int(match[5] or match[2])
        if last < first:
            raise BoardError(f"the tiles {word} run backwards: write {last}-{first}")
        if len(tiles) + last - first >= MAX_TILES:
            raise LimitError(f"{show(text)} is too many tiles: the limit is {MAX_TILES}")
        row = "".join(rows)
        tiles += [f"{number}{row}" if row else number for number in range(first, last + 1)]
    return tuple(tiles)


def read_roll(text: str) -> int | tuple[int, ...]:
    """Read faces such as "5+3", "5,3" or "5 3", or a total such as "8".

    The face of a single die is "5," or "(5)".
    """
    body, bracketed = _unwrap(text, "a roll", RollError)
    words = _words(body)
    if not words or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise RollError(f"can't read {show(text)} as a roll: write faces like 5+3, or a total")
    numbers = tuple(map(int, words))
    return numbers if len(numbers) > 1 or bracketed or body.endswith(",") else numbers[0]


def _unwrap(text: object, kind: str, error: type[StbError]) -> tuple[str, bool]:
    """Lower-case text without its outer brackets, and whether it had them."""
    if not isinstance(text, str):
        raise error(f"{kind} to parse must be text, not {show(text)}")
    if len(text) > MAX_TYPED_LENGTH:
        raise LimitError(f"{show(text)} is too long: the limit is {MAX_TYPED_LENGTH} characters")
    visible = re.sub(r"[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", text))
    body = visible.casefold().strip()
    if body[:1] + body[-1:] in _BRACKETS:
        return body[1:-1].strip(), True
    return body, False


def _words(text: str) -> list[str]:
    return [word for word in re.split(_SEPARATOR, text) if word]
