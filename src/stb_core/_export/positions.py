"""A solution written out, board by board: what the JSON and the CSV are both made from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._rules.board import Board
from .._solver.blocks import Progress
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
    rules, box = solution.rules, solution.rules._box
    rolls = keyed_rolls(box)
    values: dict[int, float] = {}
    for done, mask in enumerate(box.boards(), start=1):
        board = Board._unchecked(rules, mask)
        value = values[mask] = float(solution.value(board))
        dice = [(board.dice_options[0], value)]
        if len(board.dice_options) > 1:
            dice = [(count, float(worth)) for count, worth in solution.dice_values(board).items()]
        costs = solution._move_costs(mask)
        moves = {
            key: [(move, values[mask ^ move]) for move in ranked(legal, *costs)]
            for key, roll in rolls.items()
            if (legal := box.moves(mask, roll))
        }
        yield Position(board, value, dice, moves)
        if progress and (done % _BOARDS_PER_REPORT == 0 or mask == box.full):
            progress(done, box.board_count)
