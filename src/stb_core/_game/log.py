"""What has happened in a game."""

from __future__ import annotations

from dataclasses import dataclass

from .._base.public import public, shapes
from .._base.reprs import brief, first_few
from .._base.wording import roll_text
from .._play.standings import Standings
from .._rules.board import Board, Move
from .._rules.dice import Faces
from .._rules.table import table_of


@public
@dataclass(frozen=True, init=False)
class Action:
    """A roll; or, if it has a `move`, the move played for that roll; or giving up.

    Attributes:
        round: The round, from 0.
        seat: The seat that acted, from 0.
        board: The board before the action.
        roll: The faces rolled; none if the seat gave up before it rolled.
        move: The tiles shut; None for a roll, and for giving up.
        is_entered: Whether the roll came from real dice.
        ends_turn: Whether it is the last action of its turn.
        gives_up: Whether the seat chose to end its turn here.
    """

    round: int
    seat: int
    board: Board
    roll: Faces
    move: Move | None
    is_entered: bool
    ends_turn: bool
    gives_up: bool = False

    def __init__(
        self,
        round: int,
        seat: int,
        board: Board,
        roll: Faces,
        move: Move | None,
        is_entered: bool,
        ends_turn: bool,
        gives_up: bool = False,
    ) -> None:
        own = self.__dict__  # A frozen dataclass's own way to set them takes three times as long.
        own["round"], own["seat"], own["board"], own["roll"] = round, seat, board, roll
        own["move"], own["is_entered"], own["ends_turn"] = move, is_entered, ends_turn
        own["gives_up"] = gives_up

    @property
    def after(self) -> Board:
        """The board after the action. A life that a roll earns shows once its move is played."""
        if self.move is not None:
            is_own = self.move._verb == "shut"
            return self.board.shut(self.move, self.roll) if is_own else self.board
        missed = self.board.miss(self.roll) if self.spends_life else None
        return self.board if missed is None else missed

    @property
    def is_roll(self) -> bool:
        """Whether the dice were thrown in it."""
        return self.move is None and not self.gives_up

    @property
    def is_miss(self) -> bool:
        """Whether it is a roll with no move."""
        may_go_on = self.board.rules.has_lives
        return self.is_roll and (self.ends_turn or (may_go_on and not self.board.moves(self.roll)))

    @property
    def earns_life(self) -> bool:
        """Whether it is a roll that earns a life."""
        return self.is_roll and table_of(self.board.rules).earned(self.roll) > 0

    @property
    def spends_life(self) -> bool:
        """Whether it is a roll with no move that spends a life, perhaps the one that it earns."""
        return not self.ends_turn and self.is_miss

    def to_dict(self) -> shapes.ActionDict:
        """The action as the engine gives it, ready for JSON."""
        return {
            "round": self.round,
            "seat": self.seat,
            "roll": list(self.roll),
            "move": None if self.move is None else self.move.to_dict(),
            "is_entered": self.is_entered,
            "ends_turn": self.ends_turn,
            "gives_up": self.gives_up,
            "earns_life": self.earns_life,
            "spends_life": self.spends_life,
            "text": str(self),
        }

    def __str__(self) -> str:
        if self.move is not None:
            return f"{self.move._verb} {self.move}"
        if self.gives_up:
            return "gave up"
        events = {
            "earned a life": self.earns_life,
            "no move": self.is_miss,
            "spent a life": self.spends_life,
        }
        return ", ".join([f"rolled {roll_text(self.roll)}", *filter(events.get, events)])

    def __repr__(self) -> str:
        return f"<Action of seat {self.seat} in round {self.round} on {brief(self.board)}: {self}>"


@public
@dataclass(frozen=True)
class Turn:
    """One seat's actions in a round, of which there is at least one.

    Attributes:
        round: The round, from 0.
        seat: The seat that played, from 0.
        standings: What the seat knew before the turn.
        actions: Its rolls and moves, in order.
    """

    round: int
    seat: int
    standings: Standings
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

    def __repr__(self) -> str:
        moves = first_few(str(action.move) for action in self.actions if action.move) or "nothing"
        end = f"leaving {brief(self.board)}" if self.score is None else f"scored {self.score}"
        return f"<Turn of seat {self.seat} in round {self.round}: shut {moves}; {end}>"
