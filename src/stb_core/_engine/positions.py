"""The methods that answer a question about one board."""

from __future__ import annotations

import stb_core as stb

from .._base.figures import score_dict
from .._base.public import shapes
from .method import BOARD, method
from .parameters import (
    Params,
    board_of,
    flag_of,
    goal_of,
    is_exact,
    rivals_of,
    roll_of,
    rules_of,
    standings_of,
    tiles_of,
)


@method("rules")
def describe(params: Params) -> shapes.DescriptionDict:
    """The rules in full and in words, and the tile at each bit of a mask."""
    rules = rules_of(params.get("rules"))
    tiles = (stb.Move(rules, 1 << bit) for bit in range(len(rules.tiles)))
    return {
        "rules": rules.to_dict(),
        "description": rules.describe(),
        "tiles": [{"number": tile.tiles[0], "label": tile.labels[0]} for tile in tiles],
    }


@method(*BOARD, "roll")
def moves(params: Params) -> shapes.LegalMovesDict:
    """A board's score, the numbers of dice that it may throw, and the legal moves for a roll."""
    board = board_of(params)
    roll = roll_of(params.get("roll"), board.rules)
    legal = None if roll is None else [move.to_dict() for move in board.moves(roll)]
    return {**position_of(board, roll), "moves": legal}


def position_of(board: stb.Board, roll: stb.Roll | None) -> shapes.PositionDict:
    return {
        **board.to_dict(),
        **score_dict(board.score),
        "dice_options": list(board.dice_options),
        "roll": None if roll is None else listed(roll),
    }


def listed(roll: stb.Roll) -> shapes.Roll:
    return list(roll) if isinstance(roll, tuple) else roll


@method(*BOARD, "tiles", needs=("roll",))
def pick(params: Params) -> shapes.PickDict:
    """What a tile picker needs to show, given a roll and the tiles picked so far."""
    board = board_of(params)
    rules = board.rules
    picked = board.pick(roll_of(params["roll"], rules), tiles_of(params.get("tiles", ()), rules))
    return picked.to_dict()


@method(*BOARD, "roll", "standings", needs=("policy",))
def choose(params: Params) -> shapes.Choice:
    """A policy's move for a roll or, without a roll, its number of dice."""
    board, standings = board_of(params), standings_of(params)
    policy = stb.policy_named(params["policy"])
    if "roll" not in params:
        return {"dice": policy.choose_dice(board, standings)}
    return policy.choose_move(board, roll_of(params["roll"], board.rules), standings).to_dict()


@method(*BOARD, "roll", "goal", "standings", "rivals", "exact")
def hint(params: Params) -> shapes.HintDict:
    """Every choice, ranked, as from `stb hint --json`."""
    board = board_of(params)
    return stb.hint(
        board, roll_of(params.get("roll"), board.rules), goal_of(params), standings_of(params),
        exact=is_exact(params, board.rules), rivals=rivals_of(params),
    ).to_dict()  # fmt: skip


@method(*BOARD, "goal", "policy", "details", "exact")
def odds(params: Params) -> shapes.OddsReportDict:
    """The chance to shut and of each score, as from `stb odds --json`."""
    board = board_of(params)
    policy = stb.policy_named(params["policy"]) if "policy" in params else None
    exact = (
        flag_of(params, "exact") if isinstance(policy, stb.Cpu) else is_exact(params, board.rules)
    )
    details = flag_of(params, "details")
    report = stb.odds_report(board, goal_of(params), exact=exact, policy=policy, details=details)
    return report.to_dict()
