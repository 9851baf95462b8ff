"""Rules in plain sentences."""

from __future__ import annotations

from ..._base.checks import listing
from ..._base.wording import dice_text
from ..dice import Die, plain_die
from ..settings import ONLY_SUM, MoveRule, OneDie, Operation, Scoring, Settings

_MOVES = {
    MoveRule.ANY: "Shut any open tiles that add up to the roll",
    MoveRule.SIMPLE: "Shut the tile of the total, or the tiles of both faces if they differ",
    MoveRule.THAI: "Shut exactly one tile: either face or the total",
    MoveRule.FACES: "Shut the tile of either face, the tiles of both, or the tile of the total",
}
_RESULTS = {
    Operation.SUM: "their sum",
    Operation.DIFFERENCE: "their difference",
    Operation.PRODUCT: "their product",
    Operation.QUOTIENT: "their quotient (if it is whole)",
    Operation.FACE: "either face",
}
_SCORES = {
    Scoring.SUM: "the sum of the open tiles",
    Scoring.DIGITS: "the open tiles read as one number, lowest first",
    Scoring.COUNT: "the number of open tiles",
}


def describe(rules: Settings) -> str:
    ends = " and no life is left" if rules.lives or rules.doubles_earn_life else ""
    sentences = [
        *how_to_move(rules),
        *_lives(rules),
        *how_to_score(rules, f"When no move is possible{ends}, the turn ends and scores"),
        "The lowest score is best, and a shut box scores 0.",
    ]
    if rules.instant_win:
        sentences.append("Shutting the box wins the whole game at once.")
    return " ".join(sentences)


def how_to_move(rules: Settings) -> list[str]:
    return [*_tiles(rules), *_dice(rules), *_moves(rules)]


def how_to_score(rules: Settings, opening: str) -> list[str]:
    double = ", with front tiles counting double" if rules.rows == 2 else ""
    return [
        f"{opening} {_SCORES[rules.scoring]}{double}.",
        *(f"The {number} counts as {points}." for number, points in rules.points.items()),
    ]


def _tiles(rules: Settings) -> list[str]:
    front = rules.tiles[: len(rules.tiles) // rules.rows]
    run = len(front) > 2 and front == tuple(range(front[0], front[-1] + 1))
    numbers = f"{front[0]} to {front[-1]}" if run else listing(front, "and")
    sentences = [f"The box has {'tiles' if len(front) > 1 else 'the tile'} {numbers}."]
    if rules.rows == 2:
        sentences += [
            "The same numbers stand behind them in reverse.",
            "A back tile can be shut with or after the tile in front of it.",
        ]
    return sentences


def _dice(rules: Settings) -> list[str]:
    count, highest = len(rules.dice), rules.dice[0][-1][0]
    if len(set(rules.dice)) > 1:
        sentences = [f"Roll {count} dice: {'; '.join(f'one {_die(die)}' for die in rules.dice)}."]
    else:
        kind = "" if rules.dice[0] == plain_die(6) else f" {_die(rules.dice[0])}"
        sentences = [f"Roll {dice_text(count)}{kind}."]
    if count > 1 and rules.one_die is not OneDie.NEVER:
        tile = "exposed tile" if rules.rows == 2 else "tile"
        if rules.one_die.by_total:
            when = f"When the open {tile}s add up to {rules.low_total or highest} or less"
        else:
            when = f"Once no {tile} above {highest} is open"
        verb = "must" if rules.one_die.is_required else "may"
        one = "one die" if len(set(rules.dice)) == 1 else "the first die alone"
        sentences.append(f"{when.replace('open exposed', 'exposed')}, you {verb} roll {one}.")
    return sentences


def _die(die: Die) -> str:
    if die == plain_die(len(die)):
        return f"numbered 1 to {len(die)}"
    faces, weights = zip(*die, strict=True)
    loaded = f" in the proportions {':'.join(map(str, weights))}" if max(weights) > 1 else ""
    return f"showing {listing(faces)}{loaded}"


def _moves(rules: Settings) -> list[str]:
    rule = "Shut tiles that this game's own table of moves allows for the roll"
    if rules.operations != ONLY_SUM:
        results = listing(_RESULTS[operation] for operation in rules.operations)
        rule = f"From the two faces take {results}, and shut open tiles that add up to it"
    elif isinstance(rules.moves, MoveRule):
        rule = _MOVES[rules.moves]
    if rules.max_tiles is not None and rules.moves is not MoveRule.THAI:
        rule += f", at most {rules.max_tiles} at a time"
    sentences = [f"{rule}."]
    if rules.opening_tile:
        sentences.append(f"The first move must include the {rules.opening_tile}.")
    if rules.unlucky:
        sentences.append(f"A total of {listing(rules.unlucky)} is unlucky, and has no move.")
    return sentences


def _lives(rules: Settings) -> list[str]:
    sentences = []
    if rules.lives:
        lives = "1 life" if rules.lives == 1 else f"{rules.lives} lives"
        sentences.append(f"Each turn starts with {lives}.")
    if rules.doubles_earn_life:
        alike = "A double" if len(rules.dice) == 2 else "A roll with all the dice alike"
        sentences.append(f"{alike} earns a life before it is played.")
    return sentences and [*sentences, "A roll with no move spends a life, and you roll again."]
