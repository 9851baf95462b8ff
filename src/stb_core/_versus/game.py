"""A head-to-head game in progress. docs/formats.md describes its save."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from .._base.blocks import Progress, check_options
from .._base.checks import as_integer
from .._base.errors import BoardError, GameError
from .._base.figures import score_dict
from .._base.public import shapes
from .._base.saves import fields, member, seal, unseal
from .._game.base import BaseGame
from .._game.log import Action
from .._game.players import player_names
from .._game.saving import action_records, only_member, saved_hints, saved_seed
from .._play.policy import Policy, PolicyLike
from .._play.seeded_turn import SeededTurn
from .._players.names import as_policy
from .._rules.board import Board, Move, Pick, Tiles, board_at, board_fields
from .._rules.dice import Faces
from .._rules.rules import Rules
from .._rules.table import table_of
from . import machine
from .forms import Form, check_form, check_seats, form_named, public_in_versus
from .hints import Hint, hint_at
from .machine import NO_MOVE, Position
from .seats import seeded_choice
from .values import Reopening, check_move, check_position, move_of, pick_to_reopen, signed

_FORMAT, _VERSION = "stb-versus", 2
_FIELDS = ("form", "rules", "players", "seed", "hints_used", "actions")
_START_FIELDS = ("boards", "seat", "ended")
"""Version 2 has these too. It is written only for a game that doesn't begin at the usual start."""


class _VersusState(NamedTuple):
    position: Position
    board: Board
    rolls: tuple[int, ...]
    """How many each seat has played out. The seeded dice go by it."""
    turns: tuple[int, ...]
    roll: Faces | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.position.winners)


