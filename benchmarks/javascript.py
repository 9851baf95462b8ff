"""Measures Hard's first decision and a warm hint, in a fresh node process, beside release 1.1.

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
TIMER = Path(__file__).with_suffix(".mjs")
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
    hints: dict[str, float] = {}

    def in_node(module: str) -> float:
        seconds, hint, chance = map(float, run("node", TIMER, module, standings).split())
        hints[module] = min(hint, hints.get(module, hint))
        chances.append(chance)
        assert math.isclose(chance, chances[0], rel_tol=1e-9)
        return seconds

    modules = exported(PROJECT, flags), exported(scratch_folder(), flags)
    ours, theirs = best_of(rounds, *(partial(in_node, module) for module in modules))
    cells = [name, duration(ours), duration(theirs), f"{theirs / ours:.1f}"]
    print("|", " | ".join(cells + [duration(hints[module]) for module in modules]), "|", flush=True)
    return theirs / ours


def main() -> None:
    archive = scratch_folder() / "release.tar"
    run("git", "archive", "-o", archive, RELEASE, "src", cwd=PROJECT)
    run("tar", "xf", archive, cwd=scratch_folder())
    print("| Standings | Hard's first decision | In 1.1 | Times as fast | A warm hint | In 1.1 |")
    print("| --- |" + " --: |" * 5)
    for name, case in ORDINARY.items():
        gain(name, *case, rounds=5)
    least = min(gain(name, *case, rounds=1) for name, case in WITH_A_TARGET.items())
    print(f"\nTarget for the last two: {LEAST_GAIN}{', MISSED' * (least < LEAST_GAIN)}")


if __name__ == "__main__":
    main()
