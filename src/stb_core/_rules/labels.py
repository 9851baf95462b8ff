"""Naming tiles: from masks to numbers and labels, and back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations, product

from .box import Box, bits_of
from .checks import as_integer, items_of, listing, show
from .errors import BoardError, StbError

_MOST_READINGS_LISTED = 8


def label(box: Box, bit: int) -> str:
    """A tile's number and, with two rows, "f" for front or "b" for back."""
    row = ("f" if bit < box.columns else "b") if box.covering else ""
    return f"{box.numbers[bit]}{row}"


def ascending_bits(box: Box, mask: int) -> list[int]:
    return sorted(bits_of(mask), key=box.numbers.__getitem__)


def numbers_of(box: Box, mask: int) -> tuple[int, ...]:
    return tuple(sorted(box.numbers[bit] for bit in bits_of(mask)))


def labels_of(box: Box, mask: int) -> tuple[str, ...]:
    return tuple(label(box, bit) for bit in ascending_bits(box, mask))


def sum_text(box: Box, mask: int, plus: str = "+") -> str:
    """Tiles highest first, as in "5+3"."""
    bits = sorted(bits_of(mask), key=lambda bit: -box.numbers[bit])
    return plus.join(label(box, bit) for bit in bits)


def list_text(box: Box, mask: int) -> str:
    return ", ".join(labels_of(box, mask)) or "none"


def readings(box: Box, tiles: object) -> list[int]:
    """Every mask that numbers and labels could mean: more than one only with two rows."""
    named = 0
    bare: Counter[int] = Counter()
    form = "a list, such as [5, 3] or parse_tiles(text)"
    for tile in items_of(tiles, "tiles", BoardError, box.size, expected=form, in_any_order=True):
        number, bit = _read_tile(box, tile)
        if bit is None:
            bare[number] += 1
        elif named >> bit & 1:
            raise BoardError(f"tile {label(box, bit)} is listed twice: list each tile once")
        else:
            named |= 1 << bit
    choices = []
    for number, count in bare.items():
        free = [1 << bit for bit in bits_of(box.full ^ named) if box.numbers[bit] == number]
        if count > len(free):
            often = "more than twice" if box.covering else "twice"
            raise BoardError(f"tile {number} is listed {often}: list each tile once")
        choices.append([sum(chosen) for chosen in combinations(free, count)])
    return [named + sum(chosen) for chosen in product(*choices)]


def only_reading(
    box: Box, masks: list[int], fits: Callable[[int], bool], error: type[StbError]
) -> int | None:
    """The one reading that fits, or None if none does. Several are refused and listed."""
    fitting = sorted(filter(fits, masks), key=box.canonical_key)
    if len(fitting) > 1:
        named = [",".join(labels_of(box, mask)) for mask in fitting[:_MOST_READINGS_LISTED]]
        if len(fitting) > len(named):
            named.append(f"{len(fitting) - len(named)} more")
        numbers = ", ".join(map(str, numbers_of(box, fitting[0])))
        raise error(
            f"{numbers} could mean {' or '.join(named)}: "
            "add f (front row) or b (back row) to say which"
        )
    return fitting[0] if fitting else None


def _read_tile(box: Box, tile: object) -> tuple[int, int | None]:
    """A tile's number, and its bit if its row is named."""
    number, row = as_integer(tile), ""
    if isinstance(tile, str) and (match := re.fullmatch(r"([0-9]{1,9})([fb]?)", tile.lower())):
        number, row = int(match[1]), match[2]
    if number is None or number not in box.numbers:
        there = listing(box.numbers[: box.columns], "and")
        raise BoardError(f"there is no tile {show(tile)}: this box has {there}")
    if not row:
        return number, None
    if not box.covering:
        raise BoardError(f"{show(tile)} names a row, but this box has only one: write {number}")
    return number, box.numbers.index(number, 0 if row == "f" else box.columns)
