"""The chain of the boards that a plan can reach, found a layer at a time."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._base.blocks import Progress, slices
from ..._base.forks import LateModule
from ..._base.work import NUMPY_ROLL, NUMPY_SPREAD
from ..._rules import turn
from ..._rules.table import Table
from ..._solver.arrays import Floats, Ints, ascending, sums_by
from ..._solver.compiling.backend import use_kernels
from ..._solver.graph.chain import Chain
from ..._solver.moves.finder import outcomes_of, room_for_moves
from ..._solver.moves.masks import depths_of
from ..._solver.plan import Plan, Steps, most_steps, one_die_chance, planned_steps, room_for_steps

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

_STEPS_AT_ONCE = 2**20


def plan_uses_kernels(table: Table, plan: Plan, start: int) -> bool:
    rolls = table.boards_within(start & table.movable) * table.life_counts * len(plan.finder.ways)
    return use_kernels(rolls * NUMPY_ROLL + NUMPY_SPREAD)


def explore(
    table: Table, plan: Plan, start: int, exact: bool, progress: Progress | None
) -> tuple[Any, Chain, Floats, Ints]:
    """The first fields of a `Course`."""
    layers, parts = _layers_of(table, plan, start, progress)
    states = np.concatenate(layers)
    nodes = np.zeros(table.life_counts * table.life, np.intp)
    nodes[states] = np.arange(len(states))
    # One column at a time, since a random plan's steps may fill hundreds of megabytes.
    columns = [list(column) for column in zip(*parts, strict=True)]
    parts.clear()
    counts, stuck, outcomes, to, ways = (np.concatenate(columns.pop(0)) for _ in Steps._fields)
    owners, to = np.arange(len(states)).repeat(counts), nodes[to]
    one_die, all_ways = one_die_chance(plan, states), table.all_ways
    if exact:
        ways, all_ways = _whole_ways(table, owners, outcomes, one_die)
        stuck = all_ways - _sums(owners, ways, len(states))
    idle = np.zeros_like(stuck)
    if table.earns_lives:
        goes_on = to != owners
        idle = _sums(owners[~goes_on], ways[~goes_on], len(states))
        owners, outcomes, to, ways = (some[goes_on] for some in (owners, outcomes, to, ways))
    first_node = np.cumsum([0, *map(len, layers)], dtype=np.intp)
    counted = all_ways - idle if exact else stuck + _sums(owners, ways, len(states))
    chain = Chain(
        first_node,
        owners.searchsorted(first_node),
        owners,
        to,
        ways,
        stuck,
        counted,
        counted + idle,
    )
    if exact:
        return states.tolist(), chain.in_whole_numbers(), one_die, outcomes
    return states, chain, one_die, outcomes


def _layers_of(
    table: Table, plan: Plan, start: int, progress: Progress | None
) -> tuple[list[Ints], list[Steps]]:
    """The states of each layer, the start's last, and their steps in the same order."""
    is_compiled, at_once = plan_uses_kernels(table, plan, start), _STEPS_AT_ONCE // most_steps(plan)
    depths = _depths(table.shape)
    is_reached = np.zeros(len(depths), np.bool_)
    is_reached[start] = True
    layers, parts, deepest = list[Ints](), list[Steps](), turn.depth(table, start)
    for depth in range(deepest, -1, -1):
        if len(states := (is_reached & (depths == depth)).nonzero()[0].astype(np.int64)):
            layers.append(states)
            for part in reversed(slices(len(states), at_once)):
                parts.append((_in_kernel if is_compiled else planned_steps)(plan, states[part]))
                is_reached[parts[-1].afters] = True
        if progress:
            progress(deepest + 1 - depth, deepest + 1)
    return layers[::-1], parts[::-1]


@lru_cache(maxsize=4)
def _depths(shape: Table) -> NDArray[np.uint8]:
    """By state."""
    return depths_of(shape, np.arange(shape.life_counts * shape.life, dtype=np.int64)).astype("u1")


def _in_kernel(plan: Plan, states: Ints) -> Steps:
    room = room_for_steps(plan, len(states))
    count = kernel.list_steps(plan, room_for_moves(plan.finder), states, room)
    listed: list[Any] = [some[:count].copy() for some in room[2:]]
    return Steps(room.counts, room.stuck_ways, *listed)


def _whole_ways(table: Table, owners: Any, outcomes: Any, one_die: Floats) -> tuple[Any, int]:
    """Of each step, and of all of a node's rolls. Such a plan's luck is always even."""
    rolls = np.cumsum((np.diff(owners, prepend=-1) | np.diff(outcomes, prepend=-1)) != 0)
    shared_by = np.bincount(rolls)[rolls] * (1 + (one_die == 0.5))[owners]
    unit = math.lcm(*ascending(shared_by).tolist())
    whole = np.int64 if table.all_ways * unit < 2**63 else object
    ways = np.array([ways * unit for _, ways in outcomes_of(table)], whole)
    return ways[outcomes] // shared_by, table.all_ways * unit


def _sums(owners: Any, ways: Any, count: int) -> Any:
    if ways.dtype == np.float64:
        return sums_by(owners, ways, count)
    sums = np.zeros(count, ways.dtype)
    np.add.at(sums, owners, ways)
    return sums
