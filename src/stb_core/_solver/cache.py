"""The bounded cache of solutions that CPUs and hints share."""

from __future__ import annotations

from functools import lru_cache

from .._base.blocks import Progress
from .._base.limits import MAX_EXACT_BOARDS
from .._base.work import LOADING_NUMPY
from .._rules.rules import Rules
from .._rules.table import table_of
from .estimates import SMALL_BOARDS, solves_exactly_within
from .goals import Goal, tabulated
from .solution import Solution, solve


def cached_solution(
    rules: Rules, goal: Goal = "score", exact: bool | None = None, progress: Progress | None = None
) -> Solution:
    """For a checked goal. It is exact if that is asked for or, by default, if that is quicker."""
    boards, goal = table_of(rules).state_count, tabulated(goal, table_of(rules))
    if exact is None:
        exact = boards <= SMALL_BOARDS and solves_exactly_within(table_of(rules), LOADING_NUMPY)
    cache = _many_small if boards <= (SMALL_BOARDS if exact else MAX_EXACT_BOARDS) else _few_large
    place = cache(rules, goal, exact)
    if not place:
        costs = solve(rules, goal, exact, progress=progress)._costs
        lowest = None if goal == "score" else cached_solution(rules, "score", exact, progress)
        place[:] = [Solution(rules, goal, costs, lowest)]
    return place[0]


def _place(rules: Rules, goal: Goal, exact: bool) -> list[Solution]:
    """The caches hold places that callers fill, since `progress` is no part of the key."""
    return []


_many_small = lru_cache(maxsize=48)(_place)
_few_large = lru_cache(maxsize=3)(_place)
