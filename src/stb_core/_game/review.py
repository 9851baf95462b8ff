"""A game taken apart into luck and the cost of its decisions."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, cast

from .._base.blocks import Progress, check_options
from .._base.public import public, shapes
from .._base.reprs import brief, repr_of
from .._play.policy import PolicyLike
from .._players.hard import WinChance, has_win_chances, win_chance_of
from .._players.hints import Hint, Option, advise, gave_up, hint
from .._players.reasons import Reason, in_hindsight, noted
from .._players.rivals import Rivals, check_rivals
from .._released import why_not_played
from .._rules.board import Board, Move, board_fields, choice_dict, state_of
from .._rules.dice import Faces
from .._rules.rules import Rules
from .._rules.table import table_of
from .base import BaseGame
from .game import Game, check_game
from .log import Turn

if TYPE_CHECKING:
    from .._match.outlooks import Outlook

_STEPS_PER_TURN = 1_000


@public
@dataclass(frozen=True)
class Decision:
    """A move or, without a roll, a choice of how many dice to throw.

    Attributes:
        board: Where the choice was made.
        roll: The faces to play; None for a choice of dice.
        played: The move, or the number of dice; None if the seat gave up.
        best: The best choice for the win chance where there is one, else for the score.
        best_for_score: The best choice for the expected score.
        cost: The expected points lost against `best_for_score`.
        win_cost: The win chance lost against `best`.
        is_forced: Whether there was only one choice, and it was made.
        hint: Every choice that there was, ranked.
    """

    board: Board
    roll: Faces | None
    played: Move | int | None
    best: Move | int
    best_for_score: Move | int
    cost: float
    win_cost: float | None
    is_forced: bool
    hint: Hint | None = field(default=None, repr=False, compare=False)

    @property
    def reason(self) -> Reason | None:
        """Why `best` was better than the choice played or, if it was played, `best_for_score`.

        None if all three are the same.
        """
        if self.played is None:
            return gave_up(self.hint) if self.hint else None
        was_best_played = self.played == self.best
        other = self.best_for_score if was_best_played else self.played
        if other == self.best:
            return None
        reason = self.hint.why_not(other) if self.hint else why_not_played(self, other)
        return reason and in_hindsight(reason, was_best_played)

    def to_dict(self) -> shapes.DecisionDict:
        """One of the steps of `TurnReview.to_dict`."""
        return {
            "kind": "decision",
            **board_fields(self.board),
            "roll": list(self.roll) if self.roll else None,
            "played": None if self.played is None else choice_dict(self.played),
            "best": choice_dict(self.best),
            "best_for_score": choice_dict(self.best_for_score),
            "cost": self.cost,
            "win_cost": self.win_cost,
            "is_forced": self.is_forced,
            "reason": reason.to_dict() if (reason := self.reason) else None,
        }

    def __repr__(self) -> str:
        shown = repr_of(self, "board", "roll", "played", "best", "cost", "win_cost")
        return shown if self.played is not None else shown.replace("best=", "gave up, best=")


@public
@dataclass(frozen=True)
class Luck:
    """How much better a roll was than the average of its dice. Positive is good.

    Attributes:
        board: The board before the roll.
        roll: The faces rolled.
        luck: In points.
        win_luck: In win chance.
    """

    board: Board
    roll: Faces
    luck: float
    win_luck: float | None

    def to_dict(self) -> shapes.LuckDict:
        """One of the steps of `TurnReview.to_dict`."""
        return {
            "kind": "roll",
            **board_fields(self.board),
            "roll": list(self.roll),
            "luck": self.luck,
            "win_luck": self.win_luck,
        }

    def __repr__(self) -> str:
        return repr_of(self)


@public
@dataclass(frozen=True)
class TurnReview:
    """One turn, reviewed. Once it is over, `score` is `expected_score - luck + cost`.

    Figures in win chance are None without rivals, on a box too large for them, and if the review
    left them out.

    Attributes:
        round: The round, from 0.
        seat: The seat that played, from 0.
        expected_score: Under the best play, as the turn began.
        win_chance: The seat's win chance as the turn began.
        score: The final score; None until the turn is over.
        steps: The rolls and decisions, in the order that they happened.
    """

    round: int
    seat: int
    expected_score: float
    win_chance: WinChance | None
    score: int | None
    steps: tuple[Decision | Luck, ...]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Every move, every throw that had a choice of dice, and giving up."""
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

    def to_dict(self) -> shapes.TurnReviewDict:
        """One of the turns of `Review.to_dict`."""
        win = self.win_chance
        return {
            "round": self.round,
            "seat": self.seat,
            "score": self.score,
            "score_text": None if self.score is None else str(self.score),
            "expected_score": self.expected_score,
            "luck": self.luck,
            "cost": self.cost,
            "win_chance": None if win is None else float(win),
            "is_estimate": None if win is None else win.is_estimate,
            "win_luck": self.win_luck,
            "win_cost": self.win_cost,
            "steps": [step.to_dict() for step in self.steps],
        }

    def _in_win_chance(self, parts: Iterable[float | None]) -> float | None:
        return None if self.win_chance is None else math.fsum(part or 0 for part in parts)

    def __repr__(self) -> str:
        return repr_of(
            self, "round", "seat", "score", "expected_score", "luck", "cost", "win_chance"
        )


