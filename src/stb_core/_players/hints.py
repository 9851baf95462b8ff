"""Every choice, ranked, with its numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, cast, overload

from .. import _released
from .._base.blocks import Progress, check_options
from .._base.errors import GameError, GoalError
from .._base.figures import Figure, Value, figure_dict, score_dict
from .._base.limits import MAX_SEATS
from .._base.public import public, shapes
from .._base.reprs import brief, first_few, repr_of
from .._base.wording import dice_text, roll_text
from .._play.policy import Policy, PolicyLike
from .._play.standings import Standings, check_standings
from .._rules import turn
from .._rules.board import (
    Board,
    Move,
    RollLike,
    Tiles,
    board_at,
    check_board,
    check_dice,
    choice_dict,
    state_of,
    surviving_ways,
)
from .._rules.dice import Roll, plain_roll
from .._rules.table import table_of
from .._solver.goals import Goal, check_goal, goal_name
from .._solver.ranking import ranked
from .._solver.solution import Solution, cached_solution
from .explaining import Side, aim_of, explain, instead_of_giving_up, worth_of
from .hard import WinChance, has_win_chances, win_chance_of
from .reasons import Reason, in_hindsight, noted, worded
from .rivals import Rivals, check_rivals

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from .._match.outlooks import Outlook

    # The default lets users write plain `Hint`. `typing` has it from 3.13.
    BestChoice = TypeVar("BestChoice", default=Move | int | None, covariant=True)
else:
    from typing import TypeVar

    BestChoice = TypeVar("BestChoice", covariant=True)


def win_dict(win: WinChance) -> shapes.WinChanceDict:
    return {"float": float(win), "is_estimate": win.is_estimate}


def doing_text(choice: Move | int) -> str:
    if isinstance(choice, Move):
        return f"{choice._verb.capitalize()} {choice}"
    return f"Throw {dice_text(choice)}"


def _choice_text(choice: Move | int) -> str:
    return brief(choice) if isinstance(choice, Move) else dice_text(choice)


def win_text(win: WinChance) -> str:
    return f"{'about ' if win.is_estimate else ''}{win:.1%} to win"


@public
@dataclass(frozen=True)
class Option(Generic[Figure]):
    """One choice. Each of its figures assumes the best play for that figure afterwards.

    Attributes:
        choice: A move, or a number of dice.
        value: The figure that the options are ranked by.
        expected_score: The expected final score.
        shut_chance: The chance to shut the box.
        win_chance: The expected share of first place; None without rivals, or on too large a box.
        survival_chance: The chance that the next roll has a move; None for a move that shuts the
            box.
        win_chance_if_stuck: The win chance if the turn ends on the tiles that this choice leaves.
        next_dice: After a move that leaves tiles open, the number of dice that the next hint
            advises. It is None head to head, where that can depend on the rival's roll.
    """

    choice: Move | int
    value: Figure | WinChance
    expected_score: Figure
    shut_chance: Figure
    win_chance: WinChance | None
    survival_chance: Figure | None = None
    win_chance_if_stuck: float | None = field(default=None, repr=False, compare=False)
    next_dice: int | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> shapes.MoveOptionDict | shapes.DiceOptionDict:
        """One of the options of `Hint.to_dict`."""
        win, survival = self.win_chance, self.survival_chance
        figures: shapes.OptionFiguresDict = {
            "value": figure_dict(self.value),
            "expected_score": figure_dict(self.expected_score),
            "shut_chance": figure_dict(self.shut_chance),
            "win_chance": None if win is None else win_dict(win),
            "survival_chance": None if survival is None else figure_dict(survival),
        }
        if isinstance(self.choice, Move):
            return {**self.choice.to_dict(), **figures}
        return {"dice": self.choice, **figures}

    def __str__(self) -> str:
        text = f"{doing_text(self.choice)}: expected score {float(self.expected_score):.3f}"
        text += f", {float(self.shut_chance):.1%} to shut"
        if (win := self.win_chance) is not None:
            text += f", {win_text(win)}"
        if self.survival_chance is not None:
            text += f", {float(self.survival_chance):.1%} to survive the next roll"
        return text

    def __repr__(self) -> str:
        return repr_of(self)


@public
@dataclass(frozen=True)
class Hint(Generic[Figure, BestChoice]):
    """The choices, best first. There are none if the box is shut or the roll has no move.

    Attributes:
        options: Each choice with its figures.
        goal: What they are ranked for: the goal asked for, "score", or "win".
        board: The board that was asked about.
        roll: The roll that was asked about; None for a choice of dice.
        standings: Those that the win chances are for.
        win_chance_if_shut: The win chance if the turn ends with the box shut.
    """

    options: tuple[Option[Figure], ...]
    goal: Goal
    board: Board | None = field(default=None, repr=False, compare=False)
    roll: Roll | None = field(default=None, repr=False, compare=False)
    standings: Standings | None = field(default=None, repr=False, compare=False)
    win_chance_if_shut: float | None = field(default=None, repr=False, compare=False)

    @property
    def best(self) -> BestChoice:
        """The best move or number of dice; None if there is no choice to make."""
        best: Any = self.options[0].choice if self.options else None
        return best  # type: ignore[no-any-return]

    @property
    def reason(self) -> Reason | None:
        """Why the best choice beats the runner-up; None if there is no choice to make."""
        if len(self.options) == 1:
            return worded("only-choice", self.options[0].choice, None)
        return self._against(self.options[1]) if self.options else None

    def why_not(self, choice: Tiles | int) -> Reason | None:
        """Why the best choice beats another.

        Args:
            choice: A move or its tiles or, for a hint without a roll, a number of dice.

        Returns:
            The reason, or None if `choice` is the best one.

        Raises:
            MoveError: The tiles are no move for the roll.
            BoardError: They are not tiles of this box.
            RollError: That number of dice may not be thrown.

        Example:
            >>> import stb_core as stb
            >>> print(stb.hint(stb.Rules().board(), roll=9).why_not([5, 4]))
            The 9 is harder to shut than the 5 or 4, so get rid of it now.
        """
        if self.board is None:  # As in a pickle of release 1.0.
            return None
        asked = self._checked(self.board, choice)
        return next((self._against(one) for one in self.options[1:] if one.choice == asked), None)

    def _checked(self, board: Board, choice: Any) -> Move | int:
        return check_dice(board, choice) if self.roll is None else board.move(choice, self.roll)

    def _against(self, other: Option[Figure]) -> Reason | None:
        if self.board is None:
            return None
        shut_wins = self.board.rules.instant_win
        aim = aim_of(self.goal, self.standings, self.win_chance_if_shut, shut_wins)
        return explain(self._side(self.board, self.options[0]), self._side(self.board, other), aim)

    def _side(self, board: Board, option: Option[Any]) -> Side:
        goal, choice, dice = self.goal, option.choice, option.next_dice or 0
        if not isinstance(choice, Move):
            dice = choice
        elif self.roll is not None:
            after = turn.after_move(table_of(board.rules), state_of(board), self.roll, choice.mask)
            board = board_at(board.rules, after)
        if not (dice or board.is_shut):
            dice = _released.next_dice(board, goal, self.standings)
        worth = float(-option.value if goal == "score" else option.value)
        plays_to_win = goal == "win"
        stuck = option.win_chance_if_stuck or 0.0 if plays_to_win else worth_of(goal, board.score)
        is_estimate = plays_to_win and option.value.is_estimate
        figures = float(option.expected_score), float(option.shut_chance)
        return Side(choice, board, dice, worth, stuck, is_estimate, *figures)

    @property
    def note(self) -> Reason | None:
        """Why there are no win chances, if the seat has rivals and a limit ruled them out."""
        if self.board is None or self.standings is None or not self.standings.rivals:
            return None
        return None if has_win_chances(table_of(self.board.rules)) else noted("box-too-large")

    @property
    def rolls_again(self) -> bool:
        """Whether the roll has no move, but a life lets the turn go on."""
        board, roll = self.board, self.roll
        return not (self.options or board is None or roll is None or board.miss(roll) is None)

    def to_dict(self) -> shapes.HintDict:
        """What `stb hint --json` prints."""
        board, options, reason, note = self.board, self.options, self.reason, self.note
        # A pickle of release 1.0 has no board.
        where = board.to_dict() if board is not None else cast("shapes.BoardDict", {})
        score = score_dict(board.score) if board is not None else cast("shapes.ScoreDict", {})
        lives: shapes.HintWithLivesDict = {}
        if board is not None and board.rules.has_lives:
            lives["rolls_again"] = self.rolls_again
        return {
            **where,
            **score,
            "roll": None if self.roll is None else plain_roll(self.roll),
            "goal": goal_name(self.goal),
            "best": choice_dict(options[0].choice) if options else None,
            "reason": reason.to_dict() if reason else None,
            "note": note.to_dict() if note else None,
            "options": [option.to_dict() for option in options],
            **lives,
        }

    def __str__(self) -> str:
        if self.rolls_again:
            return "There is no move, but a life pays for it: roll again."
        return (
            "\n".join(str(one) for one in (*self.options, self.note) if one) or "The turn is over."
        )

    def __repr__(self) -> str:
        """The question, and the best few choices with the figures that they are ranked by."""
        roll = "the dice" if self.roll is None else f"the roll {roll_text(self.roll)}"
        board = "" if self.board is None else f" on {brief(self.board)}"
        shown = first_few(
            f"{_choice_text(one.choice)} ({brief(one.value)})" for one in self.options
        )
        note = f". {self.note}" if self.note else ""
        return f"<Hint for {roll}{board}, by {goal_name(self.goal)}: {shown or 'no choice'}{note}>"


@overload
def hint(
    board: Board, roll: None = ..., goal: Goal | None = ..., standings: Standings | None = ..., *,
    exact: Literal[False] = ..., progress: Progress | None = ...,
    rivals: Mapping[int, PolicyLike] | None = ...,
) -> Hint[float, int | None]: ...  # fmt: skip
@overload
def hint(
    board: Board, roll: RollLike, goal: Goal | None = ..., standings: Standings | None = ..., *,
    exact: Literal[False] = ..., progress: Progress | None = ...,
    rivals: Mapping[int, PolicyLike] | None = ...,
) -> Hint[float, Move | None]: ...  # fmt: skip
@overload
def hint(
    board: Board, roll: RollLike | None = ..., goal: Goal | None = ...,
    standings: Standings | None = ..., *, exact: Literal[False] = ...,
    progress: Progress | None = ..., rivals: Mapping[int, PolicyLike] | None = ...,
) -> Hint[float]: ...  # fmt: skip
@overload
def hint(
    board: Board, roll: RollLike | None = ..., goal: Goal | None = ...,
    standings: Standings | None = ..., *, exact: Literal[True],
    progress: Progress | None = ..., rivals: Mapping[int, PolicyLike] | None = ...,
) -> Hint[Fraction]: ...  # fmt: skip
@overload
def hint(
    board: Board, roll: RollLike | None = ..., goal: Goal | None = ...,
    standings: Standings | None = ..., *, exact: bool,
    progress: Progress | None = ..., rivals: Mapping[int, PolicyLike] | None = ...,
) -> Hint: ...  # fmt: skip
def hint(
    board: Board,
    roll: RollLike | None = None,
    goal: Goal | None = None,
    standings: Standings | None = None,
    *,
    exact: bool = False,
    progress: Progress | None = None,
    rivals: Mapping[int, PolicyLike] | None = None,
) -> Hint:
    """Rank the moves for a roll or, without one, the numbers of dice.

    Args:
        board: The open tiles and the lives.
        roll: The faces, or their total; None to ask how many dice to throw.
        goal: What to rank for. By default it is the win chance if the standings have rivals, and
            else the expected score.
        standings: The game as the seat's turn began; None when it plays alone.
        exact: Whether figures other than win chances are Fractions.
        progress: Called with `(done, total)` as the work goes on.
        rivals: The policies of other seats, by seat. Any that it leaves out play as Hard.

    Returns:
        The choices, best first.

    Raises:
        RollError: If the dice can't make the roll.
        GoalError: If the goal is unknown.
        PolicyError: If a rival is no policy.
        LimitError: If the rules are too large to solve as asked.

    Example:
        >>> print(stb.hint(stb.Rules().board([1, 3, 6, 8]), roll=(4, 5)).best)
        6+3
    """
    rules, standings = check_board(board).rules, check_standings(standings)
    if isinstance(goal, str) and goal == "win":
        raise GoalError("to rank by win chance, give standings with rivals and leave out the goal")
    goal = None if goal is None else check_goal(goal)
    check_options(None, progress)
    known = Rivals(rules, _others(rivals, standings))
    checked = None if roll is None else table_of(rules).check_roll(roll)
    outlook = known.outlook(standings, progress) if _choices(board, checked) else None
    return advise(board, checked, goal, outlook, exact, progress, standings)


def gave_up(advice: Hint[Any, Any]) -> Reason | None:
    """Why a hint's best choice was better than giving up; None if no roll had a move."""
    assert advice.board is not None
    reason = instead_of_giving_up(advice.board, advice._side(advice.board, advice.options[0]))
    return reason and in_hindsight(reason)


