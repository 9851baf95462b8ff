"""What every kind of game has: seats, dice, a log that can be undone, and its replay."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Protocol, Self, TypeVar

from .._base.checks import as_integer, show
from .._base.codes import refusal
from .._base.errors import GameError, LimitError, RollError, SaveError
from .._base.figures import score_dict
from .._base.public import shapes
from .._base.saves import MAX_GAME_ACTIONS, replay
from .._play.policy import Policy, PolicyLike
from .._play.seeded_dice import check_seed
from .._players.names import as_policy
from .._rules.board import Board, Move, Tiles, check_dice
from .._rules.dice import Faces
from .._rules.rules import Rules
from .._rules.table import table_of
from .log import Action
from .saving import only_member


class _StateOfPlay(Protocol):
    @property
    def board(self) -> Board: ...
    @property
    def roll(self) -> Faces | None: ...
    @property
    def is_over(self) -> bool: ...


State = TypeVar("State", bound=_StateOfPlay)


class BaseGame(ABC, Generic[State]):
    def __init__(
        self, rules: Rules, players: tuple[str, ...], seed: int | None, start: State
    ) -> None:
        self._rules, self._players, self._seed = rules, players, check_seed(seed)
        self._hints = [0] * len(players)
        # Each action, with the state that it led to: one list, so that they can't fall out of step.
        self._start = start
        self._history: list[tuple[Action, State]] = []

    @property
    @abstractmethod
    def seat(self) -> int: ...

    @property
    @abstractmethod
    def places(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def to_json(self) -> str: ...

    @abstractmethod
    def shut(self, tiles: Tiles) -> Move: ...

    @abstractmethod
    def _seeded_roll(self, dice: int) -> Faces: ...

    @abstractmethod
    def _record_roll(self, roll: Faces, is_entered: bool) -> None: ...

    @abstractmethod
    def _choice(self, policy: Policy) -> Move | int:
        """A move for the current roll or, before a roll, a number of dice."""

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def players(self) -> tuple[str, ...]:
        """Each seat's name."""
        return self._players

    @property
    def seed(self) -> int:
        """The seed of the dice."""
        return self._seed

    @property
    def board(self) -> Board:
        """The board of the seat to play; once the game is over, of the last that played."""
        return self._state.board

    @property
    def dice_options(self) -> tuple[int, ...]:
        """The numbers of dice that the seat to play may throw, all of them first."""
        return self.board.dice_options

    @property
    def current_roll(self) -> Faces | None:
        """The roll that awaits a move; None until the seat has rolled."""
        return self._state.roll

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._state.is_over

    @property
    def hints_used(self) -> tuple[int, ...]:
        """How many hints each seat has had. Undo doesn't give them back."""
        return tuple(self._hints)

    @property
    def actions(self) -> tuple[Action, ...]:
        """All that was done so far, in order."""
        return tuple(action for action, _ in self._history)

    def roll(self, dice: int | None = None) -> Faces:
        """Throw the seeded dice. A roll with no move spends any life, or else ends the turn.

        Args:
            dice: One of `dice_options`; by default, as many as are allowed.

        Returns:
            The faces.

        Raises:
            GameError: If the game is over, or a roll awaits its move.
            RollError: If that many dice may not be thrown.
        """
        count = check_dice(self._before_roll().board, dice, self.dice_options)
        return self._rolled(self._seeded_roll(count), False)

    def enter_roll(self, faces: Sequence[int]) -> Faces:
        """Take a roll of real dice instead of seeded ones.

        Args:
            faces: One for each die thrown, in any order.

        Returns:
            The faces, as the game records them.

        Raises:
            GameError: If the game is over, or a roll awaits its move.
            RollError: If the dice that may be thrown can't show these faces.
        """
        board, options = self._before_roll().board, self.dice_options
        if as_integer(faces) is not None and options != (1,):
            raise refusal(RollError, "total-entered", given=faces)
        roll = table_of(self._rules).check_roll(faces if as_integer(faces) is None else (faces,))
        assert isinstance(roll, tuple)
        check_dice(board, len(roll), options)
        return self._rolled(roll, True)

    def step(self, policy: PolicyLike) -> Action:
        """Let a policy take one action: a roll or a move.

        Args:
            policy: Makes the choices: a name, a function or a `Policy`.

        Returns:
            The action taken.

        Raises:
            GameError: If the game is over.
            PolicyError: If a policy is no `Policy`, or answers illegally.
        """
        return self._step(as_policy(policy))

    def _step(self, policy: Policy) -> Action:
        choice = self._choice(policy)
        if isinstance(choice, Move):
            self.shut(choice)
        else:
            self.roll(choice)
        return self._history[-1][0]

    def undo(self) -> Action:
        """Take back the last action, even one that ended a turn or the game.

        Returns:
            The action taken back.

        Raises:
            GameError: If no one has rolled yet.
        """
        if not self._history:
            raise refusal(GameError, "nothing-to-undo")
        return self._history.pop()[0]

    def restart(self) -> None:
        """Start again with the same dice, and no hints used."""
        self._history, self._hints = [], [0] * len(self._players)

    @property
    def _state(self) -> State:
        return self._history[-1][1] if self._history else self._start

    def _playing(self) -> State:
        state = self._history[-1][1] if self._history else self._start  # Faster than the property.
        if state.is_over:
            raise refusal(GameError, "game-over")
        return state

    def _before_roll(self) -> State:
        if (state := self._playing()).roll:
            raise refusal(GameError, "roll-stands", roll=state.roll)
        return state

    def _awaited_roll(self) -> Faces:
        if roll := self._playing().roll:
            return roll
        raise refusal(GameError, "roll-first")

    def _rolled(self, roll: Faces, is_entered: bool) -> Faces:
        if len(self._history) >= MAX_GAME_ACTIONS:
            raise refusal(LimitError, "game-too-long", limit=MAX_GAME_ACTIONS)
        self._record_roll(roll, is_entered)
        return roll

    def _shared_fields(self) -> shapes.PlayingDict:
        """Of `to_dict`."""
        return {
            **self.board.to_dict(),
            **score_dict(self.board.score),
            "dice_options": list(self.dice_options),
            "roll": list(self.current_roll) if self.current_roll else None,
            "moves": [move.to_dict() for move in self.moves],
            "seat": self.seat,
            "is_over": self.is_over,
        }

    def _resume(self, hints_used: list[int], actions: object) -> Self:
        """Bring a new game to where a save stands."""
        if len(hints_used) != len(self._players):
            raise SaveError(f"hints_used must have a count for each seat, not {show(hints_used)}")
        self._hints = hints_used
        replay(actions, "actions", "action", self._replay)
        return self

    def _replay(self, record: object) -> None:
        verb, what = only_member(record)
        if verb == "shut":
            self.shut(Move(self._rules, what))
        elif verb == "roll" and type(what) is list:
            if list(thrown := self.roll(len(what))) != what:
                raise SaveError(f"the seed rolls {list(thrown)}, not {show(what)}")
        elif verb == "entered" and type(what) is list:
            self.enter_roll(what)
        else:
            raise SaveError(f"expected a roll, an entered roll or a move, not {show(record)}")

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _history=list(self._history), _hints=list(self._hints))
        return twin
