"""One board's moves, written out for solvers that take many of the rival's boards at once.

Boards are nodes, with the shut board first. A *group* is a run of nodes that have the same throws
and lead only to earlier groups. A table of costs has a row for each node, so a move is a look at an
earlier row, whatever the columns stand for. A cost is a chance to lose.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from itertools import pairwise, product
from operator import or_
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import slices
from ..._base.work import NUMPY_LINK, NUMPY_PASS
from ..._rules.table import Table, table_of
from ..._solver.arrays import runs
from ..._solver.compiling.backend import use_kernels
from ..._solver.moves.finder import all_successors, move_finder
from ..._solver.moves.masks import depths_of, is_low, possible_boards, scores_of
from ..._solver.slots import LANES
from ..forms import Form

Array: TypeAlias = NDArray[Any]

_PAIRS_AT_ONCE = 2**18
_SMALL_GROUP, _GROUPS = 256, 64
"""A group is cut at this size or this share of the nodes, for the cache and for Ctrl-C."""
_LINE = 8
"""The floats in a line of the cache."""


class Group(NamedTuple):
    nodes: slice
    throws: list[int]

    @property
    def listed(self) -> Array:
        return np.arange(self.nodes.start, self.nodes.stop)


class Links:
    """Throws are numbered as in `Table.dice_counts`, and outcomes as in `Table.rolls`."""

    def __init__(self, table: Table, must_try: bool) -> None:
        self.table = table
        ends = np.cumsum([0, *(len(table.outcomes(dice)) for dice in table.dice_counts)]).tolist()
        self.outcomes = [range(*pair) for pair in pairwise(ends)]
        """Of each throw."""
        self.first_outcome = np.array(ends, np.int32)
        ways = [ways for dice in table.dice_counts for _, ways in table.outcomes(dice)]
        self.chances = np.array([some / table.all_ways for some in ways])
        masks = np.concatenate(list(possible_boards(table))).astype(np.int64)
        counts = np.concatenate([counts for counts, _ in self._successors(masks)])
        hits = np.array([(counts[:, some] > 0) @ self.chances[some] for some in self.outcomes])

        allowed = np.ones(hits.shape, np.bool_)
        if len(allowed) > 1:
            allowed[1] = is_low(table, masks)
            allowed[0] = ~allowed[1] | (table.dice in table.dice_when_low)
        if must_try:
            allowed &= (hits > 0) | ~(allowed & (hits > 0)).any(0)
        keys = (depths_of(table, masks).astype(np.int64) + (masks > 0)) * 4
        keys += allowed[0] + 2 * allowed[-1]
        order = keys.argsort(kind="stable")

        self.count, self.masks = len(masks), masks[order]
        self.nodes = np.zeros(table.full + 1, np.int32)
        """Of each mask."""
        self.rows = np.arange(self.count + 1, dtype=np.int32)
        """Of each node in a whole table, and then that of absent links."""
        self.nodes[self.masks] = self.rows[:-1]
        self.allowed, self.hits = np.ascontiguousarray(allowed[:, order]), hits[:, order]
        """For each throw and node: whether it may be thrown, and its chance of a move."""
        self.first = np.zeros(counts.size + 1, np.int32)
        """Where the links of each node and outcome begin. They are in canonical order."""
        np.cumsum(counts[order], out=self.first[1:])
        self.to = np.concatenate([self.nodes[to] for _, to in self._successors(self.masks)])

        starts = [*np.flatnonzero(np.diff(keys[order])) + 1, self.count]
        most = max(_SMALL_GROUP, self.count // _GROUPS)
        self.groups = [
            Group(slice(at, min(at + most, end)), self.allowed[:, at].nonzero()[0].tolist())
            for first, end in pairwise(map(int, starts))
            for at in range(first, end, most)
        ]
        """All but the shut board."""

    def _successors(self, masks: Array) -> Iterator[tuple[Array, Array]]:
        finder, width = move_finder(self.table), len(self.chances)
        for part in slices(len(masks), max(_PAIRS_AT_ONCE // width, 1)):
            before = masks[part].repeat(width)
            outcomes = np.tile(np.arange(width, dtype=np.int64), len(masks[part]))
            owners, afters = all_successors(finder, before, outcomes)
            counts = np.bincount(owners.astype(np.intp), minlength=len(before))
            yield counts.astype(np.int16).reshape(-1, width), afters

    @cached_property
    def ranks(self) -> Array:
        """Each node's place among the scores."""
        return np.unique(scores_of(self.table, self.masks), return_inverse=True)[1]

    @cached_property
    def only_throw(self) -> Array:
        """For each throw, a `Seat.throws` that always makes it."""
        return np.eye(len(self.hits))[..., None].repeat(self.count, -1)

    @cached_property
    def flipped(self) -> Array:
        """With one row: for each node, the one whose open tiles are its shut ones."""
        flipped: Array = self.nodes[self.table.full ^ self.masks]
        return flipped

    def can_move(self, throw: int, mine: Array, theirs: Array, reopens: bool) -> Array:
        """Whether a throw is allowed, and some roll of it has a move."""
        answers = self.hits[throw] > 0
        can_reopen = answers[self.flipped[theirs]] if reopens else False
        return np.asarray(self.allowed[throw, mine] & (answers[mine] | can_reopen))

    def goes_on(self, mine: Array, theirs: Array, reopens: bool) -> Array:
        """Whether either seat can ever move again."""
        each = product(range(len(self.hits)), [(mine, theirs), (theirs, mine)])
        return reduce(or_, (self.can_move(throw, *pair, reopens) for throw, pair in each))

    def padded(self, nodes: Array, outcome: int) -> tuple[Array, Array]:
        """The k-th link of each node, in row k, and the node that it leads to.

        Where a node has fewer links, it is `count`, whose row of costs is infinite.
        """
        at = nodes.astype(np.intp) * len(self.chances) + outcome
        first, end = self.first[at], self.first[at + 1]
        links = first + np.arange((end - first).max(initial=0))[:, None]
        return links, np.where(links < end, self.to.take(links, mode="clip"), self.count)

    def links_from(self, nodes: Array) -> Array:
        """Those of some nodes, in order."""
        at = nodes.astype(np.intp) * len(self.chances)
        first: Array = self.first
        return runs(first[at], first[at + len(self.chances)])[1]

    def blank(self, columns: int, last: float = np.inf) -> Array:
        """A table of zeros, and the row to which absent links lead."""
        table = zeros((self.count + 1, _padded_width(columns)))
        table[-1] = last
        return table

    def is_compiled(self, columns: int, blocks: int = 0) -> bool:
        """Whether to use the kernels for so many columns, which NumPy takes in so many blocks."""
        work = len(self.to) * columns * NUMPY_LINK + blocks * len(self.hits) * NUMPY_PASS
        return columns > 1 and use_kernels(work)


def _padded_width(columns: int) -> int:
    """Room for a kernel to load whole vectors, in rows that spread over the cache.

    One column is left to NumPy.
    """
    return -(-columns // LANES) * LANES + LANES + _LINE if columns > 1 else 1


def zeros(shape: tuple[int, ...]) -> Array:
    """They begin on a line of the cache, so that a vector's load touches no more than it must."""
    size = math.prod(shape)
    room = np.zeros(size + _LINE)
    first = -room.ctypes.data // room.itemsize % _LINE
    return room[first : first + size].reshape(shape)


def losing(mine: Array, theirs: Array | int) -> Array:
    """The cost of ending on one score against another, by their ranks."""
    cost: Array = (np.sign(mine - theirs) + 1) / 2
    return cost


_links = lru_cache(maxsize=4)(Links)


def links_of(form: Form) -> Links:
    return _links(table_of(form.rules), form._must_try)
