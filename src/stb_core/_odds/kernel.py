"""Playing a plan: its choices, its distribution, and simulated turns."""

from __future__ import annotations

from math import inf
from typing import Any

from numba import types
from numpy import uint64

from .._rules import luck
from .._solver import ranking
from .._solver.compiling.jit import BOOL, FLOAT, INT, fills, helper, kernel, reads
from .._solver.moves.kernel import FINDER, find_moves
from .._solver.plans import EITHER, ONE_DIE, Plan

_PLAN = types.NamedTuple([FINDER, reads("f8"), reads("f8"), BOOL, reads("u1")], Plan)

_absorb: Any = helper(luck.absorb)
_tie_bound = helper(ranking.tie_bound)


@helper
def _keep_lowest(costs: Any, board: int, moves: Any, count: int) -> int:
    """Keep those of the first `count` moves that lead to the lowest cost; count them."""
    best = inf
    for index in range(count):
        best = min(best, costs[uint64(board ^ moves[index])])
    kept, bound = 0, _tie_bound(best)
    for index in range(count):
        move = moves[uint64(kept)] = moves[index]
        kept += costs[uint64(board ^ move)] <= bound
    return kept


@helper
def _choices(plan: Any, board: int, outcome: int, moves: Any) -> int:
    """Put first in `moves` those that the plan may play, and count them."""
    count: int = find_moves(plan.finder, board, outcome, moves)
    if count > 1 and len(plan.costs):
        count = _keep_lowest(plan.costs, board, moves, count)
    if count > 1 and len(plan.tie_costs):
        count = _keep_lowest(plan.tie_costs, board, moves, count)
    return count if plan.at_random else min(count, 1)


@helper
def _uniform(state: Any, number: int) -> Any:
    return (_absorb(state, uint64(number)) >> uint64(11)) / 2.0**53


@kernel(_PLAN, fills("i8"), reads("i8"), reads("i8"), fills("i8"))
def choose_moves(plan: Any, moves: Any, boards: Any, outcomes: Any, chosen: Any) -> None:
    """Fill in the move for each board and outcome, or 0."""
    for index in range(len(boards)):
        chosen[index] = moves[0] if _choices(plan, boards[index], outcomes[index], moves) else 0


@kernel(_PLAN, fills("i8"), FLOAT, INT, INT, fills("f8"))
def spread(plan: Any, moves: Any, all_ways: float, low: int, high: int, chances: Any) -> None:
    """Turn the chance to reach each board in `low:high` into that of ending there."""
    throws, ways = plan.finder.throws, plan.finder.ways
    for board in range(high - 1, max(low, 1) - 1, -1):
        reached = chances[board]
        if reached == 0:
            continue
        stuck, each_way = 0.0, reached / all_ways
        for throw in range(2):
            one_die = plan.one_die[board] / ONE_DIE
            share = one_die if throw else 1 - one_die
            for outcome in range(throws[throw], throws[throw + 1] if share else 0):
                count = _choices(plan, board, outcome, moves)
                stuck += 0.0 if count else share * ways[outcome]
                for index in range(count):
                    chances[uint64(board ^ moves[index])] += (
                        each_way * share * ways[outcome] / count
                    )
        chances[board] = reached * (stuck / all_ways)


@kernel(_PLAN, fills("i8"), FLOAT, INT, types.uint64, INT, fills("i8"))
def play_turns(
    plan: Any, moves: Any, all_ways: float, start: int, key: Any, first: int, ends: Any
) -> None:
    """Fill in the last board of turns `first` and on. A turn's luck depends on its number alone."""
    throws, ways = plan.finder.throws, plan.finder.ways
    for turn in range(len(ends)):
        state = _absorb(key, uint64(first + turn))
        board, draws = start, 0
        while board:
            draws += 3
            throw = plan.one_die[board] // ONE_DIE
            if plan.one_die[board] == EITHER:
                throw = _uniform(state, draws) < 0.5
            outcome, left = throws[throw], _uniform(state, draws + 1) * all_ways
            for earlier in range(throws[throw], throws[throw + 1] - 1):
                left -= ways[uint64(earlier)]
                outcome += left >= 0
            count = _choices(plan, board, outcome, moves)
            if count == 0:
                break
            board ^= moves[int(_uniform(state, draws + 2) * count) if count > 1 else 0]
        ends[turn] = board


@kernel(reads("i8"), reads("i8"), reads("i8"), reads("f8"), types.uint64, INT, fills("i8"))
def walk_turns(
    boards: Any, starts: Any, targets: Any, chances: Any, key: Any, first: int, ends: Any
) -> None:
    """As `play_turns`, for a tabulated policy: from board 0, until a board leads to itself."""
    for turn in range(len(ends)):
        state = _absorb(key, uint64(first + turn))
        here, draws = 0, 0
        while True:
            draws += 1
            step, left = starts[here], _uniform(state, draws)
            while step < starts[here + 1] - 1 and left >= chances[step]:
                left -= chances[step]
                step += 1
            if targets[step] == here:
                break
            here = targets[step]
        ends[turn] = boards[here]