@public_in_versus
class Game(BaseGame[_VersusState]):
    """A game of one form. A turn lasts until the dice pass. A refused action changes nothing.

    Args:
        form: Such as `versus.Race(rules)`.
        players: How many seats there are, or their names.
        seed: The seed of the dice. Without one, one is drawn.
        boards: The board that each seat starts with, or the one of `Shared`. By default, full ones.
        seat: The seat that rolls first, from 0.
        ended: In `Freeze`, the seats whose play has already ended.

    Raises:
        GameError: If the form, the players, the seed or the seats make no game, or it is over.
        BoardError: If a board is missing, spare, shut or of other rules.
        LimitError: If the rules have too many rolls and moves.

    Example:
        >>> from stb_core import versus
        >>> game = versus.Game(versus.Race(stb.Rules(6)), ["You", "CPU"], seed=42)
        >>> game.roll()
        (3, 1)
        >>> print(game.shut(game.hint().best))
        4
        >>> while not game.is_over:
        ...     action = game.step(stb.Hard())
        >>> game.places
        (2, 1)
    """

    def __init__(
        self,
        form: Form,
        players: int | Iterable[str] = 2,
        seed: int | None = None,
        boards: Board | Iterable[Board] | None = None,
        seat: int = 0,
        ended: Iterable[int] = (),
    ) -> None:
        self._form = check_form(form)
        names = player_names(players if as_integer(players) is None else check_seats(form, players))
        position = _check_start(form, check_seats(form, len(names)), boards, seat, ended)
        board, none = board_at(form.rules, position.boards[position.seat]), (0,) * len(names)
        super().__init__(form.rules, names, seed, _VersusState(position, board, none, none))

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Continue a saved game. Its actions are replayed and checked.

        Args:
            text: What `to_json` wrote.

        Returns:
            The game as it was saved.

        Raises:
            SaveError: If the text is damaged, or is no saved head-to-head game.
            NewerVersionError: If it is in a later release's format.
        """

        def build(body: dict[str, Any]) -> Game:
            names = _FIELDS + _START_FIELDS * any(name in body for name in _START_FIELDS)
            name, rules, players, seed, hints, actions, *start = fields(body, *names)
            form = form_named(name, Rules.from_dict(rules))
            if start:
                start[0] = [Board(form.rules, mask) for mask in member(body, "boards", list)]
                start[2] = member(body, "ended", list)
            game = cls(form, players, saved_seed(seed), *start)
            return game._resume(saved_hints(hints), actions)

        return unseal(text, _FORMAT, _VERSION, build)

    def to_json(self) -> str:
        """Save the whole game.

        Returns:
            JSON text for `from_json`.
        """
        setup = self._form.name, self._rules.to_dict(), self._players, self._seed
        body = dict(zip(_FIELDS, (*setup, self._hints, action_records(self.actions)), strict=True))
        if not self._own_start:
            return seal(_FORMAT, 1, body)
        boards, *seats = self._own_start
        start = zip(_START_FIELDS, ([board.mask for board in boards], *seats), strict=True)
        return seal(_FORMAT, _VERSION, body | dict(start))

    def to_dict(self) -> shapes.VersusGameDict:
        """What the players may see, ready for JSON: the boards, the roll and its moves.

        It holds neither the seed nor the save, which would tell every roll to come.
        """
        seats: list[shapes.VersusSeatDict] = [
            {
                "name": self._players[seat],
                **board_fields(board),
                **score_dict(board.score),
                "place": self.places[seat],
                "has_ended": seat in self.ended,
                "points": self.points[seat] if self.points else None,
                "hints_used": self._hints[seat],
            }
            for seat, board in enumerate(self.boards)
        ]
        return {**self._shared_fields(), "form": self._form.name, "seats": seats}

    @property
    def form(self) -> Form:
        """The form being played."""
        return self._form

    @property
    def boards(self) -> tuple[Board, ...]:
        """Each seat's board. In `Shared` they are the same."""
        return tuple(board_at(self._rules, mask) for mask in self._state.position.boards)

    @property
    def seat(self) -> int:
        """The seat to play, from 0; once the game is over, the last that played."""
        return self._state.position.seat

    @property
    def ended(self) -> tuple[int, ...]:
        """In `Freeze`, the seats whose play has ended."""
        return tuple(sorted(self._state.position.ended))

    @property
    def dice_options(self) -> tuple[int, ...]:
        """The numbers of dice that the seat to play may throw, all of them first."""
        return machine.throws(self._form, self._state.position)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves for the current roll, if there is one: any `Reopening` comes last."""
        position, roll = self._state.position, self._state.roll
        legal = machine.moves(self._form, position, roll) if roll else []
        return tuple(move_of(self._form, move) for move in legal)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share first place: none until the game is over."""
        return self._state.position.winners

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1: the winners, and then by score. Equal seats share one."""
        ranks = [(seat not in self.winners, one.score) for seat, one in enumerate(self.boards)]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each seat's points in `Canoga`, where only a sole winner has any; else None."""
        if not self._form._reopens:
            return None
        last = self._history[-1][0].move if self._history else None
        return machine.points(self._form, self._state.position, signed(last) if last else NO_MOVE)

    def shut(self, tiles: Tiles) -> Move:
        """Play a move for the current roll.

        Args:
            tiles: The numbers of the tiles to shut, or any of `moves`, even a `Reopening`.

        Returns:
            The move played.

        Raises:
            GameError: If there is no roll to play.
            BoardError: If the box has no such tiles.
            MoveError: If the tiles are no legal move.
        """
        return self._play(tiles, False)

    def reopen(self, tiles: Tiles) -> Move:
        """In `Canoga`, play the current roll by reopening some of the rival's shut tiles.

        Args:
            tiles: The numbers of the tiles.

        Returns:
            The `Reopening` played.

        Raises:
            GameError: If there is no roll to play, or the form is another.
            BoardError: If the box has no such tiles.
            MoveError: If the tiles are no legal move.
        """
        return self._play(tiles, True)

    def pick(self, tiles: Tiles = (), *, reopen: bool = False) -> Pick:
        """What a tile picker needs to show for the current roll. See `Board.pick`.

        Args:
            tiles: The tiles picked so far.
            reopen: In `Canoga`, whether they are the rival's shut tiles.

        Returns:
            What is left to make, and the tiles that can come next.

        Raises:
            GameError: If there is no roll to play.
            BoardError: If the box has no such tiles.
            MoveError: If a picked tile is already shut or, to reopen, is still open.
        """
        roll = self._awaited_roll()
        if reopen:
            return pick_to_reopen(self._form, self._state.position, roll, tiles)
        return self.board.pick(roll, tiles)

    def hint(self, *, progress: Progress | None = None) -> Hint:
        """Rank the choices of the seat to play, as `versus.hint` does, and count the hint.

        Args:
            progress: Called with `(done, total)` as the work goes on.

        Returns:
            The moves for the current roll or, before a roll, the numbers of dice, best first.

        Raises:
            GameError: If the game is over.
        """
        state = self._playing()
        check_options(None, progress)
        advice = hint_at(self._form, state.position, state.roll, progress)
        self._hints[self.seat] += 1
        return advice

    def play_turn(self, policy: PolicyLike) -> tuple[Action, ...]:
        """Let a policy play until the dice pass, or the game ends.

        Args:
            policy: Makes the choices.

        Returns:
            The actions taken.

        Raises:
            GameError: If the game is over.
            PolicyError: If a policy is no `Policy`, or answers illegally.
        """
        settled = as_policy(policy)
        actions = [self._step(settled)]
        while not actions[-1].ends_turn:
            actions.append(self._step(settled))
        return tuple(actions)

    def new_game(self) -> Game:
        """Set up another game with the same form, players and start, and a fresh seed."""
        return type(self)(self._form, self._players, None, *self._own_start)

    @property
    def _own_start(self) -> tuple[Any, ...]:
        """The `boards`, `seat` and `ended` that the game began with, unless they are the usual."""
        start = self._start.position
        if start == machine.start(self._form, len(self._players)):
            return ()
        boards = [board_at(self._rules, mask) for mask in start.boards]
        return boards, start.seat, sorted(start.ended)

    def _seeded_roll(self, dice: int) -> Faces:
        luck = SeededTurn(self._seed, 0, self.seat)
        return luck.roll(table_of(self._rules), self._state.rolls[self.seat], dice)

    def _choice(self, policy: Policy) -> Move | int:
        position, _, rolls, _, roll = self._playing()
        luck = SeededTurn(self._seed, 0, self.seat)
        choice = seeded_choice(policy, self._form, position, roll, luck, rolls[self.seat])
        return choice if roll is None else move_of(self._form, choice)

    def _play(self, tiles: Tiles, reopens: bool) -> Move:
        roll = self._awaited_roll()
        move = check_move(self._form, self._state.position, roll, tiles, reopens)
        self._record(roll, move, self._history[-1][0].is_entered)
        return move

    def _record_roll(self, roll: Faces, is_entered: bool) -> None:
        self._record(roll, None, is_entered)

    def _record(self, roll: Faces, move: Move | None, is_entered: bool) -> None:
        form, before, seat = self._form, self._state, self.seat
        state, ends_turn = before._replace(roll=roll), False
        if move or not machine.moves(form, before.position, roll):
            position = machine.after(form, before.position, signed(move) if move else NO_MOVE)
            if position.winners:
                position = position._replace(seat=seat)
            ends_turn = bool(position.winners) or not (move and form._keeps_dice)
            rolls, turns = list(before.rolls), list(before.turns)
            rolls[seat] += 1
            turns[seat] += ends_turn
            board = board_at(self._rules, position.boards[position.seat])
            state = _VersusState(position, board, tuple(rolls), tuple(turns))
        action = Action(before.turns[seat], seat, before.board, roll, move, is_entered, ends_turn)
        self._history.append((action, state))

    def _replay(self, record: object) -> None:
        verb, mask = only_member(record)
        if verb == "reopen":
            self.shut(Reopening(self._rules, mask))
        else:
            super()._replay(record)

    def __getstate__(self) -> tuple[Any, ...]:
        # Not as JSON, which can't hold every rule.
        setup = self._form, self._players, self._seed, *self._own_start
        return *setup, self._hints, action_records(self.actions)

    def __setstate__(self, state: Any) -> None:
        *setup, hints, records = state
        Game.__init__(self, *setup)
        self._resume(hints, records)

    def __repr__(self) -> str:
        where = "over" if self.is_over else f"seat {self.seat} to play"
        boards = " | ".join(map(str, self.boards))
        return f"<versus.Game of {self._form!r}, seed {self._seed}: {where}; open {boards}>"


def _check_start(
    form: Form, seats: int, boards: Board | Iterable[Board] | None, seat: int, ended: Iterable[int]
) -> Position:
    given = [form.rules.board()] * seats if boards is None else boards
    position = check_position(form, given, seat, ended)
    if len(position.boards) != seats:
        raise BoardError(
            f"there are {len(position.boards)} boards for {seats} players: give one for each"
        )
    if position.winners and (boards is not None or position.seat):
        raise GameError("no seat can ever move on these boards, so the game is already over")
    return position
