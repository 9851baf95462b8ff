"""A game taken apart into luck and the cost of its decisions."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from .._base.checks import show
from .._base.errors import GameError
from .._base.public import public
from .._players.hard import WinChance, outlook_for
from .._players.hints import Option, hint
from .._rules.board import Board, Move, state_of
from .._rules.dice import Faces
from .._rules.standings import Standings
from .game import Game
from .log import Turn


@public
@dataclass(frozen=True)
class Decision:
    """A move or, without a roll, a choice of how many dice to throw."""

    board: Board
    roll: Faces | None
    played: Move | int
    best: Move | int
    """For the win chance where there is one, else for the score."""
    best_for_score: Move | int
    cost: float
    """The expected points lost against `best_for_score`."""
    win_cost: float | None
    """The win chance lost against `best`."""
    is_forced: bool
    """Whether there was only one choice."""


@public
@dataclass(frozen=True)
class Luck:
    """How much better a roll was than the average of its dice. Positive is good."""

    board: Board
    roll: Faces
    luck: float
    """In points."""
    win_luck: float | None
    """In win chance."""


@public
@dataclass(frozen=True)
class TurnReview:
    """Once a turn is over, `score` is `expected_score - luck + cost`.

    Figures in win chance are None without rivals, and on a box too large for them.
    """

    round: int
    seat: int
    expected_score: float
    win_chance: WinChance | None
    """With `expected_score`, as the turn began."""
    score: int | None
    steps: tuple[Decision | Luck, ...]
    """In the order that they happened."""

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Every move, and every throw that had a choice of dice."""
        return tuple(step for step in self.steps if isinstance(step, Decision))

    @property
    def rolls(self) -> tuple[Luck, ...]:
        """Every roll."""
        return tuple(step for step in self.steps if isinstance(step, Luck))

    @property
    def luck(self) -> float:
        """The luck of all its rolls, in points."""
        return math.fsum(roll.luck for roll in self.rolls)

    @property
    def cost(self) -> float:
        """The cost of all its decisions, in points."""
        return math.fsum(decision.cost for decision in self.decisions)

    @property
    def win_luck(self) -> float | None:
        """The luck of all its rolls, in win chance."""
        return self._in_win_chance(roll.win_luck for roll in self.rolls)

    @property
    def win_cost(self) -> float | None:
        """The cost of all its decisions, in win chance."""
        return self._in_win_chance(decision.win_cost for decision in self.decisions)

    def _in_win_chance(self, parts: Iterable[float | None]) -> float | None:
        return None if self.win_chance is None else math.fsum(part or 0 for part in parts)


@public
@dataclass(frozen=True)
class Review:
    """Every turn of a game, reviewed."""

    turns: tuple[TurnReview, ...]
    luck: tuple[float, ...]
    """Each seat's luck over the game, in points."""
    cost: tuple[float, ...]
    """What each seat's decisions cost over the game, in points."""


def review(game: Game) -> Review:
    """Measure each decision against the best one, and each roll against the average one."""
    if not isinstance(game, Game):
        raise GameError(f"expected a Game, such as Game.from_json(text), not {show(game)}")
    turns = tuple(map(_review_turn, game.turns))
    by_seat = [[turn for turn in turns if turn.seat == seat] for seat in range(len(game.players))]
    return Review(
        turns,
        luck=tuple(math.fsum(turn.luck for turn in some) for some in by_seat),
        cost=tuple(math.fsum(turn.cost for turn in some) for some in by_seat),
    )


def _review_turn(turn: Turn) -> TurnReview:
    @cache  # A throw's options serve its decision and its luck, and a roll's its luck and its move.
    def options(board: Board, roll: Faces | None) -> tuple[Option, ...]:
        return hint(board, roll, standings=turn.standings).options

    steps: list[Decision | Luck] = []
    for action in turn.actions:
        board, roll = action.board, action.roll
        if action.move:
            steps.append(_decision(board, roll, action.move, options(board, roll)))
            continue
        if len(board.dice_options) > 1:
            steps.append(_decision(board, None, len(roll), options(board, None)))
        throw = _option(options(board, None), len(roll))
        if action.spends_life:
            score, win = _at_best(action.after, options(action.after, None), turn.standings)
        else:
            score, win = _at_best(board, options(board, roll), turn.standings)
        luck = float(throw.expected_score) - score
        steps.append(Luck(board, roll, luck, _difference(win, throw.win_chance)))
    start = turn.actions[0].board
    expected, win = _at_best(start, options(start, None), turn.standings)
    return TurnReview(turn.round, turn.seat, expected, win, turn.score, tuple(steps))


def _decision(
    board: Board, roll: Faces | None, played: Move | int, options: tuple[Option, ...]
) -> Decision:
    chosen, best = _option(options, played), options[0]
    # Without win chances, the options are already ranked by score.
    lowest = best if best.win_chance is None else hint(board, roll).options[0]
    win_cost = _difference(best.win_chance, chosen.win_chance)
    return Decision(
        board,
        roll,
        played,
        best.choice,
        lowest.choice,
        cost=max(float(chosen.expected_score - lowest.expected_score), 0.0),
        win_cost=win_cost and max(win_cost, 0.0),
        is_forced=len(options) == 1,
    )


def _at_best(
    board: Board, options: tuple[Option, ...], standings: Standings
) -> tuple[float, WinChance | None]:
    """The expected score and the win chance, each with the best play for it."""
    if options:
        return float(min(option.expected_score for option in options)), options[0].win_chance
    if outlook := outlook_for(board.rules, standings):
        return board.score, WinChance(outlook.chance_if_stuck(state_of(board)), outlook.is_estimate)
    return board.score, None


def _option(options: tuple[Option, ...], choice: Move | int) -> Option:
    return next(option for option in options if option.choice == choice)


def _difference(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first - second
