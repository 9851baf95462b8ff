"""Finding and pricing all of a policy's mistakes at once, in arrays."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.blocks import slices
from .._odds.course import Course
from .._odds.tabulation import shown_rolls
from .._rules import turn
from .._rules.board import Board, Move, board_at
from .._rules.dice import Roll
from .._rules.table import table_of
from .._solver.arrays import Ints, distinct
from .._solver.best_moves import throw_costs
from .._solver.exact import ExactCosts
from .._solver.moves.finder import after_roll
from .._solver.moves.masks import CHUNK, is_low
from .._solver.plan import chosen_moves
from .._solver.ranking import tie_bound
from .._solver.solution import Solution


class _Columns(NamedTuple):
    states: Ints
    rolls: Ints
    """Places in `_Judge.rolls`, which starts with None, for a choice of dice."""
    played: Ints
    best: Ints
    costs: NDArray[Any]
    """Where they are exact, times the solution's scale."""
    chances: NDArray[Any]
    """Times the chain's `certain`."""


class Slips:
    """The choices in a course that are worse than a solution's, the greatest loss first."""

    def __init__(self, best: Solution, course: Course) -> None:
        judge = _Judge(best, course)
        self._rules, self._rolls = best.rules, judge.rolls
        parts = [judge.throws(), *map(judge.moves, slices(len(course.chain.to), CHUNK))]
        found = _Columns(*map(np.concatenate, zip(*parts, strict=True)))
        # A total that one die makes, and all the dice too, is one mistake.
        rows, kinds = distinct(found.states, found.rolls, -found.played)
        chances = np.zeros(len(rows), found.chances.dtype)
        np.add.at(chances, kinds, found.chances)
        found = _Columns(*(column[rows] for column in found))._replace(chances=chances)
        losses = found.costs * found.chances
        order = np.lexsort((-found.states, -(found.states & table_of(best.rules).full)))
        order = order[(-losses[order]).argsort(kind="stable")]
        self._found = _Columns(*(column[order] for column in found))
        self._scales: tuple[int, int] | None = None
        if isinstance(best._costs, ExactCosts):
            self._scales = best._costs.scale, course.chain.certain
            self.loss: Any = Fraction(losses.sum(), math.prod(self._scales))
        else:
            self.loss = math.fsum(losses.tolist())

    def __len__(self) -> int:
        return len(self._found.states)

    def fields(self, place: int) -> tuple[Board, Roll | None, Move | int, Move | int, Any, Any]:
        """Those of a `Mistake`."""
        state, roll, played, best, cost, chance = (one.item(place) for one in self._found)
        if self._scales:
            cost, chance = map(Fraction, (cost, chance), self._scales)
        if roll:
            played, best = Move._unchecked(self._rules, played), Move._unchecked(self._rules, best)
        return board_at(self._rules, state), self._rolls[roll], played, best, cost, chance


class _Judge:
    def __init__(self, best: Solution, course: Course) -> None:
        self._best, self._course, self._plan = best, course, best._plan(best.rules)
        self._table, self._kind = table_of(best.rules), object if best.exact else float
        self._states = np.array(course.states, np.int64)
        self._each_way = np.asarray(course.chain.forward(), self._kind)
        self._costs = best._costs.ranks(self._states)
        shown = shown_rolls(self._table) if course.rolls is None else course.rolls
        self.rolls: list[Roll | None] = [None, *dict.fromkeys(shown)]
        places = {roll: place for place, roll in enumerate(self.rolls)}
        self._places = np.array([places[roll] for roll in shown], np.int64)

    def throws(self) -> _Columns:
        table, best, course = self._table, self._best, self._course
        masks = self._states & table.full
        nodes = np.flatnonzero(is_low(table, masks) & (masks > 0) & (len(table.dice_when_low) > 1))
        states, rows = self._states[nodes], np.arange(len(nodes))
        costs = throw_costs(table, states, best.goal, best._costs)
        better = np.minimum(self._plan.one_die[states], 1)
        lowest, other = costs[better, rows], costs[1 - better, rows]
        one_die = [course.one_die[node] for node in nodes.tolist()]
        if best.exact:
            one_die = list(map(Fraction, one_die))
        shares = np.where(better, 1 - np.array(one_die, self._kind), np.array(one_die, self._kind))
        wrong = np.flatnonzero(self._is_worse(other, lowest) & (shares > 0))
        nodes, states, better = nodes[wrong], states[wrong], better[wrong]
        played, right = np.where(better, table.dice, 1), np.where(better, 1, table.dice)
        # A roll that changes nothing is thrown again, so the choice lasts until one counts.
        number: Any = Fraction if best.exact else float
        pairs = zip(states.tolist(), played.tolist(), strict=True)
        counted = np.array([number(turn.counted_ways(table, *pair)) for pair in pairs], self._kind)
        thrown = self._each_way[nodes] * np.asarray(course.chain.all_ways, self._kind)[nodes]
        chances = thrown * shares[wrong] * counted / number(table.all_ways)
        gaps = (other - lowest)[wrong] / counted
        return _Columns(states, 0 * states, played, right, gaps, chances)

    def moves(self, part: slice) -> _Columns:
        """Among some of the course's steps."""
        chain, plan = self._course.chain, self._plan
        owners, to = np.asarray(chain.owners[part], np.intp), np.asarray(chain.to[part], np.intp)
        states, outcomes = self._states[owners], np.asarray(self._course.outcomes[part], np.int64)
        # A random policy has several steps for a roll, which share its best move.
        is_new = (np.diff(owners, prepend=-1) | np.diff(outcomes, prepend=-1)) != 0
        best = np.zeros(np.count_nonzero(is_new), np.int64)
        with_moves, moves = chosen_moves(plan, states[is_new], outcomes[is_new])
        best[with_moves] = moves
        best = best[is_new.cumsum() - 1]
        played = (states ^ self._states[to]) & self._table.full
        steps = np.flatnonzero(played != best)
        rolled = after_roll(plan.finder, states[steps], outcomes[steps])
        costs, lowest = self._costs[to[steps]], self._best._costs.ranks(rolled - best[steps])
        wrong = self._is_worse(costs, lowest)
        steps, gaps = steps[wrong], (costs - lowest)[wrong]
        chances = self._each_way[owners[steps]] * np.asarray(chain.ways[part], self._kind)[steps]
        rolls = self._places[outcomes[steps] if self._course.rolls is None else part.start + steps]
        return _Columns(states[steps], rolls, played[steps], best[steps], gaps, chances)

    def _is_worse(self, costs: NDArray[Any], lowest: NDArray[Any]) -> NDArray[np.bool_]:
        return np.asarray(costs > (lowest if self._best.exact else tie_bound(lowest)))
