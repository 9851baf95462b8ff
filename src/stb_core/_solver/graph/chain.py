"""A turn with a policy's weights in the place of every choice, and the two passes over it.

Each pass is one plain loop, in `chain_loops.py`. On lists it keeps whole numbers exact, and lets a
small job do without NumPy. It is also compiled, and its twin in NumPy adds in the same order, so
floats have the same bits whichever runs.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._base.forks import LateModule
from ..._base.work import NUMPY_CALLS, NUMPY_STEP
from ..array_types import np
from ..compiling.backend import use_kernels
from .chain_loops import pass_backward, pass_forward

if TYPE_CHECKING:
    from . import chain_kernel
else:
    chain_kernel = LateModule(".chain_kernel", __package__)


class Chain(NamedTuple):
    """Nodes are numbered so that each leads only to earlier layers, and the last is the start.

    A step is a way on from a node. A roll that changes nothing is no step, since it is thrown
    again. The fields are all lists, or all arrays: `np.intp` for places, and floats for weights.
    """

    first_node: Any
    """Of each layer, and then the number of nodes."""
    first_step: Any
    """Likewise."""
    owners: Any
    """The node that each step leaves."""
    to: Any
    ways: Any
    """The weight of each step."""
    stuck_ways: Any
    """For each node, the weight of the rolls that end the turn: all of them, on a shut box."""
    counted_ways: Any
    """For each node, that and the weight of its steps."""
    all_ways: Any
    """For each node, that and the weight of the rolls that change nothing."""
    certain: Any = 1.0
    """The passes' results are times this. See `in_whole_numbers`."""

    @property
    def is_whole(self) -> bool:
        return isinstance(self.certain, int)

    def in_whole_numbers(self) -> Chain:
        """For whole weights: with a `certain` so large that the passes never leave a remainder."""
        chain = Chain(*map(listed, self[:-1]))
        layers = (chain.counted_ways[first:end] for first, end in pairwise(chain.first_node))
        return chain._replace(certain=math.prod(math.lcm(*set(layer)) for layer in layers))

    def forward(self) -> Any:
        """For each node, the chance of each way of its rolls.

        Times `counted_ways` that is the chance to come to the node, times `stuck_ways` the chance
        to end there, times `all_ways` its mean number of rolls, and times a step's `ways` the
        chance to take that step.
        """
        chances = self._zeros(len(self.counted_ways))
        chances[-1] = self.certain
        if isinstance(chances, list):
            pass_forward(self._parts, chances, self.is_whole)
        elif self._uses_kernels():
            chain_kernel.forward(self._parts, chances, False)
        else:
            for nodes, steps in reversed(self._layers()):
                chances[nodes] /= self.counted_ways[nodes]
                np.add.at(chances, self.to[steps], chances[self.owners[steps]] * self.ways[steps])
        return chances

    def backward(self, of_nodes: Any, of_steps: Any = None) -> Any:
        """From each node on, the mean sum of some amounts that the turn collects.

        `of_steps` has one for taking each step. `of_nodes` has one for each node, times the weight
        of the rolls that collect it: `stuck_ways * scores` gives the expected score, and `all_ways`
        the mean number of rolls, counting one on a shut box.
        """
        totals = self._zeros(len(self.counted_ways))
        if of_steps is None:
            of_steps = self._zeros(0)
        if isinstance(totals, list):
            scaled = ([one * self.certain for one in some] for some in (of_nodes, of_steps))
            pass_backward(self._parts, next(scaled), next(scaled), totals, self.is_whole)
        elif self._uses_kernels():
            chain_kernel.backward(self._parts, of_nodes, of_steps, totals, False)
        else:
            for nodes, steps in self._layers():
                ahead = totals[self.to[steps]]
                if len(of_steps):
                    ahead += of_steps[steps]
                owners, count = self.owners[steps] - nodes.start, nodes.stop - nodes.start
                sums = np.bincount(owners, self.ways[steps] * ahead, count)
                totals[nodes] = (of_nodes[nodes] + sums) / self.counted_ways[nodes]
        return totals

    def roll_by_roll(self) -> Iterator[tuple[Any, Any]]:
        """Before each roll in turn, the chance to be on each node, and what stands for certainty.

        Whole chances are multiples of `all_ways`. A turn stays on a shut box for one roll, which
        it doesn't throw. If some rolls change nothing, there is no last one.
        """
        count, certain = len(self.all_ways), self.certain
        if not isinstance(self.ways, list):
            here, idle = np.eye(1, count, count - 1)[0], self.all_ways - self.counted_ways
            while here.any():
                yield here, certain
                each_way = here / self.all_ways
                here = each_way * idle + np.bincount(
                    self.to, each_way[self.owners] * self.ways, count
                )
            return
        weights = list(zip(self.all_ways, self.counted_ways, strict=True))
        # A roll that changes nothing can be thrown again, and so divides a chance each time.
        growth = math.lcm(*{a for a, counted in weights if a > counted}) if self.is_whole else 1
        chances, certain = [0] * (count - 1) + [certain * growth], certain * growth
        divide = operator.floordiv if self.is_whole else operator.truediv
        while any(chances):
            yield chances, certain
            parts = [part * growth for part in map(divide, chances, self.all_ways)]
            chances = [
                part * (a - counted) for part, (a, counted) in zip(parts, weights, strict=True)
            ]
            for owner, to, ways in zip(self.owners, self.to, self.ways, strict=True):
                if parts[owner]:
                    chances[to] += parts[owner] * ways
            certain *= growth

    @property
    def _parts(self) -> tuple[Any, ...]:
        return self.first_node, self.first_step, self.owners, self.to, self.ways, self.counted_ways

    def _zeros(self, count: int) -> Any:
        return [0 * self.certain] * count if isinstance(self.ways, list) else np.zeros(count)

    def _uses_kernels(self) -> bool:
        return use_kernels(len(self.to) * NUMPY_STEP + len(self.first_node) * NUMPY_CALLS)

    def _layers(self) -> list[tuple[slice, slice]]:
        nodes, steps = pairwise(self.first_node.tolist()), pairwise(self.first_step.tolist())
        return [(slice(*some), slice(*own)) for some, own in zip(nodes, steps, strict=True)]


def listed(numbers: Any) -> list[Any]:
    """A field of a chain, or the result of a pass, in Python's own numbers."""
    return numbers if isinstance(numbers, list) else numbers.tolist()
