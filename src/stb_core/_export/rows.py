"""A strategy as CSV, for spreadsheets and data frames."""

from __future__ import annotations

import csv
import io

from .._base.blocks import Progress, check_options
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal, check_goal
from .positions import exact_solution
from .size import check_size, csv_size


def export_csv(rules: Rules, goal: Goal = "score", *, progress: Progress | None = None) -> str:
    """Write the best move for each board and roll as CSV.

    Args:
        rules: The rules to play by.
        goal: "score" (the lowest expected score), "shut", `AtMost(target)` or `Maximize(utility)`.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The text, with a heading and a row for each board and roll.

    Raises:
        GoalError: If the goal is unknown.
        LimitError: If the rules are too large to solve exactly, or the text would be too long.
    """
    table, goal = table_of(rules), check_goal(goal)
    check_options(None, progress)
    check_size(csv_size(table))

    solution, text = exact_solution(rules, goal), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(solution._columns)
    writer.writerows(solution._rows(lambda value: repr(float(value)), progress))
    check_size(text.tell())
    return text.getvalue()
