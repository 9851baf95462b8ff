"""Boards, moves and picks: sets of tiles as friendly values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from .._base.checks import listing, show, whole_number
from .._base.errors import BoardError, MoveError
from .._base.public import public
from .dice import roll_text, total_of
from .labels import label, labels_of, list_text, numbers_of, only_reading, readings, sum_text
from .svg import board_svg
from .table import Table, bits_of, table_of

if TYPE_CHECKING:
    from .rules import Rules

RollLike: TypeAlias = int | Sequence[int]
Tiles: TypeAlias = Iterable[int | str]
"""Tile numbers or labels. A Move is one too."""

_MOST_MOVES_LISTED = 8


@dataclass(frozen=True, slots=True, repr=False)
class _TileSet:
    rules: Rules
    mask: int

    @classmethod
    def _unchecked(cls, rules: Rules, mask: int) -> Self:
        made = object.__new__(cls)
        object.__setattr__(made, "rules", rules)
        object.__setattr__(made, "mask", mask)
        return made

    def _check_mask(self, kind: str, lowest: int) -> None:
        mask = whole_number(self.mask, kind, BoardError, lowest, table_of(self.rules).full)
        object.__setattr__(self, "mask", mask)

    @property
    def tiles(self) -> tuple[int, ...]:
        """The tiles' numbers, ascending."""
        return numbers_of(table_of(self.rules), self.mask)

    @property
    def labels(self) -> tuple[str, ...]:
        """The tiles' names, ascending: "5" or, with two rows, "5f" (front) and "5b" (back)."""
        return labels_of(table_of(self.rules), self.mask)

    def __iter__(self) -> Iterator[int]:
        return iter(self.tiles)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, tile: object) -> bool:
        return tile in (self.labels if isinstance(tile, str) else self.tiles)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.rules!r}, {self.mask:#b})"


@public
@dataclass(frozen=True, slots=True, repr=False)
class Move(_TileSet):
    """The tiles shut for one roll. Bit i of `mask` is `rules.tiles[i]`."""

    def __post_init__(self) -> None:
        self._check_mask("a move's mask", 1)

    def __str__(self) -> str:
        return sum_text(table_of(self.rules), self.mask)

    def to_dict(self) -> dict[str, Any]:
        """The tiles and the mask, ready for JSON."""
        return {"tiles": list(self.tiles), "mask": self.mask}


@public
@dataclass(frozen=True, slots=True)
class Pick:
    """Where a player stands while picking the tiles for a roll."""

    remaining: int
    """What is left to make: 0 once the pick is a move, negative if it overshoots."""
    move: Move | None
    """The legal move that the pick is, if it is one."""
    completions: tuple[Move, ...]
    """The legal moves that hold every picked tile."""
    next_tiles: tuple[int, ...]
    """The tiles that can be added on the way to a legal move."""
    next_labels: tuple[str, ...]
    """The labels of `next_tiles`."""
    equation: str
    """Such as "5 + 3 = 8", "5 + ? = 8", "5 + 4 = 9, not 8" or "1 can't make 2"."""

    @property
    def is_legal(self) -> bool:
        """Whether the picked tiles may be shut."""
        return self.move is not None


@public
@dataclass(frozen=True, slots=True, repr=False)
class Board(_TileSet):
    """The open tiles. Bit i of `mask` is set when `rules.tiles[i]` is open."""

    def __post_init__(self) -> None:
        self._check_mask("a board's mask", 0)
        if problem := _hidden_gap(table_of(self.rules), self.mask):
            raise BoardError(f"the board {self} is impossible: {problem}")

    @property
    def score(self) -> int:
        """What the board scores if the turn ends here."""
        return table_of(self.rules).score(self.mask)

    @property
    def is_shut(self) -> bool:
        """Whether no tile is open."""
        return not self.mask

    @property
    def dice_options(self) -> tuple[int, ...]:
        """The numbers of dice that may be thrown, all of them first."""
        return table_of(self.rules).dice_options(self.mask)

    def moves(self, roll: RollLike) -> tuple[Move, ...]:
        """The legal moves for faces or a total, in canonical order."""
        rules, table = self.rules, table_of(self.rules)
        masks = table.moves(self.mask, table.check_roll(roll))
        return tuple([Move._unchecked(rules, mask) for mask in masks])

    def move(self, tiles: Tiles, roll: RollLike | None = None) -> Move:
        """The Move that shuts these tiles. With a roll, it must be legal for that roll."""
        table = table_of(self.rules)
        masks = self._open_readings(tiles)
        if masks == [0]:
            raise MoveError("a move must shut at least one tile")
        if roll is not None:
            checked = table.check_roll(roll)
            legal = table.moves(self.mask, checked)
            if all(numbers_of(table, move) != numbers_of(table, masks[0]) for move in legal):
                raise MoveError(
                    f"{sum_text(table, masks[0])} is no move for the roll {roll_text(checked)} "
                    f"with {self} open: {_advice(table, legal)}"
                )
        mask = only_reading(
            table, masks, lambda move: not table.uncovered(self.mask ^ move), MoveError
        )
        if mask is None:
            problem = _hidden_gap(table, self.mask ^ masks[0])
            raise MoveError(f"can't shut {sum_text(table, masks[0])}: {problem}")
        return Move._unchecked(self.rules, mask)

    def shut(self, tiles: Tiles, roll: RollLike | None = None) -> Board:
        """The board after a Move, or tile numbers, are shut. A roll is checked as in `move`."""
        return Board._unchecked(self.rules, self.mask ^ self.move(tiles, roll).mask)

    def pick(self, roll: RollLike, tiles: Tiles = ()) -> Pick:
        """What a tile picker needs to show, given a roll and the tiles picked so far."""
        table = table_of(self.rules)
        checked = table.check_roll(roll)
        total, moves = total_of(checked), self.moves(roll)
        masks = self._open_readings(tiles)
        promising = only_reading(
            table, masks, lambda mask: any(mask & move.mask == mask for move in moves), MoveError
        )
        picked = masks[0] if promising is None else promising
        completions = tuple(move for move in moves if picked & move.mask == picked)
        move = next((move for move in completions if move.mask == picked), None)
        addable = 0
        for completion in completions:
            addable |= completion.mask ^ picked
        made, written = sum(numbers_of(table, picked)), sum_text(table, picked, " + ")
        if move:
            equation = f"{written} = {made}"
        elif not picked:
            equation = f"? = {total}"
        elif made < total:
            could_grow = any(picked & tiles == picked for tiles in table.tile_sets(checked))
            equation = f"{written} + ? = {total}" if could_grow else f"{written} can't make {total}"
        else:
            equation = f"{written} = {made}, " + (f"not {total}" if made > total else "not allowed")
        next_tiles, next_labels = numbers_of(table, addable), labels_of(table, addable)
        return Pick(
            0 if move else total - made, move, completions, next_tiles, next_labels, equation
        )

    def to_dict(self) -> dict[str, Any]:
        """The rules, the open tiles and the mask, ready for JSON."""
        return {"rules": self.rules.to_dict(), "open": list(self.tiles), "mask": self.mask}

    def svg(self) -> str:
        """The board as an SVG picture, which notebooks show by themselves."""
        return board_svg(table_of(self.rules), self.mask)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return list_text(table_of(self.rules), self.mask)

    def _open_readings(self, tiles: Tiles) -> list[int]:
        table = table_of(self.rules)
        if isinstance(tiles, Move):
            if tiles.rules != self.rules:
                raise MoveError(f"the move {tiles} is for {tiles.rules!r}, not {self.rules!r}")
            masks = [tiles.mask]
        else:
            masks = readings(table, tiles)
        still_open = [mask for mask in masks if mask & self.mask == mask]
        if not still_open:
            shut = min((mask & ~self.mask for mask in masks), key=int.bit_count)
            raise MoveError(f"already shut: {list_text(table, shut)}; the open tiles are {self}")
        return still_open


def board_of_tiles(rules: Rules, tiles: Tiles) -> Board:
    if isinstance(tiles, _TileSet) and tiles.rules.tiles == rules.tiles:
        return Board(rules, tiles.mask)
    table = table_of(rules)
    masks = readings(table, tiles)
    mask = only_reading(table, masks, lambda mask: not table.uncovered(mask), BoardError)
    return Board(rules, masks[0] if mask is None else mask)


def check_board(board: Board, rules: Rules | None = None) -> Board:
    """A caller's board, which must belong to `rules` if they are given."""
    if not isinstance(board, Board):
        raise BoardError(f"expected a Board, such as rules.board([1, 2, 4]), not {show(board)}")
    if rules is not None and board.rules is not rules and board.rules != rules:
        raise BoardError(f"the board {board} is for {board.rules!r}, not {rules!r}")
    return board


def playable_moves(board: Board, roll: RollLike) -> list[int]:
    """The masks of the legal moves, for a caller that must choose one."""
    table = table_of(check_board(board).rules)
    checked = table.check_roll(roll)
    moves = table.moves(board.mask, checked)
    if not moves:
        raise MoveError(f"no move makes {roll_text(checked)} with {board} open: the turn is over")
    return moves


def _hidden_gap(table: Table, mask: int) -> str | None:
    for front in bits_of(table.uncovered(mask)):
        back = label(table, front + table.columns)
        return f"{back} can't be shut while {label(table, front)} is open in front of it"
    return None


def _advice(table: Table, legal: list[int]) -> str:
    if not legal:
        return "nothing is"
    named = [sum_text(table, move) for move in legal[:_MOST_MOVES_LISTED]]
    if len(legal) > len(named):
        named.append(f"one of {len(legal) - len(named)} more")
    return f"shut {listing(named)}"
