"""How choices and figures are written in the `to_dict` of hints, reviews and match odds."""

from __future__ import annotations

from typing import Any

from .._base.figures import Value, figure_dict
from .._rules.board import Move


def choice_dict(choice: Move | int) -> dict[str, Any]:
    return choice.to_dict() if isinstance(choice, Move) else {"dice": choice}


def figure_fields(name: str, value: Value | None) -> dict[str, Any]:
    """A figure as a float, and beside it as a fraction such as "3/4" where it is exact."""
    both = {} if value is None else figure_dict(value)
    return {name: both.get("float"), f"{name}_fraction": both.get("fraction")}
