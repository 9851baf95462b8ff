"""The headline figures of a board and its scores, as `stb odds` and the engine give them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .._base.blocks import Progress, check_options
from .._base.figures import Value
from .._base.public import public
from .._base.shapes import figure_dict, score_fields
from .._rules.board import Board, check_board
from .._solver.goals import AtMost, Goal, check_goal, goal_name
from .._solver.solution import solve
from .evaluation import evaluate
from .odds import Odds

_STEPS_PER_STAGE = 1_000


@public
@dataclass(frozen=True)
class OddsReport:
    """What `odds_report` finds."""

    board: Board
    goal: Goal
    """What is played for in `odds`."""
    odds: Odds
    shut_goal: Goal
    """What is played for in `shut_chance`."""
    shut_chance: Value

    @property
    def target_chance(self) -> Value | None:
        """The chance to reach the target of an `AtMost` goal; None for any other goal."""
        return self.odds.at_most(self.goal.target) if isinstance(self.goal, AtMost) else None

    def to_dict(self) -> dict[str, Any]:
        """What `stb odds --json` prints. Each figure names the goal that is played for."""
        played = {"goal": goal_name(self.goal)}
        target = self.target_chance
        scores = [
            score_fields("score", score) | figure_dict(chance)
            for score, chance in self.odds.distribution.items()
        ]
        return {
            **self.board.to_dict(),
            "exact": self.odds.exact,
            "shut": {"goal": goal_name(self.shut_goal)} | figure_dict(self.shut_chance),
            "score": played | figure_dict(self.odds.mean),
            **({} if target is None else {"at_most": played | figure_dict(target)}),
            "distribution": played | {"scores": scores},
        }


def odds_report(
    board: Board, goal: Goal | None = None, *, exact: bool = False, progress: Progress | None = None
) -> OddsReport:
    """The chance to shut and the chance of each score, under the best play for a goal.

    Without a goal, the chance is that of playing to shut, and the scores are those of playing for
    the lowest score.
    """
    rules = check_board(board).rules
    played = "score" if goal is None else check_goal(goal)
    check_options(None, progress)
    stages = 3 if goal is None else 2

    def stage(number: int) -> Progress | None:
        if progress is None:
            return None
        return lambda done, total: progress(
            (number * total + done) * _STEPS_PER_STAGE // total, stages * _STEPS_PER_STAGE
        )

    solution = solve(rules, played, exact, progress=stage(0))
    odds = evaluate(rules, solution, board, exact, progress=stage(1))
    if goal is not None:
        return OddsReport(board, played, odds, played, odds.shut)
    del solution  # On the largest boxes, each solution takes hundreds of megabytes.
    shut = solve(rules, "shut", exact, progress=stage(2)).value(board)
    return OddsReport(board, played, odds, "shut", shut)