@public
@dataclass(frozen=True)
class Review:
    """Every turn of a game, reviewed.

    Attributes:
        turns: The turns, in the order of play.
        luck: Each seat's luck over the game, in points.
        cost: What each seat's decisions cost over the game, in points.
        rules: The game's rules.
        players: Each seat's name.
        totals: Each seat's total when the game was reviewed.
        places: Each seat's place at that time.
        is_over: Whether the game had ended.
        note: Why there are no win chances, if there are rivals and a limit ruled them out.
    """

    turns: tuple[TurnReview, ...]
    luck: tuple[float, ...]
    cost: tuple[float, ...]
    rules: Rules | None = field(default=None, repr=False, compare=False)
    players: tuple[str, ...] = field(default=(), repr=False, compare=False)
    totals: tuple[int, ...] = field(default=(), repr=False, compare=False)
    places: tuple[int, ...] = field(default=(), repr=False, compare=False)
    is_over: bool | None = field(default=None, repr=False, compare=False)
    note: Reason | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> shapes.ReviewDict:
        """What `stb review --json` prints."""
        # A pickle of release 1.0 has no rules, players, totals or places.
        seats: Iterable[tuple[Any, ...]] = zip_longest(
            self.players, self.totals, self.places, self.luck, self.cost
        )
        return {
            "rules": cast("shapes.RulesDict", self.rules and self.rules.to_dict()),
            "is_over": cast("bool", self.is_over),
            "note": self.note.to_dict() if self.note else None,
            "seats": [
                {
                    "name": name,
                    "total": total,
                    "total_text": cast("str", None if total is None else str(total)),
                    "place": place,
                    "luck": luck,
                    "cost": cost,
                }
                for name, total, place, luck, cost in seats
            ],
            "turns": [turn.to_dict() for turn in self.turns],
        }

    def __repr__(self) -> str:
        figures = f"turns={len(self.turns)}, luck={brief(self.luck)}, cost={brief(self.cost)}"
        return f"<Review {figures}. {self.note}>" if self.note else f"<Review {figures}>"


def review(
    game: Game,
    *,
    rivals: Mapping[int, PolicyLike] | None = None,
    win_chances: bool | None = None,
    progress: Progress | None = None,
) -> Review:
    """Measure each decision against the best one, and each roll against the average one.

    Args:
        game: A game, finished or not.
        rivals: The policies of some seats, by seat. Each turn's win chances take the other seats to
            play those, or else as Hard.
        win_chances: Whether to find them. By default they are left out only if they would take
            minutes, and the review's `note` then says so.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The luck and the cost of every step, turn and seat.

    Raises:
        PolicyError: If a rival is no policy.

    Example:
        >>> game = stb.Game(stb.Rules(), seed=42)
        >>> turn = game.play_turn(stb.Easy())
        >>> round(stb.review(game).cost[0], 2)
        14.16
    """
    check_game(game, "use versus.review")
    known = Rivals(game.rules, check_rivals(rivals, len(game.players)))
    check_options(None, progress)
    played, turns = game.turns, list[TurnReview]()
    note = None
    if win_chances is not False and any(turn.standings.rivals for turn in played):
        if not has_win_chances(table_of(game.rules)):
            note = noted("box-too-large")
        elif win_chances is None and not known.is_quick(turn.standings for turn in played):
            note = noted("review-too-long")
    is_wanted = (win_chances is None or win_chances) and not note

    def report(done: int, total: int) -> None:
        if progress:
            steps = (len(turns) * total + done) * _STEPS_PER_TURN // total
            progress(steps, len(played) * _STEPS_PER_TURN)

    for turn in played:
        outlook = known.outlook(turn.standings, report) if is_wanted else None
        turns.append(_review_turn(turn, outlook))
        report(0, 1)
    return replace(summed_up(game, turns, game.totals), note=note)


