"""What seeing every roll in advance is worth.

A player with foresight wins if any line does. So what matters after some rolls is the set of all
the states that they can lead to, and rolls that lead to the same set are counted together. A set
is one integer with a bit for each state, so that a move is applied to all its states at once.
A state leads only to itself or to lower bits. So a set leads to lower integers, unless doubles keep
a state where it is. Those loops are taken out by Gaussian elimination.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, reduce
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple, TypeAlias

from ..._base.errors import LimitError
from ..._base.figures import figure_dict
from ..._base.limits import MAX_FORESIGHT_TILES, MAX_FORESIGHT_WORK
from ..._base.public import public, shapes
from ..._rules import turn
from ..._rules.board import Board, check_board, state_of
from ..._rules.dice import Faces, ways_by_faces, ways_by_total
from ..._rules.rules import Rules
from ..._rules.subsets import bits_of
from ..._rules.table import Table, table_of

# Python's overheads, so that the limit on work stands for much the same time under any rules.
_STEPS_PER_ROLL = 4
_STEPS_PER_FRACTION = 64
_WORDS_PER_STEP = 24
_PARTS_KEPT = 2**11
_LOST, _WON = 0, 1
"""The empty set, and the one that stands for every set with a shut box."""

_Chance: TypeAlias = int | Fraction


@public
@dataclass(frozen=True)
class Foresight:
    """The exact chances to shut the box, throwing one die wherever the rules allow and it helps.

    Attributes:
        with_foresight: With every face to come in view. One die shows the first face of its roll.
        without_foresight: With the best play, seeing one roll at a time.
    """

    with_foresight: Fraction
    without_foresight: Fraction

    def to_dict(self) -> shapes.ForesightDict:
        """Each chance as a float and as a fraction, ready for JSON."""
        return {
            "with_foresight": figure_dict(self.with_foresight),
            "without_foresight": figure_dict(self.without_foresight),
        }


class _Shift(NamedTuple):
    """A move on a set of states: keep those that allow it, and lower each by its tiles."""

    allowed: int
    by: int


class _Kind(NamedTuple):
    """Rolls are alike if the open tiles give them the same moves, and they earn the same."""

    moves: tuple[int, ...]
    earns_life: bool
    without_a_move: int
    """The set of states on which it misses."""


def foresight(rules: Rules, board: Board | None = None) -> Foresight:
    """The chance to shut a board, with and without the rolls in view.

    Args:
        rules: The rules of the game.
        board: Where to start; by default, the full board.

    Returns:
        Both chances, as fractions.

    Raises:
        BoardError: If `board` is not a board of these rules.
        LimitError: If the board has too many open tiles, or needs too much work.

    Example:
        >>> rules = stb.Rules()
        >>> stb.foresight(rules, rules.board([7])).with_foresight
        Fraction(1, 6)
    """
    table = table_of(rules)
    board = rules.board() if board is None else check_board(board, rules)
    if len(board) > MAX_FORESIGHT_TILES:
        raise LimitError(
            f"the board has {len(board)} open tiles, but the limit for foresight is "
            f"{MAX_FORESIGHT_TILES}: give a board with fewer"
        )
    return Foresight(_chance_in_view(table, board), _chance_blind(table, board))


def _chance_in_view(table: Table, board: Board) -> Fraction:
    sets, certain = _Sets(table, board), _certainty(table, board)
    chances: dict[int, _Chance] = {sets.first: certain}  # Of reaching each set still to come.
    highest_first = [-sets.first]
    while highest_first and (states := -heappop(highest_first)) > _WON:
        afters = sets.lower_than(states)
        share = _divided(table, chances.pop(states), sum(afters.values()))
        for after, ways in afters.items():
            if after not in chances:
                heappush(highest_first, -after)
            chances[after] = chances.get(after, 0) + share * ways
    return Fraction(chances.get(_WON, 0)) / certain


class _Sets:
    """The sets of states that a board leads to.

    A state's bit is its lives, plus `levels` times its board's number. Boards are numbered by the
    open tiles of the start alone, which keeps the sets short.
    """

    def __init__(self, table: Table, board: Board) -> None:
        self._table, self._start = table, board.mask
        self._levels = levels = board.lives + table.earns_lives * len(board) + 1
        width, self._shut = levels << len(board), (1 << levels) - 1
        self._every, self._step_work = (1 << width) - 1, _WORDS_PER_STEP + width // 64
        self._with_a_life = self._every // self._shut * (self._shut - 1)
        self.first = 1 << width - levels + board.lives if board.mask else _WON
        self._work_left = MAX_FORESIGHT_WORK

        self._values = {bit: levels << place for place, bit in enumerate(bits_of(board.mask))}
        # The states in which a tile is shut are alternate runs of bits, each as long as its value.
        self._without = {bit: self._every // ((1 << run) + 1) for bit, run in self._values.items()}
        self._throwers = self._throwers_by_dice()
        self._shifts: dict[int, dict[int, _Shift]] = {table.dice: {}, 1: {}}
        self._kinds: dict[int, dict[_Kind, int]] = {table.dice: {}, 1: {}}
        """By the number of dice, each with its place."""
        self._rolls = Counter[tuple[int, int]]()
        """The weight of each pair of kinds: what all the dice show, and what the first does."""
        place_of = cache(self._place_of_kind)
        for roll, ways in _rolls_by_first_face(table):
            self._rolls[place_of(roll), place_of(roll[:1])] += ways
        self._shuttable = self._find_shuttable()
        # Far fewer sets differ in their low boards, or in their others, than in both.
        self._low = self._throwers.get(1, 0)
        self._after_part = lru_cache(_PARTS_KEPT)(self._after_each_roll)
        self._eliminated: dict[int, dict[int, _Chance]] = {}

    def lower_than(self, states: int) -> dict[int, _Chance]:
        """The weight of each set as the first lower one that these states lead to."""
        if not self._table.earns_lives:
            return self._after(states)
        rows, waiting = self._eliminated, [states]
        while waiting:
            own = waiting[-1]
            row = rows[own] = rows.get(own) or self._after(own)
            row.pop(own, None)
            if (higher := max(row)) < own:
                waiting.pop()
            elif higher not in rows:
                waiting.append(higher)
            else:
                self._spend(len(rows[higher]) * _STEPS_PER_FRACTION)
                share = Fraction(row.pop(higher)) / sum(rows[higher].values())
                for after, ways in rows[higher].items():
                    row[after] = row.get(after, 0) + share * ways
        self._spend(len(rows[states]) * _STEPS_PER_FRACTION)
        return rows[states]

    def _after(self, states: int) -> dict[int, _Chance]:
        self._spend(len(self._rolls) * (_STEPS_PER_ROLL + self._levels))
        low = states & self._low
        each = map(or_, self._after_part(low), self._after_part(states ^ low))
        afters: dict[int, _Chance] = {}
        for reached, ways in zip(each, self._rolls.values(), strict=True):
            after = _WON if reached & self._shut else reached and self._with_most_lives(reached)
            afters[after] = afters.get(after, 0) + ways
        return afters

    def _with_most_lives(self, states: int) -> int:
        """The same board with fewer lives adds nothing. Dropping it makes more sets equal."""
        fewer, spare = states, 0
        while fewer := (fewer & self._with_a_life) >> 1:
            spare |= fewer
        return states & ~spare

    def _after_each_roll(self, states: int) -> list[int]:
        with_all = self._thrown(states, self._table.dice)
        with_one = self._thrown(states, 1) if self._table.dice > 1 else with_all
        return [with_all[every] | with_one[first] for every, first in self._rolls]

    def _thrown(self, states: int, dice: int) -> list[int]:
        """What each kind of roll makes of the states that may throw so many dice."""
        kinds, shifts = self._kinds[dice], self._shifts[dice]
        if not (states := states & self._throwers.get(dice, 0)):
            return [_LOST] * len(kinds)
        self._spend(len(shifts) + sum(len(kind.moves) + _STEPS_PER_ROLL for kind in kinds))
        moved = {move: (states & allowed) >> by for move, (allowed, by) in shifts.items()}
        afters = []
        for moves, earns_life, without_a_move in kinds:
            after = reduce(or_, filter(None, map(moved.get, moves)), 0)
            if earns_life:
                after = after << 1 | states & without_a_move
            elif self._levels > 1:
                after |= (states & without_a_move & self._with_a_life) >> 1
            afters.append(after & self._shuttable)
        return afters

    def _spend(self, steps: int) -> None:
        self._work_left -= steps * self._step_work
        if self._work_left < 0:
            raise LimitError(
                "foresight from this board needs more work than the limit, "
                f"{MAX_FORESIGHT_WORK:,} word operations: give a board with fewer open tiles"
            )

    def _throwers_by_dice(self) -> dict[int, int]:
        masks, throwers = [0], dict[int, int]()
        for bit in self._values:
            masks += [mask | 1 << bit for mask in masks]
        for number, mask in enumerate(masks):
            for dice in self._table.dice_options(mask):
                throwers[dice] = throwers.get(dice, 0) | self._shut << number * self._levels
        return throwers

    def _place_of_kind(self, roll: Faces) -> int:
        """A new kind is noted, with its moves."""
        table, dice = self._table, len(roll)
        sets = table.tile_sets(roll) if dice in self._throwers else {}
        moves, shifts = [move for move in sets if move & self._start == move], self._shifts[dice]
        shifts |= {move: self._shift(move, sets[move]) for move in moves if move not in shifts}
        with_a_move = reduce(or_, (shifts[move].allowed for move in moves), 0)
        kind = _Kind(tuple(moves), table.earned(roll) > 0, ~with_a_move)
        return self._kinds[dice].setdefault(kind, len(self._kinds[dice]))

    def _shift(self, move: int, footprint: int) -> _Shift:
        allowed = self._every
        if self._start == self._table.full and not move & self._table.openers:
            allowed >>= self._levels
        for bit in bits_of(footprint & self._start):
            allowed &= ~self._without[bit] if move >> bit & 1 else self._without[bit]
        return _Shift(allowed, sum(self._values[bit] for bit in bits_of(move)))

    def _find_shuttable(self) -> int:
        """The set of states that some rolls shut. Dropping the others makes more sets equal."""
        states = self._shut
        for _ in self._values:
            for dice, throwers in self._throwers.items():
                for allowed, by in self._shifts[dice].values():
                    states |= (states << by) & allowed & throwers
        return states


def _rolls_by_first_face(table: Table) -> Iterator[tuple[Faces, int]]:
    """With their weights. Rolls that the rules can't tell apart share one, if one die can't."""
    if table.dice_counts == (table.dice,):
        return iter(table.outcomes(table.dice))
    first, *others = table.weighted_dice
    kinds_of = ways_by_faces if table.needs_faces else ways_by_total
    return (
        ((face, *rest), weight * ways)
        for face, weight in first
        for rest, ways in kinds_of(tuple(others))
    )


def _certainty(table: Table, board: Board) -> int:
    """The unit of chances: so large that, unless doubles earn lives, they are all integers."""
    certain: int = table.all_ways ** (len(board) + board.lives)
    return certain


def _divided(table: Table, chance: _Chance, ways: _Chance) -> _Chance:
    return Fraction(chance) / ways if table.earns_lives else chance // ways


def _chance_blind(table: Table, board: Board) -> Fraction:
    """Unlike `solve`, this visits only the states that the board leads to, so any box will do."""
    certain = _certainty(table, board)

    def throwing(state: int, dice: int) -> _Chance:
        total = sum(
            ways * max(map(chance, afters))
            for roll, ways in table.outcomes(dice)
            if (afters := turn.successors(table, state, roll)) not in ([], [state])
        )
        return total and _divided(table, total, turn.counted_ways(table, state, dice))

    @cache
    def chance(state: int) -> _Chance:
        if turn.is_shut(table, state):
            return certain
        return max(throwing(state, dice) for dice in turn.throws(table, state))

    return Fraction(chance(state_of(board))) / certain
