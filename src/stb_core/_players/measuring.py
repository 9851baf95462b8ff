"""The level of any policy."""

from __future__ import annotations

import math

from .._odds.evaluation import score_odds
from .._play.policy import PolicyLike
from .._play.standings import Standings
from .._rules.rules import Rules
from .._rules.table import table_of
from .levels import scale_for
from .names import as_policy


def level_of(rules: Rules, policy: PolicyLike) -> float:
    """Compute a policy's level, from its turn as the first of two seats in one round.

    Args:
        rules: The rules to play by.
        policy: Makes the choices.

    Returns:
        0 for `RandomPolicy`, and 10 at the most. It is negative for a policy that does worse than
        random play, and 10 for every policy where no choice matters.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        LimitError: If the box is too large for levels.

    Example:
        >>> round(stb.level_of(stb.Rules(), stb.Normal()), 2)
        9.65
    """
    policy, scale = as_policy(policy), scale_for(rules)
    chances = score_odds(rules, policy, standings=Standings((0, 0), seat=0)).distribution
    shares = zip(table_of(rules).scores, scale.shares.tolist(), strict=True)
    loss = math.fsum(chances.get(s, 0) * (scale.highest_share - share) for s, share in shares)
    return scale.level(max(loss, 0))
