"""Solving a rule set's graph for one goal, or for the hundreds that match odds need."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import Progress, run_blocks
from ..._base.forks import LateModule
from ..._base.work import NUMPY_LINK, NUMPY_PASS
from ..._rules import turn
from ..._rules.table import Table
from ..arrays import Floats, sums_by
from ..compiling.backend import use_kernels
from ..costs import FloatCosts
from ..exact import ExactCosts, exact_scale, roll_denominator
from ..goals import Goal, stuck_cost
from .chain import Chain
from .graph import Graph, GraphShape, Owners, counts_of, owners_of, preferring
from .in_numpy import Array, Layers

if TYPE_CHECKING:
    from . import in_kernels
else:
    in_kernels = LateModule(".in_kernels", __package__)

_FORWARD_FACTOR = 4
_MOST_NODES_IN_LANES = 2**16
"""Past this, one goal is not worth a whole vector for each node."""


class GraphSolver:
    """A goal is a row of costs, one for each of `Table.scores`."""

    def __init__(self, table: Table, threads: int | None = None) -> None:
        self.table, self._threads = table, threads
        # A large shape is not kept, since it may fill a gigabyte.
        is_small = table.state_count <= _MOST_NODES_IN_LANES
        self._shape = (_kept_shape if is_small else GraphShape)(table.shape)
        self.states, self.nodes = self._shape.states, self._shape.nodes
        self.score_costs = np.array([float(score) for score in table.scores])
        whole = self._shape.graph_of(table)
        self.size = len(whole.to)
        """The work of one goal."""
        self._use(whole)

    def _use(self, whole: Graph) -> None:
        self._whole, self.graph = whole, whole.weighed_in(np.float64)
        self._runners: dict[str, Any] = {}

    def solve_one(self, goal: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """Each node's cost, and whether it chooses one die where it has the choice."""
        is_large = len(self.states) > _MOST_NODES_IN_LANES
        runner = self._runner("numpy" if is_large else self._kind(1, exact=False))
        solved: tuple[Floats, NDArray[np.bool_]] = runner.solve_one(goal)
        return solved

    def play_one(self, goal: Floats) -> tuple[Floats, float]:
        """Each score's chance under the best play for a goal, and the mean number of rolls."""
        runner = self._runner(self._kind(_FORWARD_FACTOR, exact=False))
        chances, thrown = runner.distributions(goal[None], np.zeros(1, np.int64))
        # The graph throws once more on a shut box, which alone has the first score.
        return chances[0], thrown.item() * self.table.all_ways - chances.item(0)

    @property
    def owners(self) -> Owners:
        return self._shape.owners

    def chain(self, throws: Floats, links: Floats) -> Chain:
        """The turn of a policy that takes each throw and, given its roll, each link this often.

        The chain has the graph's nodes, and a step for each link.
        """
        ways = throws[self.owners.of_branches] * self.graph.ways.take(self.graph.outcomes)
        return self._chain(throws, ways[self.owners.of_links] * links)

    def cost_at_random(self, goal: Floats) -> float:
        """The start's cost if the dice and the moves are chosen with even chances."""
        graph = self.graph
        links = counts_of(graph.first_link)
        ways = (graph.ways.take(graph.outcomes) / links).repeat(links)
        chain = self._chain(np.ones(len(graph.stuck_ways)), ways)  # Only proportions matter.
        return float(chain.backward(chain.stuck_ways * goal[graph.scores])[-1])

    def _chain(self, throws: Floats, ways: Floats) -> Chain:
        graph, (first_node, first_step, owners) = self.graph, self._shape.steps
        by_throw = graph.stuck_ways, graph.counted_ways, float(self.table.all_ways)
        nodes = owners_of(graph.first_throw)
        stuck, counted, every = (sums_by(nodes, throws * weights) for weights in by_throw)
        to = graph.to.astype(np.intp)
        return Chain(first_node, first_step, owners, to, ways, stuck, counted, every)

    def solve(self, goal: Goal) -> FloatCosts:
        """Every state's cost for a tabulated goal."""
        stuck = np.array([float(stuck_cost(goal, score)) for score in self.table.scores])
        by_state = np.full(len(self.nodes), math.inf)
        by_state[self.states] = self.solve_one(stuck)[0]
        return FloatCosts(by_state, self.table.size, 0)

    def solve_exactly(self, goal: Goal, progress: Progress | None) -> ExactCosts:
        """What `exact.solve_exactly` finds, several times as fast."""
        scale = exact_scale(self.table, goal)
        stuck = [int(stuck_cost(goal, score) * scale) for score in self.table.scores]
        costs = self._runner("exact").solve_one(np.array(stuck, object), progress)[0]
        return ExactCosts(dict(zip(self.states.tolist(), costs.tolist(), strict=True)), scale)

    def costs(
        self,
        count: int,
        goals: Callable[[slice], Array],
        *,
        exact: bool = False,
        progress: Progress | None = None,
    ) -> Array:
        """The start's cost for each of `count` goals, which are made a slice at a time.

        With `exact`, goals and results are arrays of Fractions.
        """
        result = np.empty(count, object if exact else np.float64)

        def work(runner: Any, part: slice) -> None:
            some, scales = self._in_integers(goals(part)) if exact else (goals(part), None)
            costs = runner.start_costs(some)
            result[part] = costs if scales is None else _fractions(costs, scales)

        self._in_parts(count, work, self._kind(count, exact), progress)
        return result

    def distributions(
        self,
        count: int,
        goals: Callable[[slice], Array],
        use: Callable[[slice, Array], None],
        floors: Sequence[int] | None = None,
        *,
        exact: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Hand `use` each slice's chances of each score, a row for each goal, from any thread.

        It saves time to give each goal's floor: the place of the lowest score that is wanted.
        The chances of lower scores then come back as 0.
        """
        lowest = np.zeros(count, int) if floors is None else np.asarray(floors)

        def work(runner: Any, part: slice) -> None:
            some = self._in_integers(goals(part))[0] if exact else goals(part)
            chances = runner.distributions(some, lowest[part])[0]
            if floors is not None:
                chances[np.arange(some.shape[1]) < lowest[part, None]] = 0
            use(part, _fractions(chances, _scale(self.table)) if exact else chances)

        self._in_parts(count, work, self._kind(count * _FORWARD_FACTOR, exact), progress)

    def _in_parts(
        self, count: int, work: Callable[[Any, slice], None], kind: str, progress: Progress | None
    ) -> None:
        runner = self._runner(kind)
        size = runner.goals_at_once
        run_blocks(
            lambda first: work(runner, slice(first, min(first + size, count))),
            [range(0, count, size)],
            self._threads if kind == "compiled" else 1,
            progress,
        )

    def _kind(self, goals: int, exact: bool) -> str:
        if exact:
            return "exact"
        layers = len(self.graph.first_node)
        work = goals * self.size * NUMPY_LINK + layers * NUMPY_PASS
        return "compiled" if use_kernels(work) else "numpy"

    def _runner(self, kind: str) -> Any:
        if kind not in self._runners:
            if kind == "exact":
                self._runners[kind] = Layers(self._whole.weighed_in(object), _scale(self.table))
            else:
                self._runners[kind] = (Layers if kind == "numpy" else in_kernels.Lanes)(self.graph)
        return self._runners[kind]

    def _in_integers(self, goals: Array) -> tuple[Array, Array]:
        """Each goal scaled so that every node's cost is whole, and those scales."""
        rows = [[Fraction(cost) for cost in row] for row in goals.tolist()]
        scales = [_scale(self.table) * math.lcm(*(c.denominator for c in row)) for row in rows]
        scaled = [
            [cost.numerator * (scale // cost.denominator) for cost in row]
            for row, scale in zip(rows, scales, strict=True)
        ]
        return np.array(scaled, object), np.array(scales, object)


class GoalSolver(GraphSolver):
    """It settles choices that are equally good for a goal by play for the lowest score."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.lowest_score, takes_second = self.solve_one(self.score_costs)
        self._use(preferring(self._whole, self.lowest_score, takes_second))


def solve_graph(table: Table, goal: Goal) -> FloatCosts:
    solver = goal_solver if table.state_count <= _MOST_NODES_IN_LANES else GraphSolver
    return solver(table).solve(goal)


_kept_shape = lru_cache(maxsize=4)(GraphShape)
goal_solver = lru_cache(maxsize=4)(GoalSolver)
_fractions: Any = np.frompyfunc(Fraction, 2, 1)


def _scale(table: Table) -> int:
    scale: int = roll_denominator(table) ** (turn.longest(table) + 1)
    return scale
