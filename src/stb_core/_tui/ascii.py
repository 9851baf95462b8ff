"""Stand-ins for a terminal that shows only ASCII."""

from __future__ import annotations

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "+": "╭╮╰╯┌┐└┘✓",
    "#": "╔╗╚╝║",
    "-": "─−",
    "=": "═",
    "|": "│",
    "o": "●",
    "^": "▲↑",
    "v": "↓",
    "<": "◂←",
    ">": "▸→",
    "x": "×",
    "/": "÷",
    ".": "·…",
    " ": "▀▁▂▃▄▅▆▇█▉▊▋▌▍▎▏▐▔",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=_plain(segment.text)) for segment in segments]


def _plain(text: str) -> str:
    return "".join(
        glyph if glyph.isascii() else "?" * cell_len(glyph) for glyph in text.translate(_TABLE)
    )
