"""`stb compare`: rule sets side by side."""

from __future__ import annotations

import math
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import stb_core as stb

from ..._base.blocks import check_options
from ..._base.checks import one_of, plain_digits, show
from ..._base.limits import MAX_COMPARED, MAX_PLOTTED_RULE_SETS, MAX_TILES
from .. import options, output
from ..destination import check_plot, save_plot

EXAMPLES = """\
stb compare
stb compare 1-9 1-10 1-12
stb compare standard thai house.toml
stb compare standard 1-12 --every scoring one-die --csv
stb compare --vary tiles=8,9,10 --vary lives=0,1 --sort shut-chance=25%
stb compare 1-10 1-12 --max-tiles 2 --plot rules.png"""

_MAIN_PRESETS = ("standard", "1-10", "1-12", "simple")
_VALUES: dict[str, list[Any]] = {
    "scoring": list(stb.Scoring),
    "one_die": list(stb.OneDie),
    "moves": list(stb.MoveRule),
}
_FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "shut_chance": ("Chance to shut", output.percent),
    "expected_score": ("Expected score", output.points),
    "first_seat_chance": ("First seat wins", output.percent),
    "mean_rolls": ("Rolls", output.points),
    "score_deviation": ("Deviation", output.points),
    "skill_edge": ("Skill edge", output.points),
}
_HEADLINES = 3
"""A table has only this many figures, which fit a terminal, unless it is varied or sorted."""
_SETTING = re.compile(r"\s*([^\W\d][\w -]*?)\s*=(.*)", re.DOTALL)
_VALUE = re.compile(r"(?:[\[({][^])}]*|[^,])+")
"""Commas part the values, except within brackets."""

_Label = tuple[str, ...]
"""A row's name, then its value of each setting that is varied."""
_Row = tuple[_Label, stb.RulesOdds]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="PRESET|FILE", help=f"default: {' '.join(_MAIN_PRESETS)}"
    )
    parser.add_argument(
        "--rules", nargs="+", action="extend", default=[], metavar="PRESET|FILE",
        help="the same as naming them, as in the other commands",
    )  # fmt: skip
    parser.add_argument(
        "--every", nargs="+", action="extend", default=[], metavar="SETTING",
        help="a row for every value of scoring, one-die or moves",
    )  # fmt: skip
    parser.add_argument(
        "--vary", nargs="+", action="extend", default=[], metavar="SETTING=VALUES",
        help="a row for every combination that makes sense: tiles=8,9,10 or unlucky=none,[7,11]",
    )  # fmt: skip
    parser.add_argument(
        "--sort", action="append", metavar="FIGURE[=AIM]",
        help=f"the lowest first, or the nearest to an aim: {', '.join(_FIGURES)}".replace("_", "-"),
    )  # fmt: skip
    parser.add_argument("--reverse", action="store_true", help="turn the order round")
    options.add_json(parser, or_csv=True)
    parser.add_argument("--exact", action="store_true", help="give the figures as fractions")
    parser.add_argument("--plot", metavar="FILE", help="also draw the figures: PNG, SVG or PDF")
    parser.add_argument(
        "--threads", type=options.number, metavar="N", help="default: as many as pay off"
    )
    options.add_rules(parser, base=False)


def run(arguments: Namespace) -> None:
    arguments.names = [*arguments.names, *arguments.rules]
    values, order = _values_from(arguments), _order_from(arguments)
    threads, varied = check_options(arguments.threads, None), list(values)
    check_plot(arguments.plot)
    names, rule_sets = zip(*_rule_sets(arguments, values), strict=True)
    if arguments.plot is not None and len(names) > MAX_PLOTTED_RULE_SETS:
        raise stb.LimitError(
            f"{len(names):,} rule sets are too many to plot: the limit is {MAX_PLOTTED_RULE_SETS}"
        )
    details = bool(arguments.json or arguments.csv or arguments.vary or order)
    with output.progress_bar("Solving") as progress:
        found = stb.compare(
            rule_sets, progress=progress, exact=arguments.exact, threads=threads, details=details
        )
    labels = zip(names, *(_column(setting, found) for setting in varied), strict=True)
    rows = list(zip(labels, found, strict=True))
    if not arguments.names and not arguments.vary:
        rows = _without_repeats(rows)
    rows = sorted(rows, key=order) if order else rows[:: -1 if arguments.reverse else 1]
    if arguments.plot is not None:
        save_plot(arguments.plot, "comparison", {", ".join(label): odds for label, odds in rows})

    if arguments.json:
        output.print_json([{"name": name, **odds.to_dict()} for (name, *_), odds in rows])
    elif arguments.csv:
        output.print_csv(
            ["name", *varied, *_FIGURES],
            ([*row, *_figures(odds).values()] for row, odds in rows),
        )
    else:
        titles = ["Rules", *(setting.replace("_", " ").capitalize() for setting in varied)]
        shown = len(_FIGURES) if details else _HEADLINES
        output.print_table(
            [*titles, *(title for title, _ in _FIGURES.values())][: len(titles) + shown],
            [[*(cell or "none" for cell in label), *_cells(odds)[:shown]] for label, odds in rows],
            left=range(len(titles)),
        )
    if advice := _advice_on_sizes(arguments, values, rule_sets[0]):
        if arguments.json or arguments.csv:
            output.warn(advice)
        else:
            print(f"\n{advice}")


