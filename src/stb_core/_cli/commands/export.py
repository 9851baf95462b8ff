"""`stb export`: a JavaScript module, a strategy or conformance vectors for other programs."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

import stb_core as stb

from ..._base.checks import show
from .. import options, output
from ..destination import check_destination

EXAMPLES = """\
stb export -o shutbox.mjs
stb export --rules standard --also thai 1-12 -o shutbox.mjs
stb export --rules standard -o strategy.json
stb export --cpus -o strategy.js
stb export --rules thai --goal shut --csv
stb export --vectors --rules 1-12 -o vectors.json
stb export --schema"""

_CPUS = ("easy", "normal", "hard")
_FORMS = {
    "module": "a JavaScript module with moves, CPUs, hints and studies, and its types beside it",
    "json": "the strategy as JSON: the default, unless FILE ends in .mjs, .csv or .js",
    "js": "the same as a script that sets STB_STRATEGY, for a page without a server",
    "csv": "a row for each board and roll",
    "vectors": "conformance vectors: moves, scores and dice for a port to check",
    "schema": "the JSON Schema of the strategy",
}
_FORM_OF_SUFFIX = {".mjs": "module", ".csv": "csv", ".js": "js"}
_OTHER_CODE_SUFFIXES = (".ts", ".mts", ".cts", ".tsx", ".cjs", ".jsx")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    forms = parser.add_mutually_exclusive_group()
    for form, summary in _FORMS.items():
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=summary)
    parser.add_argument(
        "--cpus", nargs="*", metavar="CPU", help=f"add the choices of {', '.join(_CPUS)}, or of all"
    )
    parser.add_argument(
        "--also", nargs="+", action="extend", default=[], metavar="PRESET|FILE",
        help="more rule sets for a module, which the flags for rules don't change",
    )  # fmt: skip
    options.add_goal(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> None:
    path = None if arguments.output == "-" else arguments.output
    suffix = Path(path or "").suffix.lower()
    form = arguments.form or _FORM_OF_SUFFIX.get(suffix, "json")
    _refuse_unused(arguments, form)
    if path is None:
        output.print_file(_module(arguments).code if form == "module" else _text(arguments, form))
        return
    check_destination(path)
    if form == "module":
        _module(arguments).write(path)
        return
    stb.write_atomically(path, _text(arguments, form))
    if arguments.form is None and suffix in _OTHER_CODE_SUFFIXES:
        output.warn(
            f"{show(path)} holds plain JSON, not code: for a JavaScript module and its types, "
            "end the name in .mjs"
        )


def _refuse_unused(arguments: Namespace, form: str) -> None:
    if form == "module" and arguments.cpus is not None:
        raise stb.OptionError("a module always holds every CPU: leave out --cpus")
    if form == "module" and arguments.goal is not None:
        raise stb.OptionError("a module's hints give every figure: leave out --goal")
    if form != "module" and arguments.also:
        raise stb.OptionError(
            "only a module holds several rule sets: leave out --also, or add --module"
        )
    if arguments.cpus is not None and form not in ("json", "js"):
        raise stb.OptionError(f"--{form} holds no CPUs: leave out --cpus, or export JSON")
    if arguments.goal is not None and form in ("vectors", "schema"):
        raise stb.OptionError(f"--{form} is the same for every goal: leave out --goal")
    if form == "schema" and options.has_rules(arguments):
        raise stb.OptionError("--schema is the same for all rules: leave them out")


def _cpus(words: list[str]) -> list[str]:
    return options.names_from(words, _CPUS, "CPU", stb.PolicyError) or list(_CPUS)


def _module(arguments: Namespace) -> stb.JavaScriptModule:
    others = map(options.named_rules, arguments.also)
    return stb.export_module([options.rules_from(arguments), *others])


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
