"""The rolls and the moves of every board, for writing a whole strategy out."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from .._base.wording import roll_text
from .dice import Faces, Roll
from .labels import ascending_bits
from .table import Table


def roll_key(table: Table, roll: Faces) -> str:
    """Such as "8" or, where the faces count, "5+3"."""
    return roll_text(table.reduced(roll))


def keyed_rolls(table: Table) -> dict[str, Faces]:
    """One roll for each key that the rules' dice can make, lowest total first."""
    return {roll_key(table, roll): roll for roll in sorted(table.rolls, key=sum)}


def move_lister(table: Table, roll: Roll) -> Callable[[int], list[int]]:
    """`Table.moves` for one roll on very many boards.

    The lowest tiles are in most moves, so the few moves that they allow are kept for each way that
    they can stand.
    """
    lowest = sum(1 << bit for bit in ascending_bits(table, table.full)[: table.size // 2 + 1])
    sets = table.tile_sets(roll).items()

    @cache
    def allowed(part: int) -> list[tuple[int, int]]:
        return [(move, print_) for move, print_ in sets if part & print_ == move & lowest]

    def moves(mask: int) -> list[int]:
        if mask == table.full:  # The first move may have a rule of its own.
            return table.moves(mask, roll)
        return [move for move, print_ in allowed(mask & lowest) if mask & print_ == move]

    return moves
