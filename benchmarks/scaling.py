"""How a solve's time and memory grow, on one thread and two, and the processor's own limit.

Usage: python benchmarks/scaling.py
"""

from functools import partial

from measuring import best_of, built, duration, peak_megabytes, run, timer

import stb_core as stb

SIZES = [(9, 2), (12, 2), (16, 4), (20, 4), (22, 4), (24, 4), (26, 5)]


def loads_and_minimums(rules: stb.Rules) -> int:
    """One for each board and legal move: a move of k tiles is legal on one board in 2 ** k."""
    totals = range(rules.dice, rules.dice * rules.faces + 1)
    moves = (move for total in totals for move in rules.board().moves(total))
    return sum(rules.board_count >> len(move) for move in moves)


if __name__ == "__main__":
    stb.warm_up()
    rate = max(float(run(built("limit")).split()[0]) for _ in range(9))
    print(f"One core does at most {rate / 1e9:.1f} billion loads and minimums a second.\n")
    print("| Tiles | Dice | One thread | Two threads | Limit, one thread | Peak memory |")
    print("| --: | --: | --: | --: | --: | --: |")
    for tiles, dice in SIZES:
        rules, repeats = stb.Rules(tiles, dice=dice), max(1, 2**21 >> tiles)
        solves = (timer(partial(stb.solve, rules, threads=threads), repeats) for threads in (1, 2))
        times = [*best_of(5, *solves), loads_and_minimums(rules) / rate]
        peak = peak_megabytes(f"stb.solve(stb.{rules!r}).value()")
        print(
            f"| {tiles} | {dice} | {' | '.join(map(duration, times))} | {peak:.0f} MB |", flush=True
        )
