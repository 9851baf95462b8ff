"""`stb export`: a strategy or conformance vectors for other programs."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import stb_core as stb

from . import options, output
from .destination import check_destination

EXAMPLES = """\
stb export --rules standard -o strategy.json
stb export --cpus -o strategy.js
stb export --rules thai --goal shut --csv
stb export --vectors --rules 1-12 -o vectors.json
stb export --schema"""

_CPUS = ("easy", "normal", "hard")
_FORMS = {
    "json": "the strategy as JSON: the default, unless FILE ends in .csv or .js",
    "js": "the same as a script that sets STB_STRATEGY, for a page without a server",
    "csv": "a row for each board and roll",
    "vectors": "conformance vectors: moves, scores and dice for a port to check",
    "schema": "the JSON Schema of the strategy",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    forms = parser.add_mutually_exclusive_group()
    for form, summary in _FORMS.items():
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=summary)
    parser.add_argument(
        "--cpus", nargs="*", metavar="CPU", help=f"add the choices of {', '.join(_CPUS)}, or of all"
    )
    options.add_goal(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    path = None if arguments.output == "-" else arguments.output
    suffix = Path(path or "").suffix.lower()
    form = arguments.form or (suffix[1:] if suffix in (".csv", ".js") else "json")
    _refuse_unused(arguments, form)
    if path is None:
        sys.stdout.write(_text(arguments, form))
    else:
        check_destination(path)
        stb.write_atomically(path, _text(arguments, form))


def _refuse_unused(arguments: Namespace, form: str) -> None:
    if arguments.cpus is not None and form not in ("json", "js"):
        raise stb.OptionError(f"--{form} holds no CPUs: leave out --cpus, or export JSON")
    if arguments.goal is not None and form in ("vectors", "schema"):
        raise stb.OptionError(f"--{form} is the same for every goal: leave out --goal")
    if form == "schema" and options.has_rules(arguments):
        raise stb.OptionError("--schema is the same for all rules: leave them out")


def _cpus(words: list[str]) -> list[str]:
    return options.names_from(words, _CPUS, "CPU", stb.PolicyError) or list(_CPUS)


def _text(arguments: Namespace, form: str) -> str:
    if form == "schema":
        return json.dumps(stb.strategy_schema(), indent=2) + "\n"
    rules, goal = options.rules_from(arguments), options.goal_from(arguments) or "score"
    if form == "vectors":
        return json.dumps(stb.conformance_vectors(rules), separators=(",", ":")) + "\n"
    cpus = [] if arguments.cpus is None else _cpus(arguments.cpus)
    with output.progress_bar("Exporting") as progress:
        if form == "csv":
            return stb.export_csv(rules, goal, progress=progress)
        text = stb.export_strategy(rules, goal, cpus=cpus, progress=progress)
    return f"globalThis.STB_STRATEGY = {text.rstrip()};\n" if form == "js" else text
