"""The methods that play a game or weigh a match. The engine keeps nothing: a game is its save."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import stb_core as stb

from .._base.checks import one_of, show
from .._base.limits import MAX_ACTIONS, MAX_SAVE_LENGTH, MAX_SEATS
from .._base.public import shapes
from .method import method
from .parameters import (
    ENDINGS,
    LENGTH,
    Params,
    at_most_one,
    checked,
    day_of,
    each_of,
    ending_of,
    flag_of,
    game_of,
    given,
    goal_of,
    list_of,
    move_of,
    rivals_of,
    roll_of,
    rules_of,
)

if TYPE_CHECKING:
    from stb_core import versus

ACTIONS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "roll": ((), ("dice",)),
    "enter_roll": (("roll",), ()),
    "shut": ((), ("tiles", "mask", "reopens")),
    "give_up": ((), ()),
    "step": (("policy",), ()),
    "play_turn": (("policy",), ()),
    "hint": ((), ("goal", "rivals")),
    "undo": ((), ()),
    "restart": ((), ()),
}
"""The fields that each action needs, and those that it may have. Each is a method of `Game`."""
_SHORTEST_ACTION = len('{"shut":1},')


@method("rules", "players", *LENGTH, "seed", "day", "starting_totals")
def new_game(params: Params) -> shapes.SavedGameDict:
    """Start a game or, with `day`, that day's daily game."""
    seating = given(params, "players", "rounds")
    if "day" in params:
        for fixed in ("rules", *ENDINGS, "seed", "starting_totals"):
            at_most_one(params, "day", fixed)
        game = stb.Game.daily(day_of(params), **seating)
    else:
        settings = seating | given(params, "seed", "starting_totals")
        game = stb.Game(rules_of(params.get("rules")), **settings, ending=ending_of(params))
    return {"save": save_text(game), **game.to_dict()}


@method("actions", needs=("save",))
def play(params: Params) -> shapes.PlayedGameDict:
    """Take some actions in a saved game: all of them or, if one is refused, none."""
    game = game_of(params)
    outcomes = outcomes_of(game, params)
    return {"save": save_text(game), **game.to_dict(), "outcomes": outcomes}


@method("rivals", "win_chances", needs=("save",))
def review(params: Params) -> shapes.ReviewDict:
    """The luck and the mistakes of a saved game, as from `stb review --json`."""
    wanted = flag_of(params, "win_chances") if "win_chances" in params else None
    return stb.review(game_of(params), rivals=rivals_of(params), win_chances=wanted).to_dict()


@method("rules", *LENGTH, "games", "seed", "exact", "starting_totals", needs=("policies",))
def win_chances(params: Params) -> shapes.MatchOddsDict:
    """Each seat's win chance in a match between policies, as from `stb match --json`."""
    rules, policies = rules_of(params.get("rules")), policies_of(params)
    settings = given(params, "rounds", "games", "seed", "starting_totals")
    odds = stb.win_chances(
        rules, policies, ending=ending_of(params), exact=flag_of(params, "exact"), **settings
    )
    return odds.to_dict()


@method("rules", *LENGTH, "seed", needs=("policies",))
def handicap(params: Params) -> shapes.MatchOddsDict:
    """The most even starting totals for a match, as from `stb match --handicap --json`."""
    rules, settings = rules_of(params.get("rules")), given(params, "rounds", "seed")
    return stb.handicap(rules, policies_of(params), ending=ending_of(params), **settings).to_dict()


@method("rules", "seats", "shut_pays", "exact", "starting_totals")
def stakes(params: Params) -> shapes.StakesDict:
    """Each seat's expected gain in a round for stakes, as from `stb match --stakes --json`."""
    rules, settings = (
        rules_of(params.get("rules")),
        given(params, "seats", "shut_pays", "starting_totals"),
    )
    return stb.stakes(rules, exact=flag_of(params, "exact"), **settings).to_dict()


def policies_of(params: Params) -> list[stb.Policy]:
    return [stb.policy_named(name) for name in list_of(params, "policies", MAX_SEATS)]


def outcomes_of(game: stb.Game | versus.Game, params: Params) -> list[Any]:
    """Take the actions."""
    actions = list_of(params, "actions", MAX_ACTIONS)
    return each_of(actions, "actions", lambda action: _take(game, action))


def _take(game: stb.Game | versus.Game, action: object) -> dict[str, Any]:
    if not isinstance(action, dict) or "action" not in action:
        raise stb.OptionError(
            f'expected an object such as {{"action": "roll"}}, not {show(action)}'
        )
    name = one_of(action["action"], ACTIONS, "action", stb.OptionError)
    needed, optional = ACTIONS[name]
    fields = checked(action, name, ("action", *needed), optional)
    before = len(game.actions)
    match name:
        case "roll":
            game.roll(fields.get("dice"))
        case "enter_roll":
            game.enter_roll(roll_of(fields["roll"], game.rules))
        case "shut":
            tiles = move_of(given(fields, "tiles", "mask"), game.rules)
            if not flag_of(fields, "reopens"):
                game.shut(tiles)
            elif isinstance(game, stb.Game):
                raise stb.OptionError("reopens is for Canoga: start one with new_versus")
            else:
                game.reopen(tiles)
        case "give_up" if isinstance(game, stb.Game):
            game.give_up()
        case "give_up":
            raise stb.OptionError("give_up ends a turn on its score, so it isn't for head to head")
        case "step":
            game.step(stb.policy_named(fields["policy"]))
        case "play_turn":
            game.play_turn(stb.policy_named(fields["policy"]))
        case "hint" if isinstance(game, stb.Game):
            return {"hint": game.hint(goal_of(fields), rivals=rivals_of(fields)).to_dict()}
        case "hint":
            checked(fields, "a head-to-head hint", ("action",), ())
            return {"hint": game.hint().to_dict()}
        case "undo":
            return {"undone": game.undo().to_dict()}
        case _:
            game.restart()
    taken = game.actions
    _check_save_length(len(taken) * _SHORTEST_ACTION)  # Before a turn of millions is written out.
    return {"events": [event.to_dict() for event in taken[before:]]}


def _check_save_length(least: int) -> None:
    if least > MAX_SAVE_LENGTH:
        raise stb.LimitError(
            f"the save would be {least:,} bytes or more, "
            f"but the engine's limit is {MAX_SAVE_LENGTH:,}"
        )


def save_text(game: stb.Game | versus.Game) -> str:
    """The program that runs the engine keeps the game, so it gets what `to_dict` leaves out."""
    save = game.to_json()
    _check_save_length(len(save))
    return save