def summed_up(game: BaseGame[Any], turns: list[TurnReview], totals: tuple[int, ...]) -> Review:
    by_seat = [[turn for turn in turns if turn.seat == seat] for seat in range(len(game.players))]
    luck = tuple(math.fsum(turn.luck for turn in some) for some in by_seat)
    cost = tuple(math.fsum(turn.cost for turn in some) for some in by_seat)
    facts = game.rules, game.players, totals, game.places, game.is_over
    return Review(tuple(turns), luck, cost, *facts)


def _review_turn(turn: Turn, outlook: Outlook | None) -> TurnReview:
    @cache  # A throw's options serve its decision and its luck, and a roll's its luck and its move.
    def advice(board: Board, roll: Faces | None) -> Hint:
        return advise(board, roll, None, outlook, standings=turn.standings)

    def options(board: Board, roll: Faces | None) -> tuple[Option, ...]:
        return advice(board, roll).options

    steps: list[Decision | Luck] = []
    for action in turn.actions:
        board, roll = action.board, action.roll
        if not action.is_roll:
            steps.append(
                _decision(board, roll or None, action.move, advice(board, roll or None), outlook)
            )
            continue
        if len(board.dice_options) > 1:
            steps.append(_decision(board, None, len(roll), advice(board, None), outlook))
        throw = _option(options(board, None), len(roll))
        if action.spends_life:
            score, win = _at_best(action.after, options(action.after, None), outlook)
        else:
            score, win = _at_best(board, options(board, roll), outlook)
        luck = float(throw.expected_score) - score
        steps.append(Luck(board, roll, luck, _difference(win, throw.win_chance)))
    start = turn.actions[0].board
    expected, win = _at_best(start, options(start, None), outlook)
    return TurnReview(turn.round, turn.seat, expected, win, turn.score, tuple(steps))


def _decision(
    board: Board,
    roll: Faces | None,
    played: Move | int | None,
    advice: Hint,
    outlook: Outlook | None,
) -> Decision:
    options, best = advice.options, advice.options[0]
    if played is None:
        score, win = _at_best(board, (), outlook)
    else:
        chosen = _option(options, played)
        score, win = float(chosen.expected_score), chosen.win_chance
    # Without win chances, the options are already ranked by score.
    lowest = best if best.win_chance is None or len(options) == 1 else hint(board, roll).options[0]
    win_cost = _difference(best.win_chance, win)
    return Decision(
        board,
        roll,
        played,
        best.choice,
        lowest.choice,
        cost=max(score - float(lowest.expected_score), 0.0),
        win_cost=win_cost and max(win_cost, 0.0),
        is_forced=len(options) == 1 and played is not None,
        hint=advice,
    )


def _at_best(
    board: Board, options: tuple[Option, ...], outlook: Outlook | None
) -> tuple[float, WinChance | None]:
    """The expected score and the win chance, each with the best play for it.

    Without options, they are those of ending the turn on the board.
    """
    if options:
        return float(min(option.expected_score for option in options)), options[0].win_chance
    if outlook:
        return board.score, win_chance_of(outlook, lambda one: one.chance_if_stuck(state_of(board)))
    return board.score, None


def _option(options: tuple[Option, ...], choice: Move | int) -> Option:
    return next(option for option in options if option.choice == choice)


def _difference(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else first - second
