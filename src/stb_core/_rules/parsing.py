"""Tiles and rolls as people type them."""

from __future__ import annotations

from .typed_text import read_roll, read_tiles


def parse_tiles(text: str) -> tuple[int | str, ...]:
    """Read tiles such as "1,2,4", "1 2 4", "5+3" or "1-9"; "none" is no tiles.

    With two rows, "5f" is the front 5 and "5b" the back one; such tiles come back as strings.
    """
    return read_tiles(text)


def parse_roll(text: str) -> int | tuple[int, ...]:
    """Read faces such as "5+3", "5,3" or "5 3", or a total such as "8".

    The face of a single die is "5," or "(5)".
    """
    return read_roll(text)
