"""What each final score is worth to Hard, and its best play for that."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from .._base.blocks import Progress
from .._play.scoreboard import Scoreboard
from .._rules.board import Board, state_of
from .._rules.rules import Rules
from .._rules.table import Table
from .._solver.arrays import Flags, Floats
from .._solver.exact import throw_cost
from .._solver.graph.solver import goal_solver
from .._solver.ranking import Cost, tie_bound
from .known_rivals import thinking_work, worth_against
from .model.limits import MAX_REVIEW_WORK
from .model.turns import turns_of

if TYPE_CHECKING:
    from .model.seats import Player


def solve_turn(
    rules: Rules, now: Scoreboard, rivals: Mapping[int, Player], progress: Progress | None = None
) -> Outlook:
    """For the seat to play. Seats that `rivals` leaves out play as Hard."""
    turns = turns_of(rules)
    worth = worth_against(turns, now, rivals, progress)
    return Outlook(turns.table, worth.chances[0], worth.is_estimate[0])


def are_quick(rules: Rules, asked: Iterable[tuple[Scoreboard, Mapping[int, Player]]]) -> bool:
    """Whether solving all these turns, each against its rivals, is within a review's limit."""
    work = (thinking_work(turns_of(rules), now, rivals) for now, rivals in asked)
    return all(done <= MAX_REVIEW_WORK for done in accumulate(work))


class Outlook:
    """One turn, solved for the highest win chance. Its costs are win chances, negated."""

    def __init__(self, table: Table, by_score: Floats, is_estimate: Flags) -> None:
        self._table, solver = table, goal_solver(table)
        self._by_score, self._is_estimate = by_score, is_estimate
        self._costs, self._one_die = solver.solve_one(-by_score)
        self._node, self._scores = solver.nodes.item, solver.graph.scores
        self._lowest_score = solver.lowest_score

    def chance(self, state: int) -> float:
        """The win chance before a roll."""
        return min(0.0 - self._costs.item(self._node(state)), 1.0)

    def chance_if_stuck(self, state: int) -> float:
        return self._by_score.item(self._scores[self._node(state)])

    def chance_throwing(self, state: int, dice: int) -> float:
        stuck = -self.chance_if_stuck(state)
        cost = throw_cost(self._table, lambda after: -self.chance(after), state, dice, stuck)
        return min(0.0 - float(cost) / self._table.all_ways, 1.0)

    def is_estimate(self, figure: Callable[[Outlook], float]) -> bool:
        """Whether one of those figures depends on a score whose worth is estimated."""
        if self._is_estimate.all() or not self._is_estimate.any():
            return bool(self._is_estimate[0])
        at_worst, at_best = map(figure, self._extremes)
        return bool(at_best > tie_bound(at_worst))

    @cached_property
    def _extremes(self) -> list[Outlook]:
        goals = (np.where(self._is_estimate, worth, self._by_score) for worth in (0.0, 1.0))
        return [Outlook(self._table, goal, self._is_estimate) for goal in goals]

    def dice(self, board: Board) -> int:
        """For a board that has the choice."""
        return 1 if self._one_die.item(self._node(state_of(board))) else self._table.dice

    def move_costs(self, rolled: int) -> tuple[Cost, Cost]:
        node, costs, ties = self._node, self._costs.item, self._lowest_score.item
        return lambda move: costs(node(rolled - move)), lambda move: ties(node(rolled - move))
