"""How a person can solve a study, as data and as sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..._base.checks import listing
from ..._base.errors import LimitError, StudyError
from ..._base.public import public, shapes
from ..._base.wording import roll_text
from ..._rules.board import Move, state_of
from ..._rules.dice import Roll, plain_roll, total_of
from ..._rules.table import table_of
from ..study import Study, check_study
from .reasoner import Inference, Reasoner
from .splitting import EqualRolls, EqualTiles, Splitting, Unsplit, why_no_splitting

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@public
@dataclass(frozen=True)
class StudyStep:
    """One step of an explanation.

    Attributes:
        kind: A roll that can be made in only one way, a tile that fits in only one way, a wrong way
            that is refuted, one of several ways that win, a contradiction, or rolls that no win
            uses.
        text: The step as a sentence.
        roll: The roll that takes `tiles` or, in a trial or a dead end, that can't.
        tiles: Their numbers, ascending. A dead end has the one tile that no roll can take, or none.
        steps: For a trial, the steps from the wrong way to a dead end.
    """

    kind: Literal["roll", "tile", "trial", "choice", "dead-end", "spare"]
    text: str
    roll: Roll | None = None
    tiles: tuple[int, ...] = ()
    steps: tuple[StudyStep, ...] = ()

    def to_dict(self) -> shapes.StudyStepDict:
        """Every field, ready for JSON."""
        return {
            "kind": self.kind,
            "text": self.text,
            "roll": None if self.roll is None else plain_roll(self.roll),
            "tiles": list(self.tiles),
            "steps": [step.to_dict() for step in self.steps],
        }

    def __str__(self) -> str:
        return _text_of([self])


@public
@dataclass(frozen=True, repr=False)
class StudyExplanation:
    """What `explain_study` found. Printed, it is a step to a line, with each trial indented.

    Attributes:
        study: The study that is explained.
        steps: They lead to a win or, if the study can't be won, to a dead end.
        moves: The win that the steps lead to, in the order of the rolls; empty if there is none.
    """

    study: Study
    steps: tuple[StudyStep, ...]
    moves: tuple[Move, ...]

    def to_dict(self) -> shapes.StudyExplanationDict:
        """What `stb study explain --json` prints: the study, the steps and the moves."""
        return {
            **self.study.to_dict(),
            "steps": [step.to_dict() for step in self.steps],
            "moves": [move.to_dict() for move in self.moves],
        }

    def __str__(self) -> str:
        return _text_of(self.steps)

    def __repr__(self) -> str:
        moves = ", ".join(map(str, self.moves)) or "none"
        return f"<StudyExplanation: steps {len(self.steps)}; moves {moves}>"


def explain_study(study: Study) -> StudyExplanation:
    """The steps by which a person can solve a study, or see that it can't be won.

    Args:
        study: The board and its rolls.

    Returns:
        The steps, as sentences and as data, and the win that they lead to.

    Raises:
        StudyError: If `study` is not a Study, or its rules make it more than a split of the tiles
            among the rolls, as two rows or lives can.
        LimitError: If the reasoning needs too much work.

    Example:
        >>> study = stb.Study(stb.Rules().board([1, 5, 7, 8]), [8, 7, 6])
        >>> [move.tiles for move in stb.explain_study(study).moves]
        [(8,), (7,), (1, 5)]
    """
    splitting = _splitting_of(check_study(study))
    steps = _counting_steps(study, splitting)
    if steps and steps[-1].kind == "dead-end":
        return StudyExplanation(study, steps, ())
    inferences = Reasoner(splitting).inferences()
    steps += _as_steps(splitting, splitting.start, inferences)
    is_won = splitting.splits(splitting.start) > 0
    return StudyExplanation(study, steps, _moves(study, splitting, inferences) if is_won else ())


def reason_for(study: Study, move: Move | None) -> str | None:
    """Why a first move wins or, without one, why nothing does; None if that can't be told."""
    try:
        if move is None:
            return str(explain_study(study))
        splitting = _splitting_of(study)
        inferences = Reasoner(splitting).inferences_for(splitting.way_of(0, move.tiles))
        steps = _as_steps(splitting, splitting.start, inferences)
    except (StudyError, LimitError):
        return None
    return _text_of(_counting_steps(study, splitting) + steps)


