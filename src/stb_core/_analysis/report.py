"""The headline figures of a board and its scores, as `stb odds` and the engine give them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

from .._base.blocks import Progress, check_options
from .._base.errors import GoalError
from .._base.figures import Value, figure_dict
from .._base.public import public, shapes
from .._base.reprs import repr_of
from .._odds.evaluation import score_odds
from .._odds.odds import Odds
from .._odds.statistics import TurnStatistics, statistics_of
from .._odds.tabulation import check_analysis_size
from .._play.policy import PolicyLike
from .._players.names import as_policy, policy_name
from .._rules.board import Board, check_board
from .._solver.goals import AtMost, Goal, check_goal, goal_name
from .._solver.solution import solve

_STEPS_PER_STAGE = 1_000


@public
@dataclass(frozen=True)
class OddsReport:
    """What `odds_report` finds.

    Attributes:
        board: Where the turn starts.
        goal: What is played for in `odds`. With a `policy`, it serves only to name a target.
        odds: The chance of each final score.
        shut_goal: What is played for in `shut_chance`.
        shut_chance: The chance to shut the box.
        policy: The name of the policy that plays instead of the best play, if one does.
        details: The statistics of the play behind `odds`, if they were asked for.
    """

    board: Board
    goal: Goal
    odds: Odds
    shut_goal: Goal
    shut_chance: Value
    policy: str | None = None
    details: TurnStatistics | None = None

    @property
    def target_chance(self) -> Value | None:
        """The chance to reach the target of an `AtMost` goal; None for any other goal."""
        return self.odds.at_most(self.goal.target) if isinstance(self.goal, AtMost) else None

    def to_dict(self) -> shapes.OddsReportDict:
        """What `stb odds --json` prints. Each figure names the goal or the policy that plays."""
        played, odds = self._player(self.goal), self.odds.to_dict()
        asked: shapes.OddsOnRequestDict = {}
        if (target := self.target_chance) is not None:
            asked["at_most"] = {**played, "goal": goal_name(self.goal), **figure_dict(target)}
        if self.details is not None:
            asked["details"] = {**played, **self.details.to_dict()}
        return {
            **self.board.to_dict(),
            "exact": self.odds.exact,
            "shut": {**self._player(self.shut_goal), **figure_dict(self.shut_chance)},
            "score": {**played, **odds["mean"]},
            "distribution": {**played, "scores": odds["scores"], "deviation": odds["deviation"]},
            **asked,
        }

    def _player(self, goal: Goal) -> shapes.PlayedDict:
        if self.policy is None:
            return {"goal": goal_name(goal)}
        return {"goal": None, "policy": self.policy}

    def __repr__(self) -> str:
        return repr_of(self)


def odds_report(
    board: Board,
    goal: Goal | None = None,
    *,
    exact: bool = False,
    policy: PolicyLike | None = None,
    details: bool = False,
    progress: Progress | None = None,
) -> OddsReport:
    """The chance to shut and the chance of each score, under the best play for a goal.

    Args:
        board: Where the turn starts, such as `rules.board()`.
        goal: What to play for. Without one, the chance is that of playing to shut, and the scores
            are those of playing for the lowest score.
        exact: Whether to give Fractions in place of floats.
        policy: Plays instead of the best play. The only goal is then an `AtMost`, which asks for
            its chance to reach that target.
        details: Whether to add the `turn_statistics`.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The figures, each with the goal or the policy behind it.

    Raises:
        GoalError: If the goal is unknown, or doesn't go with a policy.
        PolicyError: If a policy is no `Policy`, or answers illegally.
        LimitError: If the rules are too large to solve as asked.

    Example:
        >>> round(stb.odds_report(stb.Rules().board()).shut_chance, 4)
        0.0976
    """
    rules = check_board(board).rules
    played = "score" if goal is None else check_goal(goal)
    check_options(None, progress)
    settled = None if policy is None else as_policy(policy)
    name = None if settled is None else policy_name(settled)
    if name and goal is not None and not isinstance(played, AtMost):
        raise GoalError(
            f"{name} plays its own way, so it can't play for the goal {goal_name(played)}: "
            "leave out the goal or the policy"
        )
    if details:
        check_analysis_size(board, settled, "statistics")
    solves_twice = goal is None and policy is None
    stages, numbers = 1 + (policy is None) + bool(details) + solves_twice, count()

    def next_stage() -> Progress | None:
        number = next(numbers)
        if progress is None:
            return None
        return lambda done, total: progress(
            (number * total + done) * _STEPS_PER_STAGE // total, stages * _STEPS_PER_STAGE
        )

    player = solve(rules, played, exact, progress=next_stage()) if settled is None else settled
    odds = score_odds(rules, player, board, exact, progress=next_stage())
    found = statistics_of(player, board, None, exact, next_stage()) if details else None
    if not solves_twice:
        return OddsReport(board, played, odds, played, odds.shut, name, found)
    del player  # On the largest boxes, each solution takes hundreds of megabytes.
    shut = solve(rules, "shut", exact, progress=next_stage()).value(board)
    return OddsReport(board, played, odds, "shut", shut, None, found)
