"""`stb cheat-sheet`: a strategy short enough to remember, and what it loses."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

import stb_core as stb

from ..._base.checks import show
from .. import options, output
from ..destination import check_destination

EXAMPLES = """\
stb cheat-sheet
stb cheat-sheet --lines 5 --goal shut
stb cheat-sheet --rules 1-12 -o sheet.html"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lines", type=options.number, default=10, metavar="N",
        help="the most exceptions (default: 10)",
    )  # fmt: skip
    options.add_goal(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="also write a page to print: HTML")
    options.add_exact(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    rules, goal = options.rules_from(arguments), options.goal_from(arguments) or "score"
    if (path := arguments.output) is not None:
        check_destination(path)
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise stb.OptionError(
                f"can't write a page to {show(path)}: end the name in .html, and print it, or save "
                "it as PDF, from a browser"
            )
    exact = options.exact_from(arguments, rules)
    with output.progress_bar("Searching") as progress:
        sheet = stb.cheat_sheet(rules, goal, arguments.lines, exact, progress=progress)
    if path is not None:
        stb.write_atomically(path, sheet.html())
    if arguments.json:
        output.print_json(sheet.to_dict())
        return
    output.print_paragraph(rules.describe())
    print(f"\n{sheet}")
    if path is not None:
        print(f"\nWrote {output.printable(path)}. Open it in a browser to print it.")
