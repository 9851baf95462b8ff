"""A board as a picture."""

from __future__ import annotations

from .labels import list_text
from .table import Table

_WIDTH, _HEIGHT, _GAP, _MARGIN = 40, 56, 6, 12
_SHUT_HEIGHT = 14


def board_svg(table: Table, mask: int) -> str:
    rows = table.size // table.columns
    width = 2 * _MARGIN + table.columns * (_WIDTH + _GAP) - _GAP
    height = 2 * _MARGIN + rows * (_HEIGHT + _GAP) - _GAP
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Georgia, serif" text-anchor="middle">',
        f"<title>Open tiles: {list_text(table, mask)}</title>",
        f'<rect x="2" y="2" width="{width - 4}" height="{height - 4}" rx="8" fill="#1f5c45" '
        'stroke="#6b4423" stroke-width="4"/>',
    ]
    for bit, number in enumerate(table.numbers):
        row, column = divmod(bit, table.columns)
        left = _MARGIN + column * (_WIDTH + _GAP)
        top = _MARGIN + (rows - 1 - row) * (_HEIGHT + _GAP)
        parts.append(_open_tile(left, top, number) if mask >> bit & 1 else _shut_tile(left, top))
    return "".join(parts) + "</svg>"


def _open_tile(left: int, top: int, number: int) -> str:
    size = 24 if number < 100 else 14
    return (
        f'<rect x="{left}" y="{top}" width="{_WIDTH}" height="{_HEIGHT}" rx="4" fill="#f3dfb4"/>'
        f'<text x="{left + _WIDTH // 2}" y="{top + _HEIGHT // 2 + size // 3}" '
        f'font-size="{size}" fill="#3a2410">{number}</text>'
    )


def _shut_tile(left: int, top: int) -> str:
    return (
        f'<rect x="{left}" y="{top + _HEIGHT - _SHUT_HEIGHT}" width="{_WIDTH}" '
        f'height="{_SHUT_HEIGHT}" rx="4" fill="#8a5a2b"/>'
    )
