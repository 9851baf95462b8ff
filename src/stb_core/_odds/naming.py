"""What a result calls a policy."""

from __future__ import annotations

import re
from typing import Any

from .._solver.built_in import is_built_in
from .._solver.goals import goal_name


def policy_name(policy: Any) -> str:
    """For the library's own, the name that the command line takes; for any other, its class's."""
    name = type(policy).__name__
    if not is_built_in(policy):
        return name
    if goal := getattr(policy, "goal", None):
        return goal_name(goal)
    return "-".join(re.findall("[A-Z][a-z]*", name.removesuffix("Policy"))).lower()
