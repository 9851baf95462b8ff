"""`stb compare`: rule sets side by side."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from itertools import product
from typing import Any

import stb_core as stb

from ..._base.checks import plain_digits
from .. import options, output
from ..destination import check_plot, save_plot

EXAMPLES = """\
stb compare
stb compare 1-9 1-10 1-12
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

_Label = tuple[str, ...]
"""A row's name, then its value of each setting that is varied."""
_Row = tuple[_Label, stb.RulesOdds]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="PRESET|FILE", help=f"default: {' '.join(_MAIN_PRESETS)}"
    )
    parser.add_argument(
        "--every", nargs="+", action="extend", default=[], metavar="SETTING",
        help="a row for every value of scoring, one-die or moves",
    )  # fmt: skip
    options.add_json(parser, or_csv=True)
    parser.add_argument("--exact", action="store_true", help="give the figures as fractions")
    parser.add_argument("--plot", metavar="FILE", help="also draw the figures: PNG, SVG or PDF")
    options.add_rules(parser, base=False)


def run(arguments: Namespace) -> None:
    varied = [
        *dict.fromkeys(options.names_from(arguments.every, _VALUES, "setting", stb.OptionError))
    ]
    rule_sets = _rule_sets(arguments, varied)
    check_plot(arguments.plot)
    with output.progress_bar("Solving") as progress:
        found = stb.compare(rule_sets.values(), progress=progress, exact=bool(arguments.exact))
    rows = list(zip(rule_sets, found, strict=True))
    if not arguments.names:
        rows = _without_repeats(rows)
    if arguments.plot is not None:
        save_plot(arguments.plot, "comparison", {", ".join(label): odds for label, odds in rows})

    if arguments.json:
        output.print_json([{"name": name} | odds.to_dict() for (name, *_), odds in rows])
    elif arguments.csv:
        output.print_csv(
            ["name", *varied, *_FIGURES],
            ([*map(output.spreadsheet_text, row), *_figures(odds).values()] for row, odds in rows),
        )
    else:
        titles = ["Rules", *(setting.replace("_", " ").capitalize() for setting in varied)]
        output.print_table(
            [*titles, "Chance to shut", "Expected score", "First seat wins"],
            [[*label, *_cells(odds)] for label, odds in rows],
            left=range(len(titles)),
        )
    if advice := _advice_on_sizes(arguments):
        if arguments.json or arguments.csv:
            output.warn(advice)
        else:
            print(f"\n{advice}")


def _rule_sets(arguments: Namespace, varied: list[str]) -> dict[_Label, stb.Rules]:
    changes = options.changes_from(arguments)
    for setting in changes.keys() & varied:
        flag = setting.replace("_", "-")
        output.warn(f"--every {flag} tries every value, so --{flag} changes nothing")
        del changes[setting]
    if "one_die" in varied:  # Only a rule that goes by the total can carry --low-total to its rows.
        carrier = "optional-low-total" if "low_total" in changes else None
        arguments = Namespace(**vars(arguments) | {"one_die": carrier})
    rule_sets = {}
    for name in _names(arguments.names) or _MAIN_PRESETS:
        base = options.rules_from(arguments, name)
        title = output.printable(name + _changes_text(options.named_rules(name), base, changes))
        for values in product(*(_VALUES[setting] for setting in varied)):
            rules = base.replace(**dict(zip(varied, values, strict=True)))
            rule_sets[title, *map(str, values)] = rules
    return rule_sets


def _names(words: list[str]) -> list[str]:
    """Commas part the names, unless they are in a file's name."""
    parts = ([word] if options.is_file(word) else word.split(",") for word in words)
    return [name for names in parts for name in names if name]


def _changes_text(named: stb.Rules, changed: stb.Rules, changes: dict[str, str | bool]) -> str:
    """What the flags made of a preset or file, such as " (tiles 10)"."""
    before, after = named.to_dict(), changed.to_dict()
    shown = [
        f"{setting.replace('_', '-')} {str(typed).lower()}"
        for setting, typed in changes.items()
        if before.get(setting) != after.get(setting)
    ]
    return f" ({', '.join(shown)})" if shown else ""


def _without_repeats(rows: list[_Row]) -> list[_Row]:
    """Flags can turn several of the presets that are shown by default into the same game."""
    firsts: dict[tuple[str, ...], _Row] = {}
    for label, odds in rows:
        figures = (f"{float(figure or 0):.10g}" for figure in _figures(odds).values())
        firsts.setdefault((*label[1:], *figures), (label, odds))
    return list(firsts.values())


def _advice_on_sizes(arguments: Namespace) -> str | None:
    """For --tiles with a few numbers that were more likely meant as sizes than as one box."""
    typed = plain_digits(" ".join(arguments.tiles or ()))
    sizes = re.findall("[0-9]+", typed)
    if len(sizes) < 2 or not re.fullmatch(r"[0-9\s,;]+", typed) or "1" in sizes:
        return None
    return (
        f"--tiles makes one box, with the tiles {', '.join(sizes)}. To compare sizes, run: "
        f"stb compare {' '.join(f'1-{size}' for size in sizes)}"
    )


def _figures(odds: stb.RulesOdds) -> dict[str, Any]:
    return {name: getattr(odds, name) for name in _FIGURES}


def _cells(odds: stb.RulesOdds) -> list[str]:
    if isinstance(odds.shut_chance, Fraction):
        return ["" if figure is None else str(figure) for figure in _figures(odds).values()]
    first_seat = "" if odds.first_seat_chance is None else output.percent(odds.first_seat_chance)
    return [output.percent(odds.shut_chance), output.points(odds.expected_score), first_seat]
