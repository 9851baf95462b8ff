"""What a match needs to know of a turn under one rule set, and the solving of turns in batches."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from ..._play.scoreboard import Scoreboard
from ..._rules.rules import Rules
from ..._rules.table import table_of
from ..._solver.arrays import Flags, Floats, Numbers, Wholes, wholes
from ..._solver.graph.solver import GoalSolver, goal_solver
from .limits import LEAST_GOAL_WORK
from .spreads import SteadyTurn, steady_turn


class Turns:
    """A turn's result is a score, so whatever depends on it is a row with a place for each."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.table = rules, table_of(rules)
        self.highest = self.table.score(self.table.full)

    @cached_property
    def scores(self) -> Wholes:
        """They are listed only when needed, since the largest boxes have millions."""
        return wholes(self.table.scores)

    @cached_property
    def wins_at_once(self) -> Flags:
        scoreboard = Scoreboard.start(2, 1, None, self.rules.instant_win)
        return np.asarray(scoreboard.wins_at_once(self.scores))

    @property
    def solver(self) -> GoalSolver:
        return goal_solver(self.table)

    @property
    def links(self) -> int:
        return self.solver.size

    @property
    def goal_work(self) -> int:
        """The work of solving the turn for one goal."""
        return max(self.links, LEAST_GOAL_WORK)

    def best_play(self, worth: Numbers) -> Numbers:
        """The chance of each score, in the best play for each row of what the scores are worth."""
        chances = np.empty_like(worth)
        self.solver.distributions(
            len(worth), lambda part: -worth[part], chances.__setitem__, exact=worth.dtype == object
        )
        return chances

    def summary(self, chances: Floats) -> SteadyTurn:
        """A turn that ends on each score with these chances."""
        return steady_turn(self.scores.astype(float), chances, self.wins_at_once)

    @cached_property
    def lowest_score_chances(self) -> Floats:
        return np.asarray(self.best_play(-self.solver.score_costs[None])[0])

    @cached_property
    def for_lowest_score(self) -> SteadyTurn:
        return self.summary(self.lowest_score_chances)

    @cached_property
    def shut_chance(self) -> float:
        """The highest chance to score nothing."""
        return self._best_chance(self.scores == 0)

    @cached_property
    def reach(self) -> tuple[int, int]:
        """The lowest and the highest score that some play can end on without winning at once."""
        places, goes_on = np.arange(len(self.scores)), ~self.wins_at_once
        lowest = _first(len(places), lambda k: self._best_chance(goes_on & (places <= k)) > 0)
        beyond = _first(len(places), lambda k: self._best_chance(places >= k) == 0)
        return self.table.scores[min(lowest, beyond - 1)], self.table.scores[beyond - 1]

    @cached_property
    def can_win_at_once(self) -> bool:
        return bool(self.wins_at_once.any()) and self._best_chance(self.wins_at_once) > 0

    def _best_chance(self, wanted: Numbers) -> float:
        return -float(self.solver.costs(1, lambda _: -1.0 * wanted[None])[0])


turns_of = lru_cache(maxsize=8)(Turns)


def _first(count: int, holds: Callable[[int], bool]) -> int:
    return bisect_left(range(count), True, key=holds)
