"""The type of a result's figures, which `exact=` decides."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

Value: TypeAlias = float | Fraction
"""A Fraction where the answer is exact, and otherwise a float."""

if TYPE_CHECKING:
    # The default lets users write `Solution` for `Solution[Value]`. `typing` has it from 3.13.
    from typing_extensions import TypeVar

    Figure = TypeVar("Figure", bound=Value, default=Value, covariant=True)
else:
    from typing import TypeVar

    Figure = TypeVar("Figure", bound=Value, covariant=True)
