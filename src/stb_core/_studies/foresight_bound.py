"""What seeing every roll in advance is worth.

A player with foresight wins if any line does. So what matters after some rolls is the set of all
the boards that they can lead to, and rolls that lead to the same set are counted together. A set
is one integer with a bit for each board, so that a move is applied to all its boards at once.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from .._rules.board import Board, box_of, check_board
from .._rules.box import Box, bits_of
from .._rules.errors import LimitError
from .._rules.rules import Rules
from .._solver.exact import throw_cost
from .._solver.study_limits import MAX_FORESIGHT_TILES, MAX_FORESIGHT_WORK


@dataclass(frozen=True)
class Foresight:
    """The exact chances to shut the box, always throwing all the dice."""

    with_foresight: Fraction
    """With every roll in view: the chance that random rolls make a study that can be won."""
    without_foresight: Fraction
    """With the best play, seeing one roll at a time."""


class _Shift(NamedTuple):
    """A move on a set of boards: keep those that allow it, and lower each by its tiles."""

    allowed: int
    tiles: int


def foresight(rules: Rules, board: Board | None = None) -> Foresight:
    """The chance to shut a board, by default the full one, with and without the rolls in view."""
    box = box_of(rules)
    start = box.full if board is None else check_board(board, rules).mask
    if start.bit_count() > MAX_FORESIGHT_TILES:
        raise LimitError(
            f"the board has {start.bit_count()} open tiles, but the limit for foresight is "
            f"{MAX_FORESIGHT_TILES}: give a board with fewer"
        )
    return Foresight(_chance_in_view(box, start), _chance_blind(box, start))


def _chance_in_view(box: Box, start: int) -> Fraction:
    throws, shuttable = _throws(box, start)
    work_per_set = sum(len(shifts) for shifts in throws) * (1 + shuttable.bit_length() // 512)
    sets = Counter({1 << (1 << start.bit_count()) - 1: 1})
    won, all_ways, work = 0, 1, 0
    while sets:
        work += len(sets) * work_per_set
        if work > MAX_FORESIGHT_WORK:
            raise LimitError(
                f"foresight from this board needs more steps than the limit, "
                f"{MAX_FORESIGHT_WORK:,}: give a board with fewer open tiles"
            )
        earlier, sets = sets, Counter()
        for boards, reached in earlier.items():
            if boards & 1:
                won += reached
                continue
            for shifts, ways in throws.items():
                after = 0
                for allowed, tiles in shifts:
                    after |= (boards & allowed) >> tiles
                if after := after & shuttable:
                    sets[after] += reached * ways
        won, all_ways = won * box.all_ways, all_ways * box.all_ways
    return Fraction(won, all_ways)


def _throws(box: Box, start: int) -> tuple[Counter[tuple[_Shift, ...]], int]:
    """How many rolls allow each list of moves, and the set of boards that some rolls shut.

    Boards are numbered by the open tiles of `start` alone, which keeps the sets short.
    """
    places = {bit: place for place, bit in enumerate(bits_of(start))}
    every_board = (1 << (1 << len(places))) - 1
    # The boards in which a tile is shut are alternate runs of bits.
    without = {bit: every_board // ((1 << (1 << place)) + 1) for bit, place in places.items()}

    @cache
    def shift_of(move: int) -> _Shift:
        allowed = every_board
        for bit in bits_of(move):
            allowed &= ~without[bit]
        for bit in bits_of(box.uncovered(start ^ move)):
            allowed &= without[bit]
        return _Shift(allowed, sum(1 << places[bit] for bit in bits_of(move)))

    throws: Counter[tuple[_Shift, ...]] = Counter()
    for roll, ways in box.outcomes(box.dice):
        throws[tuple(shift_of(move) for move in box.tile_sets(roll) if not move & ~start)] += ways
    shuttable = 1
    for _ in places:
        for allowed, tiles in set().union(*throws):
            shuttable |= shuttable << tiles & allowed
    return throws, shuttable


def _chance_blind(box: Box, start: int) -> Fraction:
    """The exact solver's recurrence, for all the dice and only the boards that `start` leads to."""
    scale = box.all_ways ** start.bit_count()

    @cache
    def cost(board: int) -> int:
        total: int = throw_cost(box, cost, board, box.dice, 0) if board else -scale * box.all_ways
        return total // box.all_ways

    return Fraction(-cost(start), scale)
