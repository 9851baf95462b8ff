"""A player's level, from what their decisions gave away."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.checks import listing, show, whole_number
from .._base.errors import GameError, OptionError
from .._base.forks import LateModule
from .._base.public import public
from .._base.wording import plain_name
from .._odds.columns import board_fields
from .._players.hints import advise, choice_dict
from .._players.levels import Cpu, scale_for
from .._players.reasons import Reason
from .._rules import turn as machine
from .._rules.board import Board, Move, state_of
from .._rules.dice import Faces
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.array_types import np
from .game import Game, check_game
from .log import Turn

if TYPE_CHECKING:
    from .._match import outlook as outlook_module
else:
    outlook_module = LateModule(".._match.outlook", __package__)

_USUAL_DEVIATION = 4.4
"""Of one turn's level, for a middling player. A few turns without a slip would suggest none."""
_MOST_NAMES_SHOWN = 8


@public
@dataclass(frozen=True)
class Slip:
    """A move or, without a roll, a choice of dice that lowered a rating.

    Attributes:
        game: The game's place among those given, from 0.
        round: The round, from 0.
        board: Where the choice was made.
        roll: The faces to play; None for a choice of dice.
        played: The move, or the number of dice.
        best: The choice that is likeliest to beat par.
        cost: The levels that it took off its turn. A rating is the mean of its turns.
        reason: Why `best` beats `played`.
    """

    game: int
    round: int
    board: Board
    roll: Faces | None
    played: Move | int
    best: Move | int
    cost: float
    reason: Reason

    def to_dict(self) -> dict[str, Any]:
        """One of the "costliest" of `Rating.to_dict`.

        Returns:
            Every field, ready for JSON.
        """
        return {
            "game": self.game,
            "round": self.round,
            **board_fields(self.board),
            "roll": self.roll and list(self.roll),
            "played": choice_dict(self.played),
            "best": choice_dict(self.best),
            "cost": self.cost,
            "reason": self.reason.to_dict(),
        }


@public
@dataclass(frozen=True)
class Rating:
    """What `rate` finds.

    Attributes:
        level: An unbiased estimate of the player's level. It is 10 at most, and can be negative.
        standard_error: Of `level`. The true level is within two of them about 95% of the time.
        turns: How many finished turns it rests on.
        costliest: The decisions that cost the most, the worst first.
    """

    level: float
    standard_error: float
    turns: int
    costliest: tuple[Slip, ...] = field(default=(), repr=False)

    @property
    def cpu(self) -> Cpu:
        """The CPU that stands in for the player in `cpu_for` and `handicap`; level 0 at least."""
        return Cpu(max(self.level, 0))

    def to_dict(self) -> dict[str, Any]:
        """One player's part of what `stb rate --json` prints.

        Returns:
            Every field, ready for JSON.
        """
        figures = {name: getattr(self, name) for name in ("level", "standard_error", "turns")}
        return figures | {"costliest": [slip.to_dict() for slip in self.costliest]}


class _Choice(NamedTuple):
    board: Board
    roll: Faces | None
    played: Move | int
    gap: float


