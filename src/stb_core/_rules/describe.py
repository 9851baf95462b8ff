"""Rules in plain sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._base.checks import listing
from .dice import dice_text
from .settings import MoveRule, OneDie, Scoring

if TYPE_CHECKING:
    from .rules import Rules

_MOVES = {
    MoveRule.ANY: "Shut any open tiles that add up to the roll",
    MoveRule.SIMPLE: "Shut the tile of the total, or the tiles of both faces if they differ",
    MoveRule.THAI: "Shut exactly one tile: either face or the total",
}
_SCORES = {
    Scoring.SUM: "the sum of the open tiles",
    Scoring.DIGITS: "the open tiles read as one number, lowest first",
    Scoring.COUNT: "the number of open tiles",
}


def describe(rules: Rules) -> str:
    limit = ""
    if rules.max_tiles is not None and rules.moves is not MoveRule.THAI:
        limit = f", at most {rules.max_tiles} at a time"
    double = ", with front tiles counting double" if rules.rows == 2 else ""
    sentences = [
        *_tiles(rules),
        *_dice(rules),
        f"{_MOVES[rules.moves]}{limit}.",
        f"When no move is possible, the turn ends and scores {_SCORES[rules.scoring]}{double}.",
        "The lowest score is best, and a shut box scores 0.",
    ]
    if rules.instant_win:
        sentences.append("Shutting the box wins the whole game at once.")
    return " ".join(sentences)


def _tiles(rules: Rules) -> list[str]:
    front = sorted(set(rules.tiles))
    run = len(front) > 2 and front[-1] - front[0] == len(front) - 1
    numbers = f"{front[0]} to {front[-1]}" if run else listing(front, "and")
    sentences = [f"The box has {'tiles' if len(front) > 1 else 'the tile'} {numbers}."]
    if rules.rows == 2:
        sentences += [
            "The same numbers stand behind them in reverse.",
            "A back tile can be shut with or after the tile in front of it.",
        ]
    return sentences


def _dice(rules: Rules) -> list[str]:
    faces = "" if rules.faces == 6 else f" numbered 1 to {rules.faces}"
    sentences = [f"Roll {dice_text(rules.dice)}{faces}."]
    if rules.dice > 1 and rules.one_die is not OneDie.NEVER:
        tile = "exposed tile" if rules.rows == 2 else "tile"
        if rules.one_die.by_total:
            when = f"When the open {tile}s add up to {rules.faces} or less"
        else:
            when = f"Once no {tile} above {rules.faces} is open"
        verb = "must" if rules.one_die.is_required else "may"
        sentences.append(f"{when.replace('open exposed', 'exposed')}, you {verb} roll one die.")
    return sentences
