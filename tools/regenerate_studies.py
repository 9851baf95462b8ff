"""Regenerate the boards and rolls of the built-in studies, each from its rules and seed.

An advanced study states its trials, and a basic study's level is its place in the list. Ids,
titles and lessons are kept as they are. The daily studies are never regenerated.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any

import stb_core as stb

DATA = Path(__file__).resolve().parents[1] / "src" / "stb_core" / "_studies" / "data"


def regenerated(record: dict[str, Any], number: int) -> str:
    aim = {"trials": record["trials"]} if "trials" in record else {"level": number}
    study = stb.generate_study(stb.Rules.from_dict(record["rules"]), seed=record["seed"], **aim)
    fields = record | {"open": study.board.tiles, "rolls": study.rolls}
    lines = [f"    {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items()]
    return "  {\n" + ",\n".join(lines) + "\n  }"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=DATA, help="a folder; default: the shipped")
    output = parser.parse_args().output
    for pack in stb.Study.PACKS:
        records = json.loads((DATA / f"{pack}.json").read_bytes())
        studies = [regenerated(record, number) for number, record in enumerate(records, start=1)]
        stb.write_atomically(output / f"{pack}.json", "[\n" + ",\n".join(studies) + "\n]\n")


if __name__ == "__main__":
    main()
