"""What seeing every roll in advance is worth.

A player with foresight wins if any line does. So what matters after some rolls is the set of all
the boards that they can lead to, and rolls that lead to the same set are counted together. A set
is one integer with a bit for each board, so that a move is applied to all its boards at once.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple, TypeAlias

from .._base.errors import LimitError
from .._base.public import public
from .._base.shapes import figure_dict
from .._rules.board import Board, check_board
from .._rules.rules import Rules
from .._rules.subsets import bits_of
from .._rules.table import Outcome, Table, table_of
from .limits import MAX_FORESIGHT_TILES, MAX_FORESIGHT_WORK

# Python's overheads, so that the limit on work stands for much the same time under any rules.
_STEPS_PER_ROLL = 8
_WORDS_PER_STEP = 24

_Outcomes: TypeAlias = dict[tuple[int, ...], Outcome]


@public
@dataclass(frozen=True)
class Foresight:
    """The exact chances to shut the box, always throwing all the dice."""

    with_foresight: Fraction
    """With every roll in view: the chance that random rolls make a study that can be won."""
    without_foresight: Fraction
    """With the best play, seeing one roll at a time."""

    def to_dict(self) -> dict[str, Any]:
        """Each chance as a float and as a fraction, ready for JSON."""
        return {
            "with_foresight": figure_dict(self.with_foresight),
            "without_foresight": figure_dict(self.without_foresight),
        }


class _Shift(NamedTuple):
    """A move on a set of boards: keep those that allow it, and lower each by its tiles."""

    allowed: int
    by: int


def foresight(rules: Rules, board: Board | None = None) -> Foresight:
    """The chance to shut a board, by default the full one, with and without the rolls in view."""
    table = table_of(rules)
    start = table.full if board is None else check_board(board, rules).mask
    if start.bit_count() > MAX_FORESIGHT_TILES:
        raise LimitError(
            f"the board has {start.bit_count()} open tiles, but the limit for foresight is "
            f"{MAX_FORESIGHT_TILES}: give a board with fewer"
        )
    outcomes = _outcomes_by_moves(table, start)
    return Foresight(_chance_in_view(table, start, outcomes), _chance_blind(table, start, outcomes))


def _chance_in_view(table: Table, start: int, outcomes: _Outcomes) -> Fraction:
    shifts = _shifts(table, start, set().union(*outcomes))
    shuttable = _shuttable(shifts, start.bit_count())
    steps_per_set = 1 + len(shifts) + sum(len(moves) + _STEPS_PER_ROLL for moves in outcomes)
    words_per_step = _WORDS_PER_STEP + 2 ** start.bit_count() // 64
    sets_left = MAX_FORESIGHT_WORK // (steps_per_set * words_per_step)

    sets = {1 << (2 ** start.bit_count() - 1): 1}  # Each set, and how many sequences lead to it.
    won, all_ways = 0, 1
    while sets:
        earlier, sets = sets, defaultdict(int)
        sets_left -= len(earlier)
        for boards, reached in earlier.items():
            if boards & 1:  # The shut box is among them.
                won += reached
                continue
            moved = {move: (boards & allowed) >> by for move, (allowed, by) in shifts.items()}
            for moves, (_, ways) in outcomes.items():
                if after := reduce(or_, filter(None, map(moved.get, moves)), 0) & shuttable:
                    sets[after] += reached * ways
            if len(sets) > sets_left:
                raise LimitError(
                    "foresight from this board needs more work than the limit, "
                    f"{MAX_FORESIGHT_WORK:,} word operations: give a board with fewer open tiles"
                )
        won, all_ways = won * table.all_ways, all_ways * table.all_ways
    return Fraction(won, all_ways)


def _outcomes_by_moves(table: Table, start: int) -> _Outcomes:
    """Rolls are alike if the tiles of `start` give them the same moves."""
    outcomes: _Outcomes = {}
    for roll, ways in table.outcomes(table.dice):
        if moves := tuple(move for move in table.tile_sets(roll) if move & start == move):
            outcomes[moves] = Outcome(
                roll, ways + (outcomes[moves].ways if moves in outcomes else 0)
            )
    return outcomes


def _shifts(table: Table, start: int, moves: set[int]) -> dict[int, _Shift]:
    """Boards are numbered by the open tiles of `start` alone, which keeps the sets short."""
    values = {bit: 1 << place for place, bit in enumerate(bits_of(start))}
    every_board = (1 << 2 ** len(values)) - 1
    # The boards on which a tile is shut are alternate runs of bits, each as long as its value.
    shut = {bit: every_board // ((1 << value) + 1) for bit, value in values.items()}
    shifts = {}
    for move in moves:
        allowed = every_board
        for bit in bits_of(move):
            allowed &= ~shut[bit]
        for bit in bits_of(table.uncovered(start ^ move)):
            allowed &= shut[bit]
        shifts[move] = _Shift(allowed, sum(values[bit] for bit in bits_of(move)))
    return shifts


def _shuttable(shifts: dict[int, _Shift], most_moves: int) -> int:
    """The set of boards that some rolls shut. Dropping the others makes more sets equal."""
    boards = 1
    for _ in range(most_moves):
        for allowed, by in shifts.values():
            boards |= (boards << by) & allowed
    return boards


def _chance_blind(table: Table, start: int, outcomes: _Outcomes) -> Fraction:
    """Unlike `solve`, this visits only the boards that `start` leads to, so any box will do."""
    certain = table.all_ways ** start.bit_count()

    @cache
    def chance(board: int) -> int:
        total = sum(
            ways * max((chance(board ^ move) for move in table.moves(board, roll)), default=0)
            for roll, ways in outcomes.values()
        )
        return total // table.all_ways if board else certain

    return Fraction(chance(start), certain)
