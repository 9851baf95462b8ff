"""A game in progress."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from .._base.blocks import Progress
from .._base.checks import show
from .._base.errors import GameError, LimitError, SaveError
from .._base.public import public, shapes
from .._base.saves import MAX_GAME_ACTIONS
from .._odds.idle_doubles import LONG_RUN, rest_of_run
from .._play.policy import Policy, PolicyLike
from .._play.scoreboard import Scoreboard
from .._play.seeded_dice import daily_seed, seeded_roll
from .._play.seeded_turn import SeededTurn
from .._play.standings import Ending, FirstTo, Standings
from .._players.hints import Hint, hint
from .._players.names import as_policy
from .._released import game_parts
from .._rules import turn
from .._rules.board import Board, Move, Pick, Tiles, board_at, is_among, legal_moves, state_of
from .._rules.dice import Faces
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal
from .base import BaseGame
from .log import Action, Turn
from .players import player_names
from .saving import GIVE_UP, SavedGame, action_records, only_member, read_game, write_game

_REPLAYED = ("_table", "_start", "_history")


class _State(NamedTuple):
    scoreboard: Scoreboard
    board: Board
    rolls_played: int = 0
    roll: Faces | None = None
    moves: Sequence[int] = ()
    """The legal ones for the roll."""

    @property
    def is_over(self) -> bool:
        return self.scoreboard.is_over


@public
class Game(BaseGame[_State]):
    """Seats take turns for some rounds, or until an `ending`. A refused action changes nothing.

    Args:
        rules: The rules to play by.
        players: How many seats there are, or their names.
        rounds: How many turns each seat has.
        seed: The seed of the dice. Without one, one is drawn.
        ending: A `FirstTo`, an `Elimination` or an `UntilTotal`, in place of `rounds`.
        starting_totals: Each seat's total before its first turn, as a handicap; by default, 0.

    Raises:
        GameError: If the players, rounds, seed, ending or starting totals make no game.
        LimitError: If there are too many seats or rounds.

    Example:
        >>> game = stb.Game(stb.Rules(), players=["You", "CPU"], seed=42)
        >>> game.roll()
        (3, 1)
        >>> print(game.shut(game.hint().best))
        4
        >>> while not game.is_over:
        ...     turn = game.play_turn(stb.Normal())
        >>> game.totals, game.places
        ((1, 17), (1, 2))
    """

    def __init__(
        self,
        rules: Rules,
        players: int | Iterable[str] = 1,
        rounds: int = 1,
        seed: int | None = None,
        ending: Ending | None = None,
        *,
        starting_totals: Iterable[int] | None = None,
    ) -> None:
        self._table = table_of(rules)
        names = player_names(players)
        start = Scoreboard.start(len(names), rounds, ending, rules.instant_win, starting_totals)
        super().__init__(rules, names, seed, _State(start, rules.board()))
        self._day: datetime.date | None = None

    @classmethod
    def daily(cls, day: datetime.date, players: int | Iterable[str] = 1, rounds: int = 1) -> Game:
        """The day's game: standard rules, and the same rolls for every seat, everywhere.

        Args:
            day: The date, which decides the dice.
            players: How many seats there are, or their names.
            rounds: How many turns each seat has.

        Returns:
            A new game.

        Raises:
            GameError: If `day` is no date, or the players or rounds make no game.
        """
        game = cls(Rules(), players, rounds, daily_seed(day))
        game._day = datetime.date(day.year, day.month, day.day)
        return game

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Continue a saved game. Its actions are replayed and checked.

        Args:
            text: What `to_json` wrote.

        Returns:
            The game as it was saved.

        Raises:
            SaveError: If the text is damaged, or is no saved game.
            NewerVersionError: If it is in a later release's format.
        """
        return read_game(text, cls._restored)

    @classmethod
    def _restored(cls, saved: SavedGame) -> Game:
        game = cls(
            saved.rules,
            saved.players,
            saved.rounds,
            saved.seed,
            saved.ending,
            starting_totals=saved.starting_totals,
        )
        if saved.day:
            daily = cls.daily(saved.day, saved.players, saved.rounds)
            if (daily.rules, daily.seed, daily.ending) != (game.rules, game.seed, game.ending):
                raise SaveError(f"its rules or seed aren't those of the daily game of {saved.day}")
            if any(game.starting_totals):
                raise SaveError("a daily game has no starting totals")
            game = daily
        return game._resume(saved.hints_used, saved.actions)

    def to_json(self) -> str:
        """Save the whole game.

        Returns:
            JSON text for `from_json`.
        """
        setup = self.rules, self.players, self.rounds, self.ending, self.seed, self.day
        records = action_records(self.actions)
        return write_game(SavedGame(*setup, self._hints, records, self.starting_totals))

    def to_dict(self) -> shapes.GameDict:
        """What the players may see, ready for JSON: the board, the roll, its moves and the seats.

        It holds neither the seed nor the save, which would tell every roll to come.
        """
        places = self.places
        seats: list[shapes.GameSeatDict] = [
            {
                "name": name,
                "total": self.totals[seat],
                "total_text": str(self.totals[seat]),
                "place": places[seat],
                "rounds_won": self.rounds_won[seat],
                "is_out": seat in self.out,
                "hints_used": self._hints[seat],
                "starting_total": self.starting_totals[seat],
            }
            for seat, name in enumerate(self._players)
        ]
        return {**self._shared_fields(), "round": self.round, "seats": seats}

    @property
    def rounds(self) -> int | None:
        """How many rounds the game has; None under an ending."""
        return self._start.scoreboard.rounds

    @property
    def ending(self) -> Ending | None:
        """What ends the game instead of a number of rounds."""
        return self._start.scoreboard.ending

    @property
    def starting_totals(self) -> tuple[int, ...]:
        """Each seat's total before its first turn."""
        return self._start.scoreboard.totals

    @property
    def day(self) -> datetime.date | None:
        """The date of a daily game."""
        return self._day

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves for the current roll, if there is one."""
        return tuple([Move._unchecked(self._rules, mask) for mask in self._state.moves])

    @property
    def round(self) -> int:
        """The round being played, from 0."""
        return self._state.scoreboard.round

    @property
    def seat(self) -> int:
        """The seat to play, from 0; once the game is over, the last that played."""
        return self._state.scoreboard.seat

    @property
    def standings(self) -> Standings | None:
        """What the seat to play knows of the game; None once it is over."""
        return None if self.is_over else self._state.scoreboard.standings

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's starting total, plus its finished turns: under `FirstTo`, of this round."""
        return self._state.scoreboard.totals

    @property
    def rounds_won(self) -> tuple[int, ...]:
        """How many rounds each seat has won. Only `FirstTo` counts them: otherwise all are 0."""
        return self._state.scoreboard.rounds_won or (0,) * len(self._players)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place so far, from 1. Equal seats share one."""
        return self._state.scoreboard.places

    @property
    def out(self) -> tuple[int, ...]:
        """The eliminated seats."""
        return self._state.scoreboard.out

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every turn that has begun."""
        return self._turns_from(0)

    def shut(self, tiles: Tiles) -> Move:
        """Play a move for the current roll.

        Args:
            tiles: A `Move`, or the numbers of the tiles.

        Returns:
            The move played.

        Raises:
            GameError: If there is no roll to play.
            BoardError: If the box has no such tiles.
            MoveError: If the tiles are no legal move.
        """
        roll, (rolled, before) = self._awaited_roll(), self._history[-1]
        board = before.board
        move = tiles if is_among(tiles, before.moves, self._rules) else board.move(tiles, roll)
        left = board_at(self._rules, turn.after_move(self._table, state_of(board), roll, move.mask))
        self._record(before, roll, move, rolled.is_entered, left, ends_turn=not left.mask)
        return move

    def give_up(self) -> Action:
        """End the turn on the score of the open tiles, before or after a roll.

        Returns:
            The action, which `undo` takes back like any other.

        Raises:
            GameError: If the game is over.
        """
        scoreboard, board, _, roll, _ = self._playing()
        is_entered = roll is not None and self._history[-1][0].is_entered
        where = scoreboard.round, scoreboard.seat, board
        action = Action(*where, roll or (), None, is_entered, ends_turn=True, gives_up=True)
        self._history.append((action, self._after_turn(scoreboard, board)))
        return action

    def pick(self, tiles: Tiles = ()) -> Pick:
        """What a tile picker needs to show for the current roll. See `Board.pick`.

        Args:
            tiles: The tiles picked so far.

        Returns:
            What is left to make, and the tiles that can come next.

        Raises:
            GameError: If there is no roll to play.
            BoardError: If the box has no such tiles.
            MoveError: If a picked tile is already shut.
        """
        return self.board.pick(self._awaited_roll(), tiles)

    def hint(
        self,
        goal: Goal | None = None,
        *,
        policy: PolicyLike | None = None,
        rivals: Mapping[int, PolicyLike] | None = None,
        progress: Progress | None = None,
    ) -> Hint[float, Any]:
        """Rank the choices of the seat to play, and count the hint.

        Args:
            goal: What to rank for; by default the win chance or, alone, the expected score.
            policy: Puts its own choice first.
            rivals: The policies of other seats, by seat. Any that it leaves out play as Hard.
            progress: Called with `(done, total)` as the work goes on.

        Returns:
            The moves for the current roll or, before a roll, the numbers of dice, best first.

        Raises:
            GameError: If the game is over.
            GoalError: If the goal is unknown.
            PolicyError: If a policy is no `Policy`, or answers illegally.
        """
        state, seat = self._playing(), self.seat
        standings = state.scoreboard.standings
        advice = hint(state.board, state.roll, goal, standings, progress=progress, rivals=rivals)
        if policy is not None:
            choice = self._choice(as_policy(policy))
            options = sorted(advice.options, key=lambda option: option.choice != choice)
            advice = replace(advice, options=tuple(options))
        self._hints[seat] += 1
        return advice

    def play_turn(self, policy: PolicyLike) -> Turn:
        """Let a policy finish the current turn, from wherever it stands.

        Args:
            policy: Makes the choices: a name, a function or a `Policy`.

        Returns:
            The whole turn, with its score.

        Raises:
            GameError: If the game is over.
            PolicyError: If a policy is no `Policy`, or answers illegally.
            LimitError: If the game would pass the limit on rolls and moves. It is left as it was.
        """
        settled, first = as_policy(policy), len(self._history)
        while first and not self._history[first - 1][0].ends_turn:
            first -= 1
        before, run = len(self._history), 0
        try:
            while not (action := self._step(settled)).ends_turn:
                run = run + 1 if action.earns_life and action.spends_life else 0
                if run == LONG_RUN:
                    self._finish_run(settled)
        except LimitError:
            del self._history[before:]
            raise
        return self._turns_from(first)[0]

    def new_game(self) -> Game:
        """Set up another game with the same rules, players, length and starting totals.

        Returns:
            The new game, which has a fresh seed.
        """
        setup = self._rules, self._players, self.rounds or 1, None, self.ending
        return type(self)(*setup, starting_totals=self.starting_totals)

    def _choice(self, policy: Policy) -> Move | int:
        scoreboard, board, number, roll, _ = self._playing()
        if roll is None and len(options := board.dice_options) == 1:
            return options[0]
        luck = SeededTurn(self._seed, scoreboard.round, scoreboard.seat)
        if roll is None:
            return luck.dice(policy, board, scoreboard.standings, number)
        mask = luck.move(policy, board, roll, scoreboard.standings, number)
        return Move._unchecked(self._rules, mask)

    def _seeded_roll(self, dice: int) -> Faces:
        scoreboard, _, number, _, _ = self._state
        seat = 0 if self._day else scoreboard.seat  # Daily dice are the first seat's, for all.
        thrown = self._table.weighted_dice[:dice]
        return seeded_roll(self._seed, scoreboard.round, seat, number, thrown)

    def _record_roll(self, roll: Faces, is_entered: bool) -> None:
        scoreboard, board, number, _, _ = before = self._state
        if legal := legal_moves(self._table, board.mask, roll):
            action = Action(scoreboard.round, scoreboard.seat, board, roll, None, is_entered, False)
            self._history.append((action, _State(scoreboard, board, number, roll, legal)))
        else:
            missed = turn.after_miss(self._table, state_of(board), roll)
            left = board if missed is None else board_at(self._rules, missed)
            self._record(before, roll, None, is_entered, left, ends_turn=missed is None)

    def _finish_run(self, policy: Policy) -> None:
        """Throw the rest of a run of doubles that change nothing. Equal ones share an Action."""
        last, (scoreboard, board, number, _, _) = self._history[-1]
        luck, room = (
            SeededTurn(self._seed, self.round, self.seat),
            MAX_GAME_ACTIONS - len(self._history),
        )
        faces = rest_of_run(luck, number, policy, board, scoreboard.standings, room)
        actions = {face: replace(last, roll=(face,) * len(last.roll)) for face in set(faces)}
        self._history += (
            (actions[face], _State(scoreboard, board, played))
            for played, face in enumerate(faces, number + 1)
        )

    def _record(
        self,
        before: _State,
        roll: Faces,
        move: Move | None,
        is_entered: bool,
        left: Board,
        ends_turn: bool,
    ) -> None:
        """Log the move or the miss that finishes a roll, and leaves this board."""
        scoreboard, board, number, _, _ = before
        action = Action(scoreboard.round, scoreboard.seat, board, roll, move, is_entered, ends_turn)
        after = (
            self._after_turn(scoreboard, left)
            if ends_turn
            else _State(scoreboard, left, number + 1)
        )
        self._history.append((action, after))

    def _after_turn(self, scoreboard: Scoreboard, left: Board) -> _State:
        scored = scoreboard.after(left.score)
        return _State(scored, left if scored.is_over else self._start.board)

    def _replay(self, record: object) -> None:
        verb, what = only_member(record)
        if verb == GIVE_UP and what is True:
            self.give_up()
        else:
            super()._replay(record)

    def _turns_from(self, first: int) -> tuple[Turn, ...]:
        before = self._history[first - 1][1] if first else self._start
        turns = []
        played = (action for action, _ in self._history[first:])
        for where, some in groupby(played, attrgetter("round", "seat")):
            turns.append(Turn(*where, before.scoreboard.standings, tuple(some)))
            first += len(turns[-1].actions)
            before = self._history[first - 1][1]
        return tuple(turns)

    def __getstate__(self) -> tuple[Any, ...]:
        # The history is stored as a save has it, so that a pickle names nothing private.
        kept = {name: part for name, part in vars(self).items() if name not in _REPLAYED}
        state = kept, self.rounds, self.ending, action_records(self.actions)
        return (*state, self.starting_totals) if any(self.starting_totals) else state

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, dict):
            *length, actions = game_parts(state)
            state = state, *length, action_records(actions)
        kept, rounds, ending, records, *totals = state
        setup = kept["_rules"], kept["_players"], rounds, kept["_seed"], ending
        Game.__init__(self, *setup, starting_totals=totals[0] if totals else None)
        vars(self).update({name: part for name, part in kept.items() if name not in _REPLAYED})
        for record in records:
            self._replay(record)

    def __repr__(self) -> str:
        where = (
            "over" if self.is_over else f"round {self.round}, seat {self.seat}, open {self.board}"
        )
        won = f", rounds won {self.rounds_won}" if isinstance(self.ending, FirstTo) else ""
        return f"<Game of {self._rules!r}, seed {self._seed}: {where}; totals {self.totals}{won}>"


def check_game(game: object, if_head_to_head: str) -> Game:
    """A caller's game of whole turns. The text says what goes for a `versus.Game` instead."""
    if isinstance(game, Game):
        return game
    if isinstance(game, BaseGame):
        raise GameError(f"this game is head to head: {if_head_to_head}")
    raise GameError(f"expected a Game, such as Game.from_json(text), not {show(game)}")
