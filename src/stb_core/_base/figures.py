"""A result's figures: their type, which `exact=` decides, and how they are written as JSON."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from .public import shapes

Value: TypeAlias = float | Fraction
"""A Fraction where the answer is exact, and otherwise a float."""

if TYPE_CHECKING:
    # The default lets users write `Solution` for `Solution[Value]`. `typing` has it from 3.13.
    from typing_extensions import TypeVar

    Figure = TypeVar("Figure", bound=Value, default=Value, covariant=True)
else:
    from typing import TypeVar

    Figure = TypeVar("Figure", bound=Value, covariant=True)


def figure_dict(value: Value) -> shapes.FigureDict:
    return {"float": float(value), "fraction": fraction_text(value)}


def fraction_text(value: Value | None) -> str | None:
    """Such as "3/4", if the value is exact."""
    return f"{value.numerator}/{value.denominator}" if isinstance(value, Fraction) else None


def score_dict(score: int) -> shapes.ScoreDict:
    return {"score": score, "score_text": str(score)}


def score_fields(name: str, score: int) -> dict[str, Any]:
    """A score among a reason's facts, with its digits, since JavaScript rounds past 2^53."""
    return {name: score, f"{name}_text": str(score)}
