"""Measures Hard's first decision in JavaScript, in a fresh node process, beside release 1.1.

Usage: python benchmarks/javascript.py
"""

import json
import math
import os
import sys
from functools import partial
from pathlib import Path

from measuring import best_of, duration, run, scratch_folder

RELEASE = "cd991de"
LEAST_GAIN = 8
PROJECT = Path(__file__).parents[1]
FIRST_DECISION = """
const { default: box } = await import(process.argv[1]);
const position = { roll: [4, 5], standings: JSON.parse(process.argv[2]) };
const start = performance.now();
box.choose("hard", position);
console.log((performance.now() - start) / 1000, box.hint(position).options[0].winChance);
"""
ORDINARY = {
    "2 seats, 5 rounds": ("", 2, {"roundsLeft": 4}),
    "4 seats, 1 round": ("", 4, {}),
    "4 seats, 5 rounds": ("", 4, {"roundsLeft": 4}),
    "2 seats, elimination at 45": ("", 2, {"ending": {"elimination": 45}}),
}
WITH_A_TARGET = {
    "Double Shutter, 2 seats, 5 rounds": ("--rules double-shutter", 2, {"roundsLeft": 4}),
    "12 tiles, digits, 4 seats, 1 round": ("--tiles 12 --scoring digits", 4, {}),
}


def exported(project: Path, flags: str) -> str:
    path = scratch_folder() / f"{project.name}{flags.replace(' ', '')}.mjs"
    if not path.exists():
        command = sys.executable, "-m", "stb_core", "export", *flags.split(), "-o", path
        run(*command, env=os.environ | {"PYTHONPATH": str(project / "src")})
    return path.as_uri()


def gain(name: str, flags: str, seats: int, length: dict, rounds: int) -> float:
    """Prints a row of the table. Both must find the same win chance."""
    standings, chances = json.dumps({"totals": [0] * seats, "seat": 0, **length}), []

    def in_node(module: str) -> float:
        command = "node", "--input-type=module", "-e", FIRST_DECISION, module, standings
        seconds, chance = map(float, run(*command).split())
        chances.append(chance)
        assert math.isclose(chance, chances[0], rel_tol=1e-9)
        return seconds

    modules = exported(PROJECT, flags), exported(scratch_folder(), flags)
    ours, theirs = best_of(rounds, *(partial(in_node, module) for module in modules))
    print(f"| {name} | {duration(ours)} | {duration(theirs)} | {theirs / ours:.1f} |", flush=True)
    return theirs / ours


def main() -> None:
    archive = scratch_folder() / "release.tar"
    run("git", "archive", "-o", archive, RELEASE, "src", cwd=PROJECT)
    run("tar", "xf", archive, cwd=scratch_folder())
    print("| Hard's first decision | Time | In 1.1 | Times as fast |\n| --- | --: | --: | --: |")
    for name, case in ORDINARY.items():
        gain(name, *case, rounds=5)
    least = min(gain(name, *case, rounds=1) for name, case in WITH_A_TARGET.items())
    print(f"\nTarget for the last two: {LEAST_GAIN}{', MISSED' * (least < LEAST_GAIN)}")


if __name__ == "__main__":
    main()
