"""Which solver a solve in floats goes to."""

from __future__ import annotations

from .._base.blocks import Progress
from .._base.errors import LimitError
from .._base.limits import MAX_GRAPH_LINKS
from .._base.work import NUMPY_NEW_LINK
from .._rules.table import Table
from .compiling.backend import choice, require_kernels, use_kernels
from .costs import FloatCosts
from .fast.solver import fast_solver, is_fast
from .goals import Goal
from .graph.solver import solve_graph
from .sizes import check_float_size, graph_size


def solve_in_floats(
    table: Table, goal: Goal, threads: int | None, progress: Progress | None
) -> FloatCosts:
    if choice.is_compiled and table.life_counts == 1:  # Most rules, on which each call counts.
        return fast_solver(table).solve(goal, threads, progress)
    check_float_size(table)
    size = graph_size(table)
    if is_fast(table):
        if size > MAX_GRAPH_LINKS:
            require_kernels(f"solving {table.state_count:,} boards")
        if use_kernels(size * NUMPY_NEW_LINK):
            return fast_solver(table).solve(goal, threads, progress)
    elif size > MAX_GRAPH_LINKS:
        raise LimitError(
            f"these rules have about {size:,} rolls and moves on all their boards, but the limit "
            f"where doubles earn lives is {MAX_GRAPH_LINKS:,}: use fewer tiles, lives or dice"
        )
    costs = solve_graph(table, goal)
    if progress:
        progress(1, 1)
    return costs
