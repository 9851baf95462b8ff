"""NumPy, for modules that small jobs load without it.

It is imported when one of its names is first used, or a tool reads an annotation that holds one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.forks import LateModule

__all__ = ["np", "npt"]


if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
else:
    np, npt = LateModule("numpy"), LateModule("numpy.typing")
