"""`stb mistakes`: where a policy departs from the best play, and what that costs."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import Any

import stb_core as stb

from ..._base.checks import whole_number
from ..._base.wording import roll_text
from .. import options, output

EXAMPLES = """\
stb mistakes high-tile
stb mistakes normal --rules 1-12 --goal shut --top 5
stb mistakes easy --csv > mistakes.csv"""

_LISTED = 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("policy", nargs="+", metavar="POLICY", help=", ".join(options.POLICIES))
    options.add_goal(parser)
    options.add_board(parser)
    parser.add_argument(
        "--top", type=options.number, metavar="N",
        help=f"list the N that lose most (default: {_LISTED}, or all in CSV and JSON)",
    )  # fmt: skip
    options.add_exact(parser)
    options.add_json(parser, or_csv=True)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules, goal = options.rules_from(arguments), options.goal_from(arguments) or "score"
    board, policy = options.board_of(arguments, rules), options.policy_from(arguments.policy)
    top = None if arguments.top is None else whole_number(arguments.top, "--top", stb.OptionError)
    exact = options.exact_from(arguments, rules, policy)
    with output.progress_bar("Judging") as progress:
        found = stb.mistakes(rules, policy, goal, exact, board=board, progress=progress)
    if arguments.json:
        output.print_json(found.to_dict(top))
    elif arguments.csv:
        rows = found.to_rows(top)
        output.print_csv(found.columns, (map(_csv_cell, row.values()) for row in rows))
    else:
        _print(found, _LISTED if top is None else top)


def _csv_cell(value: Any) -> Any:
    """A spreadsheet would take a fraction for a date or for text."""
    return float(value) if isinstance(value, Fraction) else value


def _print(found: stb.Mistakes, top: int) -> None:
    output.print_start(found.board)
    print()
    policy, goal = output.policy_text(found.policy), output.goal_text(found.goal)
    if not found:
        output.print_paragraph(f"Playing {policy} makes no mistake: it is the best play {goal}.")
        return
    in_points = found.goal == "score"
    amount = _points if in_points else _percent
    output.print_paragraph(
        f"Playing {policy} makes {len(found):,} {'mistakes' if len(found) > 1 else 'mistake'}, "
        f"and loses {amount(found.loss)}{' points a turn' * in_points} against the best play "
        f"{goal}, which {'scores' if in_points else 'has a chance of'} {amount(found.best_value)}."
    )
    rows = [
        (
            output.board_cell(mistake.board),
            "" if mistake.roll is None else roll_text(mistake.roll),
            output.choice_text(mistake.played),
            output.choice_text(mistake.best),
            output.percent(mistake.chance),
            amount(mistake.cost),
            amount(mistake.loss),
        )
        for mistake in found[:top]
    ]
    print()
    header = "Open", "Roll", "Played", "Best", "Chance", "Cost", "Loss"
    output.print_table(header, rows, left=range(4))
    print("\nA mistake's loss is its chance in a turn times its cost.")
    if (rest := len(found) - top) > 0:
        loss = amount(max(found.loss - sum(mistake.loss for mistake in found[:top]), 0))
        print(f"Not listed: {rest:,} more, with a loss of {loss}. See --top, --csv or --json.")


def _points(score: stb.Value) -> str:
    """Small losses keep three digits."""
    return f"{float(score):#.3g}" if 0 < score < 0.1 else output.points(score)


def _percent(chance: stb.Value) -> str:
    return f"{100 * float(chance):#.3g}%" if 0 < chance < 0.01 else output.percent(chance)
