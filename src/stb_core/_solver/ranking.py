"""The rule for equal choices: each cost settles the ties of the one before, then their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

TOLERANCE = 1e-12
"""A float this close to the best, relatively, is equal to it, so float and exact play agree."""

Cost: TypeAlias = Callable[[int], Any]


def tie_bound(best: Any) -> Any:
    """The highest float that is equal to the best, or to each of an array."""
    return best + TOLERANCE * abs(best)


def best_of(choices: Sequence[int], *costs: Cost) -> int:
    for cost in costs:
        if len(choices) == 1:
            break
        choices = _lowest(choices, cost)
    return choices[0]


def ranked(choices: Sequence[int], *costs: Cost) -> list[int]:
    """Every choice, best first."""
    if not costs or len(choices) < 2:
        return list(choices)
    left = {choice: costs[0](choice) for choice in choices}
    order = []
    while left:
        for choice in ranked(_lowest(list(left), left.__getitem__), *costs[1:]):
            order.append(choice)
            del left[choice]
    return order


def _lowest(choices: Sequence[int], cost: Cost) -> list[int]:
    costs = [cost(choice) for choice in choices]
    best = min(costs)
    bound = tie_bound(best) if isinstance(best, float) else best
    return [choice for choice, value in zip(choices, costs, strict=True) if value <= bound]
