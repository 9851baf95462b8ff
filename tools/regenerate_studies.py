"""Regenerate the boards and rolls of the built-in studies, each from its preset and seed.

A study's level is its place in the list. Ids, titles and lessons are kept as they are.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any

import stb_core as stb

DATA = Path(__file__).resolve().parents[1] / "src" / "stb_core" / "_studies" / "builtin.json"


def regenerated(record: dict[str, Any], level: int) -> str:
    study = stb.generate_study(stb.Rules.preset(record["preset"]), level, record["seed"])
    fields = record | {"open": study.board.tiles, "rolls": study.rolls}
    lines = [f"    {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items()]
    return "  {\n" + ",\n".join(lines) + "\n  }"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=DATA, help="default: the shipped file")
    output = parser.parse_args().output
    records = json.loads(DATA.read_bytes())
    studies = [regenerated(record, level) for level, record in enumerate(records, start=1)]
    stb.write_atomically(output, "[\n" + ",\n".join(studies) + "\n]\n")


if __name__ == "__main__":
    main()
