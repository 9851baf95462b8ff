"""Measures the JavaScript module: its size, and Hard's first decision in a fresh node process.

Usage: python benchmarks/javascript.py
"""

import json
import math

from measuring import baseline, best_of, duration, run, scratch_folder

import stb_core as stb

MOST_BYTES, MOST_BASELINE_SOLVES = 60_000, 2_000
FIRST_DECISION = """
import box from "./shutbox.mjs";
const position = { roll: [4, 5], standings: JSON.parse(process.argv[1]) };
const start = performance.now();
box.choose("hard", position);
console.log((performance.now() - start) / 1000, box.hint(position).options[0].winChance);
"""


def first_decision(seats: int, rounds: int = 1, ending: stb.Elimination | None = None) -> float:
    """Prints the seconds that it takes, and returns them in baseline solves of 9 tiles."""
    given = {"totals": [0] * seats, "seat": 0, "roundsLeft": rounds - 1}
    given["ending"] = ending and {"elimination": ending.total}
    standings = stb.Standings([0] * seats, 0, rounds - 1, ending)
    right = stb.hint(stb.Rules().board(), (4, 5), standings=standings).options[0].win_chance

    def in_node() -> float:
        command = "node", "--input-type=module", "-e", FIRST_DECISION, json.dumps(given)
        seconds, chance = map(float, run(*command, cwd=scratch_folder()).split())
        assert math.isclose(chance, right, rel_tol=1e-9)
        return seconds

    ours, theirs = best_of(9, in_node, lambda: baseline(9, 2, 500)[1])
    length = f"elimination at {ending.total}" if ending else f"{rounds} round{'s' * (rounds > 1)}"
    print(f"| {seats} seats, {length} | {duration(ours)} | {ours / theirs:,.0f} |", flush=True)
    return ours / theirs


def main() -> None:
    presets = {name: stb.Rules.preset(name) for name in stb.Rules.PRESETS}
    sizes = {
        name: len(stb.export_module(rules).code.encode())
        for name, rules in presets.items()
        if rules.rows == 1 and len(rules.tiles) <= 12
    }
    largest = max(sizes, key=sizes.get)
    print(f"Bytes: standard {sizes['standard']:,}; the largest, {largest}, {sizes[largest]:,}")
    print(f"Target: {MOST_BYTES:,}{', MISSED' * (sizes[largest] > MOST_BYTES)}\n")

    stb.export_module(stb.Rules()).write(scratch_folder() / "shutbox.mjs")
    print("| Hard's first decision | Time | In baseline solves of 9 tiles |\n| --- | --: | --: |")
    solves = first_decision(2, 5)
    first_decision(4)
    first_decision(4, 5)
    first_decision(2, ending=stb.Elimination(45))
    is_missed = solves > MOST_BASELINE_SOLVES
    print(f"\nTarget for the first: {MOST_BASELINE_SOLVES:,}{', MISSED' * is_missed}")


if __name__ == "__main__":
    main()
