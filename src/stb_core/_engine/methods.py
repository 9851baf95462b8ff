"""Every method of the engine."""

from __future__ import annotations

from typing import Any

import stb_core as stb

from .._base.public import shapes
from . import games, levels, positions, studies, versus
from .method import Method, method
from .parameters import Params
from .schema import read_schema

PROTOCOL_VERSION = 1


@method()
def about(params: Params) -> shapes.AboutDict:
    """The versions, and the names of the methods, presets and policies."""
    return {
        "version": stb.__version__,
        "protocol": PROTOCOL_VERSION,
        "methods": list(METHODS),
        "presets": list(stb.Rules.PRESETS),
        "policies": list(stb.policy_names()),
    }


@method()
def schema(params: Params) -> dict[str, Any]:
    """The JSON Schema of every request and result, as from `stb engine --schema`."""
    return read_schema()


METHODS: dict[str, Method] = {
    one.name: one
    for one in (
        about, schema,
        positions.describe, positions.moves, positions.pick, positions.choose, positions.hint,
        positions.odds,
        games.win_chances, games.handicap, games.stakes,
        games.new_game, games.play, games.review,
        levels.rate, levels.level_of, levels.cpu_for,
        studies.list_studies, studies.show_study, studies.solve_study, studies.explain_study,
        studies.generate_study, studies.play_study, studies.study_hint,
        versus.solve_versus, versus.versus_odds, versus.versus_hint,
        versus.new_versus, versus.play_versus, versus.review_versus,
    )
}  # fmt: skip
