"""The methods that measure a level, or find one."""

from __future__ import annotations

import stb_core as stb

from .._base.limits import MAX_ACTIONS
from .._base.policy_names import level_name
from .._base.public import shapes
from .method import method
from .parameters import LENGTH, Params, each_of, ending_of, given, list_of, rules_of, save_of


@method("rules", needs=("policy",))
def level_of(params: Params) -> shapes.LevelDict:
    """A policy's level, computed."""
    return {
        "level": stb.level_of(rules_of(params.get("rules")), stb.policy_named(params["policy"]))
    }


@method("rules", "win_chance", *LENGTH, needs=("rival",))
def cpu_for(params: Params) -> shapes.CpuDict:
    """The level that has a win chance against a rival, averaged over who starts."""
    rules, rival = rules_of(params.get("rules")), stb.policy_named(params["rival"])
    settings = given(params, "win_chance", "rounds")
    level = stb.cpu_for(rules, rival, ending=ending_of(params), **settings).level
    return {"level": level, "policy": level_name(level)}


@method("player", "costliest", needs=("saves",))
def rate(params: Params) -> shapes.RatingDict:
    """A player's level in some saved games, as one of the ratings of `stb rate --json`."""
    saves = list_of(params, "saves", MAX_ACTIONS)
    games = each_of(saves, "saves", lambda save: stb.load(save_of({"save": save})))
    return stb.rate(games, **given(params, "player", "costliest")).to_dict()
