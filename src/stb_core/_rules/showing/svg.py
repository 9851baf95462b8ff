"""A board as a picture."""

from __future__ import annotations

from ..labels import list_text
from ..table import Table

_WIDTH, _HEIGHT, _GAP, _MARGIN = 40, 56, 6, 12
_SHUT_HEIGHT = 14
_CAPTION_WIDTH, _CAPTION_HEIGHT = 96, 22
_INK = "#3a2410"


def board_svg(table: Table, mask: int, lives: int) -> str:
    rows = table.size // table.columns
    width = 2 * _MARGIN + table.columns * (_WIDTH + _GAP) - _GAP
    height = 2 * _MARGIN + rows * (_HEIGHT + _GAP) - _GAP
    caption = f"Lives: {lives}" if table.life_counts > 1 else ""
    if caption:
        width, height = max(width, _CAPTION_WIDTH), height + _CAPTION_HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Georgia, serif" text-anchor="middle">',
        f"<title>Open tiles: {list_text(table, mask)}{caption and '. '}{caption}</title>",
        f'<rect x="2" y="2" width="{width - 4}" height="{height - 4}" rx="8" fill="#1f5c45" '
        'stroke="#6b4423" stroke-width="4"/>',
    ]
    for bit, number in enumerate(table.numbers):
        row, column = divmod(bit, table.columns)
        left = _MARGIN + column * (_WIDTH + _GAP)
        top = _MARGIN + (rows - 1 - row) * (_HEIGHT + _GAP)
        parts.append(_open_tile(left, top, number) if mask >> bit & 1 else _shut_tile(left, top))
        if mask >> bit & 1 and (points := table.settings.points.get(number)):
            parts.append(_text(left + _WIDTH // 2, top + _HEIGHT - 4, 9, _INK, f"{points} pts"))
    if caption:
        parts.append(_text(width // 2, height - _MARGIN, 16, "#f3dfb4", caption))
    return "".join(parts) + "</svg>"


def _open_tile(left: int, top: int, number: int) -> str:
    size = 24 if number < 100 else 14
    return (
        f'<rect x="{left}" y="{top}" width="{_WIDTH}" height="{_HEIGHT}" rx="4" fill="#f3dfb4"/>'
        + _text(left + _WIDTH // 2, top + _HEIGHT // 2 + size // 3, size, _INK, str(number))
    )


def _text(x: int, y: int, size: int, colour: str, text: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>'


def _shut_tile(left: int, top: int) -> str:
    return (
        f'<rect x="{left}" y="{top + _HEIGHT - _SHUT_HEIGHT}" width="{_WIDTH}" '
        f'height="{_SHUT_HEIGHT}" rx="4" fill="#8a5a2b"/>'
    )
