"""The methods that say who wins a match."""

from __future__ import annotations

from typing import Any

import stb_core as stb

from .._base.limits import MAX_SEATS
from .method import method
from .parameters import Params, ending_of, flag_of, given, list_of, rules_of


@method("rules", "rounds", "elimination", "until", "games", "seed", "exact", needs=("policies",))
def win_chances(params: Params) -> dict[str, Any]:
    """Each seat's win chance in a match between policies, as from `stb match --json`."""
    rules, names = rules_of(params.get("rules")), list_of(params, "policies", MAX_SEATS)
    policies = [stb.policy_named(name) for name in names]
    settings = given(params, "rounds", "games", "seed")
    odds = stb.win_chances(
        rules, policies, ending=ending_of(params), exact=flag_of(params, "exact"), **settings
    )
    return odds.to_dict()


@method("rules", "seats", "shut_pays", "exact")
def stakes(params: Params) -> dict[str, Any]:
    """Each seat's expected gain in a round for stakes, as from `stb match --stakes --json`."""
    rules, settings = rules_of(params.get("rules")), given(params, "seats", "shut_pays")
    return stb.stakes(rules, exact=flag_of(params, "exact"), **settings).to_dict()
