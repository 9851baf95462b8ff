"""What the library's own policies share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._play.policy import METHODS, CallersPolicy, Policy
from .._play.standings import Standings, check_standings
from .._rules import turn
from .._rules.board import Board, Move, RollLike, board_at, check_board, playable_moves, state_of
from .._rules.rules import Rules
from .._rules.table import table_of

if TYPE_CHECKING:
    from .plan import Plan

_WHAT_PLAYS = frozenset({
    "choose_dice", "choose_move", "dice_probabilities", "move_probabilities", "sharpness",
    "_checked", "_prepare", "_dice", "_move", "_plan", "_heeds_standings", "_is_random",
    "__getattr__", "__getattribute__",
})  # fmt: skip


class BuiltInPolicy:
    """Checks the caller's input, so that a subclass chooses among plain legal masks."""

    __slots__ = ()
    _heeds_standings = False
    _is_random = False
    _has_fractions = True
    """Whether the chances of its choices are rational."""
    _name: str | None = None
    """That of the caller's subclass, if it stands in for one."""

    def choose_dice(self, board: Board, standings: Standings | None = None) -> int:
        """Choose how many dice to throw.

        Args:
            board: The open tiles and the lives.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            One of `board.dice_options`.

        Raises:
            BoardError: If `board` is no `Board`, or a `Solution` is given one of other rules.
        """
        options, standings = self._checked(board).dice_options, check_standings(standings)
        self._prepare(board.rules, standings)
        return options[0] if len(options) == 1 else self._dice(board, standings)

    def choose_move(self, board: Board, roll: RollLike, standings: Standings | None = None) -> Move:
        """Choose the move for a roll.

        Args:
            board: The open tiles and the lives.
            roll: The faces, or their total.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            One of `board.moves(roll)`.

        Raises:
            BoardError: If `board` is no `Board`, or a `Solution` is given one of other rules.
            RollError: If the dice can't make the roll.
            MoveError: If the roll has no move.
        """
        moves, standings = playable_moves(self._checked(board), roll), check_standings(standings)
        self._prepare(board.rules, standings)
        if (table := table_of(board.rules)).earns_lives:
            rolled = turn.after_roll(table, state_of(board), table.check_roll(roll))
            board = board_at(board.rules, rolled)
        move = moves[0] if len(moves) == 1 else self._move(board, moves, standings)
        return Move._unchecked(board.rules, move)

    def _checked(self, board: Board) -> Board:
        return check_board(board)

    def _prepare(self, rules: Rules, standings: Standings | None) -> None:
        """Called before every decision, even one that leaves no choice."""

    def _dice(self, board: Board, standings: Standings | None) -> int:
        """All the dice or one, where both are allowed."""
        raise NotImplementedError

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        """One of several legal moves, in canonical order. The board has any life just earned."""
        raise NotImplementedError

    def _plan(self, rules: Rules) -> Plan:
        """The same choices, without standings, as data."""
        raise NotImplementedError

    def _settled(self) -> Policy:
        """Itself, as one of the library's own classes, unless a caller has changed how it plays."""
        kind = type(self)
        base: Any = next(one for one in kind.__mro__ if BuiltInPolicy in one.__bases__)
        changed = vars(self).keys() & _WHAT_PLAYS
        if kind is base and not changed:
            return self
        changed |= {
            name for name in _WHAT_PLAYS if getattr(kind, name, None) != getattr(base, name, None)
        }
        if changed:
            # Inherited probabilities would silently overrule the caller's own way to choose.
            inherited = {offer for choose, offer in METHODS if choose in changed} - changed
            return CallersPolicy(self, overruled=inherited)
        stand_in: Policy = object.__new__(base)
        vars(stand_in).update(vars(self), _name=kind.__name__)
        return stand_in
