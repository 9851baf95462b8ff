"""How every format writes rolls, scores and goals."""

from __future__ import annotations

from collections.abc import Callable

from .._rules.box import Box
from .._rules.limits import MAX_SAFE_INTEGER
from .._rules.rolls import Faces, roll_text


def roll_key(box: Box, roll: Faces) -> str:
    """Such as "8" or, where the faces count, "5+3"."""
    return roll_text(box.reduced(roll))


def keyed_rolls(box: Box) -> dict[str, Faces]:
    """One roll for each key that the rules' dice can make, lowest total first."""
    return {roll_key(box, roll): roll for roll in sorted(box.rolls, key=sum)}


def score_writer(box: Box) -> Callable[[int], int | str]:
    """If JavaScript would round any score, all are strings, so that a file has one type."""
    return int if box.score(box.full) <= MAX_SAFE_INTEGER else str