def _others(rivals: object, standings: Standings | None) -> dict[int, Policy]:
    if standings is None:
        if check_rivals(rivals, MAX_SEATS):
            raise GameError("rivals need standings, such as Standings(totals=(0, 0), seat=0)")
        return {}
    known = check_rivals(rivals, len(standings.totals))
    if standings.seat in known:
        raise GameError(
            f"seat {standings.seat} is the one to play, so it can't be a rival: seats count from 0"
        )
    return known


def _choices(board: Board, roll: Roll | None) -> list[int]:
    """The moves for a roll or, without one, the numbers of dice."""
    table, state = table_of(board.rules), state_of(board)
    if board.is_shut:
        return []
    return list(turn.throws(table, state)) if roll is None else turn.moves(table, state, roll)


def advise(
    board: Board,
    roll: Roll | None,
    goal: Goal | None,
    outlook: Outlook | None,
    exact: bool = False,
    progress: Progress | None = None,
    standings: Standings | None = None,
) -> Hint[Any, Any]:
    """A hint for checked arguments. It has win chances if it is given the turn's outlook."""
    rules, table, state = board.rules, table_of(board.rules), state_of(board)
    if not (choices := _choices(board, roll)):
        return Hint((), goal or "score", board, roll)
    if roll is not None:
        state = turn.after_roll(table, state, roll)

    def solved(goal: Goal) -> Solution:
        return cached_solution(rules, goal, True if exact else None, progress)

    def figure(solution: Solution) -> Callable[[int], Value]:
        value = solution._throwing if roll is None else solution._after
        return lambda choice: value(state, choice) if exact else float(value(state, choice))

    def win_chance(outlook: Outlook, choice: int) -> WinChance:
        if roll is None:
            return win_chance_of(outlook, lambda one: one.chance_throwing(state, choice))
        return win_chance_of(outlook, lambda one: one.chance(state - choice))

    def survival(choice: int) -> Value | None:
        mask = board.mask - (0 if roll is None else choice)
        if not mask:
            return None
        throws = [choice] if roll is None else table.dice_options(mask)
        ways = max(surviving_ways(table, mask, dice) for dice in throws)
        return Fraction(ways, table.all_ways) if exact else ways / table.all_ways

    def next_dice(choice: int) -> int | None:
        if roll is None or choice == board.mask:
            return None
        throws = turn.throws(table, state - choice)
        return best_dice(board_at(rules, state - choice)) if len(throws) > 1 else throws[0]

    lowest, to_shut, ranking = solved("score"), solved("shut"), solved(goal or "score")
    costs = ranking._dice_costs(state) if roll is None else ranking._move_costs(state)
    value, wins = figure(ranking), dict[int, WinChance]()
    best_dice: Callable[[Board], int] = partial(ranking._dice, standings=None)
    if outlook:
        wins = {choice: win_chance(outlook, choice) for choice in choices}
        if goal is None:
            goal, value, best_dice = "win", wins.__getitem__, outlook.dice
            costs = (
                (lambda dice: -wins[dice], costs[0]) if roll is None else outlook.move_costs(state)
            )
    options = (
        Option(
            choice if roll is None else Move._unchecked(rules, choice),
            value(choice),
            figure(lowest)(choice),
            figure(to_shut)(choice),
            wins.get(choice),
            survival(choice),
            outlook.chance_if_stuck(state - (0 if roll is None else choice)) if outlook else None,
            next_dice(choice),
        )
        for choice in ranked(choices, *costs)
    )
    if_shut = outlook.chance_if_stuck(0) if outlook else None
    return Hint(tuple(options), goal or "score", board, roll, standings, if_shut)
