"""A result's figures: their type, which `exact=` decides, and how they are written as JSON."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

Value: TypeAlias = float | Fraction
"""A Fraction where the answer is exact, and otherwise a float."""

if TYPE_CHECKING:
    # The default lets users write `Solution` for `Solution[Value]`. `typing` has it from 3.13.
    from typing_extensions import TypeVar

    Figure = TypeVar("Figure", bound=Value, default=Value, covariant=True)
else:
    from typing import TypeVar

    Figure = TypeVar("Figure", bound=Value, covariant=True)


def figure_dict(value: Value | None, name: str = "") -> dict[str, Any]:
    """A figure as a float and, where it is exact, as a fraction such as "3/4".

    With a `name`, the two can stand beside other figures in one object.
    """
    fraction = f"{value.numerator}/{value.denominator}" if isinstance(value, Fraction) else None
    number = None if value is None else float(value)
    return {name or "float": number, f"{name}_fraction" if name else "fraction": fraction}


def score_fields(name: str, score: int | None) -> dict[str, Any]:
    """A score, and its digits as text, since JavaScript rounds numbers past 2^53."""
    return {name: score, f"{name}_text": None if score is None else str(score)}
