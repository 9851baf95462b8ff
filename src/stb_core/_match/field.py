"""Seats whose turns don't depend on the standings, and a seat's share of first place among them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss

from .._solver.moves.finder import Floats


@dataclass(frozen=True, eq=False)
class Spread:
    """The chances of some totals, ascending. They fall short of 1 if instant wins are left out."""

    totals: Floats
    chances: Floats

    @cached_property
    def at_least(self) -> Floats:
        """The chance of each total or a higher one, and then 0."""
        return np.append(self.chances[::-1].cumsum()[::-1], 0.0)


class Turn(NamedTuple):
    """What a seat's turn brings."""

    scores: Spread
    instant_win: float
    """The chance that it ends the game, which `scores` then leaves out."""


class Seat(NamedTuple):
    """A seat, as seen by the one whose chance is wanted."""

    total: int
    turn: Turn
    is_earlier: bool = False
    has_played: bool = False
    """In this round."""


def sums_by(groups: Any, values: Floats, least: int = 0) -> Floats:
    """The sum of the values in each numbered group."""
    return np.bincount(groups.ravel(), values.ravel(), least).astype(np.float64)


def turn_of(scores: Sequence[int], chances: Floats, instant_win: bool) -> Turn:
    totals = np.array([float(score) for score in scores])
    shut = float(chances[0]) if instant_win and scores[0] == 0 else 0.0
    possible = (chances > 0) & ((totals > 0) | (not instant_win))
    return Turn(Spread(totals[possible], chances[possible]), shut)


def share_of_first(beaten: Sequence[Floats | float], level: Sequence[Floats]) -> Floats:
    """The expected share, from each rival's chance to be beaten and to be level.

    A tie with k rivals is worth 1 / (k + 1), the integral of u ** k from 0 to 1. So the share is
    the integral of the product of (beaten + u * level), which Gauss's rule gives exactly.
    """
    share = np.zeros_like(level[0])
    for node, weight in _gauss_rule((len(level) + 2) // 2):
        product = np.full_like(share, weight)
        for worse, equal in zip(beaten, level, strict=True):
            product *= worse + node * equal
        share += product
    return share


@cache
def _gauss_rule(count: int) -> list[tuple[float, float]]:
    nodes, weights = leggauss(count)
    return list(zip(((nodes + 1) / 2).tolist(), (weights / weights.sum()).tolist(), strict=True))
