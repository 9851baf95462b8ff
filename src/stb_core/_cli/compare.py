"""`stb compare`: rule sets side by side."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, Namespace
from itertools import product
from typing import Any

import stb_core as stb

from .._base.checks import one_of
from . import options, output, plotting

EXAMPLES = """\
stb compare
stb compare standard thai house.toml
stb compare standard 1-12 --every scoring one-die --csv
stb compare 1-10 1-12 --max-tiles 2 --plot rules.png"""

_MAIN_PRESETS = ("standard", "1-10", "1-12", "simple")
_VALUES: dict[str, list[Any]] = {
    "scoring": list(stb.Scoring),
    "one_die": list(stb.OneDie),
    "moves": list(stb.MoveRule),
}
_FIGURES = ("shut_chance", "expected_score", "first_seat_chance")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="PRESET|FILE", help=f"default: {' '.join(_MAIN_PRESETS)}"
    )
    parser.add_argument(
        "--every", nargs="+", action="extend", default=[], metavar="SETTING",
        help="a row for every value of scoring, one-die or moves",
    )  # fmt: skip
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--csv", action="store_true", help="print CSV")
    form.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--plot", metavar="FILE", help="also draw the figures: PNG, SVG or PDF")
    options.add_rules(parser, base=False)


def run(arguments: Namespace) -> None:
    varied = [
        *dict.fromkeys(one_of(s, _VALUES, "setting", stb.OptionError) for s in arguments.every)
    ]
    labels, rule_sets = [], []
    for name in arguments.names or _MAIN_PRESETS:
        base = options.rules_from(arguments, name)
        for values in product(*(_VALUES[setting] for setting in varied)):
            labels.append([output.printable(name), *map(str, values)])
            rule_sets.append(base.replace(**dict(zip(varied, values, strict=True))))
    if arguments.plot is not None:
        plotting.check_path(arguments.plot)
    with output.progress_bar("Solving") as progress:
        rows = list(zip(labels, stb.compare(rule_sets, progress=progress), strict=True))
    if arguments.plot is not None:
        plotting.plot_comparison({", ".join(label): odds for label, odds in rows}, arguments.plot)

    if arguments.json:
        output.print_json(
            [
                {"name": name, "rules": odds.rules.to_dict()} | _figures(odds)
                for (name, *_), odds in rows
            ]
        )
    elif arguments.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(["name", *varied, *_FIGURES])
        for label, odds in rows:
            writer.writerow([*map(output.spreadsheet_text, label), *_figures(odds).values()])
    else:
        titles = ["Rules", *(setting.replace("_", " ").capitalize() for setting in varied)]
        output.print_table(
            [*titles, "Chance to shut", "Expected score", "First seat wins"],
            [[*label, *_cells(odds)] for label, odds in rows],
            left=range(len(titles)),
        )


def _figures(odds: stb.RulesOdds) -> dict[str, Any]:
    return {name: getattr(odds, name) for name in _FIGURES}


def _cells(odds: stb.RulesOdds) -> list[str]:
    first_seat = "" if odds.first_seat_chance is None else output.percent(odds.first_seat_chance)
    return [output.percent(odds.shut_chance), output.points(odds.expected_score), first_seat]
