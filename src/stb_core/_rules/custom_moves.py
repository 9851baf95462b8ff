"""A user's own rule for moves, kept as the table of its answers."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from .._base.checks import as_truth, items_of, listing, show, whole_number
from .._base.errors import LimitError, RulesError
from .._base.limits import MAX_MOVE_QUESTIONS, MAX_ROLL_TILE_SETS, MAX_TILES
from .._base.public import FrozenDict, public
from .._base.wording import roll_text
from .dice import Faces

MoveFunction: TypeAlias = Callable[[tuple[int, ...], tuple[int, ...]], bool]
"""Says whether tiles may be shut: `function(faces, numbers)`, both ascending."""
_Moves: TypeAlias = tuple[tuple[int, ...], ...]


@public
@dataclass(frozen=True, repr=False)
class CustomMoves:
    """What `rules.moves` holds in place of a move function: every answer that it gave.

    Attributes:
        rolls: For each roll's faces, the sets of numbers that it may shut. All are ascending.
        tiles: The numbers that the function was asked about.
        max_tiles: The most tiles that it was asked about at once.
    """

    rolls: FrozenDict[Faces, tuple[tuple[int, ...], ...]]
    tiles: tuple[int, ...]
    max_tiles: int

    def to_dict(self) -> dict[str, Any]:
        """The table as a rules file holds it.

        Returns:
            A dict with "rolls", "tiles" and "max_tiles".
        """
        rolls = {roll_text(roll): list(map(list, moves)) for roll, moves in self.rolls.items()}
        return {"rolls": rolls, "tiles": list(self.tiles), "max_tiles": self.max_tiles}

    def __str__(self) -> str:
        return "custom"

    def __repr__(self) -> str:
        checksum = zlib.crc32(repr(self.rolls).encode())
        return f"<{sum(map(len, self.rolls.values()))} custom moves {checksum:08x}>"


def custom_moves(
    given: Any, tiles: Sequence[int], rolls: Sequence[Faces], most: int
) -> CustomMoves:
    """The table for these tiles and rolls, from a function, another table or `to_dict`'s form."""
    tiles, rolls = tuple(sorted(tiles)), sorted(tuple(sorted(roll)) for roll in rolls)
    if isinstance(given, Mapping):
        given = _read(given, tiles, most)
    if isinstance(given, CustomMoves):
        answers = _narrowed(given, tiles, rolls, most)
    else:
        answers = _asked(given, tiles, rolls, most)
    return CustomMoves(FrozenDict(zip(rolls, answers, strict=True)), tiles, most)


def _asked(function: Any, tiles: tuple[int, ...], rolls: list[Faces], most: int) -> list[_Moves]:
    sets: list[tuple[int, ...]] = [()]
    for number, count in Counter(tiles).items():
        sets += [
            (*some, *[number] * copies)
            for some in sets
            for copies in range(1, min(count, most - len(some)) + 1)
        ]
        if (len(sets) - 1) * len(rolls) > MAX_MOVE_QUESTIONS:
            raise LimitError(
                "the move function would be asked about more rolls and sets of tiles than the "
                f"limit, {MAX_MOVE_QUESTIONS:,}: set max_tiles, or use fewer tiles or dice"
            )
    sets = sorted(sets[1:])
    return [tuple(some for some in sets if _allows(function, roll, some)) for roll in rolls]


def _allows(function: Any, roll: Faces, numbers: tuple[int, ...]) -> bool:
    try:
        answer = function(roll, numbers)
    except Exception as error:
        raise RulesError(
            f"the move function raised {show(error)} for the roll {roll} and the tiles {numbers}"
        ) from error
    if (truth := as_truth(answer)) is None:
        raise RulesError(
            f"the move function returned {show(answer)} for the roll {roll} and the tiles "
            f"{numbers}: it must return True or False"
        )
    return truth


def _narrowed(
    table: CustomMoves, tiles: tuple[int, ...], rolls: list[Faces], most: int
) -> list[_Moves]:
    there = Counter(tiles)
    unknown = [f"the roll {roll_text(roll)}" for roll in rolls if roll not in table.rolls]
    unknown += [f"tile {number}" for number in there - Counter(table.tiles)]
    unknown += [f"moves of more than {table.max_tiles} tiles"] * (most > table.max_tiles)
    if unknown:
        raise RulesError(
            f"the table of moves says nothing of {listing(unknown[:3])}: "
            "add that to it, or give moves=function again"
        )

    def fits(move: tuple[int, ...]) -> bool:
        return len(move) <= most and all(move.count(number) <= there[number] for number in move)

    return [tuple(sorted(filter(fits, set(table.rolls[roll])))) for roll in rolls]


def _read(written: Mapping[Any, Any], tiles: tuple[int, ...], most: int) -> CustomMoves:
    by_roll = written.get("rolls")
    if not isinstance(by_roll, Mapping) or written.keys() - {"rolls", "tiles", "max_tiles"}:
        raise RulesError(
            'a table of moves is like {"rolls": {"3+4": [[7], [3, 4]]}}, with every roll, and '
            f'perhaps "tiles" and "max_tiles", not {show(written)}'
        )
    tiles = _numbers(written.get("tiles", tiles), "the tiles of the table of moves")
    most = whole_number(written.get("max_tiles", most), "the table's max_tiles", RulesError, 1)
    there, rolls = Counter(tiles), dict[Faces, _Moves]()
    for key, moves in by_roll.items():
        if not re.fullmatch(r" *[0-9]{1,3} *(\+ *[0-9]{1,3} *){0,20}", str(key)):
            raise RulesError(f'a roll in the table of moves is like "3+4", not {show(key)}')
        roll, name = tuple(sorted(map(int, str(key).split("+")))), f"the moves of {key}"
        if roll in rolls:
            raise RulesError(f"the table of moves gives the roll {roll_text(roll)} twice")
        listed = items_of(moves, name, RulesError, MAX_ROLL_TILE_SETS)
        if len(listed) > MAX_ROLL_TILE_SETS:
            raise LimitError(f"{name} are too many: the limit is {MAX_ROLL_TILE_SETS:,}")
        rolls[roll] = tuple(_numbers(move, f"each of {name}") for move in listed)
        for move in rolls[roll]:
            if not move or Counter(move) - there:
                raise RulesError(f"{list(move)}, among {name}, is no set of these tiles")
    return CustomMoves(FrozenDict(rolls), tiles, most)


def _numbers(listed: object, name: str) -> tuple[int, ...]:
    items = items_of(listed, name, RulesError, MAX_TILES, in_any_order=True)
    return tuple(sorted(whole_number(item, f"a tile in {name}", RulesError, 1) for item in items))
