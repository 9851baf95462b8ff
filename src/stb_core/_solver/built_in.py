"""What the library's own policies share."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeGuard

from .._play.standings import Standings, check_standings
from .._rules import turn
from .._rules.board import Board, Move, RollLike, board_at, check_board, playable_moves, state_of
from .._rules.rules import Rules
from .._rules.table import table_of

if TYPE_CHECKING:
    from .plan import Plan


class BuiltInPolicy:
    """Checks the caller's input, so that a subclass chooses among plain legal masks."""

    __slots__ = ()
    _heeds_standings = False
    _is_random = False

    def choose_dice(self, board: Board, standings: Standings | None = None) -> int:
        """How many dice to throw."""
        options, standings = self._checked(board).dice_options, check_standings(standings)
        self._prepare(board.rules, standings)
        return options[0] if len(options) == 1 else self._dice(board, standings)

    def choose_move(self, board: Board, roll: RollLike, standings: Standings | None = None) -> Move:
        """The move to play. A roll that allows none is refused."""
        moves, standings = playable_moves(self._checked(board), roll), check_standings(standings)
        self._prepare(board.rules, standings)
        if board.rules.doubles_earn_life:
            table = table_of(board.rules)
            rolled = turn.after_move(table, state_of(board), table.check_roll(roll), 0)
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


def is_built_in(policy: object) -> TypeGuard[BuiltInPolicy]:
    """Whether a policy is the library's own. A subclass of one may choose otherwise."""
    return BuiltInPolicy in type(policy).__bases__
