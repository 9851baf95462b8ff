"""How a seat chooses, in the form that arrays and kernels play."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..._solver.plan import weight_of
from .links import Array, Group, Links

TIE = 1e-10
"""Hard takes the first choice that is this close to the best, whatever the solver's rounding."""
STALLING = 2 * TIE
"""Added to the cost of a throw that no roll can answer, so a seat that is ahead plays on."""
LOWEST, WEIGHED = -1.0, -2.0
"""In place of a sharpness: for the solver, whose values are its costs, and for a seat's weights."""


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