def rate(games: Game | Iterable[Game], player: str | int = 0, *, costliest: int = 5) -> Rating:
    """Estimate a player's level from their finished turns. The luck of the dice plays no part.

    Args:
        games: One game or any number, finished or not, under any mix of rules.
        player: A name, or a seat from 0. Games without that player are passed over.
        costliest: The most decisions to list.

    Returns:
        The level, its standard error and the costliest decisions. Turns under rules where no choice
        matters count only if there are no others.

    Raises:
        GameError: If one is no `Game`, no game has the player, two seats of a game have the name,
            or the player has finished no turn.
        OptionError: If `costliest` is no whole number of at least 0.
        LimitError: If a box is too large for levels.

    Example:
        >>> game = stb.Game(stb.Rules(), ["Ann"], rounds=20, seed=1)
        >>> while not game.is_over:
        ...     turn = game.play_turn(stb.Cpu(10))
        >>> stb.rate(game, "Ann").level
        10.0
    """
    costliest = whole_number(costliest, "costliest", OptionError)
    played = _turns_of(games, player)
    levels, slips = [], []
    for rules, turns in played.items():
        scale = scale_for(rules)
        for game, turn in turns if scale.edge else ():
            choices = [choice for choice in _choices(turn) if choice.gap]
            levels.append(scale.level(math.fsum(choice.gap for choice in choices)))
            slips += [(10 - scale.level(one.gap), game, turn.round, one) for one in choices]
    if not levels:
        return Rating(10.0, 0.0, sum(map(len, played.values())))
    mean = math.fsum(levels) / len(levels)
    squares = math.fsum((level - mean) ** 2 for level in levels) + _USUAL_DEVIATION**2
    slips.sort(key=lambda slip: (-slip[0], *slip[1:3]))
    worst = tuple(_explained(*slip) for slip in slips[:costliest])
    return Rating(mean, math.sqrt(squares) / len(levels), len(levels), worst)


def _turns_of(games: object, player: object) -> dict[Rules, list[tuple[int, Turn]]]:
    """The finished turns, each with its game's number. They are grouped, to solve rules once."""
    if not isinstance(player, str):
        player = whole_number(player, "a player's seat", GameError)
    is_many = isinstance(games, Iterable) and not isinstance(games, (str, bytes))
    listed: Any = games if is_many else [games]
    turns: dict[Rules, list[tuple[int, Turn]]] = {}
    names: dict[str, None] = {}
    is_known = False
    for number, given in enumerate(listed):
        game = check_game(given, "only games of whole turns can be rated")
        names |= dict.fromkeys(game.players)
        seats = [
            seat
            for seat, name in enumerate(game.players)
            if (
                plain_name(name) == plain_name(player)
                if isinstance(player, str)
                else seat == player
            )
        ]
        if len(seats) > 1:
            raise GameError(f"seats {listing(seats, 'and')} are named {show(player)}: give a seat")
        is_known |= bool(seats)
        for turn in game.turns:
            if turn.seat in seats and turn.score is not None:
                turns.setdefault(game.rules, []).append((number, turn))
    who = f"player {show(player)}" if isinstance(player, str) else f"seat {show(player)}"
    if not names:
        raise GameError("there is no finished turn to rate: give at least one game")
    if not is_known:
        shown = [show(name) for name in list(names)[:_MOST_NAMES_SHOWN]]
        shown += ["others"] * (len(names) > len(shown))
        raise GameError(f"no game has a {who}: the players are {listing(shown, 'and')}")
    if not turns:
        raise GameError(f"{who} has no finished turn to rate")
    return turns


def _choices(turn: Turn) -> Iterator[_Choice]:
    scale, table = scale_for(turn.board.rules), table_of(turn.board.rules)
    for action in turn.actions:
        board, roll, state = action.board, action.roll, state_of(action.board)
        if action.move is None:
            yield _Choice(board, None, len(roll), scale.dice_gaps(state)[len(roll)])
        else:
            rolled = machine.after_roll(table, state, roll)
            gaps = scale.move_gaps(rolled, machine.moves(table, state, roll))
            yield _Choice(board, roll, action.move, gaps[action.move.mask])


def _explained(cost: float, game: int, round_: int, choice: _Choice) -> Slip:
    """A share is a win chance against par, so the hint is one for winning."""
    board, roll, played, _ = choice
    shares = scale_for(board.rules).shares
    outlook = outlook_module.Outlook(table_of(board.rules), shares, np.zeros(len(shares), np.bool_))
    hint = advise(board, roll, None, lambda: outlook)
    reason = hint.why_not(played)
    assert reason is not None
    return Slip(game, round_, board, roll, played, hint.options[0].choice, cost, reason)