def _values_from(arguments: Namespace) -> dict[str, list[Any]]:
    """The values to try for each setting of --every and --vary."""
    every = options.names_from(arguments.every, _VALUES, "setting", stb.OptionError)
    values, setting = {name: list(_VALUES[name]) for name in every}, None
    for word in arguments.vary:
        if named := _SETTING.fullmatch(word):
            setting, word = one_of(named[1], options.SETTINGS, "setting", stb.OptionError), named[2]
        if setting is None:
            raise stb.OptionError(
                f"--vary takes a setting and its values, such as tiles=8,9,10, not {show(word)}"
            )
        values.setdefault(setting, []).extend(filter(None, map(str.strip, _VALUE.findall(word))))
    return values


def _order_from(arguments: Namespace) -> Callable[[_Row], float] | None:
    """The key for --sort. A row that lacks the figure comes last either way."""
    if arguments.sort is None:
        return None
    if len(arguments.sort) > 1:
        raise stb.OptionError("--sort takes one figure: to weigh several, sort the rows of --csv")
    name, has_aim, typed = arguments.sort[0].partition("=")
    figure = one_of(name, _FIGURES, "figure to sort by", stb.OptionError)
    sign = -1 if arguments.reverse or name.startswith("-") else 1
    number = re.fullmatch(r"\s*([0-9]{1,99}\.?[0-9]*|\.[0-9]+)\s*(%?)\s*", plain_digits(typed))
    if has_aim and not number:
        raise stb.OptionError(
            f"the aim of --sort must be a number, such as 6, 0.25 or 25%, not {show(typed)}"
        )
    aim = float(number[1]) / (100 if number[2] else 1) if number else 0
    if aim > 1 and figure.endswith("chance"):
        raise stb.OptionError(f"no chance is {show(typed)}: aim at one such as 0.25 or 25%")

    def key(row: _Row) -> float:
        value = getattr(row[1], figure)
        return math.inf if value is None else sign * abs(value - aim)

    return key


def _rule_sets(arguments: Namespace, values: dict[str, list[Any]]) -> list[tuple[str, stb.Rules]]:
    names = _names(arguments.names) or _MAIN_PRESETS[: 1 if arguments.vary else None]
    if (count := len(names) * math.prod(map(len, values.values()))) > MAX_COMPARED:
        raise stb.LimitError(f"that makes {count:,} rule sets, but the limit is {MAX_COMPARED:,}")
    changes = options.changes_from(arguments)
    for setting in [setting for setting in values if setting in changes]:
        flag = setting.replace("_", "-")
        output.warn(f"{flag} is varied, so --{flag} changes nothing")
        del changes[setting]
    # A flag may suit only the varied values, as --opening-tile 10 suits --vary tiles=10,12.
    with_values = dict(changes) if arguments.vary else {}
    before: dict[str, Any] = dict.fromkeys([*values, *with_values])
    if "one_die" in values and "low_total" in changes:
        # Only a rule that goes by the total can carry --low-total to the rows that take it.
        before |= {"one_die": "optional-low-total", "low_total": changes["low_total"]}
        with_values.pop("low_total", None)
    rows: list[tuple[str, stb.Rules]] = []
    for name in names:
        base = options.rules_from(Namespace(**vars(arguments) | before), name)
        grid = base.grid(**with_values, **values)
        changed = grid[0] if arguments.vary else base
        title = output.printable(name + _changes_text(options.named_rules(name), changed, changes))
        rows += ((title, rules) for rules in grid)
    if len(rows) < count:
        output.warn(
            f"left out {count - len(rows):,} of {count:,} combinations: nonsense or repeats"
        )
    return rows


def _column(setting: str, found: Sequence[stb.RulesOdds]) -> list[str]:
    """A setting's values as flat rows have them, except that boxes from 1 up go by their size."""
    name = "dice_faces" if setting == "dice" else setting
    cells = [odds.to_row()[name] for odds in found]
    if setting == "tiles":
        sizes = {" ".join(map(str, range(1, size + 1))): size for size in range(1, MAX_TILES + 1)}
        cells = [sizes[cell] for cell in cells] if sizes.keys() >= set(cells) else cells
    return ["" if cell is None else str(cell).lower() for cell in cells]


def _names(words: list[str]) -> list[str]:
    """Commas part the names, unless they are in a file's name."""
    parts = ([word] if options.is_file(word) else word.split(",") for word in words)
    return [*dict.fromkeys(name for names in parts for name in names if name)]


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


def _advice_on_sizes(
    arguments: Namespace, values: dict[str, list[Any]], first: stb.Rules
) -> str | None:
    """For a few numbers that were more likely meant as sizes than as one box's tiles."""
    if len(values.get("tiles", ())) == 1 and 1 not in first.tiles:
        listed = ",".join(map(str, sorted(set(first.tiles))))
        return (
            f"--vary makes one box, with the tiles {listed}. To compare sizes, write: "
            f"--vary tiles={listed}"
        )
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
    return [
        "" if figure is None else str(figure) if isinstance(figure, Fraction) else text(figure)
        for figure, (_, text) in zip(_figures(odds).values(), _FIGURES.values(), strict=True)
    ]
