"""Random lines that shut the box, and small changes to them: the generator's raw material."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import xor
from typing import NamedTuple, TypeAlias, TypeVar

from ..._play.seeded_dice import STUDY_STREAM, absorb, draw
from ..._rules import turn
from ..._rules.dice import Roll
from ..._rules.labels import numbers_of
from ..._rules.table import Table

Item = TypeVar("Item")

_STEPS_PER_DEAL = 200
"""A deal that has tried this many boards is in a large dead end, and is better begun again."""
_WORK_PER_BOARD = 80


class RollAndMove(NamedTuple):
    roll: Roll
    move: int


Line: TypeAlias = list[RollAndMove]
"""Legal steps from the full board to the shut one."""


class Dealer:
    """Its lines depend on the rules, the seed and the stream alone."""

    def __init__(self, table: Table, seed: int, stream: int) -> None:
        self.table, self._key, self._draws = table, draw(seed, STUDY_STREAM, stream), 0
        rolls = [table.reduced(roll) for roll, _ in table.outcomes(table.dice)]
        self._rolls = [roll for roll in rolls if table.tile_sets(roll)]
        self.work = 0
        """What has been spent, in tests of a tile set."""

    @property
    def unshuttable(self) -> int:
        """The tiles that are in no move."""
        tiles = self.table.full
        for roll in self._rolls:
            for move in self.table.tile_sets(roll):
                tiles &= ~move
        return tiles

    def spend(self, boards: int, roll: Roll) -> None:
        """Count the work of finding the moves of some boards."""
        self.work += boards * (_WORK_PER_BOARD + len(self.table.tile_sets(roll)))

    def boards(self, line: Line) -> list[int]:
        """The board before each step, and after the last."""
        return list(accumulate((move for _, move in line), xor, initial=self.table.full))

    def cut(self, line: Line, open_tiles: int) -> tuple[int, int, list[Roll]]:
        """The study from the first step with so few tiles open: that step, its state, its rolls."""
        boards = self.boards(line)[:-1]
        cut = min(sum(board.bit_count() > open_tiles for board in boards), len(line) - 1)
        return cut, self._state_after(line[:cut]), [roll for roll, _ in line[cut:]]

    def _state_after(self, line: Line) -> int:
        table, state = self.table, turn.start(self.table)
        for roll, move in line:
            if table.has_twins:  # A step that was moved may hold the wrong ones of equal tiles.
                legal = {numbers_of(table, one): one for one in turn.moves(table, state, roll)}
                move = legal[numbers_of(table, move)]
            state = turn.after_move(table, state, roll, move)
        return state

    def _may_come_next(self, board: int, step: RollAndMove) -> bool:
        """Whether a step keeps to the rules of order, on a board that has its tiles open."""
        table = self.table
        may_open = board != table.full or bool(step.move & table.openers)
        return may_open and not table.uncovered(board ^ step.move)

    def deal(self) -> Line | None:
        """A new line, or None if this try finds none."""
        line = self._steps_between(self.table.full, 0)
        # Random play spends the low tiles first, which would leave few choices for the end.
        return line and self._reordered(line)

    def vary(self, line: Line, first: int) -> Line:
        """The line with a step from `first` on moved, and perhaps dealt again with a neighbour."""
        varied = list(line)
        step = varied.pop(first + self.below(len(line) - first))
        earliest = max(first - 1, 0)
        place = earliest + self.below(len(line) - earliest)
        varied.insert(place, step)
        boards = self.boards(varied)
        if not all(map(self._may_come_next, boards, varied)):
            varied, boards = list(line), self.boards(line)
        if self.below(3):
            end = min(place + 2 + self.below(2), len(line))
            place = min(place, max(end - 2, 0))
            varied[place:end] = self._steps_between(boards[place], boards[end]) or varied[place:end]
        return varied

    def _reordered(self, line: Line) -> Line:
        board, left, reordered = self.table.full, list(line), []
        while left:
            legal = [step for step in left if self._may_come_next(board, step)]
            reordered.append(legal[self.below(len(legal))])
            left.remove(reordered[-1])
            board ^= reordered[-1].move
        return reordered

    def _steps_between(self, start: int, end: int) -> Line | None:
        tried: set[int] = set()

        def steps_from(board: int) -> Line | None:
            if board == end:
                return []
            tried.add(board)
            for roll in self.shuffled(self._rolls):
                self.spend(1, roll)
                for move in self.shuffled(self.table.moves(board, roll)):
                    if len(tried) > _STEPS_PER_DEAL:
                        return None
                    if not move & end and board ^ move not in tried:
                        rest = steps_from(board ^ move)
                        if rest is not None:
                            return [RollAndMove(roll, move), *rest]
            return None

        return steps_from(start)

    def shuffled(self, items: Sequence[Item]) -> Iterator[Item]:
        left = list(items)
        while left:
            yield left.pop(self.below(len(left)))

    def below(self, count: int) -> int:
        self._draws += 1
        return absorb(self._key, self._draws) % count
