"""Computing what a policy scores."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from .._base.blocks import Progress, check_options
from .._base.forks import LateModule
from .._base.limits import MAX_EXACT_BOARDS
from .._play.policy import Policy
from .._play.standings import Standings
from .._rules.board import Board, state_of
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.exact import roll_denominator
from .course import course_of, has_plan
from .odds import Odds

if TYPE_CHECKING:
    from .plans import distribution
else:
    distribution = LateModule(".plans.distribution", __package__)


def score_odds(
    rules: Rules,
    policy: Policy,
    board: Board | None = None,
    exact: bool = False,
    *,
    standings: Standings | None = None,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Odds[Any]:
    """`stb.evaluate`, for a settled policy and checked arguments."""
    table, start = table_of(rules), rules.board() if board is None else board
    threads = check_options(threads, progress)
    if not exact and has_plan(policy, standings):
        plan = policy._plan(rules)
        found: Any = distribution.plan_distribution(table, plan, state_of(start), threads, progress)
        return Odds(found, rules) if isinstance(found, dict) else Odds._unlisted(found, rules)
    if exact and table.earns_lives and table.board_count <= MAX_EXACT_BOARDS:
        roll_denominator(table)  # Refuses rules whose fractions would be too long.
    course = course_of(policy, start, standings, progress, exact=exact)
    by_score = defaultdict(list)
    for state, part in course.by_state(course.chain.forward(), course.chain.stuck_ways).items():
        by_score[table.score(state)].append(part)
    return Odds({score: course.total(parts) for score, parts in by_score.items()}, rules)
