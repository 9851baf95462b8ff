"""`stb odds`: the chance to shut, the expected score and a chart of scores."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from fractions import Fraction

import stb_core as stb

from . import options, output, plotting
from .chart import print_chart

EXAMPLES = """\
stb odds
stb odds --rules 1-12 --scoring digits
stb odds --tiles 4-9 --one-die never --goal shut
stb odds --goal at-most:11 --json
stb odds --rules house.toml --plot scores.png"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_goal(parser)
    options.add_board(parser)
    parser.add_argument(
        "--exact", action="store_true", help="fractions on up to 16 tiles, not only on up to 12"
    )
    parser.add_argument("--plot", metavar="FILE", help="also draw the scores: PNG, SVG or PDF")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules, goal = options.rules_from(arguments), options.goal_from(arguments)
    board = options.board_of(arguments, rules)
    exact = arguments.exact or options.wants_fractions(rules)
    if arguments.plot is not None:
        plotting.check_path(arguments.plot)
    with output.progress_bar("Solving") as progress:
        report = stb.odds_report(board, goal, exact=exact, progress=progress)
    if arguments.plot is not None:
        label = f"Playing {output.goal_text(report.goal)}"
        plotting.plot_distributions({label: report.odds}, arguments.plot)
    if arguments.json:
        output.print_json(report.to_dict())
    else:
        _print(report)


def _print(report: stb.OddsReport) -> None:
    board, mean = report.board, report.odds.mean
    output.print_paragraph(board.rules.describe())
    if board != board.rules.board():
        print(f"Open tiles: {board}.")
    _print_chance("Chance to shut", report.shut_goal, report.shut_chance)
    _print_figure("Expected score", report.goal, mean, [output.points(mean)])
    if report.target_chance is not None:
        _print_chance("Chance to reach the target", report.goal, report.target_chance)
    print()
    output.print_heading(f"Final scores, playing {output.goal_text(report.goal)}")
    print_chart(report.odds.distribution)


def _print_chance(title: str, goal: stb.Goal, chance: stb.Value) -> None:
    one_in = [f"1 in {1 / float(chance):,.2f}"] if chance > 1e-200 else []
    _print_figure(title, goal, chance, [output.percent(chance), *one_in])


def _print_figure(title: str, goal: stb.Goal, value: stb.Value, forms: list[str]) -> None:
    exactly = [f"exactly {value}"] if isinstance(value, Fraction) else []
    print()
    output.print_heading(f"{title}, playing {output.goal_text(goal)}")
    print("  " + "   ".join(forms + exactly))
