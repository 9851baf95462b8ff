"""The starting totals that make a match most even."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .._base.blocks import Progress, check_options
from .._base.forks import LateModule
from .._play.policy import PolicyLike
from .._play.seeded_dice import check_seed
from .._play.standings import Ending
from .._players.hard import check_win_chances
from .._rules.rules import Rules
from .win_chances import MatchOdds, odds_of, seated_at

if TYPE_CHECKING:
    from . import evening_out, match_methods
else:
    evening_out = LateModule(".evening_out", __package__)
    match_methods = LateModule(".match_methods", __package__)


def handicap(
    rules: Rules,
    policies: Iterable[PolicyLike],
    rounds: int = 1,
    ending: Ending | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> MatchOdds[float]:
    """Find the starting totals that bring the highest and the lowest win chance closest together.

    Args:
        rules: The rules to play by.
        policies: One for each seat, in the order of play.
        rounds: How many turns each seat has.
        ending: An `Elimination`, an `UntilTotal` or a `FirstTo`, in place of `rounds`.
        seed: The seed of the dice, if the match has to be simulated.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        What `win_chances` gives for those `starting_totals`, the lowest of which is 0. Of equally
        even totals, it takes those with the lowest sum. A long search may stop once the win chances
        are within 2 points of each other. A simulated match may have more `games` than usual.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        GameError: If the seats, rounds, ending or seed make no game.
        LimitError: If the box is too large for win chances, the match too long to simulate, or
            the search too long to come that close.

    Example:
        >>> even = stb.handicap(stb.Rules(), [stb.Normal(), stb.Easy()])
        >>> even.starting_totals, round(even.shares[0], 3)
        ((14, 0), 0.486)
    """
    seated, start = seated_at(rules, policies, rounds, ending, None)
    seed = check_seed(seed)
    check_options(None, progress)
    if len(seated) == 1:
        return odds_of(rules, seated, start, None)
    check_win_chances(rules)
    match, result = evening_out.most_even(
        match_methods.Match(rules, seated, start, exact=False), seed, progress
    )
    return odds_of(rules, seated, match.start, result, match.note())
