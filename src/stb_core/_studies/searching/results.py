"""What the search of a study finds, whichever way it is searched."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..._rules import turn
from ..._rules.dice import Roll
from ..._rules.table import Table

if TYPE_CHECKING:  # A small study is searched without NumPy.
    from ..._solver.arrays import Floats, Ints


class Prospect(NamedTuple):
    """What lies ahead of a position. A best line is one that ends on the study's lowest score."""

    lines: int
    """How many best lines go on from here."""
    chance: float
    """The chance that random legal play follows one of them."""
    depth: int
    """Off the best lines, the most rolls that can still be played. On them, the greatest depth
    of a position that one wrong move leads to, now or later."""


class Layer(NamedTuple):
    """The states that some number of rolls can lead to, ascending, and their prospects."""

    states: Ints
    lines: Ints
    chances: Floats
    depths: Ints


class Step(NamedTuple):
    """What a roll can do: a move, or 0 for a miss that spends a life, and the state after it."""

    move: int
    after: int


class Search(NamedTuple):
    """A searched study."""

    table: Table
    start: int
    rolls: Sequence[Roll]
    best_score: int
    prospect: Callable[[int, int], Prospect]
    """Of a reachable state, after that many rolls."""
    widths: Sequence[int]
    """How many states are reachable after each number of rolls."""

    @property
    def solutions(self) -> int:
        return 0 if self.best_score else self.prospect(self.start, 0).lines

    def steps(self, state: int, played: int) -> list[Step]:
        if played == len(self.rolls):
            return []
        afters = turn.successors(self.table, state, self.rolls[played])
        return [Step((state ^ after) & self.table.full, after) for after in afters]

    def best_steps(self, state: int, played: int) -> list[Step]:
        steps = self.steps(state, played)
        return [step for step in steps if self.prospect(step.after, played + 1).lines]

    def best_lines(self) -> Iterator[tuple[Step, ...]]:
        """In canonical order. No work is wasted, since only best steps are followed."""

        def continuing(state: int, line: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
            steps = self.best_steps(state, len(line))
            if not steps:
                yield line
            for step in steps:
                yield from continuing(step.after, (*line, step))

        return continuing(self.start, ())
