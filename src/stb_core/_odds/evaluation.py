"""Computing what a policy scores."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, overload

from .._base.blocks import Progress, check_options
from .._base.figures import Value
from .._base.forks import LateModule
from .._base.limits import MAX_EXACT_BOARDS
from .._play.policy import Policy, check_policy
from .._play.standings import Standings, check_standings
from .._rules.board import Board, check_board, state_of
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.exact import roll_denominator
from .odds import Odds
from .tabulation import END, flows, follows_plan, tabulate

if TYPE_CHECKING:
    from .plans import distribution
else:
    distribution = LateModule(".plans.distribution", __package__)


@overload
def evaluate(
    rules: Rules, policy: Policy, board: Board | None = ..., exact: Literal[False] = ...,
    *, standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[float]: ...  # fmt: skip
@overload
def evaluate(
    rules: Rules, policy: Policy, board: Board | None = ...,
    *, exact: Literal[True], standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[Fraction]: ...  # fmt: skip
@overload
def evaluate(
    rules: Rules, policy: Policy, board: Board | None, exact: Literal[True],
    *, standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[Fraction]: ...  # fmt: skip
@overload
def evaluate(
    rules: Rules, policy: Policy, board: Board | None = ..., exact: bool = ...,
    *, standings: Standings | None = ..., progress: Progress | None = ...,
    threads: int | None = ...,
) -> Odds[Value]: ...  # fmt: skip
def evaluate(
    rules: Rules,
    policy: Policy,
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
        policy: Makes the choices.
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
    table = table_of(rules)
    policy, standings = check_policy(policy), check_standings(standings)
    start = rules.board() if board is None else check_board(board, rules)
    threads = check_options(threads, progress)
    if follows_plan(policy, standings, exact):
        plan = policy._plan(rules)
        found: Any = distribution.plan_distribution(table, plan, state_of(start), threads, progress)
        return Odds(found, rules) if isinstance(found, dict) else Odds._unlisted(found, rules)
    if exact and table.earns_lives and table.board_count <= MAX_EXACT_BOARDS:
        roll_denominator(table)  # Refuses rules whose fractions would be too long.
    ended: dict[int, Any] = defaultdict(int)
    steps = tabulate(policy, start, standings, progress, exact=exact)
    certain, each_way = flows(table, steps, exact)
    for state, some in steps.items():
        if END in some:
            ended[table.score(state)] += each_way[state] * some[END]
    chances = {s: Fraction(part) / certain if exact else part for s, part in ended.items()}
    return Odds(chances, rules)
