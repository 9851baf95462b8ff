"""One roll of one seat, in many positions at once. Every solver and all computed odds build on it.

A seat chooses its dice and its move by *costs*, or by weights of its own. What is wanted is the
mean of some *values* after that choice. In solving, the values are the costs. `kernel.py` has the
same roll, compiled.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from ..._base.blocks import Progress
from ..._base.forks import LateModule
from ..._solver.plan import weight_of
from ..._solver.slots import LANES
from .links import Array, Group, Links, zeros

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

TIE = 1e-10
"""Hard takes the first choice that is this close to the best, whatever the solver's rounding."""
STALLING = 2 * TIE
"""Added to the cost of a throw that no roll can answer, so a seat that is ahead plays on."""
LOWEST, WEIGHED = -1.0, -2.0
"""In place of a sharpness: for the solver, whose values are its costs, and for a seat's weights."""

Cost: TypeAlias = Callable[[Array | slice, Array, Array], Array]
"""Of a throw on one board, from its nodes, their `moving` and their chance of a move."""


class Seat(NamedTuple):
    sharpness: float
    """How keenly it follows the costs: infinitely for Hard. Or LOWEST, or WEIGHED."""
    throws: Array
    """The chance of each throw on each node. Unless it is WEIGHED, 1 for each that it may make."""
    moves: Array = np.empty(0)
    """If it is WEIGHED, the chance of each link, given its outcome."""

    def plays_on(self, group: Group) -> Array:
        """The nodes on which it has a throw. With weights, those are the ones that it can reach."""
        return np.asarray(group.listed[self.throws[:, group.nodes].any(0)])

    def reached(self, links: Links) -> list[Array]:
        """Those of each group that has any."""
        return [nodes for nodes in map(self.plays_on, links.groups) if len(nodes)]

    def weighs_throws(self, nodes: Array) -> bool:
        """Whether it has to choose its dice by their costs on any of these."""
        return self.sharpness != WEIGHED and self.throws[:, nodes].sum() > len(nodes)

    def weights(self, links: Links, places: Array, to: Array) -> Array:
        """Of the result of `Links.padded`. Unless it is WEIGHED, only whether each is a link."""
        is_link = to < links.count
        if self.sharpness == WEIGHED:
            return np.asarray(is_link * self.moves.take(places, mode="clip"))
        return is_link


class Offer(NamedTuple):
    """The moves for one outcome, along the first axis of each array."""

    weights: Array
    """0 for those that are absent."""
    costs: Array
    values: Array


def keen_seat(links: Links, sharpness: float) -> Seat:
    return Seat(sharpness, links.allowed.astype(float))


def leaning(costs: Array, sharpness: float) -> Array:
    """The chance of each choice, along the first axis. One that isn't legal costs infinity."""
    is_legal = costs < np.inf
    behind = np.where(is_legal, costs - costs.min(0, initial=2.0), 0)
    if sharpness < 0 or sharpness == math.inf:
        is_best = is_legal & (behind <= TIE * (sharpness > 0))
        is_taken = np.zeros(is_best.shape[1:], np.bool_)
        for row in range(len(is_best)):
            is_best[row] &= ~is_taken
            is_taken |= is_best[row]
        return is_best.astype(float)
    weights = weight_of(behind, sharpness) * is_legal
    return np.asarray(weights / weights.sum(0).clip(1))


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
