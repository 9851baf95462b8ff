"""Tiles and rolls as people type them, read against the rules in force."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from ..._base.codes import refusal
from ..._base.errors import BoardError, RollError
from ..labels import labels_of, numbers_of, readings
from ..table import Table
from .typed_text import TypedTiles, plain_tiles, read_roll, read_spans, words_of


def tiles_in(table: Table, text: str) -> TypedTiles:
    plain = plain_tiles(text)
    if plain == "all":
        return _tiles_of(table, table.full)
    try:
        found = _as_list(table, text)
    except BoardError:
        found = [_tiles_of(table, mask) for mask in sorted(_picture_masks(table, plain))]
        found = found or _run_together(table, plain)
        if not found and _looks_like_picture(plain):
            raise refusal(BoardError, "unreadable-picture", given=text, size=table.size) from None
        if not found:
            raise
    if len(found) > 1:
        named = [list(map(str, tiles)) for tiles in found]
        raise refusal(BoardError, "unclear-tiles", given=text, readings=named)
    return found[0]


def roll_in(table: Table, text: str) -> int | tuple[int, ...]:
    roll = read_roll(text, signs="-x×*:")
    try:
        return table.check_roll(roll)
    except RollError:
        found = _other_faces(table, roll)
        if not found:
            raise
    meant: list[int | tuple[int, ...]] = [*found]
    if isinstance(roll, int) and any(sum(faces) == roll for faces in table.rolls):
        meant.append(roll)  # The rules need the faces, but the player may not know.
    if len(meant) > 1:
        raise refusal(RollError, "unclear-roll", given=text, readings=meant)
    return found[0]


def _tiles_of(table: Table, mask: int) -> TypedTiles:
    return labels_of(table, mask) if table.covering else numbers_of(table, mask)


def _as_list(table: Table, text: str) -> list[TypedTiles]:
    """The readings of numbers and ranges. A range holds the box's numbers between its ends.

    Where numbers repeat, it could hold each of them once, or all the tiles that bear them.
    """
    copies = Counter(table.numbers[: table.columns])
    once: list[int | str] = []
    every_copy: list[int | str] = []
    for span in read_spans(text):
        numbers = {span.first, span.last} | {n for n in copies if span.first < n < span.last}
        for number in sorted(numbers):
            once.append(span.tile(number))
            every_copy += [span.tile(number)] * (copies[number] if len(numbers) > 1 else 1)
    readings(table, once)
    if not Counter(every_copy) <= Counter(table.numbers):
        every_copy = once
    marked = _marked_shut(sorted(copies), plain_tiles(text))
    unmarked = [tile for tile in once if tile not in marked]
    return list(dict.fromkeys(map(tuple, (once, every_copy, unmarked))))


def _marked_shut(numbers: list[int], plain: str) -> set[int]:
    """The tiles that a range's dash could mark as shut instead: the 3 of "1 2 - 4" or "1 2 -3"."""
    marked: set[int] = set()
    is_one_range = re.fullmatch("[0-9]+ [-~] ?[0-9]+", plain) and len(numbers) > 3
    if not is_one_range and "," not in plain and ";" not in plain:
        for low, gap, high in re.findall(r"\b(?=([0-9]+) [-~]( ?)([0-9]+))", plain):
            above = [number for number in numbers if int(low) < number <= int(high)]
            if len(above) == 1 + len(gap):
                marked.add(above[0])
    return marked


def _run_together(table: Table, plain: str) -> list[TypedTiles]:
    """The readings of digits with nothing, or only some spaces, between the tiles.

    People write tiles in order, so "1234" is not 12, 3 and 4.
    """
    words, names = words_of(plain), {str(number) for number in table.numbers}
    is_digits = re.fullmatch(r"[0-9 ]+|[\[({][0-9 ]+[\])}]", plain)
    if not is_digits or len("".join(words)) > len("".join(map(str, table.numbers))):
        return []
    for word in set(words) - names:
        if any(len(name) == len(word) and name[0] == word[0] for name in names):
            return []  # Beside a tile 12, "13" is a slip rather than 1 and 3.
    found = _in_order(table, words, 1)
    if len(words) == 1:
        found += _in_order(table, words, -1)
        digits = tuple(map(int, words[0]))
        has_long_tile = any(len(name) > 1 and name in words[0] for name in names)
        if not found and not has_long_tile and Counter(digits) <= Counter(table.numbers):
            found = [digits]
    return [*_distinct(found)]


def _in_order(table: Table, words: list[str], direction: int) -> list[tuple[int, ...]]:
    """Every way to cut the words into tiles that rise (direction 1) or fall (-1)."""
    whole = " ".join(words)
    ways: dict[tuple[int, ...], str] = {(): whole}
    for number in sorted(table.numbers)[::direction]:
        for tiles, rest in list(ways.items()):
            if rest.startswith(str(number)):
                ways[*tiles, number] = rest.removeprefix(str(number)).lstrip()
    return [tiles for tiles, rest in ways.items() if not rest]


def _other_faces(table: Table, roll: int | tuple[int, ...]) -> list[tuple[int, ...]]:
    """The rolls that are meant by faces run together ("53") or followed by their total."""
    numbers = (roll,) if isinstance(roll, int) else roll
    candidates = []
    if len(numbers) == 1:
        digits = str(numbers[0])
        for cuts in combinations(range(1, len(digits)), table.dice - 1):
            pieces = [digits[start:end] for start, end in pairwise((0, *cuts, len(digits)))]
            if not any(piece.startswith("0") for piece in pieces):
                candidates.append(tuple(map(int, pieces)))
    elif len(numbers) == table.dice + 1 > 2 and sum(numbers[:-1]) == numbers[-1]:
        candidates.append(numbers[:-1])
    possible = []
    for faces in candidates:
        with suppress(RollError):
            checked = table.check_roll(faces)
            assert isinstance(checked, tuple)
            possible.append(checked)
    return _distinct(possible)


def _distinct(found: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """The first of the readings that differ only in their order."""
    firsts: dict[tuple[int, ...], tuple[int, ...]] = {}
    for numbers in found:
        firsts.setdefault(tuple(sorted(numbers)), numbers)
    return list(firsts.values())


_DIVIDERS = r"[\s,;|/()\[\]{}<>]+"
_STRUCK_OUT = r"~~?[0-9]+~~?|(?:[0-9]\u0336)+"
_EMPTY_CELL = r"(?<=[\[(|]) ?(?=[\])|])"
_MARK = r"[^\w\s?]|[_x]"
_PLAIN_MARKS = "-_.x"
"""The marks that need no number beside them to show that they mean "shut"."""


def _picture_masks(table: Table, plain: str) -> set[int]:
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


def _looks_like_picture(plain: str) -> bool:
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
