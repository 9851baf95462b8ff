"""The error of a chance that is found by playing games."""

from __future__ import annotations

import math

_UNSEEN_UPSETS = 3
"""What never happened in n games may well have a chance of 3 in n."""
_ENOUGH_UPSETS = 30
_UNSEEN_MISS = 0.01
"""Without their luck, games may all come out alike, though a rare one would be off by so much."""


class UpTo(int):
    """A number of games that the caller didn't ask for, so their work may change it."""


def standard_error(chance: float | None, variance: float, games: int) -> float:
    """Of a chance that is the mean of games with this variance, with or without their luck.

    Where a seat hardly ever wins, or hardly ever loses, the variance lies in upsets that the games
    may have missed. So a few are added, and the fewer the more of them there were. Without
    `chance` none are, for games whose upsets are taken out with their luck.
    """
    upsets = games if chance is None else games * max(min(chance, 1 - chance), 0.0)
    unseen = _UNSEEN_UPSETS * max(1 - upsets / min(_ENOUGH_UPSETS, games / 10), 0.0)
    error = math.sqrt(max(variance, 0.0) / (games - 1) + unseen / games**2)
    return max(error, _UNSEEN_MISS / games)
