"""Turns that don't depend on the standings, and a seat's share of first place among them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import iadd, imul
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from ..._base.blocks import slices
from ..._base.forks import LateModule
from ..._solver.arrays import Flags, Floats, Places

if TYPE_CHECKING:
    from numpy.polynomial import legendre
else:
    legendre = LateModule("numpy.polynomial.legendre")

_CELLS_AT_ONCE = 2**13
_MOST_FOR_ONE_THREAD = 2**18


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


class Prize(Protocol):
    """What a final total is worth, from each rival's chance to be beaten by it and to be level.

    Where games share a rival's rows of those chances, `rows` says which each game has.
    """

    def __call__(
        self, beaten: Sequence[Floats], level: Sequence[Floats], rows: Sequence[Places] = ()
    ) -> Floats: ...


def share_of_first(
    beaten: Sequence[Floats], level: Sequence[Floats], rows: Sequence[Places] = ()
) -> Floats:
    """The expected share of first place.

    A tie with k rivals is worth 1 / (k + 1), the integral of u ** k from 0 to 1. So the share is
    the integral of the product of (beaten + u * level), which Gauss's rule gives exactly.
    """
    nodes, weights = (
        one.reshape(-1, *[1] * level[0].ndim) for one in _gauss_rule((len(level) + 2) // 2)
    )
    size = level[0].size * (len(rows[0]) if rows else len(level[0])) // len(level[0])
    parts: list[Floats] = []
    for part in slices(len(nodes), max(_CELLS_AT_ONCE // max(size, 1), 1)):
        factors = [worse + nodes[part] * equal for worse, equal in zip(beaten, level, strict=True)]
        factors[0] *= weights[part]
        parts.extend(_product(factors, rows, axis=1))
    return reduce(iadd, parts)


def alone_in_first(
    beaten: Sequence[Floats], level: Sequence[Floats], rows: Sequence[Places] = ()
) -> Floats:
    """The chance to win without a tie."""
    return _product([one.copy() for one in beaten], rows, axis=0)


def _product(factors: list[Floats], rows: Sequence[Places], axis: int) -> Floats:
    if not rows:
        return reduce(imul, factors)
    return reduce(imul, (one.take(own, axis) for one, own in zip(factors, rows, strict=True)))


def matrix_product(rows: Floats, matrix: Floats) -> Floats:
    """In blocks so small that BLAS starts no threads, which would cost more than they save."""
    if len(rows) < matrix.shape[1] and rows.size * matrix.shape[1] > _MOST_FOR_ONE_THREAD:
        return matrix_product(matrix.T, rows.T).T
    product = np.empty((len(rows), matrix.shape[1]))
    for block in slices(len(rows), max(_MOST_FOR_ONE_THREAD // matrix.size, 1)):
        np.matmul(rows[block], matrix, out=product[block])
    return product


@cache
def _gauss_rule(count: int) -> tuple[Floats, Floats]:
    nodes, weights = legendre.leggauss(count)
    return (nodes + 1) / 2, weights / weights.sum()
