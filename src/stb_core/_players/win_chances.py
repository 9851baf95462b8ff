"""Who wins a match, and how often."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .._base.blocks import Progress, check_options
from .._base.checks import items_of, whole_number
from .._base.errors import OptionError, PolicyError
from .._base.limits import MAX_SAFE_INTEGER, MAX_SEATS, MAX_SIMULATED_GAMES
from .._base.public import public
from .._rules.luck import MATCH_STREAM, check_seed, draw
from .._rules.policy import Policy, check_policy
from .._rules.rules import Rules
from .._rules.scoreboard import Scoreboard
from .._rules.seeded_turn import SeededTurn
from .._rules.standings import Ending
from .._rules.table import table_of


@public
@dataclass(frozen=True)
class MatchOdds:
    """Each seat's expected share of first place."""

    shares: tuple[float, ...]
    standard_errors: tuple[float, ...]
    """Of each share; 0 where the shares are computed."""
    games: int
    """How many games were simulated; 0 where the shares are computed."""

    @property
    def is_simulated(self) -> bool:
        """Whether the shares come from seeded games, because computing them isn't feasible."""
        return self.games > 0


def win_chances(
    rules: Rules,
    policies: Iterable[Policy],
    rounds: int = 1,
    ending: Ending | None = None,
    *,
    games: int = 2_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> MatchOdds:
    """The win chance of each seat, one for each policy.

    They are computed where that is feasible. Otherwise `games` games are simulated from `seed`.
    """
    table_of(rules)
    seated = [check_policy(one) for one in items_of(policies, "policies", PolicyError, MAX_SEATS)]
    start = Scoreboard.start(len(seated), rounds, ending, rules.instant_win)
    games = whole_number(games, "games", OptionError, 2, limit=MAX_SIMULATED_GAMES)
    seed = check_seed(seed)
    check_options(None, progress)
    from .computed import computed_shares

    shares = computed_shares(rules, seated, start) if len(seated) > 1 else [1.0]
    if shares is not None:
        return MatchOdds(tuple(shares), (0.0,) * len(seated), 0)
    sums, squares = [0.0] * len(seated), [0.0] * len(seated)
    for game in range(games):
        final = _play(rules, seated, start, draw(seed, MATCH_STREAM, game) & MAX_SAFE_INTEGER)
        for seat, share in enumerate(final.shares):
            sums[seat] += share
            squares[seat] += share**2
        if progress:
            progress(game + 1, games)
    means = tuple(total / games for total in sums)
    variances = (max(sq / games - mean**2, 0) for sq, mean in zip(squares, means, strict=True))
    return MatchOdds(means, tuple(math.sqrt(v / (games - 1)) for v in variances), games)


def _play(rules: Rules, policies: Sequence[Policy], state: Scoreboard, seed: int) -> Scoreboard:
    while not state.is_over:
        turn = SeededTurn(seed, state.round, state.seat)
        state = state.after(turn.play(policies[state.seat], rules, state.standings))
    return state
