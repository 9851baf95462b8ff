"""Naming tiles: from masks to numbers and labels, and back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations, product

from .._base.checks import as_integer, items_of, listing, show
from .._base.errors import BoardError, StbError
from .subsets import bits_of
from .table import Table

_MOST_READINGS_LISTED = 8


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


def sum_text(table: Table, mask: int, plus: str = "+") -> str:
    """Tiles highest first, as in "5+3"."""
    bits = sorted(bits_of(mask), key=lambda bit: -table.numbers[bit])
    return plus.join(label(table, bit) for bit in bits)


def list_text(table: Table, mask: int) -> str:
    return ", ".join(labels_of(table, mask)) or "none"


def hidden_gap(table: Table, mask: int) -> str | None:
    """Why a board is impossible, if it is."""
    for front in bits_of(table.uncovered(mask)):
        back = label(table, front + table.columns)
        return f"{back} can't be shut while {label(table, front)} is open in front of it"
    return None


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
            raise BoardError(f"tile {label(table, bit)} is listed twice: list each tile once")
        else:
            named |= 1 << bit
    choices = []
    for number, count in bare.items():
        free = [1 << bit for bit in bits_of(table.full ^ named) if table.numbers[bit] == number]
        if count > len(free):
            if len(free) > 1 and table.has_twins:
                raise BoardError(
                    f"tile {number} is listed {count} times, but there are {len(free)}"
                )
            often = "more than twice" if table.covering else "twice"
            raise BoardError(f"tile {number} is listed {often}: list each tile once")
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
        named = [",".join(labels_of(table, mask)) for mask in fitting[:_MOST_READINGS_LISTED]]
        if len(fitting) > len(named):
            named.append(f"{len(fitting) - len(named)} more")
        numbers = ", ".join(map(str, numbers_of(table, fitting[0])))
        raise error(
            f"{numbers} could mean {' or '.join(named)}: "
            "add f (front row) or b (back row) to say which"
        )
    return fitting[0] if fitting else None


def _read_tile(table: Table, tile: object) -> tuple[int, int | None]:
    """A tile's number, and its bit if its row is named."""
    number, row = as_integer(tile), ""
    if isinstance(tile, str) and (match := re.fullmatch(r"([0-9]{1,9})([fb]?)", tile.lower())):
        number, row = int(match[1]), match[2]
    if number is None or number not in table.numbers:
        there = listing(table.numbers[: table.columns], "and")
        raise BoardError(f"there is no tile {show(tile)}: this box has {there}")
    if not row:
        return number, None
    if not table.covering:
        raise BoardError(f"{show(tile)} names a row, but this box has only one: write {number}")
    return number, table.numbers.index(number, 0 if row == "f" else table.columns)
