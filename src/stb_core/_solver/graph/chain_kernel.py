"""The passes of `chain_loops.py`, compiled."""

from __future__ import annotations

import numpy as np

from ..compiling.jit import BOOL, fills, kernel, reads, tuple_of
from .chain_loops import pass_backward, pass_forward

_PARTS = tuple_of(*[reads(np.intp)] * 4, *[reads("f8")] * 2)

forward = kernel(_PARTS, fills("f8"), BOOL)(pass_forward)
backward = kernel(_PARTS, reads("f8"), reads("f8"), fills("f8"), BOOL)(pass_backward)
