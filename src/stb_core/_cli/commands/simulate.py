"""`stb simulate`: millions of turns, beside the computed odds."""

from __future__ import annotations

import math
from argparse import ArgumentParser, Namespace
from typing import Any, NamedTuple

import stb_core as stb

from ..._base.blocks import check_options
from ..._base.checks import whole_number
from ..._base.limits import MAX_SIMULATED_TURNS
from .. import options, output
from ..destination import check_plot, save_plot

EXAMPLES = """\
stb simulate
stb simulate easy normal hard --seed 1
stb simulate shut --rules 1-12 --turns 2e6 --json
stb simulate random hard --plot scores.png"""


class _Figure(NamedTuple):
    simulated: float
    computed: float
    standard_error: float
    """Of the simulated figure, from the computed distribution."""


class _Figures(NamedTuple):
    mean: _Figure
    shut: _Figure
    shares: stb.Odds | None
    """Of the turns that ended on each score; counted only for a plot."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "policies", nargs="*", metavar="POLICY",
        help=f"any of {', '.join(options.POLICIES)} (default: score)",
    )  # fmt: skip
    parser.add_argument(
        "--turns", type=options.number, default=1_000_000, metavar="N",
        help="for each policy (default: 1,000,000)",
    )  # fmt: skip
    parser.add_argument("--seed", type=options.number, help="default: a fresh one, which is shown")
    parser.add_argument(
        "--threads", type=options.number, metavar="N", help="default: one for each processor"
    )
    options.add_board(parser)
    parser.add_argument("--plot", metavar="FILE", help="also draw the scores: PNG, SVG or PDF")
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    board = options.board_of(arguments, options.rules_from(arguments))
    names = dict.fromkeys(options.policy_names_from(arguments.policies) or ["score"])
    # `simulate` checks these too, but only after a policy that may be slow to solve.
    turns = whole_number(arguments.turns, "turns", stb.OptionError, 1, limit=MAX_SIMULATED_TURNS)
    check_options(arguments.threads, None)
    seed = options.seed_from(arguments)
    check_plot(arguments.plot)

    results = {name: _result(name, board, seed, arguments) for name in names}
    if arguments.plot is not None:
        shares = {name: result.shares for name, result in results.items() if result.shares}
        save_plot(arguments.plot, "distributions", shares)
    if arguments.json:
        output.print_json(_document(board, turns, seed, results))
    else:
        _print(board, turns, seed, results)


def _result(name: str, board: stb.Board, seed: int, arguments: Namespace) -> _Figures:
    rules, turns = board.rules, arguments.turns
    policy = stb.policy_named(name, rules)
    with output.progress_bar(f"Computing the odds of {name}") as progress:
        odds = stb.evaluate(rules, policy, board, progress=progress)
    with output.progress_bar(f"Simulating {name}") as progress:
        played = stb.simulate(
            rules, policy, turns, seed, board=board, threads=arguments.threads, progress=progress
        )
    mean, shut = float(odds.mean), float(odds.shut)
    variance = float(odds.variance)
    return _Figures(
        _Figure(played.mean, mean, math.sqrt(variance / turns)),
        _Figure(played.shut, shut, math.sqrt(shut * (1 - shut) / turns)),
        None if arguments.plot is None else played.odds,
    )


def _document(board: stb.Board, turns: int, seed: int, results: dict[str, _Figures]) -> Any:
    return {
        **board.to_dict(),
        "turns": turns,
        "seed": seed,
        "policies": [
            {"policy": name, "mean": result.mean._asdict(), "shut": result.shut._asdict()}
            for name, result in results.items()
        ],
    }


def _print(board: stb.Board, turns: int, seed: int, results: dict[str, _Figures]) -> None:
    rows = []
    for name, result in results.items():
        rows.append((name, "Mean score", *map(output.points, result.mean)))
        rows.append(("", "Chance to shut", *map(output.percent, result.shut)))
    output.print_table(
        ("Policy", "Figure", "Simulated", "Computed", "Standard error"), rows, (0, 1)
    )
    count = "1 turn" if turns == 1 else f"{turns:,} turns"
    start = "" if board == board.rules.board() else f" from {output.board_text(board)}"
    print(f"\n{count} for each policy{start}, with seed {seed}.")
