"""Each kind of move, stated as the demands that a roll makes of the tiles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from .custom_moves import CustomMoves
from .dice import Roll, total_of
from .settings import ONLY_SUM, MoveRule, Operation, Settings


class Demand(NamedTuple):
    """One way to answer a roll: at most `most` tiles, out of `among`, that add up to `total`."""

    total: int
    among: int
    most: int


def demands_of(settings: Settings, roll: Roll) -> Iterable[Demand]:
    size, rule, total = len(settings.tiles), settings.moves, total_of(roll)
    if total in settings.unlucky:
        return ()
    every, most = (1 << size) - 1, min(settings.max_tiles or size, size)
    if rule is MoveRule.ANY:
        if settings.operations is ONLY_SUM:  # Much of a new rule set's solve is spent here.
            return (Demand(total, every, most),)
        return [Demand(result, every, most) for result in results_of(settings, roll)]
    tiles, faces = settings.tiles, (roll,) if isinstance(roll, int) else tuple(sorted(roll))
    if isinstance(rule, CustomMoves):
        return (
            Demand(sum(numbers), mask, most)
            for numbers in rule.rolls.get(faces, ())
            for mask in _masks_of(numbers, tiles)
        )
    singles = {total} if rule is MoveRule.SIMPLE else {total, *faces}
    demands = [Demand(number, every, 1) for number in sorted(singles)]
    # Simple moves allow both faces' tiles only if the faces differ.
    if rule is not MoveRule.THAI and len(faces if rule is MoveRule.FACES else set(faces)) == 2:
        shown = sum(1 << bit for bit, number in enumerate(tiles) if number in faces)
        demands.append(Demand(total, shown, min(2, most)))
    return demands


def results_of(settings: Settings, roll: Roll) -> dict[int, str]:
    """What tiles may add up to, each with how the faces make it, such as "3 × 4", or ""."""
    if settings.operations == ONLY_SUM or isinstance(roll, int) or len(roll) == 1:
        return {total_of(roll): ""}
    (first, second), (low, high) = roll, sorted(roll)
    ways = {
        Operation.SUM: [(first + second, f"{first} + {second}")],
        Operation.DIFFERENCE: [(high - low, f"{high} − {low}")] * (high > low),
        Operation.PRODUCT: [(first * second, f"{first} × {second}")],
        Operation.QUOTIENT: [(high // low, f"{high} ÷ {low}")] * (high % low == 0),
        Operation.FACE: [(first, ""), (second, "")],
    }
    results: dict[int, str] = {}
    for operation in settings.operations:
        for result, text in ways[operation]:
            results.setdefault(result, text)
    return results


def _masks_of(numbers: Sequence[int], tiles: Sequence[int]) -> Iterator[int]:
    """Every set of tiles that bears these numbers."""
    choices = (
        combinations([1 << bit for bit, tile in enumerate(tiles) if tile == number], count)
        for number, count in Counter(numbers).items()
    )
    return (sum(map(sum, chosen)) for chosen in product(*choices))
