"""What has happened in a game."""

from __future__ import annotations

from dataclasses import dataclass

from .._base.public import public
from .._rules.board import Board, Move
from .._rules.dice import Faces, roll_text
from .._rules.standings import Standings


@public
@dataclass(frozen=True)
class Action:
    """A roll or, if it has a `move`, the move played for that roll."""

    round: int
    seat: int
    board: Board
    """Before the action."""
    roll: Faces
    move: Move | None
    is_entered: bool
    """Whether the roll came from real dice."""
    ends_turn: bool

    @property
    def after(self) -> Board:
        """The board after the action."""
        return self.board if self.move is None else self.board.shut(self.move)

    def __str__(self) -> str:
        if self.move is not None:
            return f"shut {self.move}"
        return f"rolled {roll_text(self.roll)}{', no move' if self.ends_turn else ''}"


@public
@dataclass(frozen=True)
class Turn:
    """One seat's actions in a round, of which there is at least one."""

    round: int
    seat: int
    standings: Standings
    """Before the turn."""
    actions: tuple[Action, ...]

    @property
    def board(self) -> Board:
        """The board after the latest action."""
        return self.actions[-1].after

    @property
    def score(self) -> int | None:
        """None until the turn is over."""
        return self.board.score if self.actions[-1].ends_turn else None

    def __str__(self) -> str:
        played = ", ".join(map(str, self.actions))
        return played if self.score is None else f"{played}: scored {self.score}"
