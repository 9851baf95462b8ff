"""Every move of every board, written out, for solving many goals over one rule set."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..moves.finder import Floats, Ints

ONLY_ALL_DICE, ONLY_ONE_DIE, EITHER_THROW = 0b01, 0b10, 0b11


class Graph(NamedTuple):
    """Possible boards are numbered from 0, in the order of their masks."""

    throws: Ints
    ways: Floats
    """With `throws`, as in a MoveFinder."""
    all_ways: float
    allowed: NDArray[np.uint8]
    """The throws that each board may make, as bits."""
    prefers_one_die: NDArray[np.uint8]
    """Whether play for the lowest score throws one die, which settles equal choices."""
    scores: Ints
    """Each board's place in `Table.scores`."""
    starts: NDArray[np.uint32]
    """For each board and outcome, where its moves begin in `to`."""
    to: NDArray[np.uint32]
    """The board after each move. The better for the lowest score come first."""
