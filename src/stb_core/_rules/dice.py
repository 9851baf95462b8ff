"""What dice can show, and how often."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from typing import TypeAlias

from .._base.checks import as_integer, items_of, show
from .._base.errors import RollError

Faces: TypeAlias = tuple[int, ...]
Roll: TypeAlias = int | Faces
"""The faces thrown or, where they don't matter, their total."""


def check_roll(roll: object, dice: int, faces: int) -> Roll:
    """A roll of all the dice or of one, as plain ints."""
    total = as_integer(roll)
    if total is not None:
        if not (1 <= total <= faces or dice <= total <= dice * faces):
            lowest = 1 if dice <= faces + 1 else dice
            raise RollError(
                f"the dice can't make {show(total)}: totals run from {lowest} to {dice * faces}"
            )
        return total
    thrown = items_of(roll, "a roll", RollError, dice, expected="a total or a list of faces")
    if len(thrown) not in (1, dice):
        right = "one face" if dice == 1 else f"{dice} faces, or one for a single die"
        raise RollError(f"{show(roll)} is no roll of these dice: give {right}")
    numbers = tuple(as_integer(face) or 0 for face in thrown)
    if not all(1 <= face <= faces for face in numbers):
        raise RollError(f"the dice can't show {show(roll)}: faces run from 1 to {faces}")
    return numbers


def total_of(roll: Roll) -> int:
    return roll if isinstance(roll, int) else sum(roll)


def roll_text(roll: Roll) -> str:
    """A roll as people type it: "5+3" or "8"."""
    return str(roll) if isinstance(roll, int) else "+".join(map(str, roll))


def dice_text(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


@lru_cache(maxsize=64)
def ways_by_total(dice: int, faces: int) -> tuple[tuple[Faces, int], ...]:
    """For each total, the most even faces that make it and the number of rolls that do."""
    ways = [1]
    for _ in range(dice):
        running = [0] * faces + list(accumulate(ways + [0] * (faces - 1)))
        ways = [high - low for high, low in zip(running[faces:], running, strict=False)]
    return tuple(
        (tuple((total + die) // dice for die in reversed(range(dice))), count)
        for total, count in enumerate(ways, start=dice)
    )


@lru_cache(maxsize=64)
def ways_by_faces(dice: int, faces: int) -> tuple[tuple[Faces, int], ...]:
    """Each unordered roll of one or two dice, and the number of rolls that show it."""
    if dice == 1:
        return ways_by_total(dice, faces)
    return tuple(
        ((high, low), 1 if high == low else 2)
        for high in range(1, faces + 1)
        for low in range(1, high + 1)
    )
