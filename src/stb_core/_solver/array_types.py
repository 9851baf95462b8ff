"""NumPy, for modules that small jobs load without it.

It is imported when one of its names is first used, or a tool reads an annotation that holds one.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .._base.forks import LateModule
from .._base.work import LOADING_NUMPY, NUMPY_SPREAD

__all__ = ["np", "npt", "use_arrays"]


if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
else:
    np, npt = LateModule("numpy"), LateModule("numpy.typing")


def use_arrays(python_work: int) -> bool:
    """Whether to do in arrays some exact work that would cost this much in plain Python."""
    return python_work > (NUMPY_SPREAD if "numpy" in sys.modules else LOADING_NUMPY)
