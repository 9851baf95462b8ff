"""The arrays that the study kernels work on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..._solver.arrays import Floats, Ints
from ..._solver.moves.finder import MoveFinder


class Layer(NamedTuple):
    """The states that some number of rolls can lead to, ascending, and their prospects."""

    states: Ints
    lines: Ints
    chances: Floats
    depths: Ints


def room_for_successors(finder: MoveFinder) -> Ints:
    """Scratch space for the states that one roll leads to: one for each move, or for a miss."""
    return np.empty(max(finder.most_moves, 1), np.int64)
