"""Turns that don't depend on the standings, and a seat's share of first place among them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from ..._base.blocks import slices
from ..._base.forks import LateModule
from ..._solver.arrays import Flags, Floats

if TYPE_CHECKING:
    from numpy.polynomial import legendre
else:
    legendre = LateModule("numpy.polynomial.legendre")

_CELLS_AT_ONCE = 2**13


@dataclass(frozen=True, eq=False)
class Spread:
    """The chances of some totals, ascending. They fall short of 1 if instant wins are left out."""

    totals: Floats
    chances: Floats

    @cached_property
    def at_least(self) -> Floats:
        """The chance of each total or a higher one, and then 0."""
        return np.append(self.chances[::-1].cumsum()[::-1], 0.0)


class SteadyTurn(NamedTuple):
    """What a seat's turn brings."""

    scores: Spread
    instant_win: float
    """The chance that it ends the game, which `scores` then leaves out."""


def steady_turn(scores: Floats, chances: Floats, wins_at_once: Flags) -> SteadyTurn:
    goes_on = (chances > 0) & ~wins_at_once
    return SteadyTurn(Spread(scores[goes_on], chances[goes_on]), float(chances[wins_at_once].sum()))


Prize: TypeAlias = Callable[[Sequence[Floats], Sequence[Floats]], Floats]
"""What a final total is worth, from each rival's chance to be beaten by it and to be level."""


def share_of_first(beaten: Sequence[Floats], level: Sequence[Floats]) -> Floats:
    """The expected share of first place.

    A tie with k rivals is worth 1 / (k + 1), the integral of u ** k from 0 to 1. So the share is
    the integral of the product of (beaten + u * level), which Gauss's rule gives exactly.
    """
    nodes, weights = _gauss_rule((len(level) + 2) // 2)
    share = np.zeros(level[0].size)
    for part in slices(len(nodes), max(_CELLS_AT_ONCE // max(len(share), 1), 1)):
        product = weights[part, None] * np.ones(len(share))
        for worse, equal in zip(beaten, level, strict=True):
            product *= worse.ravel() + nodes[part, None] * equal.ravel()
        share += product.sum(axis=0)
    return share.reshape(level[0].shape)


def alone_in_first(beaten: Sequence[Floats], level: Sequence[Floats]) -> Floats:
    """The chance to win without a tie."""
    return math.prod(beaten, start=np.ones_like(level[0]))


@cache
def _gauss_rule(count: int) -> tuple[Floats, Floats]:
    nodes, weights = legendre.leggauss(count)
    return (nodes + 1) / 2, weights / weights.sum()
