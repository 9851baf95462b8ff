"""The steps of reasoning, in words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .._base.checks import listing
from .._base.wording import roll_text
from .reasoning import Inference
from .splitting import EqualRolls, EqualTiles, Position, Splitting

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def sentence_for(splitting: Splitting, position: Position, step: Inference) -> str:
    """What a step says, in the position that it is taken from."""
    need = step.need
    if step.kind == "dead-end":
        if isinstance(need, EqualTiles):
            return f"No roll can take the {need.number}."
        if not position.ways & need.ways:
            return f"Nothing makes {_roll(position, need, 'roll of ')}."
        return f"{_shortage(splitting, position, need)} between them."

    rolls, numbers = splitting.ways[step.way]
    roll, tiles = _roll(position, rolls), _tiles(numbers)
    if len(numbers) == 1:  # "The 9 takes the 9" would be a riddle.
        roll = _roll(position, rolls, "roll of ")
    if step.kind == "trial":
        return f"{roll.capitalize()} can't take {tiles}. Suppose it does:"
    if step.kind == "choice":
        return f"More than one split wins: let {roll} take {tiles}."
    if isinstance(need, EqualTiles):
        partners = list(numbers)
        partners.remove(need.number)
        company = f"with {_tiles(partners)}" if partners else "by itself"
        return f"Only {roll} can take the {need.number}, {company}."
    if (position.ways & need.ways).bit_count() > 1:
        return f"{_shortage(splitting, position, need)}, so one takes {tiles}."
    return f"{roll.capitalize()} can only take {tiles}."


def spare_rolls_sentence(used: int, total: int | None) -> str:
    """`total` is what the tiles add up to, where the rolls that are used must match it."""
    first = "the first roll" if used == 1 else f"the first {_count(used)} rolls"
    if total is None:
        return f"A win can't use more than {first}, so the rest are spare."
    verb = "does" if used == 1 else "do"
    return f"The tiles add up to {total}, as {verb} {first}, so the rest are spare."


def wrong_total_sentence(total: int) -> str:
    return f"The tiles add up to {total}, but the rolls, added up in order, never do."


def _shortage(splitting: Splitting, position: Position, rolls: EqualRolls) -> str:
    count = (splitting.rolls_owed(position) & rolls.rolls).bit_count()
    ways = (position.ways & rolls.ways).bit_count()
    plural = "" if ways == 1 else "s"
    return (
        f"The {_count(count)} rolls of {roll_text(rolls.roll)} have only {_count(ways)} way{plural}"
    )


def _roll(position: Position, rolls: EqualRolls, noun: str = "") -> str:
    """Such as "the 11" or, while another 11 is left, "an 11"."""
    name = "opening " * rolls.is_opening + noun + roll_text(rolls.roll)
    if (position.rolls & rolls.rolls).bit_count() == 1:
        return f"the {name}"
    return f"an {name}" if re.match(r"8|1[18]\b", name) else f"a {name}"


def _tiles(numbers: Sequence[int]) -> str:
    """Highest first, as in "the 5 and the 2" or "the 5 and two 2s"."""
    names = [
        f"the {number}" if (count := numbers.count(number)) == 1 else f"{_count(count)} {number}s"
        for number in sorted(set(numbers), reverse=True)
    ]
    return listing(names, "and")


def _count(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)
