"""The methods of head-to-head play. Each imports it when called, since it loads NumPy."""

from __future__ import annotations

from typing import TYPE_CHECKING

import stb_core as stb

from .._base.forks import LateModule
from .._base.limits import MAX_SEATS
from .._base.public import shapes
from .games import outcomes_of, policies_of, save_text
from .method import method
from .parameters import (
    Params,
    board_of,
    checked,
    each_of,
    given,
    list_of,
    roll_of,
    rules_of,
    save_of,
)

if TYPE_CHECKING:
    from stb_core import versus
    from stb_core.versus import Form
else:
    versus = LateModule("stb_core.versus")


@method("rules", needs=("form",))
def solve_versus(params: Params) -> shapes.VersusSolutionDict:
    """Two seats' win chances head to head under best play, as from `stb versus FORM --json`."""
    return versus.solve(_form(params)).to_dict()


@method("rules", "games", "seed", needs=("form", "policies"))
def versus_odds(params: Params) -> shapes.VersusOddsDict:
    """Each policy's win chance head to head, as from `stb versus FORM POLICY... --json`."""
    form, policies = _form(params), policies_of(params)
    odds = versus.win_chances(form, policies, **given(params, "games", "seed"))
    return {"form": form.name, **odds.to_dict()}


@method("rules", "boards", "roll", "seat", "ended", needs=("form",))
def versus_hint(params: Params) -> shapes.VersusHintDict:
    """Every choice head to head, ranked, as from `stb versus --boards ... --json`."""
    form = _form(params)
    roll = roll_of(params.get("roll"), form.rules)
    return versus.hint(form, _boards(params), roll, **given(params, "seat", "ended")).to_dict()


@method("rules", "players", "seed", "boards", "seat", "ended", needs=("form",))
def new_versus(params: Params) -> shapes.SavedVersusDict:
    """Start a head-to-head game, from any position."""
    setup = given(params, "players", "seed", "seat", "ended")
    game = versus.Game(_form(params), boards=_boards(params), **setup)
    return {"save": save_text(game), **game.to_dict()}


@method("actions", needs=("save",))
def play_versus(params: Params) -> shapes.PlayedVersusDict:
    """Take some actions in a saved head-to-head game: all of them or, if one is refused, none."""
    game = versus.Game.from_json(save_of(params))
    outcomes = outcomes_of(game, params)
    return {"save": save_text(game), **game.to_dict(), "outcomes": outcomes}


@method(needs=("save",))
def review_versus(params: Params) -> shapes.ReviewDict:
    """The luck and the mistakes of a saved head-to-head game, in win chance."""
    return versus.review(versus.Game.from_json(save_of(params))).to_dict()


def _form(params: Params) -> Form:
    return versus.form_named(params["form"], rules_of(params.get("rules")))


def _boards(params: Params) -> list[stb.Board] | None:
    def board(written: object) -> stb.Board:
        parts = written if isinstance(written, dict) else {"open": written}
        return board_of(given(params, "rules") | checked(parts, "a board", (), ("open", "mask")))

    if "boards" not in params:
        return None
    return each_of(list_of(params, "boards", MAX_SEATS), "boards", board)
