"""The search of one study, over positions: a board, and how many rolls have been played.

A forward pass lists the positions that play can reach, and so finds the lowest score. A backward
pass then gives each position its `Prospect`, from those of the positions that its moves lead to.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .._rules.dice import Roll
from .._rules.table import Table, table_of
from .study import Study, check_study

_MOST_BOARDS_IN_PYTHON = 2**16
"""Up to here, searching in Python takes less time than importing numba."""


class Prospect(NamedTuple):
    """What lies ahead of a position. A best line is one that ends on the study's lowest score."""

    lines: int
    """How many best lines go on from here."""
    chance: float
    """The chance that random legal play follows one of them."""
    depth: int
    """Off the best lines, the most moves that can still be played. On them, the greatest depth
    of a position that one wrong move leads to, now or later."""


class Search(NamedTuple):
    """A searched study."""

    table: Table
    start: int
    rolls: Sequence[Roll]
    best_score: int
    prospect: Callable[[int, int], Prospect]
    """Of a reachable board, after that many rolls."""
    widths: Sequence[int]
    """How many boards are reachable after each number of rolls."""

    @property
    def solutions(self) -> int:
        return 0 if self.best_score else self.prospect(self.start, 0).lines

    def moves(self, board: int, played: int) -> list[int]:
        return self.table.moves(board, self.rolls[played]) if played < len(self.rolls) else []

    def best_moves(self, board: int, played: int) -> list[int]:
        moves = self.moves(board, played)
        return [move for move in moves if self.prospect(board ^ move, played + 1).lines]

    def best_lines(self) -> Iterator[tuple[int, ...]]:
        """In canonical order. No step is wasted, since only best moves are followed."""

        def continuing(board: int, line: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            moves = self.best_moves(board, len(line))
            if not moves:
                yield line
            for move in moves:
                yield from continuing(board ^ move, (*line, move))

        return continuing(self.start, ())


def search_study(study: Study) -> Search:
    return search(table_of(check_study(study).rules), study.board.mask, study.rolls)


def search(table: Table, start: int, rolls: Sequence[Roll]) -> Search:
    """For a checked board and checked rolls of all the dice."""
    if table.boards_within(start) <= _MOST_BOARDS_IN_PYTHON:
        return search_in_python(table, start, rolls)
    from .layers import search_compiled

    return search_compiled(table, start, rolls)


def search_in_python(table: Table, start: int, rolls: Sequence[Roll]) -> Search:
    layers: list[dict[int, list[int]]] = []
    boards = {start}
    for roll in rolls:
        layer = {board: [board ^ move for move in table.moves(board, roll)] for board in boards}
        layers.append(layer)
        boards = set().union(*layer.values())
    layers.append({board: [] for board in boards})

    if any(0 in layer for layer in layers):
        best_score, best_ends = 0, {0}
    else:
        ends = {end: table.score(end) for layer in layers for end in layer if not layer[end]}
        best_score = min(ends.values())
        best_ends = {end for end, score in ends.items() if score == best_score}

    prospects: list[dict[int, Prospect]] = [{} for _ in layers]
    for played, layer in reversed(list(enumerate(layers))):
        for board, afters in layer.items():
            if afters:
                prospect = _combined([prospects[played + 1][after] for after in afters])
            else:
                prospect = _BEST_END if board in best_ends else _WORSE_END
            prospects[played][board] = prospect

    def prospect_of(board: int, played: int) -> Prospect:
        return prospects[played][board]

    return Search(table, start, rolls, best_score, prospect_of, [len(layer) for layer in layers])


_BEST_END, _WORSE_END = Prospect(1, 1.0, 0), Prospect(0, 0.0, 0)


def _combined(afters: list[Prospect]) -> Prospect:
    # Not `sum`, whose rounding of floats depends on the version of Python.
    lines, chance, depth = 0, 0.0, 0
    for more_lines, more_chance, other_depth in afters:
        lines += more_lines
        chance += more_chance
        if other_depth > depth:
            depth = other_depth
    return Prospect(lines, chance / len(afters), depth + (not lines))
