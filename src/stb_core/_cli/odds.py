"""`stb odds`: the chance to shut, the expected score and a chart of scores."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import Any, NamedTuple

import stb_core as stb

from .._solver.cache import SMALL_BOARDS
from .._solver.goals import goal_name
from . import options, output, plotting
from .chart import print_chart

EXAMPLES = """\
stb odds
stb odds --rules 1-12 --scoring digits
stb odds --tiles 4-9 --one-die never --goal shut
stb odds --goal at-most:11 --json
stb odds --rules house.toml --plot scores.png"""

_CHANCE_GOAL, _SCORE_GOAL = "shut", "score"


class _Figure(NamedTuple):
    value: float | Fraction
    goal: str | stb.AtMost


def add_arguments(parser: ArgumentParser) -> None:
    options.add_goal(parser)
    parser.add_argument("--open", nargs="+", metavar="TILES", help="start from these open tiles")
    parser.add_argument(
        "--exact", action="store_true", help="fractions on up to 16 tiles, not only on up to 12"
    )
    parser.add_argument("--plot", metavar="FILE", help="also draw the scores: PNG, SVG or PDF")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules, goal = options.rules_from(arguments), options.goal_from(arguments)
    board = options.board_from(rules, arguments.open)
    exact = arguments.exact or rules.board_count <= SMALL_BOARDS
    if arguments.plot is not None:
        plotting.check_path(arguments.plot)

    def solved(goal: str | stb.AtMost) -> stb.Solution:
        with output.progress_bar(f"Solving {output.goal_text(goal)}") as progress:
            return stb.solve(rules, goal, exact, progress=progress)

    shut = None if goal else _Figure(solved(_CHANCE_GOAL).value(board), _CHANCE_GOAL)
    played = goal or _SCORE_GOAL
    solution = solved(played)
    with output.progress_bar("Finding each score's chance") as progress:
        odds = stb.evaluate(rules, solution, board, exact, progress=progress)
    figures = {"shut": shut or _Figure(odds.shut, played), "score": _Figure(odds.mean, played)}
    if isinstance(played, stb.AtMost):
        figures["at_most"] = _Figure(odds.at_most(played.target), played)

    if arguments.plot is not None:
        plotting.plot_distributions({f"Playing {output.goal_text(played)}": odds}, arguments.plot)
    if arguments.json:
        output.print_json(_document(board, figures, odds))
    else:
        _print(board, figures, odds)


def _document(board: stb.Board, figures: dict[str, _Figure], odds: stb.Odds) -> dict[str, Any]:
    return {
        **output.board_json(board),
        "exact": odds.exact,
        **{
            name: {"goal": goal_name(figure.goal), **output.figure_json(figure.value)}
            for name, figure in figures.items()
        },
        "distribution": {
            "goal": goal_name(figures["score"].goal),
            "scores": [
                {"score": score, **output.figure_json(chance)}
                for score, chance in odds.distribution.items()
            ],
        },
    }


def _print(board: stb.Board, figures: dict[str, _Figure], odds: stb.Odds) -> None:
    output.print_paragraph(board.rules.describe())
    if board != board.rules.board():
        print(f"Open tiles: {board}.")
    for name, (value, goal) in figures.items():
        if name == "score":
            title, forms = "Expected score", [output.points(value)]
        else:
            title = "Chance to shut" if name == "shut" else "Chance to reach the target"
            forms = [
                output.percent(value),
                *([f"1 in {1 / float(value):,.2f}"] if value > 1e-200 else []),
            ]
        if isinstance(value, Fraction):
            forms.append(f"exactly {value}")
        print()
        output.print_heading(f"{title}, playing {output.goal_text(goal)}")
        print("  " + "   ".join(forms))
    print()
    output.print_heading(f"Final scores, playing {output.goal_text(figures['score'].goal)}")
    print_chart(odds.distribution)
