"""Every state of a turn, and every way on from it, written out.

The states are nodes, numbered so that each leads only to earlier layers. A node has one or two
throws. A throw has a branch for each outcome that goes on, and a branch has a link to each
successor. The outcomes that end the turn are only weighed, and those that change nothing are left
out. So what solves a graph needs to know nothing of the rules.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import slices
from ..._base.forks import LateModule
from ..._base.work import NUMPY_NEW_LINK
from ..._rules.table import Table
from ..arrays import Ints, frozen, runs
from ..compiling.backend import use_kernels
from ..moves.finder import MoveFinder, all_successors, move_finder, outcomes_of, room_for_moves
from ..moves.masks import depths_of, is_low, possible_boards, score_dtype, scores_of, with_lives
from ..ranking import tie_bound

if TYPE_CHECKING:
    from ..moves import kernel
else:
    kernel = LateModule("..moves.kernel", __package__)

_PAIRS_AT_ONCE = 2**18
_LINKS_AT_ONCE = 2**22
_UNSET = frozen((), np.uint32)

Places = NDArray[np.uint32]


class Graph(NamedTuple):
    """Each `first_...` array says where an item's parts begin, and ends with their number."""

    first_node: Places
    """Of each layer. The last node is the turn's start."""
    scores: Places
    """Each node's place in `Table.scores`."""
    prefers_second: NDArray[np.bool_]
    """Whether a node takes its second throw, of one die, when both are equally good."""
    first_throw: Places
    first_branch: Places
    first_link: Places
    to: Places
    """The node that each link leads to. Of equally good links, the first is taken."""
    outcomes: Places
    """Of each branch."""
    ways: NDArray[Any]
    """The weight of each outcome."""
    stuck_ways: NDArray[Any]
    """For each throw, the weight of the outcomes that end the turn."""
    counted_ways: NDArray[Any]
    """For each throw, the weight of its branches and of those outcomes."""

    def weighed_in(self, dtype: Any) -> Graph:
        weights: dict[str, Any] = {
            name: frozen(getattr(self, name), dtype) for name in self._fields[-3:]
        }
        return self._replace(**weights)


class Owners(NamedTuple):
    """What each part of a graph belongs to."""

    of_throws: NDArray[np.intp]
    """The node of each."""
    of_branches: NDArray[np.intp]
    """The throw of each."""
    of_links: NDArray[np.intp]
    """The branch of each."""


class GraphShape:
    """What the graphs of all the tables of one shape share: all but the scores and the weights."""

    def __init__(self, shape: Table) -> None:
        self._graph, self.states, self.nodes, self._idle = _lay_out(shape)

    def graph_of(self, table: Table) -> Graph:
        """With whole weights."""
        graph = self._graph
        whole = np.int64 if table.all_ways < 2**63 else object
        ways = np.array([outcome.ways for outcome in outcomes_of(table)], whole)
        counted = table.all_ways - _sums(ways, *self._idle)
        scores = np.array(table.scores, score_dtype(table))
        return graph._replace(
            scores=frozen(scores.searchsorted(scores_of(table, self.states)), np.uint32),
            ways=ways,
            stuck_ways=counted - _sums(ways, graph.outcomes, graph.first_branch),
            counted_ways=counted,
        )

    @cached_property
    def owners(self) -> Owners:
        graph = self._graph
        return Owners(*map(owners_of, (graph.first_throw, graph.first_branch, graph.first_link)))

    @cached_property
    def steps(self) -> tuple[NDArray[np.intp], ...]:
        """The first three fields of a chain that has a step for each link."""
        graph = self._graph
        first_links = graph.first_link[graph.first_branch[graph.first_throw]]
        layers = graph.first_node.astype(np.intp)
        return layers, first_links[layers].astype(np.intp), owners_of(first_links)


def owners_of(starts: Places) -> NDArray[np.intp]:
    return np.arange(len(starts) - 1).repeat(counts_of(starts))


def counts_of(starts: Places) -> NDArray[np.intp]:
    counts: NDArray[np.intp] = np.subtract(starts[1:], starts[:-1], dtype=np.intp)
    return counts


