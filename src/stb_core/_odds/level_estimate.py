"""A level and its standard error, from the choices that someone made.

A turn's mean loss is exactly the highest share minus the player's. So the mean of the levels that
turns lost needs no model of the player, and the luck of the dice is no part of it. Three things
are added to that mean.

- A hint plays for another goal than the scale does, yet its choice must cost nothing. Forgiving it
  would lift a weak player, who makes that choice by accident. So the other slips are marked up, to
  all that a CPU would lose if it made as much of them at the same decisions.
- Where choices are rare, one slip costs hundreds of levels. So a turn weighs in inverse proportion
  to the variance of its level.
- Slips come as rare events do, so that variance is in proportion to the mean loss. The standard
  error allows for a few slips more than were seen, as Agresti and Coull's does for a proportion.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._solver.arrays import sums_by
from .._solver.plan import weight_of
from .scale import TOP, Scale, root_of

_MOST_LOST = 20
"""No rating is more levels than this below the top."""
_UNSEEN_SLIPS = 3
_HEADROOM = 1.5
_FIT_TOLERANCE = 1e-12


class RatedChoice(NamedTuple):
    gaps: Sequence[float]
    """Of each option."""
    played: int
    hinted: int
    """The place of the option that the hint puts first."""

    @property
    def slip(self) -> float:
        return 0.0 if self.played == self.hinted else self.gaps[self.played]


class GiveUp(NamedTuple):
    """No CPU gives up, so this is not marked up."""

    gap: float


class Evidence:
    """What some turns under one rule set say of their player."""

    def __init__(self, scale: Scale, turns: Sequence[Sequence[RatedChoice | GiveUp]]) -> None:
        choices = [one for turn in turns for one in turn if isinstance(one, RatedChoice)]
        markup, at_random = _markups(scale, choices)
        slip_size = max(variance / mean for mean, variance in scale.moments if mean)
        self.weight = 1 / (slip_size * at_random)
        """Of each turn."""
        self.plateau = _HEADROOM * max(variance for _, variance in scale.moments) / slip_size
        """The levels lost past which a turn's variance grows no more."""
        levels = TOP / scale.edge

        def cost(one: RatedChoice | GiveUp) -> float:
            if isinstance(one, GiveUp):  # Where choices are rare, it would swamp any weight.
                return min(one.gap * levels, _MOST_LOST)
            return one.slip * markup * levels

        self.costs = [list(map(cost, turn)) for turn in turns]
        """The levels that each choice took off its turn."""


class LevelEstimate(NamedTuple):
    level: float
    standard_error: float
    costs: list[float]
    """What each choice, in order, took off the level, times the number of turns."""


def estimate(evidence: Sequence[Evidence]) -> LevelEstimate:
    turns = [(one, costs) for one in evidence for costs in one.costs]
    total = math.fsum(one.weight for one, _ in turns)
    if not total:
        return LevelEstimate(float(TOP), _MOST_LOST / 2, [0.0 for _, costs in turns for _ in costs])
    mean = math.fsum(one.weight * sum(costs) for one, costs in turns) / total
    feared = mean + _UNSEEN_SLIPS / total
    usual = math.fsum(one.weight * min(feared, one.plateau) for one, _ in turns) / total**2
    # Someone who blunders now and then varies more than a CPU does.
    seen = math.fsum((one.weight * (sum(costs) - mean) / total) ** 2 for one, costs in turns)
    variance = max(usual, seen + _UNSEEN_SLIPS * (seen / mean) ** 2 if mean else 0)
    lost = min(mean, _MOST_LOST)
    error = min(math.sqrt(variance), max(lost, _MOST_LOST - lost) / 2)
    each = len(turns) / total * (lost / mean if mean else 1)
    weighed = [each * one.weight * cost for one, costs in turns for cost in costs]
    return LevelEstimate(TOP - lost, error, weighed)


def _markups(scale: Scale, choices: Sequence[RatedChoice]) -> tuple[float, float]:
    """All that is lost, over what isn't forgiven: for this player, and for random play."""
    if not any(choice.gaps[choice.hinted] for choice in choices):
        return 1.0, 1.0
    gaps = np.array([gap for choice in choices for gap in choice.gaps])
    owners = np.arange(len(choices)).repeat([len(choice.gaps) for choice in choices])
    is_charged = np.array([at != one.hinted for one in choices for at in range(len(one.gaps))])

    def expected(part: float) -> tuple[float, float]:
        weights = weight_of(gaps, scale.stretched(part))
        losses = gaps * weights / sums_by(owners, weights)[owners]
        return float(losses.sum()), float(losses[is_charged].sum())

    lost, charged = expected(0.0)
    if not charged:  # Every slip on offer was the hint's choice, so these turns say nothing.
        return 1.0, math.inf
    at_random, slips = lost / charged, math.fsum(choice.slip for choice in choices)
    if not 0 < slips < charged:
        return at_random, at_random

    def miss(part: float) -> float:
        return expected(part)[1] / slips - 1

    fitted = root_of(miss, (0.0, charged / slips - 1), (1.0, -1.0), _FIT_TOLERANCE)
    return expected(fitted)[0] / slips, at_random
