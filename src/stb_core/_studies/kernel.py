"""The passes of the study search: for one large study, and for many small ones."""

from __future__ import annotations

from typing import Any

from numba import types
from numpy import uint64

from .._solver.compiling.jit import INT, fills, helper, kernel, reads
from .._solver.moves.finder import WORD_BITS
from .._solver.moves.kernel import FINDER, find_moves
from .layers import Layer

_LAYER = types.NamedTuple([fills("i8"), fills("i8"), fills("f8"), fills("i8")], Layer)


@helper
def _place(board: int) -> tuple[Any, int]:
    """A board's word in a set of marks, and its bit there."""
    return uint64(board // WORD_BITS), 1 << board % WORD_BITS


@helper
def _index(marks: Any, firsts: Any, board: int) -> Any:
    """How many marked boards are lower than this one."""
    word, bit = _place(board)
    lower, count = marks[word] & bit - 1, 0
    while lower:
        lower &= lower - 1
        count += 1
    return uint64(firsts[word] + count)


@kernel(FINDER, fills("i8"), INT, reads("i8"), fills("i8"))
def mark_moves(finder: Any, moves: Any, outcome: int, boards: Any, marks: Any) -> None:
    """Mark every board that a move leads to."""
    for board in boards:
        for index in range(find_moves(finder, board, outcome, moves)):
            word, bit = _place(board ^ moves[index])
            marks[word] |= bit


@kernel(reads("i8"), fills("i8"), fills("i8"))
def index_boards(boards: Any, marks: Any, firsts: Any) -> None:
    """Mark ascending boards, and fill in the index of each word's first."""
    for index in range(len(boards) - 1, -1, -1):
        word, bit = _place(boards[index])
        marks[word] |= bit
        firsts[word] = index


@kernel(FINDER, fills("i8"), INT, INT, reads("i8"), reads("i8"), _LAYER, _LAYER)
def look_ahead(
    finder: Any,
    moves: Any,
    outcome: int,
    most: int,
    marks: Any,
    firsts: Any,
    later: Any,
    layer: Any,
) -> None:
    """Fill in the prospect of each board that has a move. Counts of lines stop at `most` + 1."""
    for here in range(len(layer.boards)):
        board = layer.boards[here]
        count = find_moves(finder, board, outcome, moves)
        lines, chance, depth = 0, 0.0, 0
        for index in range(count):
            after = _index(marks, firsts, board ^ moves[index])
            lines = min(lines + later.lines[after], most + 1)
            chance += later.chances[after]
            depth = max(depth, later.depths[after])
        if count:
            layer.lines[here] = lines
            layer.chances[here] = chance / count
            layer.depths[here] = depth + (lines == 0)


@kernel(
    FINDER, fills("i8"), reads("i8"), INT, reads("i8", 2), fills("i8", 3), fills("i8"), fills("i8")
)
def count_lines(
    finder: Any,
    moves: Any,
    ranks: Any,
    start: int,
    studies: Any,
    scratch: Any,
    solutions: Any,
    lowest_ranks: Any,
) -> None:
    """Fill in each study's winning lines, and the lowest rank among the boards it can reach.

    A study is a row of outcomes, padded with -1. `scratch` holds two layers, used in turn: each
    lists its boards, and counts by mask the lines that lead to them. The counts start and end at 0.
    """
    for study in range(len(studies)):
        boards, lines = scratch[0, 0], scratch[0, 1]
        next_boards, next_lines = scratch[1, 0], scratch[1, 1]
        boards[0], lines[start], size = start, 1, 1
        won, lowest = 0, ranks[start]
        for outcome in studies[study]:
            if outcome < 0 or size == 0:
                break
            won += lines[0]
            next_size = 0
            for here in range(size):
                board = boards[uint64(here)]
                arriving, lines[uint64(board)] = lines[uint64(board)], 0
                lowest = min(lowest, ranks[uint64(board)])
                for index in range(find_moves(finder, board, outcome, moves)):
                    after = board ^ moves[uint64(index)]
                    # Always written, but kept only if it is new: a branch here is often missed.
                    next_boards[uint64(next_size)] = after
                    next_size += next_lines[uint64(after)] == 0
                    next_lines[uint64(after)] += arriving
            boards, next_boards, lines, next_lines = next_boards, boards, next_lines, lines
            size = next_size
        won += lines[0]
        for board in boards[:size]:
            lines[board], lowest = 0, min(lowest, ranks[board])
        solutions[study], lowest_ranks[study] = won, lowest
