"""A solution written out, board by board: what the JSON and the CSV are both made from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._base.blocks import Progress
from .._base.limits import MAX_EXACT_BOARDS
from .._rules import turn
from .._rules.board import Board, board_at
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.exact import solve_exactly
from .._solver.goals import Goal, tabulated
from .._solver.ranking import ranked
from .._solver.solution import Solution, cached_solution
from .notation import keyed_rolls

_BOARDS_PER_REPORT = 256


class Position(NamedTuple):
    """A board, with each of its choices and the value after it, best first."""

    state: int
    board: Board
    value: float
    dice: list[tuple[int, float]]
    moves: dict[str, list[tuple[int, float]]]
    """By roll key. A roll that allows no move is absent."""


def exact_solution(rules: Rules, goal: Goal) -> Solution:
    """The last digit of a float solver's values depends on the back end, and an export's must not.

    The limit on an export's size bounds this work, in place of the limit for exact answers.
    """
    table = table_of(rules)
    if table.state_count <= MAX_EXACT_BOARDS:
        return cached_solution(rules, goal, exact=True)
    goal = tabulated(goal, table)
    lowest_score = None if goal == "score" else exact_solution(rules, "score")
    return Solution(rules, goal, solve_exactly(table, goal, None), lowest_score)


def positions(solution: Solution, progress: Progress | None = None) -> Iterator[Position]:
    """Every possible board, in the order of the masks and then of the lives."""
    rules, table = solution.rules, table_of(solution.rules)
    rolls = keyed_rolls(table)
    values: dict[int, float] = {}
    for done, state in enumerate(turn.states(table), start=1):
        board = board_at(rules, state)
        value = values[state] = float(solution.value(board))
        dice = [(board.dice_options[0], value)]
        if len(board.dice_options) > 1:
            dice = [(count, float(worth)) for count, worth in solution.dice_values(board).items()]
        moves = {}
        for key, roll in rolls.items():
            if legal := turn.moves(table, state, roll):
                rolled = turn.after_roll(table, state, roll)
                best_first = ranked(legal, *solution._move_costs(rolled))
                moves[key] = [(move, values[rolled - move]) for move in best_first]
        yield Position(state, board, value, dice, moves)
        if progress and (done % _BOARDS_PER_REPORT == 0 or done == table.state_count):
            progress(done, table.state_count)
