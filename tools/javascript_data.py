"""Write js/src/generated: the limits, presets, studies and sentences of the Python library.

Usage: python tools/javascript_data.py
"""

from __future__ import annotations

import datetime
import importlib
import json
import re
from pathlib import Path
from typing import Any

import stb_core as stb
from stb_core._base import codes
from stb_core._players import explaining, reasons

PROJECT = Path(__file__).parents[1]
SOURCE = PROJECT / "js" / "src"
_HEADING = "// Written by tools/javascript_data.py from the Python library. Make changes there.\n\n"
_LIMITS_IMPORT = re.compile(r'import \{([^}]*)\} from "\S+/generated/limits.js"')


def generated_files() -> dict[Path, str]:
    texts = {
        "limits.js": _limits(),
        "presets.js": _table("PRESETS", "object", _presets()),
        "sentences.js": _sentences(),
        "studies.js": _studies(),
    }
    return {SOURCE / "generated" / name: _HEADING + text for name, text in texts.items()}


def _limits() -> str:
    """Those that the JavaScript imports, each from the Python module that defines it."""
    code = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.js"))
    wanted = set(re.findall(r"\w+", " ".join(_LIMITS_IMPORT.findall(code))))
    values = {}
    for path in sorted((PROJECT / "src").rglob("*.py")):
        for name in wanted & set(re.findall(r"^(\w+) = ", path.read_text("utf-8"), re.MULTILINE)):
            module = ".".join(path.relative_to(PROJECT / "src").with_suffix("").parts)
            values[name] = getattr(importlib.import_module(module), name)
    return "".join(f"export const {name} = {values[name]};\n" for name in sorted(wanted))


def _table(name: str, kind: str, entries: dict[str, Any]) -> str:
    rows = "".join(f"  {_json(key)}: {_json(value)},\n" for key, value in entries.items())
    return f"/** @type {{Record<string, {kind}>}} */\nexport const {name} = {{\n{rows}}};\n"


def _presets() -> dict[str, Any]:
    return {name: _changes(stb.Rules.preset(name)) for name in stb.Rules.PRESETS}


def _sentences() -> str:
    """Those of reasons and of wrong picks, with the thresholds that choose among them."""
    names = ["CLOSE", "_EQUAL", "_MAIN_PART", "LESSER_PART", "_MOST_ROLLS_NAMED"]
    rows = [f"export const {name.lstrip('_')} = {getattr(explaining, name)};\n" for name in names]
    rows.append(f"export const MOST_LISTED = {codes._MOST_LISTED};\n")
    tables = {"SENTENCES": reasons.SENTENCES, "AIMS": reasons._AIMS, "PICKS": codes.PICKS}
    return "".join(rows + [_table(name, "string", table) for name, table in tables.items()])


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
