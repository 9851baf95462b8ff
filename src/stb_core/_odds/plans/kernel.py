"""Playing a plan or a tabulated policy, compiled. `in_numpy.py` has the same in NumPy."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import intp, uint64

from ..._play import seeded_dice as luck
from ..._solver import ranking, slots
from ..._solver.compiling.jit import FLOAT, INT, fills, helper, kernel, reads
from ..._solver.moves.kernel import FINDER, find_successors
from ..._solver.plan import EITHER, NEVER_SLIPS, ONE_DIE, Plan, Steps, weight_of

_PLAN = types.NamedTuple(
    [FINDER, reads("f8"), INT, reads("f8"), INT, FLOAT, reads("u1"), reads("f8")], Plan
)
_STEPS = types.NamedTuple([fills(intp), fills("f8"), fills("i4"), fills("i4"), fills("f8")], Steps)

_absorb: Any = helper(luck.absorb)
_tie_bound = helper(ranking.tie_bound)
_slot_of = helper(slots.slot_of)
_weight_of = helper(weight_of)


@helper
def _lowest(costs: Any, row_bits: int, afters: Any, count: int) -> float:
    best = inf
    for index in range(count):
        best = min(best, costs[uint64(_slot_of(afters[index], row_bits))])
    return best


@helper
def _keep_lowest(costs: Any, row_bits: int, afters: Any, count: int) -> int:
    """Keep those of the first `count` states that have the lowest cost; count them."""
    kept, bound = 0, _tie_bound(_lowest(costs, row_bits, afters, count))
    for index in range(count):
        after = afters[uint64(kept)] = afters[index]
        kept += costs[uint64(_slot_of(after, row_bits))] <= bound
    return kept


@helper
def _choices(plan: Any, state: int, outcome: int, afters: Any) -> int:
    """Put first in `afters` the successors that the plan may go to, and count them."""
    count: int = find_successors(plan.finder, state, outcome, afters)
    if plan.sharpness != NEVER_SLIPS:
        return count
    if count > 1 and len(plan.costs):
        count = _keep_lowest(plan.costs, plan.row_bits, afters, count)
    if count > 1 and len(plan.tie_costs):
        count = _keep_lowest(plan.tie_costs, plan.tie_row_bits, afters, count)
    return min(count, 1)


@helper
def _weight(plan: Any, lowest: float, after: int) -> Any:
    if plan.sharpness <= 0:
        return 1.0
    return _weight_of(plan.costs[uint64(_slot_of(after, plan.row_bits))] - lowest, plan.sharpness)


@helper
def _weigh(plan: Any, afters: Any, count: int) -> tuple[float, float]:
    """The lowest cost of the first `count` states, and their total weight."""
    if plan.sharpness <= 0:
        return 0.0, float(count)
    lowest, total = _lowest(plan.costs, plan.row_bits, afters, count), 0.0
    for index in range(count):
        total += _weight(plan, lowest, afters[index])
    return lowest, total


@helper
def _drawn(plan: Any, afters: Any, count: int, luck: float) -> Any:
    if plan.sharpness <= 0:
        return afters[int(luck * count)]
    lowest, total = _weigh(plan, afters, count)
    left = luck * total
    for index in range(count - 1):
        left -= _weight(plan, lowest, afters[index])
        if left < 0:
            return afters[index]
    return afters[count - 1]


@helper
def _one_die_chance(plan: Any, state: int) -> Any:
    if plan.one_die[state] == EITHER and len(plan.one_die_chances):
        return plan.one_die_chances[state]
    return plan.one_die[state] / ONE_DIE


@helper
def _uniform(key: Any, number: int) -> Any:
    return (_absorb(key, uint64(number)) >> uint64(11)) / 2.0**53


@helper
def _list_state(plan: Any, afters: Any, state: int, steps: Any, at: Any) -> tuple[Any, float]:
    """Write a state's steps from the place `at` on. Give their end, and the ways to be stuck."""
    finder, one_die, stuck = plan.finder, _one_die_chance(plan, state), 0.0
    for throw in range(2):
        share = one_die if throw else 1 - one_die
        for outcome in range(finder.throws[throw], finder.throws[throw + 1] if share else 0):
            count, ways = _choices(plan, state, outcome, afters), share * finder.ways[outcome]
            stuck += 0.0 if count else ways
            lowest, total = _weigh(plan, afters, count)
            for index in range(count):
                weight = _weight(plan, lowest, afters[index])
                steps.outcomes[at], steps.afters[at] = outcome, afters[index]
                steps.ways[at] = ways * weight / total
                at += uint64(weight > 0)
    return at, stuck


