"""Naming tiles: from masks to numbers and labels, and back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations, product

from .._base.checks import as_integer, items_of
from .._base.codes import refusal
from .._base.errors import BoardError, StbError
from .subsets import bits_of
from .table import Table


def label(table: Table, bit: int) -> str:
    """A tile's number and, with two rows, "f" for front or "b" for back."""
    row = ("f" if bit < table.columns else "b") if table.covering else ""
    return f"{table.numbers[bit]}{row}"


def ascending_bits(table: Table, mask: int) -> list[int]:
    return sorted(bits_of(mask), key=table.numbers.__getitem__)


def numbers_of(table: Table, mask: int) -> tuple[int, ...]:
    return tuple(sorted(table.numbers[bit] for bit in bits_of(mask)))


def labels_of(table: Table, mask: int) -> tuple[str, ...]:
    return tuple(label(table, bit) for bit in ascending_bits(table, mask))


def move_labels(table: Table, mask: int) -> list[str]:
    """Highest first."""
    return [label(table, bit) for bit in sorted(bits_of(mask), key=lambda bit: -table.numbers[bit])]


def sum_text(table: Table, mask: int, plus: str = "+") -> str:
    """Tiles highest first, as in "5+3"."""
    return plus.join(move_labels(table, mask))


def list_text(table: Table, mask: int) -> str:
    return ", ".join(labels_of(table, mask)) or "none"


def hidden_gap(table: Table, mask: int) -> dict[str, str]:
    """If a board is impossible, the labels of a shut `back` tile and of its open `front` tile."""
    for front in bits_of(table.uncovered(mask)):
        return {"back": label(table, front + table.columns), "front": label(table, front)}
    return {}


def readings(table: Table, tiles: object, to_shut_on: int | None = None) -> list[int]:
    """Every mask that numbers and labels could mean: more than one only with two rows.

    Of equal tiles, a move on the board `to_shut_on` takes the lowest open bits. So without that
    board, the tiles are taken to be left open, and are the highest.
    """
    named = 0
    bare: Counter[int] = Counter()
    form = "a list, such as [5, 3] or parse_tiles(text)"
    for tile in items_of(tiles, "tiles", BoardError, table.size, expected=form, in_any_order=True):
        number, bit = _read_tile(table, tile)
        if bit is None:
            bare[number] += 1
        elif named >> bit & 1:
            raise refusal(BoardError, "tile-twice", tile=label(table, bit))
        else:
            named |= 1 << bit
    choices = []
    for number, count in bare.items():
        free = [1 << bit for bit in bits_of(table.full ^ named) if table.numbers[bit] == number]
        if count > len(free):
            copies = table.numbers.count(number)
            if copies == 1:
                raise refusal(BoardError, "tile-twice", tile=str(number))
            times = count + copies - len(free)
            raise refusal(
                BoardError, "tile-too-often", tile=str(number), times=times, copies=copies
            )
        if table.has_twins:
            free.sort(key=lambda tile: -tile if to_shut_on is None else not tile & to_shut_on)
            del free[count:]
        choices.append([sum(chosen) for chosen in combinations(free, count)])
    return [named + sum(chosen) for chosen in product(*choices)]


def only_reading(
    table: Table, masks: list[int], fits: Callable[[int], bool], error: type[StbError]
) -> int | None:
    """The one reading that fits, or None if none does. Several are refused and listed."""
    fitting = sorted(filter(fits, masks), key=table.canonical_key)
    if len(fitting) > 1:
        named = [labels_of(table, mask) for mask in fitting]
        raise refusal(error, "which-row", tiles=numbers_of(table, fitting[0]), readings=named)
    return fitting[0] if fitting else None


def _read_tile(table: Table, tile: object) -> tuple[int, int | None]:
    """A tile's number, and its bit if its row is named."""
    number, row = as_integer(tile), ""
    if isinstance(tile, str) and (match := re.fullmatch(r"([0-9]{1,9})([fb]?)", tile.lower())):
        number, row = int(match[1]), match[2]
    if number is None or number not in table.numbers:
        raise refusal(BoardError, "no-such-tile", given=tile, tiles=table.numbers[: table.columns])
    if not row:
        return number, None
    if not table.covering:
        raise refusal(BoardError, "no-rows", given=tile, tile=str(number))
    return number, table.numbers.index(number, 0 if row == "f" else table.columns)
