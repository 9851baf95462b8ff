"""One roll of one seat, in many positions at once. Every solver and all computed odds build on it.

A seat chooses its dice and its move by *costs*, or by weights of its own. What is wanted is the
mean of some *values* after that choice. In solving, the values are the costs. `kernel.py` has the
same roll, compiled.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from ..._base.blocks import Progress
from ..._base.forks import LateModule
from ..._solver.slots import LANES
from .choices import LOWEST, STALLING, WEIGHED, Seat, leaning
from .links import Array, Group, Links, zeros

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

Cost: TypeAlias = Callable[[Array | slice, Array, Array], Array]
"""Of a throw on one board, from its nodes, their `moving` and their chance of a move."""


class Offer(NamedTuple):
    """The moves for one outcome, along the first axis of each array."""

    weights: Array
    """0 for those that are absent."""
    costs: Array
    values: Array


def roll(
    links: Links, seat: Seat, nodes: Array, columns: slice, costs: Array, values: Array,
    missed: Array | float, fast: bool, rows: Array | None = None,
) -> tuple[Array, Array]:  # fmt: skip
    """The values after a move, summed over the rolls that have one, and the chance of those rolls.

    `missed` is what a roll with no move costs. `values` may be a stack of tables. If the tables
    have only some nodes, `rows` stands for `Links.rows`.
    """
    rows, width = links.rows if rows is None else rows, columns.stop - columns.start
    if fast:
        stack = values.reshape(-1, *values.shape[-2:])
        found = zeros((len(stack) + 1, len(nodes), -(-width // LANES) * LANES))
        if seat.weighs_throws(nodes):
            found[-1, :, :width] = missed
        moves = links.first, links.to, rows, links.first_outcome, links.chances
        kernel.roll_block(
            moves, tuple(seat), nodes, columns.start, costs, stack, found, np.empty(LANES)
        )
        return found[slice(-1) if values.ndim > 2 else 0, :, :width], found[-1, :, :width]

    def offer(outcome: int) -> Offer:
        places, to = links.padded(nodes, outcome)
        own, weights = costs[rows[to], columns], seat.weights(links, places, to)[..., None]
        if seat.sharpness == LOWEST or values is costs:
            return Offer(weights, own, own)
        if values.ndim == 2:
            return Offer(weights, own, values[rows[to], columns])
        stack = values[:, rows[to], columns].swapaxes(0, 1)
        return Offer(weights[:, None], own[:, None], stack)

    moved, hits = roll_in_numpy(links, seat, seat.throws[:, nodes, None], offer, missed)
    shape = len(nodes), width
    return np.broadcast_to(moved, values.shape[:-2] + shape), np.broadcast_to(hits, (1, *shape))[0]


def roll_in_numpy(
    links: Links, seat: Seat, throws: Array, offer: Callable[[int], Offer], missed: Array | float
) -> tuple[Array, Array]:
    """As `roll`, for any kind of moves. `throws` are the seat's, shaped to fit the offers."""
    used = [throw for throw, chances in enumerate(throws) if chances.any()]
    each = [_throw(links, seat.sharpness, throw, offer) for throw in used]
    if len(used) == 1:
        return each[0][1:]
    if seat.sharpness != WEIGHED:
        stalling = STALLING * (seat.sharpness != LOWEST)
        costs = [
            np.where(may > 0, lowest + (1 - hits) * missed + stalling * (hits == 0), np.inf)
            for may, (lowest, _, hits) in zip(throws, each, strict=True)
        ]
        throws = leaning(np.array(np.broadcast_arrays(*costs)), seat.sharpness)
    (_, moved, hits), (_, other_moved, other_hits) = each
    return throws[0] * moved + throws[1] * other_moved, throws[0] * hits + throws[1] * other_hits


def _throw(
    links: Links, sharpness: float, throw: int, offer: Callable[[int], Offer]
) -> tuple[Array, Array, Array]:
    """Over the rolls that have a move: the sum of the lowest costs, of the values, and of 1."""
    lowest = moved = hits = np.zeros(())
    for outcome in links.outcomes[throw]:
        weights, costs, values = offer(outcome)
        if not len(weights):
            continue
        has_move, chance = weights.any(0), links.chances[outcome]
        hits = hits + chance * has_move
        if sharpness != WEIGHED:
            lowest = lowest + chance * np.where(has_move, costs.min(0), 0)
        if sharpness >= 0:
            weights = leaning(costs, sharpness)
        if sharpness != LOWEST:
            moved = moved + chance * (weights * values).sum(0)
    return lowest, lowest if sharpness == LOWEST else moved, hits


def moving(
    links: Links, costs: Array, group: Group, columns: slice, throw: int, fast: bool
) -> Array:
    """For one throw: the cost after the best move, summed over the rolls that have one."""
    seat = Seat(LOWEST, links.only_throw[throw])
    return roll(links, seat, group.listed, columns, costs, costs, 0.0, fast)[0]


def solve_alone(
    links: Links,
    columns: int,
    cost: Cost,
    then: Callable[[Array], Array] = lambda lowest: lowest,
    progress: Progress | None = None,
) -> Array:
    """Costs for one board. `then` turns a node's lowest cost into the cost of moving to it."""
    costs, every, fast = links.blank(columns), slice(0, columns), links.is_compiled(columns)
    for group in links.groups:
        nodes = group.nodes
        each = [
            cost(nodes, moving(links, costs, group, every, t, fast), links.hits[t, nodes, None])
            for t in group.throws
        ]
        costs[nodes, every] = then(np.minimum(each[0], each[-1]))
        if progress:
            progress(nodes.stop, links.count)
    return costs
