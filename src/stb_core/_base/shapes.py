"""How numbers are written in `to_dict`, `--json` and the engine's results."""

from __future__ import annotations

from fractions import Fraction
from typing import Any


def figure_dict(value: float | Fraction) -> dict[str, Any]:
    """A figure as a float and, where it is exact, as a fraction such as "3/4"."""
    fraction = f"{value.numerator}/{value.denominator}" if isinstance(value, Fraction) else None
    return {"float": float(value), "fraction": fraction}


def score_fields(name: str, score: int | None) -> dict[str, Any]:
    """A score, and its digits as text, since JavaScript rounds numbers past 2^53."""
    return {name: score, f"{name}_text": None if score is None else str(score)}
