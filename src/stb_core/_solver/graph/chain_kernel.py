"""The passes of `chain.py`, compiled."""

from __future__ import annotations

import numpy as np
from numba import types

from ..compiling.jit import BOOL, fills, kernel, reads
from .chain import pass_backward, pass_forward

_PARTS = types.Tuple([reads(np.intp)] * 4 + [reads("f8")] * 2)

forward = kernel(_PARTS, fills("f8"), BOOL)(pass_forward)
backward = kernel(_PARTS, reads("f8"), reads("f8"), fills("f8"), BOOL)(pass_backward)
