"""The game as pixels, for videos and for agents that learn from pictures.

It is drawn with NumPy alone, so that the extra `gym` needs no graphics library.
"""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._rules.dice import Faces
from .._rules.table import Table

Pixels: TypeAlias = NDArray[np.uint8]
Colour: TypeAlias = tuple[int, int, int]

_FELT, _INK = (31, 92, 69), (58, 36, 16)
_OPEN, _SHUT, _DIE, _LIFE = (243, 223, 180), (138, 90, 43), (255, 255, 255), (240, 140, 140)

# Lengths are in dots. A dot is an even number of pixels, since video encoders need even sizes.
_PIXELS_PER_DOT = 4
_GAP, _TILE_HEIGHT, _SHUT_HEIGHT, _DIE_HEIGHT = 2, 15, 4, 11
_DIGIT_WIDTH, _DIGIT_HEIGHT = 4, 5  # The width includes the space after a digit.
_DIGITS = np.array(
    [
        [dot == "#" for dot in line]
        for line in (
            "###  #  ### ### # # ### ### ### ### ### ",
            "# # ##    #   # # # #   #     # # # # # ",
            "# #  #  ### ### ### ### ###   # ### ### ",
            "# #  #  #     #   #   # # #   # # #   # ",
            "### ### ### ###   # ### ###   # ### ### ",
        )
    ]
).reshape(_DIGIT_HEIGHT, 10, _DIGIT_WIDTH)


def picture(table: Table, state: int, roll: Faces | None) -> Pixels:
    """The tiles, and below them the roll and any lives. Its size depends on the rules alone."""
    rows = table.size // table.columns
    highest = max(*table.numbers, *map(max, table.rolls), 99)
    width = len(str(highest)) * _DIGIT_WIDTH + 3
    has_lives = table.life_counts > 1
    columns = max(table.columns, table.dice + has_lives)
    dice_top = _GAP + rows * (_TILE_HEIGHT + _GAP)
    dots = np.full(
        (dice_top + _DIE_HEIGHT + _GAP, _GAP + columns * (width + _GAP), 3), _FELT, np.uint8
    )

    def place(column: int, top: int, height: int) -> Pixels:
        left = _GAP + column * (width + _GAP)
        return dots[top : top + height, left : left + width]

    for bit, number in enumerate(table.numbers):
        row, column = divmod(bit, table.columns)
        tile = place(column, _GAP + (rows - 1 - row) * (_TILE_HEIGHT + _GAP), _TILE_HEIGHT)
        if state >> bit & 1:
            _paint(tile, _OPEN, number)
        else:
            tile[-_SHUT_HEIGHT:] = _SHUT
    for column, face in enumerate(roll or ()):
        _paint(place(column, dice_top, _DIE_HEIGHT), _DIE, face)
    if has_lives:
        _paint(place(columns - 1, dice_top, _DIE_HEIGHT), _LIFE, state // table.life)
    return dots.repeat(_PIXELS_PER_DOT, axis=0).repeat(_PIXELS_PER_DOT, axis=1)


def _paint(area: Pixels, colour: Colour, number: int) -> None:
    """Fill an area, and write a number in its middle."""
    ink = np.hstack([_DIGITS[:, int(digit)] for digit in str(number)])[:, :-1]
    top, left = (area.shape[0] - ink.shape[0]) // 2, (area.shape[1] - ink.shape[1]) // 2
    area[:] = colour
    area[top : top + ink.shape[0], left : left + ink.shape[1]][ink] = _INK
