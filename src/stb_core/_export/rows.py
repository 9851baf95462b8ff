"""A strategy as CSV, for spreadsheets and data frames."""

from __future__ import annotations

import csv
import io

from .._base.blocks import Progress, check_options
from .._rules.labels import sum_text
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.cache import cached_solution
from .._solver.goals import Goal, check_goal
from .notation import keyed_rolls
from .positions import positions
from .size import check_size, csv_size

_COLUMNS = ("mask", "open", "score", "value", "dice", "roll", "move_mask", "move", "value_after")


def export_csv(rules: Rules, goal: Goal = "score", *, progress: Progress | None = None) -> str:
    """CSV text with a row for each board and roll, which holds the best move for a goal."""
    table, goal = table_of(rules), check_goal(goal)
    check_options(None, progress)
    check_size(csv_size(table))

    solution, keys = cached_solution(rules, goal), keyed_rolls(table)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for board, value, dice, moves in positions(solution, progress):
        before = (board.mask, " ".join(board.labels), board.score, repr(value), dice[0][0])
        stuck = (0, float(solution._value_of(solution._stuck(board.mask))))
        for key in keys:
            move, after = moves[key][0] if key in moves else stuck
            writer.writerow((*before, key, move, sum_text(table, move), after))
    check_size(text.tell())
    return text.getvalue()
