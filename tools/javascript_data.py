"""Write js/src/generated: the constants, presets, studies and sentences of the Python library.

Usage: python tools/javascript_data.py
"""

from __future__ import annotations

import datetime
import importlib
import json
import re
from collections import ChainMap
from pathlib import Path
from types import ModuleType
from typing import Any

import stb_core as stb
from stb_core import versus
from stb_core._base import codes
from stb_core._game import rating
from stb_core._odds import level_estimate, scale
from stb_core._players import explaining, reasons
from stb_core._solver import plan
from stb_core._versus.solving import choices, endgame, estimate, turns, two_seats

PROJECT = Path(__file__).parents[1]
SOURCE = PROJECT / "js" / "src"
_HEADING = "// Written by tools/javascript_data.py from the Python library. Make changes there.\n\n"
_SPELLINGS = {
    "starting_totals": "startingTotals",
    "(5, 3) or (5,)": "[5, 3] or [5]",
    "5,3 (or 5, for one die)": "[5, 3] or [5]",
    ":thousands": "",
}
_VERSUS_MODULES = (reasons, choices, two_seats, turns, endgame, estimate)


def generated_files() -> dict[Path, str]:
    texts = {
        "levels.js": _constants("levels.js", scale, plan, rating, level_estimate),
        "limits.js": _limits(),
        "presets.js": _table("PRESETS", "object", _presets()),
        "refusals.js": _refusals(),
        "sentences.js": _constants("sentences.js", explaining, reasons, codes),
        "studies.js": _studies(),
        "versus.js": _forms() + _constants("versus.js", *_VERSUS_MODULES),
    }
    return {SOURCE / "generated" / name: _HEADING + text for name, text in texts.items()}


def _imported(file: str) -> list[str]:
    """The names that the JavaScript takes from a generated file."""
    code = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.js"))
    imports = re.findall(rf'import \{{([^}}]*)\}} from "\S+/generated/{file}"', code)
    return sorted(set(re.findall(r"\w+", " ".join(imports))))


def _limits() -> str:
    """Each from the Python module that defines it."""
    wanted = set(_imported("limits.js"))
    values = {}
    for path in sorted((PROJECT / "src").rglob("*.py")):
        for name in wanted & set(re.findall(r"^(\w+) = ", path.read_text("utf-8"), re.MULTILINE)):
            module = ".".join(path.relative_to(PROJECT / "src").with_suffix("").parts)
            values[name] = getattr(importlib.import_module(module), name)
    return "".join(f"export const {name} = {_number(values[name])};\n" for name in sorted(wanted))


def _number(value: int) -> str:
    is_power_of_two = value > 10_000 and value.bit_count() == 1
    return f"2 ** {value.bit_length() - 1}" if is_power_of_two else str(value)


def _table(name: str, kind: str, entries: dict[str, Any]) -> str:
    rows = "".join(f"  {_json(key)}: {_json(value)},\n" for key, value in entries.items())
    return f"/** @type {{Record<string, {kind}>}} */\nexport const {name} = {{\n{rows}}};\n"


def _presets() -> dict[str, Any]:
    return {name: _changes(stb.Rules.preset(name)) for name in stb.Rules.PRESETS}


def _constants(file: str, *modules: ModuleType) -> str:
    """Numbers and tables of text, each from the first of the modules that has it."""
    values = ChainMap(*map(vars, modules))
    rows = []
    for name in sorted(set(_imported(file)) - {"FORMS"}):
        value = values[name if name in values else f"_{name}"]
        if isinstance(value, dict):
            rows.append(_table(name, "string", value))
        else:
            rows.append(f"export const {name} = {_json(value)};\n")
    return "".join(rows)


def _forms() -> str:
    """What each form of head-to-head play declares."""
    forms = {}
    for form in map(versus.form_named, versus.form_names()):
        declared = {
            re.sub(r"_(\w)", lambda match: match[1].upper(), name[1:]): getattr(form, name)
            for name in versus.Form.__annotations__
            if name.startswith("_")
        }
        forms[form.name] = {"title": form.title, **declared, "miss": form._miss.name.lower()}
    rows = "".join(f"  {name}: {_json(declared)},\n" for name, declared in forms.items())
    return f"export const FORMS = {{\n{rows}}};\n"


def _refusals() -> str:
    """A function for each, so that the checker knows its facts and a bundler can leave it out."""
    rows = ['import { refusal } from "../base/wording.js";\n']
    for name in _imported("refusals.js"):
        code = re.sub("[A-Z]", r"-\g<0>", name).lower()
        sentence = codes.REFUSALS[code]
        for python, javascript in _SPELLINGS.items():
            sentence = sentence.replace(python, javascript)
        facts = " | ".join(map(_json, dict.fromkeys(re.findall(r"\{(\w+)", sentence))))
        given = ["facts"] if facts else []
        rows.append(
            f"/** @param {{Record<{facts}, unknown>}} facts */\n" * len(given)
            + f"export function {name}({''.join(given)}) {{\n"
            + f"  return refusal({', '.join([_json(code), _json(sentence), *given])});\n}}\n"
        )
    return "\n".join(rows)


def _studies() -> str:
    studies = [
        {"pack": pack, "id": one.id, "title": one.title, "lesson": one.lesson}
        | {"settings": _changes(one.rules), "open": one.board.tiles, "rolls": one.rolls}
        for pack in stb.Study.PACKS
        for one in stb.builtin_studies(pack)
    ]
    rows = "".join(f"  {_json(study)},\n" for study in studies)
    days = _days()
    weeks = "".join(f"  {_json(days[day : day + 7])[1:-1]},\n" for day in range(0, len(days), 7))
    return (
        f"export const PACKED_STUDIES = [\n{rows}];\n\n"
        "/** @type {[dice: number, mask: number, rolls: number[]][]} From 1 January of year 1. */\n"
        f"export const DAILY_STUDIES = [\n{weeks}];\n"
    )


def _days() -> list[tuple[Any, ...]]:
    """The daily studies until they repeat."""

    def week(number: int) -> list[tuple[Any, ...]]:
        dates = map(datetime.date.fromordinal, range(7 * number + 1, 7 * number + 8))
        return [(one.rules.dice, one.board.mask, one.rolls) for one in map(stb.daily_study, dates)]

    days = week(0)
    while (following := week(len(days) // 7)) != days[:7]:
        days += following
    return days


def _changes(rules: stb.Rules) -> dict[str, Any]:
    """The settings that are not the standard game's."""
    usual = stb.Rules().to_dict()
    changes = {name: value for name, value in rules.to_dict().items() if value != usual.get(name)}
    if (tiles := changes.get("tiles")) and tiles == list(range(1, len(tiles) + 1)):
        changes["tiles"] = len(tiles)
    return changes


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
