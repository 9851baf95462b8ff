"""Every choice, ranked, with its numbers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from .._base.blocks import Progress, check_options
from .._base.errors import GoalError
from .._base.figures import Value
from .._base.public import public
from .._base.wording import dice_text
from .._rules import turn
from .._rules.board import Board, Move, RollLike, check_board, state_of
from .._rules.standings import Standings, check_standings
from .._rules.table import table_of
from .._solver.cache import cached_solution
from .._solver.goals import Goal, check_goal
from .._solver.ranking import ranked
from .._solver.solution import Solution
from .hard import WinChance, outlook_for


@public
@dataclass(frozen=True)
class Option:
    """One choice. Each of its figures assumes the best play for that figure afterwards."""

    choice: Move | int
    """A move, or a number of dice."""
    value: Value
    """The figure that the options are ranked by."""
    expected_score: Value
    shut_chance: Value
    win_chance: WinChance | None
    """None without rivals, or on a box too large for win chances."""

    def __str__(self) -> str:
        choice = self.choice
        action = f"Shut {choice}" if isinstance(choice, Move) else f"Throw {dice_text(choice)}"
        text = f"{action}: expected score {float(self.expected_score):.3f}"
        text += f", {float(self.shut_chance):.1%} to shut"
        if (win := self.win_chance) is not None:
            text += f", {'about ' if win.is_estimate else ''}{win:.1%} to win"
        return text


@public
@dataclass(frozen=True)
class Hint:
    """The choices, best first. There are none if the turn is over."""

    options: tuple[Option, ...]
    goal: Goal
    """What they are ranked for: the goal asked for, "score", or "win"."""

    @property
    def best(self) -> Move | int | None:
        """The best move or number of dice; None if the turn is over."""
        return self.options[0].choice if self.options else None

    def __str__(self) -> str:
        return "\n".join(map(str, self.options)) or "The turn is over."


def hint(
    board: Board,
    roll: RollLike | None = None,
    goal: Goal | None = None,
    standings: Standings | None = None,
    *,
    exact: bool = False,
    progress: Progress | None = None,
) -> Hint:
    """Rank the moves for a roll or, without one, the numbers of dice.

    Without a goal they are ranked by win chance if the standings have rivals, else by expected
    score. With `exact`, figures other than win chances are Fractions.
    """
    rules, standings = check_board(board).rules, check_standings(standings)
    if isinstance(goal, str) and goal == "win":
        raise GoalError("to rank by win chance, give standings with rivals and leave out the goal")
    goal = None if goal is None else check_goal(goal)
    check_options(None, progress)
    choices = list(board.dice_options) if roll is None else [m.mask for m in board.moves(roll)]
    if board.is_shut or not choices:
        return Hint((), goal or "score")
    table, state = table_of(rules), state_of(board)
    if roll is not None:
        state = turn.after_move(table, state, table.check_roll(roll), 0)

    def solved(goal: Goal) -> Solution:
        return cached_solution(rules, goal, True if exact else None, progress)

    def figure(solution: Solution) -> Callable[[int], Value]:
        value = solution._throwing if roll is None else solution._after
        return lambda choice: value(state, choice) if exact else float(value(state, choice))

    lowest, to_shut, ranking = solved("score"), solved("shut"), solved(goal or "score")
    costs = ranking._dice_costs(state) if roll is None else ranking._move_costs(state)
    value, wins = figure(ranking), dict[int, WinChance]()
    if outlook := outlook_for(rules, standings):
        for choice in choices:
            win = (
                outlook.chance_throwing(state, choice)
                if roll is None
                else outlook.chance(state - choice)
            )
            wins[choice] = WinChance(win, outlook.is_estimate)
        if goal is None:
            goal, value = "win", wins.__getitem__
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
        )
        for choice in ranked(choices, *costs)
    )
    return Hint(tuple(options), goal or "score")
