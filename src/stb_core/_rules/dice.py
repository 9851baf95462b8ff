"""What dice can show, and how often."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from .._base.checks import as_integer, items_of
from .._base.codes import refusal
from .._base.errors import LimitError, RollError
from .._base.limits import MAX_ROLL_KINDS

Faces: TypeAlias = tuple[int, ...]
"""The faces thrown, in the dice's order."""
Roll: TypeAlias = int | Faces
"""The faces thrown or, where they don't matter, their total."""
Die: TypeAlias = tuple[tuple[int, int], ...]
"""Each face, ascending, with its weight. The weights have no common factor."""
Dice: TypeAlias = tuple[Die, ...]
"""All the dice. Where one die is thrown, it is the first."""


@cache
def plain_die(sides: int) -> Die:
    return tuple((face, 1) for face in range(1, sides + 1))


def are_plain(dice: Dice) -> bool:
    """Whether a count and a number of sides say all that there is to say."""
    return dice == (plain_die(len(dice[0])),) * len(dice)


@lru_cache(maxsize=64)
def ways_of(dice: Dice) -> int:
    """The weight of all the rolls together."""
    return math.prod([sum(dict(die).values()) for die in dice])


def every_roll(dice: Dice) -> Iterator[tuple[Faces, int]]:
    """Each roll, with its weight."""
    for thrown in product(*dice):
        faces, weights = zip(*thrown, strict=True)
        yield faces, math.prod(weights)


def roll_count(dice: Dice) -> int:
    return math.prod(map(len, dice))


@lru_cache(maxsize=64)
def evened(dice: Dice) -> Dice:
    """The same faces, each with a weight of 1."""
    return tuple([tuple([(face, 1) for face, _ in die]) for die in dice])


@lru_cache(maxsize=64)
def ways_by_total(dice: Dice) -> tuple[tuple[Faces, int], ...]:
    """For each total, ascending, the most even faces that make it and the weight of all that do."""
    ways = dict(dice[0])
    for die in dice[1:]:
        before, ways = ways.items(), {}
        for face, weight in die:
            for rest, more in before:
                ways[face + rest] = ways.get(face + rest, 0) + weight * more
    rolls = _most_even_rolls(tuple([tuple(dict(die)) for die in dice]))
    return tuple([(roll, ways[total]) for total, roll in rolls])


@lru_cache(maxsize=64)
def _most_even_rolls(dice: tuple[Faces, ...]) -> list[tuple[int, Faces]]:
    """Each total, ascending, with its roll. Those of the last die are found first."""
    found: dict[int, Faces] = {face: (face,) for face in dice[-1]}
    for count, die in enumerate(reversed(dice[:-1]), start=2):
        later, found, gaps = found.items(), {}, dict[int, int]()
        for face in die:
            for rest, faces in later:
                total = face + rest
                gap = abs(face + -total // count)  # From the mean face, rounded up.
                if total not in gaps or gap < gaps[total]:
                    found[total], gaps[total] = (face, *faces), gap
    return sorted(found.items())


@lru_cache(maxsize=64)
def ways_by_faces(dice: Dice) -> tuple[tuple[Faces, int], ...]:
    """For each set of faces, one roll that shows it and the weight of all that do."""
    kinds: dict[Faces, tuple[Faces, int]] = {(): ((), 1)}
    for die in dice:
        before, kinds = kinds, {}
        for (roll, ways), (face, weight) in product(before.values(), die):
            kind = tuple(sorted((*roll, face), reverse=True))
            other, other_ways = kinds.get(kind, ((), 0))
            kinds[kind] = max(other, (*roll, face)), other_ways + ways * weight
            if len(kinds) > MAX_ROLL_KINDS:
                raise LimitError(
                    "these rules depend on the faces, and the dice show more sets of faces than "
                    f"the limit, {MAX_ROLL_KINDS:,}: use fewer dice or faces"
                )
    return tuple(kinds[kind] for kind in sorted(kinds))


class RollChecker:
    """Checks callers' rolls of all the dice, or of one."""

    def __init__(self, dice: Dice) -> None:
        self._shown = [frozenset(face for face, _ in die) for die in dice]
        self.totals = self._shown[0] | {sum(roll) for roll, _ in ways_by_total(dice)}

    def __call__(self, roll: object) -> Roll:
        """The roll as plain ints. Faces may come in any order, and are put in the dice's."""
        count = len(self._shown)
        if type(roll) is tuple and len(roll) in (1, count):
            for face, die in zip(roll, self._shown):  # noqa: B905 (a keyword makes it slow)
                if type(face) is not int or face not in die:
                    break
            else:
                return roll
        if (total := as_integer(roll)) is not None:
            if total not in self.totals:
                raise refusal(
                    RollError, "impossible-total", given=total, totals=sorted(self.totals)
                )
            return total
        thrown = items_of(roll, "a roll", RollError, count, expected="a total or a list of faces")
        if len(thrown) not in (1, count):
            raise refusal(RollError, "faces-miscounted", given=roll, dice=count)
        faces = tuple([as_integer(face) or 0 for face in thrown])
        if all(map(frozenset.__contains__, self._shown, faces)):
            return faces
        if arranged := self._arranged(faces):
            return arranged
        shown = [sorted(die) for die in self._shown[: len(faces)]]
        raise refusal(RollError, "impossible-faces", given=roll, faces=shown)

    def _arranged(self, faces: Faces) -> Faces | None:
        placed: dict[Faces, Faces] = {faces: ()}  # For the faces left, one way to place the others.
        for shown in self._shown[: len(faces)]:
            placed = {
                left[:index] + left[index + 1 :]: (*done, face)
                for left, done in placed.items()
                for index, face in enumerate(left)
                if face in shown
            }
        return placed.get(())


checker_of = lru_cache(maxsize=64)(RollChecker)


def total_of(roll: Roll) -> int:
    return roll if isinstance(roll, int) else sum(roll)


def is_double(roll: Roll) -> bool:
    """Whether several dice were thrown, and all show the same."""
    return not isinstance(roll, int) and len(roll) > 1 and len(set(roll)) == 1


def plain_roll(roll: Roll) -> int | list[int]:
    """A roll in the types of JSON."""
    return roll if isinstance(roll, int) else list(roll)
