"""The study search for large boards: the same two passes, a layer of boards at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.blocks import slices
from .._base.errors import LimitError
from .._rules.dice import Roll, total_of
from .._rules.table import Table
from .._solver.moves.array_input import outcomes_for
from .._solver.moves.finder import WORD_BITS, Floats, Ints, frozen, move_finder, room_for_moves
from .._solver.moves.masks import scores_of
from .limits import MAX_STUDY_POSITIONS, MAX_WINNING_LINES
from .search import Prospect, Search

_BOARDS_PER_BLOCK = 2**14


class Layer(NamedTuple):
    """The boards that some number of rolls can lead to, ascending, and their prospects."""

    boards: Ints
    lines: Ints
    chances: Floats
    depths: Ints


def search_compiled(table: Table, start: int, rolls: Sequence[Roll]) -> Search:
    thrown = frozen(rolls if table.needs_faces else [total_of(roll) for roll in rolls])
    outcomes = outcomes_for(table, thrown, as_faces=thrown.ndim == 2).tolist()
    best_score, layers = search_layers(table, start, outcomes)

    def prospect_of(board: int, played: int) -> Prospect:
        boards, lines, chances, depths = layers[played]
        index = boards.searchsorted(board)
        return Prospect(int(lines[index]), float(chances[index]), int(depths[index]))

    widths = [len(layer.boards) for layer in layers]
    return Search(table, start, rolls, best_score, prospect_of, widths)


def search_layers(table: Table, start: int, outcomes: Sequence[int]) -> tuple[int, list[Layer]]:
    """The lowest score, and a layer for each number of rolls that can be played."""
    from .kernel import index_boards, look_ahead

    reached = _reachable(table, start, outcomes)
    # Every move lowers the score, so a board with the lowest score of all ends its line.
    lowest = [int(scores_of(table, boards).min()) for boards in reached]
    best_score = min(lowest)
    layers = []
    for boards, score in zip(reached, lowest, strict=True):
        lines = np.zeros(len(boards), np.int64)
        if score == best_score:
            lines[scores_of(table, boards) == best_score] = 1
        layers.append(Layer(boards, lines, lines.astype(np.float64), np.zeros_like(lines)))

    finder = move_finder(table)
    room = room_for_moves(finder)
    for played in reversed(range(len(layers) - 1)):
        later, marks, firsts = layers[played + 1], _no_marks(table), _no_marks(table)
        index_boards(later.boards, marks, firsts)
        for block in slices(len(layers[played].boards), _BOARDS_PER_BLOCK):
            part = Layer._make(column[block] for column in layers[played])
            look_ahead(
                finder, room, outcomes[played], MAX_WINNING_LINES, marks, firsts, later, part
            )
    if best_score == 0 and layers[0].lines[0] > MAX_WINNING_LINES:
        raise LimitError(f"the study has more winning lines than the limit, {MAX_WINNING_LINES:,}")
    return best_score, layers


def _reachable(table: Table, start: int, outcomes: Sequence[int]) -> list[Ints]:
    from .kernel import mark_moves

    finder, reached = move_finder(table), [np.array([start], np.int64)]
    room = room_for_moves(finder)
    for outcome in outcomes:
        marks = _no_marks(table)
        for block in slices(len(reached[-1]), _BOARDS_PER_BLOCK):
            mark_moves(finder, room, outcome, reached[-1][block], marks)
        if not marks.any():
            break
        reached.append(_marked(marks))
        if sum(map(len, reached)) > MAX_STUDY_POSITIONS:
            raise LimitError(
                f"the study has more positions than the limit, {MAX_STUDY_POSITIONS:,}: "
                "start from a board with fewer open tiles"
            )
    return reached


def _no_marks(table: Table) -> Ints:
    """A set of boards, with one bit for each mask."""
    return np.zeros(table.full // WORD_BITS + 1, np.int64)


def _marked(marks: Ints) -> Ints:
    words = np.flatnonzero(marks)
    bits = np.flatnonzero(np.unpackbits(marks[words].astype("<i8").view("u1"), bitorder="little"))
    boards: Ints = words[bits // WORD_BITS] * WORD_BITS + bits % WORD_BITS
    return boards
