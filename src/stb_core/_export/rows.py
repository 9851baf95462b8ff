"""A strategy as CSV, for spreadsheets and data frames."""

from __future__ import annotations

import csv
import io
from functools import cache, partial

from .._base.blocks import Progress, check_options
from .._rules import turn
from .._rules.labels import sum_text
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal, check_goal
from .notation import keyed_rolls
from .positions import exact_solution, solved_boards
from .size import check_size, csv_size

_COLUMNS = ("mask", "open", "score", "value", "dice", "roll", "move_mask", "move", "value_after")
_LIVES_COLUMNS = ("lives", "lives_after")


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

    solution, rolls = exact_solution(rules, goal), keyed_rolls(table)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS + _LIVES_COLUMNS * rules.has_lives)
    values, move_text = {}, cache(partial(sum_text, table))
    for state, board, value, dice, moves in solved_boards(solution, progress):
        values[state] = repr(value)
        before = (board.mask, " ".join(board.labels), board.score, values[state], dice[0][0])
        stuck = repr(float(solution._value_of(solution._stuck(state))))
        for key, roll in rolls.items():
            move = moves[key][0] if key in moves else 0
            after = (
                turn.after_move(table, state, roll, move)
                if move
                else turn.after_miss(table, state, roll)
            )
            worth = stuck if after is None else values[after]
            row = [*before, key, move, move_text(move), worth]
            if rules.has_lives:
                row += [board.lives, "" if after is None else after // table.life]
            writer.writerow(row)
    check_size(text.tell())
    return text.getvalue()
