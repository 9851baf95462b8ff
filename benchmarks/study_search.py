"""The batch study solver against a plain memoised Python search, on winnable 12-tile studies.

Both find each study's number of winning lines and its lowest score, on one thread.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from random import Random

import numpy as np

import stb_core as stb

TILES = 12
STUDIES = 1_000

Results = tuple[list[int], list[int]]

# The plain search gets its tables ready-made too.
SUMS = [sum(bit + 1 for bit in range(TILES) if mask >> bit & 1) for mask in range(2**TILES)]
TILE_SETS = [[mask for mask, made in enumerate(SUMS) if made == total] for total in range(13)]


def plain_search(rolls: list[int]) -> tuple[int, int]:
    @cache
    def search(board: int, played: int) -> tuple[int, int]:
        if board == 0:
            return 1, 0
        lines, lowest = 0, SUMS[board]
        if played < len(rolls):
            for move in TILE_SETS[rolls[played]]:
                if board & move == move:
                    more, score = search(board ^ move, played + 1)
                    lines += more
                    if score < lowest:
                        lowest = score
        return lines, lowest

    return search(2**TILES - 1, 0)


def winnable_rolls(board: stb.Board, count: int) -> list[list[int]]:
    """Fair rolls of two dice, one for each tile, kept if they can be won."""
    dice = Random(1)
    found: list[list[int]] = []
    while len(found) < count:
        rolls = np.sum(
            np.reshape(dice.choices(range(1, 7), k=2**14 * TILES * 2), (-1, TILES, 2)), 2
        )
        found += rolls[stb.solve_studies(board, rolls).solvable].tolist()
    return found[:count]


def workloads() -> tuple[Callable[[], Results], Callable[[], Results]]:
    """The same studies, solved by `solve_studies` and by the plain search."""
    stb.warm_up()
    board = stb.Rules(tiles=TILES).board()
    studies = winnable_rolls(board, STUDIES)
    array = np.array(studies)

    def ours() -> Results:
        batch = stb.solve_studies(board, array, threads=1)
        return batch.solutions.tolist(), batch.best_score.tolist()

    def plain() -> Results:
        found = [plain_search(rolls) for rolls in studies]
        return [lines for lines, _ in found], [score for _, score in found]

    if ours() != plain():
        raise SystemExit("the two searches disagree")
    return ours, plain
