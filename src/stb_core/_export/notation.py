"""How every format writes rolls, scores and dice."""

from __future__ import annotations

from collections.abc import Callable

from .._base.limits import MAX_SAFE_INTEGER
from .._base.wording import roll_text
from .._rules.dice import Dice, Faces
from .._rules.table import Table


def roll_key(table: Table, roll: Faces) -> str:
    """Such as "8" or, where the faces count, "5+3"."""
    return roll_text(table.reduced(roll))


def keyed_rolls(table: Table) -> dict[str, Faces]:
    """One roll for each key that the rules' dice can make, lowest total first."""
    return {roll_key(table, roll): roll for roll in sorted(table.rolls, key=sum)}


def score_writer(table: Table) -> Callable[[int], int | str]:
    """If JavaScript would round any score, all are strings, so that a file has one type."""
    return int if table.score(table.full) <= MAX_SAFE_INTEGER else str


def written_dice(dice: Dice) -> list[list[list[int]]]:
    """Each die as pairs of a face and its weight, ascending, which is how seeded dice read them."""
    return [[list(side) for side in die] for die in dice]
