"""A solution written out, board by board: what the JSON and the CSV are both made from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._base.blocks import Progress
from .._rules.board import Board
from .._rules.table import table_of
from .._solver.ranking import ranked
from .._solver.solution import Solution
from .notation import keyed_rolls

_BOARDS_PER_REPORT = 256


class Position(NamedTuple):
    """A board, with each of its choices and the value after it, best first."""

    board: Board
    value: float
    dice: list[tuple[int, float]]
    moves: dict[str, list[tuple[int, float]]]
    """By roll key. A roll that allows no move is absent."""


def positions(solution: Solution, progress: Progress | None = None) -> Iterator[Position]:
    """Every possible board, in the order of the masks."""
    rules, table = solution.rules, table_of(solution.rules)
    rolls = keyed_rolls(table)
    values: dict[int, float] = {}
    for done, mask in enumerate(table.boards(), start=1):
        board = Board._unchecked(rules, mask)
        value = values[mask] = float(solution.value(board))
        dice = [(board.dice_options[0], value)]
        if len(board.dice_options) > 1:
            dice = [(count, float(worth)) for count, worth in solution.dice_values(board).items()]
        costs = solution._move_costs(mask)
        moves = {
            key: [(move, values[mask ^ move]) for move in ranked(legal, *costs)]
            for key, roll in rolls.items()
            if (legal := table.moves(mask, roll))
        }
        yield Position(board, value, dice, moves)
        if progress and (done % _BOARDS_PER_REPORT == 0 or mask == table.full):
            progress(done, table.board_count)