@kernel(_PLAN, fills("i8"), reads("i8"), _STEPS)
def list_steps(plan: Any, afters: Any, states: Any, steps: Any) -> Any:
    """Fill `steps`, from `room_for_steps`, with `planned_steps`; count them."""
    at = uint64(0)
    for place in range(len(states)):
        end, steps.stuck_ways[place] = _list_state(plan, afters, states[place], steps, at)
        steps.counts[place], at = end - at, end
    return at


@kernel(_PLAN, fills("i8"), _STEPS, reads("i8"), fills("f8"), fills("f8"))
def spread(plan: Any, afters: Any, steps: Any, states: Any, chances: Any, ended: Any) -> None:
    """A chain's forward pass, for boxes too large to keep more than one state's `steps`.

    Each of the `states` in turn adds to the `chances` to reach others. For those that are reached,
    fill in the chance to end there.
    """
    for place in range(len(states)):
        state = states[place]
        chance = chances[state]
        if chance:
            count, stuck = _list_state(plan, afters, state, steps, uint64(0))
            going_on = 0.0
            for step in range(count):
                if steps.afters[step] == state:  # Such a roll is thrown again.
                    steps.ways[step] = 0.0
                going_on += steps.ways[step]
            counted = stuck + going_on
            each_way, ended[place] = chance / counted, chance * (stuck / counted)
            for step in range(count):
                chances[uint64(steps.afters[step])] += each_way * steps.ways[step]


@kernel(_PLAN, fills("i8"), FLOAT, INT, types.uint64, INT, fills("i8"))
def play_turns(
    plan: Any, afters: Any, all_ways: float, start: int, key: Any, first: int, ends: Any
) -> None:
    """Fill in the last state of turns `first` and on. A turn's luck depends on its number alone."""
    finder, throws, ways = plan.finder, plan.finder.throws, plan.finder.ways
    for turn in range(len(ends)):
        own_key = _absorb(key, uint64(first + turn))
        state, draws = start, 0
        while state & finder.full:
            draws += 3
            throw = plan.one_die[state] // ONE_DIE
            if plan.one_die[state] == EITHER:
                throw = _uniform(own_key, draws) < _one_die_chance(plan, state)
            outcome, left = throws[throw], _uniform(own_key, draws + 1) * all_ways
            for earlier in range(throws[throw], throws[throw + 1] - 1):
                left -= ways[uint64(earlier)]
                outcome += left >= 0
            count = _choices(plan, state, outcome, afters)
            if not count:
                break
            state = afters[0]
            if count > 1:
                state = _drawn(plan, afters, count, _uniform(own_key, draws + 2))
        ends[turn] = state


@kernel(reads("i8"), reads("i8"), reads("i8"), reads("f8"), types.uint64, INT, fills("i8"))
def walk_turns(
    states: Any, starts: Any, targets: Any, chances: Any, key: Any, first: int, ends: Any
) -> None:
    """As `play_turns`, for a tabulated policy: from node 0, until a node leads to itself."""
    for turn in range(len(ends)):
        own_key = _absorb(key, uint64(first + turn))
        here, draws = 0, 0
        while True:
            draws += 1
            step, left = starts[here], _uniform(own_key, draws)
            while step < starts[here + 1] - 1 and left >= chances[step]:
                left -= chances[step]
                step += 1
            if targets[step] == here:
                break
            here = targets[step]
        ends[turn] = states[here]
