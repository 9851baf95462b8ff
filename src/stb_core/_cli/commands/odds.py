"""`stb odds`: the chance to shut, the expected score and a chart of scores."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from fractions import Fraction

import stb_core as stb

from .. import options, output
from ..destination import check_plot, save_plot

EXAMPLES = """\
stb odds
stb odds --rules 1-12 --scoring digits
stb odds --tiles 4-9 --one-die never --goal shut
stb odds --goal at-most:11 --json
stb odds --policy high-tile --details
stb odds --rules house.toml --plot scores.png"""

_BOARDS_LISTED = 10
_ROLL_COUNTS_LISTED = 40
_RARE = 1e-4


def add_arguments(parser: ArgumentParser) -> None:
    options.add_goal(parser)
    parser.add_argument(
        "--policy", nargs="+", metavar="NAME",
        help=f"who plays, instead of the best play: {', '.join(options.POLICIES)}",
    )  # fmt: skip
    parser.add_argument(
        "--details", action="store_true",
        help="also the number of rolls, the tiles left open and the likeliest boards",
    )  # fmt: skip
    options.add_board(parser)
    options.add_exact(parser)
    parser.add_argument("--plot", metavar="FILE", help="also draw the scores: PNG, SVG or PDF")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules, goal = options.rules_from(arguments), options.goal_from(arguments)
    board = options.board_of(arguments, rules)
    policy = None if arguments.policy is None else options.policy_from(arguments.policy)
    exact = options.exact_from(arguments, rules, policy)
    check_plot(arguments.plot)
    with output.progress_bar("Solving") as progress:
        report = stb.odds_report(
            board, goal, exact=exact, policy=policy, details=arguments.details, progress=progress
        )
    if arguments.plot is not None:
        label = f"Playing {_playing(report, report.goal)}"
        save_plot(arguments.plot, "distributions", {label: report.odds})
    if arguments.json:
        output.print_json(report.to_dict())
    else:
        _print(report)


def _playing(report: stb.OddsReport, goal: stb.Goal) -> str:
    return output.goal_text(goal) if report.policy is None else output.policy_text(report.policy)


def _print(report: stb.OddsReport) -> None:
    mean, playing = report.odds.mean, _playing(report, report.goal)
    output.print_start(report.board)
    _print_chance("Chance to shut", _playing(report, report.shut_goal), report.shut_chance)
    _print_figure("Expected score", playing, mean, [output.points(mean)])
    if isinstance(report.goal, stb.AtMost):
        target = "the target" if report.policy is None else f"{report.goal.target:,} or less"
        _print_chance(f"Chance to reach {target}", playing, report.odds.at_most(report.goal.target))
    print()
    output.print_heading(f"Final scores, playing {playing}")
    output.print_chart(report.odds)
    if report.details is not None:
        _print_details(report.details, playing)


def _print_details(details: stb.TurnStatistics, playing: str) -> None:
    rolls = details.mean_rolls
    _print_figure("Mean number of rolls", playing, rolls, [output.points(rolls)])
    titles = "Number of rolls", "Number of rolls that shut the box"
    for title, counts in zip(titles, (details.rolls, details.rolls_to_shut), strict=True):
        if bars := _roll_bars(counts, details.more_rolls if counts is details.rolls else 0):
            print()
            output.print_heading(f"{title}, playing {playing}")
            output.print_bars(bars)
    print()
    output.print_heading(f"Tiles left open at the end, playing {playing}")
    output.print_bars([(tile, float(chance)) for tile, chance in details.left_open.items()])
    later = {board: chance for board, chance in details.reached.items() if board != details.board}
    for title, chances in ("on the way", later), ("at the end", details.ended):
        likeliest = sorted(chances.items(), key=lambda pair: -pair[1])[:_BOARDS_LISTED]
        if likeliest:
            print()
            output.print_heading(f"The likeliest boards {title}, of {len(chances):,}")
            output.print_bars(
                [(output.board_cell(board), float(chance)) for board, chance in likeliest]
            )


def _roll_bars(counts: Mapping[int, stb.Value], more: stb.Value | int) -> list[tuple[str, float]]:
    """A bar for each number of rolls, except that a long and rare tail gets one for all."""
    bars = [(str(count), float(chance)) for count, chance in counts.items()]
    rare = _RARE * sum(chance for _, chance in bars)
    common = max((place for place, bar in enumerate(bars, start=1) if bar[1] >= rare), default=0)
    shown = min(common, _ROLL_COUNTS_LISTED)
    if not more and len(bars) <= shown + 1:
        return bars
    return [*bars[:shown], ("more", float(more) + sum(chance for _, chance in bars[shown:]))]


def _print_chance(title: str, playing: str, chance: stb.Value) -> None:
    one_in = [f"1 in {1 / float(chance):,.2f}"] if chance > 1e-200 else []
    _print_figure(title, playing, chance, [output.percent(chance), *one_in])


def _print_figure(title: str, playing: str, value: stb.Value, forms: list[str]) -> None:
    exactly = [f"exactly {value}"] if isinstance(value, Fraction) else []
    print()
    output.print_heading(f"{title}, playing {playing}")
    print("  " + "   ".join(forms + exactly))
