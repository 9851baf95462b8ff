"""The best play that mistakes and cheat sheets are measured against."""

from __future__ import annotations

from .._base.blocks import Progress
from .._base.errors import LimitError
from .._base.limits import MAX_ASKED_BOARDS
from .._odds.limits import MAX_ANALYSED_LINKS
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal
from .._solver.solution import Solution, solve


def check_size(rules: Rules, subject: str, most_links: int = MAX_ANALYSED_LINKS) -> None:
    from .._solver.estimates import graph_size

    table = table_of(rules)
    if table.state_count > MAX_ASKED_BOARDS:
        raise LimitError(
            f"these rules have {table.state_count:,} boards, but the limit for {subject} is "
            f"{MAX_ASKED_BOARDS:,} (16 tiles): use fewer tiles or lives"
        )
    if (links := graph_size(table)) > most_links:
        raise LimitError(
            f"these rules have about {links:,} rolls and moves on all their boards, but the limit "
            f"for {subject} is {most_links:,}: use fewer tiles, lives or dice"
        )


def best_play(rules: Rules, goal: Goal, exact: bool, progress: Progress | None) -> Solution:
    """As `solve`, for a tabulated goal, but with floats that are the same on either back end.

    Only fractions take long enough to report progress.
    """
    if exact:
        return solve(rules, goal, exact=True, progress=progress)
    from .._solver.graph.solver import goal_solver

    solver = goal_solver(table_of(rules))
    lowest_score: Solution = Solution(rules, "score", solver.solve("score"))
    if goal == "score":
        return lowest_score
    return Solution(rules, goal, solver.solve(goal), lowest_score)
