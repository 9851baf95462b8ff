"""Boards, moves and picks: sets of tiles as friendly values."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self, TypeAlias, TypeGuard

import stb_core as stb  # For annotations: Rules make boards, so their module imports this one.

from .._base.checks import as_integer, show, whole_number
from .._base.codes import PICKS, refusal, worded
from .._base.errors import BoardError, MoveError, RollError
from .._base.public import FrozenDict, public, shapes
from .._base.reprs import repr_of
from .._released import fields_by_name, tile_set_fields
from . import turn
from .labels import (
    hidden_gap,
    labels_of,
    list_text,
    move_labels,
    numbers_of,
    only_reading,
    readings,
    sum_text,
)
from .showing.picker import equation_of, why_wrong
from .showing.svg import board_svg
from .table import Table, table_of

RollLike: TypeAlias = int | Sequence[int]
"""The faces of a roll, in any order, or its total."""
Tiles: TypeAlias = Iterable[int | str]
"""Tile numbers or labels. A Move is one too."""


@dataclass(frozen=True, repr=False)
class _TileSet:
    __slots__ = ("mask", "rules")
    rules: stb.Rules
    mask: int

    @classmethod
    def _unchecked(cls, rules: stb.Rules, mask: int) -> Self:
        made = object.__new__(cls)
        _set_rules(made, rules)
        _set_mask(made, mask)
        return made

    def _check_mask(self, kind: str, lowest: int) -> None:
        mask, full = self.mask, table_of(self.rules).full
        if type(mask) is not int or not lowest <= mask <= full:
            _set_mask(self, whole_number(mask, kind, BoardError, lowest, full))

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

    def __getstate__(self) -> list[Any]:
        return [getattr(self, one.name) for one in fields(self)]

    def __setstate__(self, values: list[Any]) -> None:
        for one, value in zip(fields(self), tile_set_fields(values), strict=False):
            object.__setattr__(self, one.name, value)


@public
@dataclass(frozen=True, repr=False)
class Move(_TileSet):
    """The tiles shut for one roll.

    Attributes:
        rules: The rules of the box.
        mask: Bit i is set when the move shuts `rules.tiles[i]`.

    Raises:
        BoardError: If the mask is empty, or has tiles that the box doesn't.
    """

    __slots__ = ()
    _verb = "shut"

    def __post_init__(self) -> None:
        self._check_mask("a move's mask", 1)

    def __str__(self) -> str:
        return sum_text(table_of(self.rules), self.mask)

    @property
    def _brief(self) -> str:
        return str(self) if self._verb == "shut" else f"{self._verb} {self}"

    def to_dict(self) -> shapes.MoveDict:
        """The tiles and the mask, ready for JSON."""
        return {"tiles": list(self.tiles), "mask": self.mask}


@public
@dataclass(frozen=True)
class Pick:
    """Where a player stands while picking the tiles for a roll.

    Attributes:
        remaining: What is left to make: 0 once the pick is a move, negative if it overshoots.
        move: The legal move that the pick is, if it is one.
        completions: The legal moves that hold every picked tile.
        next_tiles: The tiles that can be added on the way to a legal move.
        next_labels: The labels of `next_tiles`.
        equation: Such as "5 + 3 = 8", "5 + ? = 8", "5 + 4 = 9, not 8", "1 can't make 2" or "3 × 4 =
            12".
        reason: Why no legal move holds the picked tiles; None while one does.
        code: The kind of `reason`, for an app's own wording. docs/reasons.md lists the codes.
        facts: All that `reason` is made from, as plain JSON data.
    """

    remaining: int
    move: Move | None
    completions: tuple[Move, ...]
    next_tiles: tuple[int, ...]
    next_labels: tuple[str, ...]
    equation: str
    reason: str | None = None
    code: str | None = field(default=None, compare=False, repr=False)
    facts: dict[str, Any] = field(default=FrozenDict(), compare=False, repr=False)

    @property
    def is_legal(self) -> bool:
        """Whether the picked tiles may be shut."""
        return self.move is not None

    def to_dict(self) -> shapes.PickDict:
        """Every field and `is_legal`, ready for JSON."""
        return {
            "is_legal": self.is_legal,
            "remaining": self.remaining,
            "move": None if self.move is None else self.move.to_dict(),
            "completions": [move.to_dict() for move in self.completions],
            "next_tiles": list(self.next_tiles),
            "next_labels": list(self.next_labels),
            "equation": self.equation,
            "reason": self.reason,
            "code": self.code,
            "facts": dict(self.facts),
        }

    def __setstate__(self, values: dict[str, Any] | list[Any]) -> None:
        vars(self).update(fields_by_name(Pick, values))

    def __repr__(self) -> str:
        return repr_of(self, "equation", "move", "next_labels", "reason")


@public
@dataclass(frozen=True, init=False, repr=False)
class Board(_TileSet):
    """The open tiles and the lives, before a roll. `Rules.board` makes one from tile numbers.

    Attributes:
        rules: The rules of the box.
        mask: Bit i is set when `rules.tiles[i]` is open.
        lives: How many rolls with no move the turn can still take; by default, `rules.lives`.

    Raises:
        BoardError: If no turn can have these tiles and lives.

    Example:
        >>> board = stb.Rules().board([1, 3, 6, 8])
        >>> [str(move) for move in board.moves((4, 5))]
        ['8+1', '6+3']
        >>> board.shut([6, 3]).score
        9
    """

    __slots__ = ("lives",)
    lives: int

    def __init__(self, rules: stb.Rules, mask: int, lives: int | None = None) -> None:
        super().__init__(rules, mask)
        self._check_mask("a board's mask", 0)
        table = table_of(rules)
        if gap := hidden_gap(table, self.mask):
            raise refusal(BoardError, "impossible-board", open=self.labels, **gap)
        if lives is not None:
            most = table.most_lives(len(self))
            lives = whole_number(lives, f"lives, with {self} open,", BoardError, 0, most)
        object.__setattr__(self, "lives", rules.lives if lives is None else lives)

    @classmethod
    def _unchecked(cls, rules: stb.Rules, mask: int, lives: int | None = None) -> Self:
        made = object.__new__(cls)
        _set_rules(made, rules)
        _set_mask(made, mask)
        _set_lives(made, rules.lives if lives is None else lives)
        return made

    @property
    def score(self) -> int:
        """What the board scores if the turn ends here."""
        return _score(table_of(self.rules), self.mask)

    @property
    def is_shut(self) -> bool:
        """Whether no tile is open."""
        return not self.mask

    @property
    def dice_options(self) -> tuple[int, ...]:
        """The numbers of dice that may be thrown, all of them first."""
        return _dice_options(table_of(self.rules), self.mask)

    def moves(self, roll: RollLike) -> tuple[Move, ...]:
        """List the legal moves for a roll.

        Args:
            roll: The faces, or their total.

        Returns:
            The moves in canonical order; none if the roll is a miss.

        Raises:
            RollError: If the dice can't make the roll.
        """
        rules, table = self.rules, table_of(self.rules)
        masks = table.moves(self.mask, table.check_roll(roll))
        return tuple([Move._unchecked(rules, mask) for mask in masks])

    def move(self, tiles: Tiles, roll: RollLike | None = None) -> Move:
        """Make the Move that shuts these tiles.

        Args:
            tiles: A `Move`, or the numbers of the tiles.
            roll: The faces or the total, if the move must be legal for a roll.

        Returns:
            The move.

        Raises:
            BoardError: If the box has no such tiles.
            RollError: If the dice can't make the roll.
            MoveError: If the tiles aren't open, or are no move for the roll.
        """
        table = table_of(self.rules)
        masks = self._open_readings(tiles)
        if masks == [0]:
            raise refusal(MoveError, "empty-move")
        if roll is not None:
            checked = table.check_roll(roll)
            legal = table.moves(self.mask, checked)
            if masks[0] not in legal and all(
                numbers_of(table, move) != numbers_of(table, masks[0]) for move in legal
            ):
                named, *moves = (move_labels(table, mask) for mask in (masks[0], *legal))
                raise refusal(
                    MoveError,
                    "not-a-move",
                    tiles=named,
                    roll=checked,
                    open=self.labels,
                    moves=moves,
                )
        mask = only_reading(
            table, masks, lambda move: not table.uncovered(self.mask ^ move), MoveError
        )
        if mask is None:
            gap = hidden_gap(table, self.mask ^ masks[0])
            raise refusal(MoveError, "move-covered", tiles=move_labels(table, masks[0]), **gap)
        return Move._unchecked(self.rules, mask)

    def shut(self, tiles: Tiles, roll: RollLike | None = None) -> Board:
        """Shut some tiles. This board stays as it is.

        Args:
            tiles: A `Move`, or the numbers of the tiles.
            roll: The faces or the total, if the move must be legal for a roll. It earns a life if
                the rules say so.

        Returns:
            The board after the move.

        Raises:
            BoardError: If the box has no such tiles.
            RollError: If the dice can't make the roll.
            MoveError: If the tiles aren't open, or are no move for the roll.
        """
        table, move = table_of(self.rules), self.move(tiles, roll)
        checked = 0 if roll is None else table.check_roll(roll)
        return board_at(self.rules, turn.after_move(table, state_of(self), checked, move.mask))

    def miss(self, roll: RollLike) -> Board | None:
        """Play a roll that has no move.

        Args:
            roll: The faces, or their total.

        Returns:
            The board after a life is spent; None if the turn is over.

        Raises:
            RollError: If the dice can't make the roll.
            MoveError: If the roll has a move.
        """
        table = table_of(self.rules)
        checked = table.check_roll(roll)
        if legal := table.moves(self.mask, checked):
            moves = [move_labels(table, move) for move in legal]
            raise refusal(MoveError, "not-a-miss", roll=checked, moves=moves)
        after = turn.after_miss(table, state_of(self), checked)
        return None if after is None else board_at(self.rules, after)

    def survival_chance(self, dice: int | None = None) -> Fraction:
        """Find the chance that the next roll has a move.

        Args:
            dice: One of `dice_options`; by default, as many as are allowed.

        Returns:
            The exact chance.

        Raises:
            RollError: If that many dice may not be thrown.
        """
        table = table_of(self.rules)
        return Fraction(surviving_ways(table, self.mask, check_dice(self, dice)), table.all_ways)

    def pick(self, roll: RollLike, tiles: Tiles = ()) -> Pick:
        """What a tile picker needs to show, given a roll and the tiles picked so far.

        Args:
            roll: The faces, or their total.
            tiles: The tiles picked so far.

        Returns:
            What is left to make, and the tiles that can come next.

        Raises:
            BoardError: If the box has no such tiles.
            RollError: If the dice can't make the roll.
            MoveError: If a picked tile is already shut.
        """
        table = table_of(self.rules)
        checked = table.check_roll(roll)
        moves = self.moves(roll)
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
        equation, remaining = equation_of(table, self.mask, checked, picked)
        next_tiles, next_labels = numbers_of(table, addable), labels_of(table, addable)
        if completions:
            return Pick(remaining, move, completions, next_tiles, next_labels, equation)
        code, facts = why_wrong(table, self.mask, checked, picked)
        reason, facts = worded(PICKS[code], facts)
        return Pick(remaining, None, (), (), (), equation, reason, code, facts)

    def to_dict(self) -> shapes.BoardDict:
        """The rules, the open tiles, the mask and any lives, ready for JSON."""
        return {"rules": self.rules.to_dict(), **board_fields(self)}

    def svg(self) -> str:
        """The board as an SVG picture, which notebooks show by themselves.

        Returns:
            The text of an `<svg>` element.
        """
        return board_svg(table_of(self.rules), self.mask, self.lives)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return list_text(table_of(self.rules), self.mask)

    @property
    def _brief(self) -> str:
        return f"[{', '.join(self.labels)}]" + f" and lives={self.lives}" * self.rules.has_lives

    def __repr__(self) -> str:
        lives = f", lives={self.lives})" if self.rules.has_lives else ")"
        return super().__repr__().removesuffix(")") + lives

    def _open_readings(self, tiles: Tiles) -> list[int]:
        table = table_of(self.rules)
        if isinstance(tiles, Move) and tiles.rules != self.rules:
            raise MoveError(f"the move {tiles} is for {tiles.rules!r}, not {self.rules!r}")
        if isinstance(tiles, Move) and not table.has_twins:
            masks = [tiles.mask]
        else:
            masks = readings(table, tiles, self.mask)
        still_open = [mask for mask in masks if mask & self.mask == mask]
        if not still_open:
            shut = min((mask & ~self.mask for mask in masks), key=int.bit_count)
            raise refusal(MoveError, "already-shut", tiles=labels_of(table, shut), open=self.labels)
        return still_open


# The slots' own setters are the quickest way to fill a frozen class.
_set_rules, _set_mask = (vars(_TileSet)[name].__set__ for name in ("rules", "mask"))
_set_lives = vars(Board)["lives"].__set__

# Games ask these of the same few boards over and over. Callers don't change the lists.
legal_moves = lru_cache(maxsize=2**14)(Table.moves)
_dice_options = lru_cache(maxsize=2**12)(Table.dice_options)
_score = lru_cache(maxsize=2**12)(Table.score)


def state_of(board: Board) -> int:
    """The board as the turn machine has it."""
    return board.lives * table_of(board.rules).life + board.mask


def board_at(rules: stb.Rules, state: int) -> Board:
    lives, mask = divmod(state, table_of(rules).life)
    return Board._unchecked(rules, mask, lives)


def board_of_tiles(rules: stb.Rules, tiles: Tiles, lives: int | None) -> Board:
    if isinstance(tiles, _TileSet) and tiles.rules.tiles == rules.tiles:
        if lives is None and isinstance(tiles, Board) and tiles.rules == rules:
            return tiles
        return Board(rules, tiles.mask, lives)
    table = table_of(rules)
    masks = readings(table, tiles)
    mask = only_reading(table, masks, lambda mask: not table.uncovered(mask), BoardError)
    return Board(rules, masks[0] if mask is None else mask, lives)


@lru_cache(maxsize=2**14)
def surviving_ways(table: Table, mask: int, dice: int) -> int:
    """The weight of the rolls that have a move."""
    return sum(ways for roll, ways in table.outcomes(dice) if table.moves(mask, roll))


def is_among(tiles: object, legal: Collection[int], rules: stb.Rules) -> TypeGuard[Move]:
    """Whether a caller's tiles are already one of these moves, and so need no reading."""
    return (
        type(tiles) is Move
        and tiles.mask in legal
        and (tiles.rules is rules or tiles.rules == rules)
    )


def check_dice(board: Board, dice: object, options: tuple[int, ...] = ()) -> int:
    """A number of dice that a board may throw, or one of `options`: for None, as many as it may."""
    count, options = as_integer(dice), options or board.dice_options
    if dice is None:
        return options[0]
    if count is None or count not in options:
        raise refusal(RollError, "dice-not-allowed", given=dice, open=board.labels, allowed=options)
    return count


def board_fields(board: Board) -> shapes.OpenTilesDict:
    """`Board.to_dict` without the rules, for a document that lists many boards."""
    fields: shapes.OpenTilesDict = {"open": list(board.tiles), "mask": board.mask}
    if board.rules.has_lives:
        fields["lives"] = board.lives
    return fields


def choice_dict(choice: Move | int) -> shapes.Choice:
    return choice.to_dict() if isinstance(choice, Move) else {"dice": choice}


def check_board(board: Board, rules: stb.Rules | None = None) -> Board:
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
    moves = legal_moves(table, board.mask, checked)
    if not moves:
        is_over = turn.after_miss(table, state_of(board), checked) is None
        code = "turn-over" if is_over else "roll-again"
        raise refusal(MoveError, code, roll=checked, open=board.labels)
    return moves
