"""The calls of `kernel.py`, in NumPy. Chances are the same to the bit, and turns draw for draw."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np

from ..._base.blocks import slices
from ..._play import seeded_dice as luck
from ..._rules.table import Table
from ..._solver.arrays import Floats, Ints, sums_by
from ..._solver.moves.masks import CHUNK, depths_of
from ..._solver.plan import Plan, one_die_chance, planned_steps, weighed_successors

_absorb: Any = luck.absorb


def spread(table: Table, plan: Plan, states: Ints, chances: Floats, ended: Floats) -> None:
    """As the kernel, for states in order of falling depth, so that a layer goes at once."""
    depths = depths_of(table, states)
    for layer in np.split(np.arange(len(states)), np.flatnonzero(np.diff(depths)) + 1):
        reached = layer[chances[states[layer]] > 0]
        for part in slices(len(reached), max(CHUNK // len(plan.finder.ways), 1)):
            ended[reached[part]] = _spread_layer(plan, states[reached[part]], chances)


def _spread_layer(plan: Plan, states: Ints, chances: Floats) -> Floats:
    counts, stuck, _, afters, ways = planned_steps(plan, states)
    owners = np.arange(len(states)).repeat(counts)
    ways[afters == states[owners]] = 0  # Such a roll is thrown again.
    counted = stuck + sums_by(owners, ways, len(states))
    np.add.at(chances, afters, (chances[states] / counted)[owners] * ways)
    return chances[states] * (stuck / counted)


def play_turns(plan: Plan, all_ways: float, start: int, key: int, first: int, ends: Ints) -> None:
    """Fill in the last state of turns `first` and on."""
    finder, keys, ends[:] = plan.finder, _keys(key, first, len(ends)), start
    bounds = [finder.ways[low:high].cumsum()[:-1] for low, high in pairwise(finder.throws)]
    turns, draws = np.flatnonzero(ends & finder.full), 0
    while len(turns):
        draws += 3
        states, own_keys = ends[turns], keys[turns]
        one_die = _uniform(own_keys, draws) < one_die_chance(plan, states)
        left = _uniform(own_keys, draws + 1) * all_ways
        of_all, of_one = (bound.searchsorted(left, "right") for bound in bounds)
        outcomes = np.where(one_die, finder.throws[1] + of_one, of_all)
        owners, afters, weights = weighed_successors(plan, states, outcomes)
        going, firsts, counts = np.unique(owners, return_index=True, return_counts=True)
        totals = sums_by(owners.astype(np.intp), weights)[going]
        left = _uniform(own_keys[going], draws + 2) * totals
        afters = afters[_drawn(firsts, firsts + counts - 1, weights, left)]
        ends[turns[going]] = afters
        turns = turns[going][afters & finder.full != 0]


def walk_turns(
    states: Ints, starts: Ints, targets: Ints, chances: Floats, key: int, first: int, ends: Ints
) -> None:
    """As `play_turns`, for a tabulated policy: from node 0, until a node leads to itself."""
    keys, nodes = _keys(key, first, len(ends)), np.zeros_like(ends)
    turns, draws = np.arange(len(ends)), 0
    while len(turns):
        draws += 1
        here, left = nodes[turns], _uniform(keys[turns], draws)
        steps = _drawn(starts[here], starts[here + 1] - 1, chances, left)
        nodes[turns] = targets[steps]
        turns = turns[targets[steps] != here]
    ends[:] = states[nodes]


def _drawn(firsts: Ints, lasts: Ints, weights: Floats, left: Floats) -> Ints:
    """In each run of weights, the place that uses up what is `left`."""
    places, going = firsts.copy(), np.arange(len(firsts))
    while len(going):
        going = going[(places[going] < lasts[going]) & (left[going] >= weights[places[going]])]
        left[going] -= weights[places[going]]
        places[going] += 1
    return places


def _keys(key: int, first: int, count: int) -> Any:
    return _absorb(np.uint64(key), np.arange(first, first + count, dtype=np.uint64))


def _uniform(keys: Any, number: int) -> Any:
    return (_absorb(keys, np.uint64(number)) >> np.uint64(11)) / 2.0**53
