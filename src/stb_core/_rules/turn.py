"""The turn machine, which games, studies and the exact solver step.

The other solvers step its twins in `_solver/moves`, for arrays and for kernels, or build their
tables from the same moves.

A state is one int: the mask of the open tiles, with the number of lives in the bits above it.
Without lives, a state is just the mask.
"""

from __future__ import annotations

from collections.abc import Iterator

from .dice import Roll
from .table import Table


def start(table: Table) -> int:
    return table.start


def throws(table: Table, state: int) -> tuple[int, ...]:
    """The numbers of dice that may be thrown, all of them first."""
    return table.dice_options(state & table.full)


def moves(table: Table, state: int, roll: Roll) -> list[int]:
    """The legal moves, in canonical order."""
    return table.moves(state & table.full, roll)


def after_roll(table: Table, state: int, roll: Roll) -> int:
    """The state with any life that the roll earns, before its move or its miss."""
    return state + table.earned(roll)


def after_move(table: Table, state: int, roll: Roll, move: int) -> int:
    return after_roll(table, state, roll) - move


def after_miss(table: Table, state: int, roll: Roll) -> int | None:
    """The state after a roll with no move, which spends a life. None if the turn ends."""
    after = after_roll(table, state, roll) - table.life
    return after if after >= 0 and not is_shut(table, state) else None


def is_shut(table: Table, state: int) -> bool:
    return not state & table.full


def successors(table: Table, state: int, roll: Roll) -> list[int]:
    """The states that a roll can lead to. There are none if it ends the turn."""
    if legal := moves(table, state, roll):
        rolled = after_roll(table, state, roll)
        return [rolled - move for move in legal]
    after = after_miss(table, state, roll)
    return [] if after is None else [after]


def counted_ways(table: Table, state: int, dice: int) -> int:
    """The weight of the rolls that count: all but those that leave the state as it is."""
    if not table.earns_lives:
        return table.all_ways
    outcomes = table.outcomes(dice)
    return sum(ways for roll, ways in outcomes if successors(table, state, roll) != [state])


def longest(table: Table) -> int:
    """The most rolls of a turn that can change its state."""
    return table.size + table.life_counts - 1


def depth(table: Table, state: int) -> int:
    """A number that falls with every roll that changes the state."""
    return (state & table.full).bit_count() * (1 + table.earns_lives) + (state >> table.size)


def states(table: Table) -> Iterator[int]:
    """Every possible state, each after all those that it can lead to."""
    for mask in table.boards():
        yield from range(mask, (table.most_lives(mask.bit_count()) + 1) * table.life, table.life)
