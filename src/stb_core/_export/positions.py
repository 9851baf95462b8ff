"""A solution written out, board by board: what the JSON and the CSV are both made from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .._base.blocks import Progress
from .._base.limits import MAX_EXACT_BOARDS
from .._rules import turn
from .._rules.board import Board, board_at
from .._rules.listing import keyed_rolls, move_lister
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal, tabulated
from .._solver.solution import Solution, cached_solution, exact_costs

_BOARDS_PER_REPORT = 256


class SolvedBoard(NamedTuple):
    """A board, with its choices, best first."""

    state: int
    board: Board
    value: float
    dice: list[tuple[int, float]]
    """Each with its value."""
    moves: dict[str, list[int]]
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
    return Solution(rules, goal, exact_costs(table, goal, None), lowest_score)


def solved_boards(solution: Solution, progress: Progress | None = None) -> Iterator[SolvedBoard]:
    """Every board of an exact solution, in the order of the masks and then of the lives."""
    rules, table = solution.rules, table_of(solution.rules)
    states, ranks = list(turn.states(table)), _ranks(solution)
    rolls = [
        (key, table.earned(roll), move_lister(table, roll))
        for key, roll in keyed_rolls(table).items()
    ]

    def best_first(moves: list[int], rolled: int) -> list[int]:
        return sorted(moves, key=lambda move: ranks[rolled - move])

    for done, state in enumerate(states, start=1):
        board = board_at(rules, state)
        value, options = float(solution.value(board)), board.dice_options
        dice = [(options[0], value)]
        if len(options) > 1:
            dice = [(count, float(worth)) for count, worth in solution.dice_values(board).items()]
        moves, mask = {}, board.mask
        for key, earned, list_moves in rolls:
            if legal := list_moves(mask):
                moves[key] = best_first(legal, state + earned) if len(legal) > 1 else legal
        yield SolvedBoard(state, board, value, dice, moves)
        if progress and (done % _BOARDS_PER_REPORT == 0 or done == len(states)):
            progress(done, len(states))


def _ranks(solution: Solution) -> dict[int, int]:
    """Each state's place, from the best down. The lowest expected score settles ties."""
    cost, tie = solution._costs.rank, solution._lowest_score._costs.rank
    keys = {state: (cost(state), tie(state)) for state in turn.states(table_of(solution.rules))}
    places = {key: place for place, key in enumerate(sorted(set(keys.values())))}
    return {state: places[key] for state, key in keys.items()}
