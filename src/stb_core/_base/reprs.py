"""Short reprs of results, which name tiles by their numbers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from fractions import Fraction
from typing import Any

_MOST_LISTED = 5


def brief(value: object) -> str:
    """A value as a result shows it. A board or a move has a `_brief` of its own."""
    if isinstance(value, (float, Fraction)):
        return f"{'about ' * getattr(value, 'is_estimate', False)}{float(value):.6g}"
    if type(value) is tuple:
        return f"({', '.join(map(brief, value))})"
    return getattr(value, "_brief", None) or repr(value)


def first_few(items: Iterable[str]) -> str:
    listed = list(items)
    if len(listed) > _MOST_LISTED + 1:
        listed[_MOST_LISTED:] = [f"and {len(listed) - _MOST_LISTED} more"]
    return ", ".join(listed)


def repr_of(result: Any, *names: str) -> str:
    """A dataclass by these attributes or else by its fields, without those that are None."""
    shown = names or [field.name for field in fields(result) if field.repr]
    values = ((name, getattr(result, name)) for name in shown)
    parts = (f"{name}={brief(value)}" for name, value in values if value is not None)
    return f"<{type(result).__name__} {', '.join(parts)}>"
