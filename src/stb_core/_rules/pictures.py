"""A box typed as a picture, such as "-234-678-": each tile's number, or a mark if it is shut."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .table import Table

_DIVIDERS = r"[\s,;|/()\[\]{}<>]+"
_STRUCK_OUT = r"~~?[0-9]+~~?|(?:[0-9]\u0336)+"
_EMPTY_CELL = r"(?<=[\[(|]) ?(?=[\])|])"
_MARK = r"[^\w\s?]|[_x]"
_PLAIN_MARKS = "-_.x"
"""The marks that need no number beside them to show that they mean "shut"."""


def picture_masks(table: Table, plain: str) -> set[int]:
    """The open tiles that a picture shows: no mask if it is none, and two if its rows may swap."""
    cells = _cells(plain)
    marks = set(re.findall(_MARK, "".join(cells))) or {"0"}
    if len(marks) > 1:
        return set()
    (mark,) = marks
    if not re.search("[1-9]", "".join(cells)) and mark not in _PLAIN_MARKS:
        return set()
    front, back = range(table.columns), range(table.columns, table.size)
    one_mark_a_cell = [mark if not cell.strip(mark) else cell for cell in cells]
    masks = {
        _mask(table, bits, "".join(drawn), mark, is_wide)
        for bits in ([*front, *back], [*back, *front])
        for drawn, is_wide in ((cells, False), (cells, True), (one_mark_a_cell, False))
    }
    return {mask for mask in masks if mask is not None}


def looks_like_picture(plain: str) -> bool:
    """Whether text that is no list of tiles holds only numbers and marks."""
    cells = _cells(plain)
    if all(re.fullmatch(r"[0-9]{1,2}(?:[-.][0-9]{1,2})?|[0-9]+", cell) for cell in cells):
        return False  # These are numbers, ranges or decimals, however wrong.
    return bool(re.fullmatch(r"[-_.x*#0-9]{3,}", "".join(cells)))


def _cells(plain: str) -> list[str]:
    marked = re.sub(f"{_STRUCK_OUT}|{_EMPTY_CELL}", " _ ", plain)
    return [cell for cell in re.split(_DIVIDERS, marked) if cell]


def _mask(table: Table, bits: Sequence[int], drawn: str, mark: str, is_wide: bool) -> int | None:
    """In a wide picture, a shut tile has a mark for each of its digits."""
    mask = 0
    for bit in bits:
        number = str(table.numbers[bit])
        shut = mark * len(number) if is_wide else mark
        if drawn.startswith(number):
            mask, drawn = mask | 1 << bit, drawn.removeprefix(number)
        elif drawn.startswith(shut):
            drawn = drawn.removeprefix(shut)
        else:
            return None
    return None if drawn else mask