def _lay_out(table: Table) -> tuple[Graph, Ints, Places, tuple[Places, Places]]:
    """The graph, each node's state, each state's node, and the outcomes that change nothing.

    Those come with where each throw's begin.
    """
    finder = move_finder(table)
    states = np.concatenate([with_lives(table, masks) for masks in possible_boards(table)])
    depths = depths_of(table, states)
    states = states[depths.argsort(kind="stable")]
    nodes = np.zeros(table.life_counts * table.life, np.uint32)
    nodes[states] = np.arange(len(states))

    low = is_low(table, states & table.full) & (len(table.dice_counts) > 1)
    first_kinds = (low & (table.dice not in table.dice_when_low)).astype(np.int64)
    throwers, kinds = runs(first_kinds, low.astype(np.int64) + 1)

    if use_kernels(len(kinds) * len(finder.ways) * NUMPY_NEW_LINK):
        listed, at_once = _in_kernel, _LINKS_AT_ONCE // (finder.moves.size + len(finder.ways))
    else:
        listed, at_once = _in_numpy, _PAIRS_AT_ONCE // len(finder.ways)
    parts = [
        listed(finder, nodes, states[throwers[part]], kinds[part])
        for part in slices(len(kinds), max(at_once, 1))
    ]
    branches, idle_counts, links, outcomes, to, idle = map(np.concatenate, zip(*parts, strict=True))
    layers = np.bincount(depths.astype(np.intp))
    graph = Graph(
        first_node=_starts(layers[layers > 0]),
        scores=_UNSET,
        prefers_second=frozen(np.zeros(len(states)), np.bool_),
        first_throw=_starts(1 + low - first_kinds),
        first_branch=_starts(branches),
        first_link=_starts(links),
        to=frozen(to, np.uint32),
        outcomes=frozen(outcomes, np.uint32),
        ways=_UNSET,
        stuck_ways=_UNSET,
        counted_ways=_UNSET,
    )
    return graph, states, nodes, (idle, _starts(idle_counts))


def _in_numpy(finder: MoveFinder, nodes: Places, states: Ints, kinds: Ints) -> Sequence[Places]:
    """What `moves.kernel.list_branches` finds."""
    throws, outcomes = runs(finder.throws[kinds], finder.throws[kinds + 1])
    before = states[throws]
    owners, afters = all_successors(finder, before, outcomes)
    changes = afters != before[owners]
    links = np.bincount(owners[changes].astype(np.intp), minlength=len(outcomes))
    going_on, idle = np.flatnonzero(links), owners[~changes]
    counts = (
        np.bincount(throws[some].astype(np.intp), minlength=len(kinds)) for some in (going_on, idle)
    )
    found = *counts, links[going_on], outcomes[going_on], nodes[afters[changes]], outcomes[idle]
    return [some.astype(np.uint32) for some in found]


def _in_kernel(finder: MoveFinder, nodes: Places, states: Ints, kinds: Ints) -> Sequence[Places]:
    counts = np.empty((2, len(kinds)), np.uint32)
    by_roll = np.empty((3, len(kinds) * len(finder.ways)), np.uint32)
    to = np.empty(len(kinds) * (np.count_nonzero(finder.moves) + len(finder.ways)), np.uint32)
    branches, links, idle = kernel.list_branches(
        finder, nodes, states, kinds, room_for_moves(finder), counts, by_roll, to
    )
    return *counts, *by_roll[:2, :branches].copy(), to[:links].copy(), by_roll[2, :idle].copy()


def preferring(graph: Graph, costs: NDArray[Any], takes_second: NDArray[np.bool_]) -> Graph:
    """The graph with its equal choices settled by a goal's solution."""
    order = costs.argsort()
    ranks = np.zeros(len(costs), np.int64)
    ranks[order[1:]] = np.cumsum(costs[order[1:]] > tie_bound(costs[order[:-1]]))
    links = np.diff(graph.first_link).astype(np.intp)
    keys = (np.arange(len(links), dtype=np.int64) * len(costs)).repeat(links) + ranks[graph.to]
    return graph._replace(
        to=frozen(graph.to[keys.argsort(kind="stable")], np.uint32),
        prefers_second=frozen(takes_second, np.bool_),
    )


def _sums(ways: NDArray[Any], outcomes: Places, starts: Places) -> NDArray[Any]:
    """The weight of each run of outcomes. The running sum may wrap round, but no run's does."""
    running = np.zeros(len(outcomes) + 1, ways.dtype)
    running[1:] = ways.take(outcomes)
    before = running.cumsum(out=running).take(starts)
    sums: NDArray[Any] = before[1:] - before[:-1]
    return sums


def _starts(counts: NDArray[Any]) -> Places:
    starts = np.zeros(len(counts) + 1, np.uint32)
    np.cumsum(counts, dtype=np.uint32, out=starts[1:])
    return frozen(starts, np.uint32)
