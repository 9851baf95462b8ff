"""How every format writes rolls, scores and dice."""

from __future__ import annotations

from collections.abc import Callable

from .._base.limits import MAX_SAFE_INTEGER
from .._rules.dice import Dice
from .._rules.table import Table


def score_writer(table: Table) -> Callable[[int], int | str]:
    """If JavaScript would round any score, all are strings, so that a file has one type."""
    return int if table.score(table.full) <= MAX_SAFE_INTEGER else str


def written_dice(dice: Dice) -> list[list[list[int]]]:
    """Each die as pairs of a face and its weight, ascending, which is how seeded dice read them."""
    return [[list(side) for side in die] for die in dice]
