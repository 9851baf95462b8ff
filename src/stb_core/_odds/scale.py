"""The scale of levels under one rule set.

Par is a turn that is played for the lowest expected score. A policy's share is its chance to score
less than par, with a tie counting half, and its level is that share, rescaled so that random play
has 0 and the highest share 10. A choice's worth is the highest share that can be had after it.

A CPU makes each choice with a chance in proportion to `exp(sharpness * worth)`. Seeded games rest
on those chances, so every sum is taken in the graph's order, and nothing calls a platform's `exp`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from .._rules.table import Table
from .._solver.arrays import Floats, Numbers, Places, sums_by
from .._solver.costs import FloatCosts
from .._solver.graph.solver import goal_solver
from .._solver.plan import EITHER, Plan, make_plan, weight_of
from .._solver.ranking import TOLERANCE

TOP = 10
_LEVEL_TOLERANCE = 1e-9
_MOST_STEPS = 200
_WEAK_TO_STRONG = [0.0, 0.5, 0.8]
_Gap = TypeVar("_Gap", float, Floats)


class Scale:
    """A gap is the worth that a choice gives away, and a loss is the sum of a turn's gaps."""

    def __init__(self, table: Table) -> None:
        self._table, self._solver = table, goal_solver(table)
        solver, graph = self._solver, self._solver.graph
        self.shares: Floats = shares_against(solver.play_one(solver.score_costs)[0])
        """For each of `Table.scores`."""
        self._worths = worths = -solver.solve_one(-self.shares)[0]
        self.highest_share: float = worths.item(-1)

        self._thrower, throw_of, self._branch = solver.owners
        self._to, ways = graph.to.astype(np.intp), graph.ways[graph.outcomes]
        best = np.maximum.reduceat(worths[self._to], graph.first_link[:-1].astype(np.intp))
        self._move_gaps = _counted(best[self._branch] - worths[self._to])
        # A roll that changes nothing gives nothing away, since the dice are then chosen anew.
        here = worths[self._thrower]
        short = graph.stuck_ways * (here - self.shares[graph.scores[self._thrower]])
        short += sums_by(throw_of, ways * (here[throw_of] - best), len(here))
        self._throw_gaps = _counted(short / float(table.all_ways))

        self._ways, self._throw = ways[self._branch], throw_of[self._branch]
        self._slips = np.flatnonzero(self._move_gaps)
        self.edge = _counted(self._mean_loss(0.0))
        """The highest share minus random play's. It is 0 where no choice matters."""

    def level(self, loss: float) -> float:
        return float(TOP * (1 - loss / self.edge)) if self.edge else float(TOP)

    def move_gaps(self, rolled: int, moves: list[int]) -> dict[int, float]:
        worths = {move: self._worths.item(self._solver.nodes.item(rolled - move)) for move in moves}
        best = max(worths.values())
        return {move: _counted(best - worth) for move, worth in worths.items()}

    def dice_gaps(self, state: int) -> dict[int, float]:
        first = self._solver.graph.first_throw.item(self._solver.nodes.item(state))
        options = self._table.dice_options(state & self._table.full)
        return {dice: self._throw_gaps.item(first + place) for place, dice in enumerate(options)}

    def give_up_gap(self, state: int, afters: list[int]) -> float:
        """For ending the turn on a state, instead of going on from the best of `afters`."""
        node = self._solver.nodes.item
        share = self.shares.item(self._solver.graph.scores.item(node(state)))
        return _counted(max(self._worths.item(node(after)) for after in afters) - share)

    def sharpness(self, level: float) -> float:
        if level == TOP:
            return math.inf
        if level == 0 or not self.edge:
            return 0.0

        def miss(part: float) -> float:
            return self.level(self._mean_loss(self.stretched(part))) - level

        return self.stretched(root_of(miss, (0.0, -level), (1.0, TOP - level), _LEVEL_TOLERANCE))

    def stretched(self, part: float) -> float:
        """From 0 to 1 onto every sharpness, so that the level is nearly in proportion."""
        return 3 * part / ((1 - part) * self.edge) if part < 1 else math.inf

    @cached_property
    def moments(self) -> list[tuple[float, float]]:
        """The mean and the variance of the levels that a turn loses, for CPUs weak to strong."""
        return [self._moments(self.stretched(part)) for part in _WEAK_TO_STRONG]

    def plan(self, sharpness: float) -> Plan:
        solver, size = self._solver, len(self._solver.nodes)
        costs, one_die = np.full(size, math.inf), np.zeros(size)
        costs[solver.states] = -self._worths
        one_die[solver.states] = self._throw_chances(sharpness)[solver.graph.first_throw[1:] - 1]
        return make_plan(
            self._table,
            lambda _: EITHER,
            costs=FloatCosts(costs, self._table.size, 0),
            sharpness=sharpness,
            one_die_chances=one_die,
        )

    def _throw_chances(self, sharpness: float) -> Floats:
        return _in_proportion(self._thrower, weight_of(self._throw_gaps, sharpness))

    def _move_chances(self, sharpness: float) -> Floats:
        weights = np.ones(len(self._to))
        weights[self._slips] = weight_of(self._move_gaps[self._slips], sharpness)
        return _in_proportion(self._branch, weights)

    def _moments(self, sharpness: float) -> tuple[float, float]:
        moves, throws, all_ways = self._move_gaps, self._throw_gaps, float(self._table.all_ways)
        losses = self._totals(sharpness, moves, throws)
        ahead, flows = losses[self._to], self._ways * self._move_chances(sharpness)
        thrown = sums_by(self._throw, flows * (moves + ahead), len(throws))
        thrown += (all_ways - self._solver.graph.counted_ways) * losses[self._thrower]
        # A gap adds to the square of the loss its own square, and twice its product with the rest.
        squares = moves * (moves + 2 * ahead), throws * (throws + 2 * thrown / all_ways)
        mean, square = losses.item(-1), self._totals(sharpness, *squares).item(-1)
        return mean * TOP / self.edge, (square - mean**2) * (TOP / self.edge) ** 2

    def _mean_loss(self, sharpness: float) -> float:
        return self._totals(sharpness, self._move_gaps, self._throw_gaps).item(-1)

    def _totals(self, sharpness: float, of_moves: Floats, of_throws: Floats) -> Floats:
        """From each node on, the mean sum of an amount for each move and for each throw."""
        throws = self._throw_chances(sharpness)
        chain = self._solver.chain(throws, self._move_chances(sharpness))
        of_nodes = sums_by(self._thrower, throws * of_throws) * float(self._table.all_ways)
        totals: Floats = chain.backward(of_nodes, of_moves)
        return totals


scale_of = lru_cache(maxsize=4)(Scale)


def shares_against(par: Numbers) -> Numbers:
    """From each score's chance under par, its chance to beat par, with a tie counting half."""
    shares: Numbers = par[::-1].cumsum()[::-1] - par / 2
    return shares


def root_of(
    miss: Callable[[float], float],
    old: tuple[float, float],
    new: tuple[float, float],
    tolerance: float,
) -> float:
    """By the Illinois method, between two points that each come with a miss of opposite sign."""
    (a, miss_a), (b, miss_b) = old, new
    for _ in range(_MOST_STEPS):
        if abs(miss_b) <= tolerance:
            break
        c = b - (b - a) * (miss_b / (miss_b - miss_a))
        miss_c = miss(c)
        a, miss_a = (a, miss_a / 2) if (miss_c < 0) == (miss_b < 0) else (b, miss_b)
        b, miss_b = c, miss_c
    return b


def _counted(gap: _Gap) -> _Gap:
    """Choices that differ only by rounding are equal."""
    return gap * (gap > TOLERANCE)


def _in_proportion(groups: Places, weights: Floats) -> Floats:
    return weights / sums_by(groups, weights)[groups]
