"""What a policy does in one turn: the odds of each score, and where the turn goes."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal, overload

from .._base.blocks import Progress, check_options
from .._base.figures import Value
from .._odds.evaluation import score_odds
from .._odds.odds import Odds
from .._odds.statistics import TurnStatistics, statistics_of
from .._play.policy import PolicyLike
from .._play.standings import Standings, check_standings
from .._players.names import as_policy
from .._rules.board import Board, check_board
from .._rules.rules import Rules
from .._rules.table import table_of


@overload
def evaluate(
    rules: Rules, policy: PolicyLike, board: Board | None = ..., exact: Literal[False] = ...,
    *, standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[float]: ...  # fmt: skip
@overload
def evaluate(
    rules: Rules, policy: PolicyLike, board: Board | None = ...,
    *, exact: Literal[True], standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[Fraction]: ...  # fmt: skip
@overload
def evaluate(
    rules: Rules, policy: PolicyLike, board: Board | None, exact: Literal[True],
    *, standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[Fraction]: ...  # fmt: skip
@overload
def evaluate(
    rules: Rules, policy: PolicyLike, board: Board | None = ..., exact: bool = ...,
    *, standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[Value]: ...  # fmt: skip
def evaluate(
    rules: Rules,
    policy: PolicyLike,
    board: Board | None = None,
    exact: bool = False,
    *,
    standings: Standings | None = None,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Odds:
    """Compute the distribution of a policy's final score.

    A random policy's probabilities are weighed, never sampled.

    Args:
        rules: The rules to play by.
        policy: Makes the choices: a name, a function or a `Policy`.
        board: Where the turn starts; by default, on the full board.
        exact: Whether to give Fractions in place of floats.
        standings: Shown to the policy at each choice.
        progress: Called with `(done, total)` as the work goes on.
        threads: The most to use; by default, one for each processor. It never changes the result.

    Returns:
        The chance of each final score.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        BoardError: If the board is of other rules.
        LimitError: If the rules have too many boards for this policy, or for fractions.

    Example:
        >>> odds = stb.evaluate(stb.Rules(), stb.HighTile())
        >>> round(odds.mean, 2), round(odds.shut, 4)
        (11.24, 0.0948)
    """
    start, settled = start_of(rules, board), as_policy(policy)
    standings = check_standings(standings)
    return score_odds(
        rules, settled, start, exact, standings=standings, progress=progress, threads=threads
    )


@overload
def turn_statistics(
    rules: Rules, policy: PolicyLike, board: Board | None = ..., exact: Literal[False] = ...,
    *, standings: Standings | None = ..., progress: Progress | None = ...,
) -> TurnStatistics[float]: ...  # fmt: skip
@overload
def turn_statistics(
    rules: Rules, policy: PolicyLike, board: Board | None = ...,
    *, exact: Literal[True], standings: Standings | None = ..., progress: Progress | None = ...,
) -> TurnStatistics[Fraction]: ...  # fmt: skip
@overload
def turn_statistics(
    rules: Rules, policy: PolicyLike, board: Board | None = ..., exact: bool = ...,
    *, standings: Standings | None = ..., progress: Progress | None = ...,
) -> TurnStatistics[Value]: ...  # fmt: skip
def turn_statistics(
    rules: Rules,
    policy: PolicyLike,
    board: Board | None = None,
    exact: bool = False,
    *,
    standings: Standings | None = None,
    progress: Progress | None = None,
) -> TurnStatistics:
    """Compute where a policy's turn goes.

    A random policy's probabilities are weighed, never sampled.

    Args:
        rules: The rules to play by.
        policy: Makes the choices: a name, a function or a `Policy`.
        board: Where the turn starts; by default, on the full board.
        exact: Whether to give Fractions in place of floats.
        standings: Shown to the policy at each choice.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The chance of each board and of each tile staying open, and the mean number of rolls.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        BoardError: If the board is of other rules.
        LimitError: If play can reach too many boards or rolls.
    """
    start, settled = start_of(rules, board), as_policy(policy)
    check_options(None, progress)
    return statistics_of(settled, start, check_standings(standings), exact, progress)


def start_of(rules: Rules, board: Board | None) -> Board:
    table_of(rules)
    return rules.board() if board is None else check_board(board, rules)