def _splitting_of(study: Study) -> Splitting:
    table = table_of(study.rules)
    if reason := why_no_splitting(table, state_of(study.board)):
        raise StudyError(f"this study can't be explained as a split of the tiles: {reason}")
    return Splitting(table, study.board.mask, study.rolls)


def _counting_steps(study: Study, splitting: Splitting) -> tuple[StudyStep, ...]:
    """What follows from totals alone: that some rolls are spare, or that none add up."""
    if study.board.is_shut:
        return ()
    total, used = None, splitting.most_rolls
    if splitting.ways_add_up:
        total = sum(study.board.tiles)
        if total != sum(map(total_of, study.rolls[:used])):
            text = f"The tiles add up to {total}, but the rolls, added up in order, never do."
            return (StudyStep("dead-end", text),)
    if used < len(study.rolls):
        return (StudyStep("spare", _spare_rolls_sentence(used, total)),)
    return ()


def _as_steps(
    splitting: Splitting, position: Unsplit, inferences: Sequence[Inference]
) -> tuple[StudyStep, ...]:
    steps = []
    for inference in inferences:
        steps.append(_as_step(splitting, position, inference))
        position = inference.applied(splitting, position)
    return tuple(steps)


def _as_step(splitting: Splitting, position: Unsplit, inference: Inference) -> StudyStep:
    kind, need, way, refutation = inference
    text = _sentence_for(splitting, position, inference)
    if kind == "dead-end":
        if isinstance(need, EqualRolls):
            return StudyStep(kind, text, roll=need.roll)
        return StudyStep(kind, text, tiles=(need.number,))
    rolls, numbers = splitting.ways[way]
    if kind == "sure":
        return StudyStep(
            "roll" if isinstance(need, EqualRolls) else "tile", text, rolls.roll, numbers
        )
    steps = _as_steps(splitting, splitting.take(position, way), refutation)
    return StudyStep(kind, text, rolls.roll, numbers, steps)


def _moves(study: Study, splitting: Splitting, inferences: Sequence[Inference]) -> tuple[Move, ...]:
    position, numbers_by_place = splitting.start, {}
    for inference in inferences:
        if inference.kind != "trial":
            place = splitting.place_taking(position, inference.way)
            numbers_by_place[place] = splitting.ways[inference.way].numbers
        position = inference.applied(splitting, position)
    board, moves = study.board, []
    for place, numbers in sorted(numbers_by_place.items()):
        moves.append(board.move(numbers, study.rolls[place]))
        board = board.shut(moves[-1])
    return tuple(moves)


def _text_of(steps: Sequence[StudyStep]) -> str:
    def lines(steps: Sequence[StudyStep], indent: str) -> Iterator[str]:
        for step in steps:
            yield indent + step.text
            yield from lines(step.steps, indent + "  ")

    return "\n".join(lines(steps, ""))


def _sentence_for(splitting: Splitting, position: Unsplit, step: Inference) -> str:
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


def _spare_rolls_sentence(used: int, total: int | None) -> str:
    """`total` is what the tiles add up to, where the rolls that are used must match it."""
    first = "the first roll" if used == 1 else f"the first {_count(used)} rolls"
    if total is None:
        return f"A win can't use more than {first}, so the rest are spare."
    verb = "does" if used == 1 else "do"
    return f"The tiles add up to {total}, as {verb} {first}, so the rest are spare."


def _shortage(splitting: Splitting, position: Unsplit, rolls: EqualRolls) -> str:
    count = (splitting.rolls_owed(position) & rolls.rolls).bit_count()
    ways = (position.ways & rolls.ways).bit_count()
    plural = "" if ways == 1 else "s"
    return (
        f"The {_count(count)} rolls of {roll_text(rolls.roll)} have only {_count(ways)} way{plural}"
    )


def _roll(position: Unsplit, rolls: EqualRolls, noun: str = "") -> str:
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
