"""Players' rules of thumb, which should not be enough to win a study made by trials."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from ..._rules.dice import Roll, total_of
from ..._rules.labels import numbers_of
from ..._rules.table import Table

_Habit: TypeAlias = Callable[[tuple[int, ...], list[int]], int | tuple[int, ...]]
"""Ranks a move's numbers, given the totals of the later rolls. The first of the lowest is played,
and canonical order puts the highest tile first."""


def _equal_to_later(numbers: tuple[int, ...], later: list[int]) -> int:
    return sum(number in later for number in numbers)


_HABITS: dict[str, _Habit] = {
    "keep later rolls, then the fewest": lambda numbers, later: (
        _equal_to_later(numbers, later),
        len(numbers),
    ),
    "the highest tile": lambda numbers, later: 0,
    "the fewest tiles": lambda numbers, later: len(numbers),
    "keep later rolls, then the highest": _equal_to_later,
    "keep later rolls, then the low tiles": lambda numbers, later: (
        _equal_to_later(numbers, later),
        -numbers[0],
    ),
    "spare the low tiles": lambda numbers, later: -numbers[0],
    "spare the high tiles": lambda numbers, later: numbers[-1],
    "the most tiles": lambda numbers, later: -len(numbers),
}
"""Those that a player is likeliest to have come first."""


def habit_wins(table: Table, board: int, rolls: Sequence[Roll]) -> list[bool]:
    """Whether each habit wins."""
    return [_wins(habit, table, board, rolls) for habit in _HABITS.values()]


def _wins(habit: _Habit, table: Table, board: int, rolls: Sequence[Roll]) -> bool:
    for played, roll in enumerate(rolls, start=1):
        later = [total_of(other) for other in rolls[played:]]
        ranks = {move: habit(numbers_of(table, move), later) for move in table.moves(board, roll)}
        if not ranks:
            break
        board ^= min(ranks, key=ranks.__getitem__)
    return not board
