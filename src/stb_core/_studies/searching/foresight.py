"""What seeing every roll in advance is worth.

A player with foresight wins if any line does. So what matters after some rolls is the set of all
the states that they can lead to, and rolls that lead to the same set are counted together. A set
is one integer with a bit for each state, so that a move is applied to all its states at once.
A state leads only to itself or to lower bits, so a set leads only to itself or to lower integers.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from heapq import heappop, heappush
from operator import or_
from typing import Any, NamedTuple, TypeAlias

from ..._base.errors import LimitError
from ..._base.figures import figure_dict
from ..._base.limits import MAX_FORESIGHT_TILES, MAX_FORESIGHT_WORK
from ..._base.public import public
from ..._rules import turn
from ..._rules.board import Board, check_board, state_of
from ..._rules.rules import Rules
from ..._rules.subsets import bits_of
from ..._rules.table import Outcome, Table, table_of

# Python's overheads, so that the limit on work stands for much the same time under any rules.
_STEPS_PER_ROLL = 8
_WORDS_PER_STEP = 24

_Chance: TypeAlias = int | Fraction
_Outcomes: TypeAlias = dict[tuple[tuple[int, ...], bool], Outcome]
"""By their moves, and whether they earn a life."""


@public
@dataclass(frozen=True)
class Foresight:
    """The exact chances to shut the box, always throwing all the dice.

    Attributes:
        with_foresight: With every roll in view: the chance that random rolls make a study that can
            be won.
        without_foresight: With the best play, seeing one roll at a time.
    """

    with_foresight: Fraction
    without_foresight: Fraction

    def to_dict(self) -> dict[str, Any]:
        """Each chance as a float and as a fraction, ready for JSON.

        Returns:
            `with_foresight` and `without_foresight`.
        """
        return {
            "with_foresight": figure_dict(self.with_foresight),
            "without_foresight": figure_dict(self.without_foresight),
        }


class _Shift(NamedTuple):
    """A move on a set of states: keep those that allow it, and lower each by its tiles."""

    allowed: int
    by: int


def foresight(rules: Rules, board: Board | None = None) -> Foresight:
    """The chance to shut a board, with and without the rolls in view.

    Args:
        rules: The rules of the game.
        board: Where to start; by default, the full board.

    Returns:
        Both chances, as fractions.

    Raises:
        RulesError: If `rules` is not a Rules.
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
    outcomes = _alike_outcomes(table, board.mask)
    return Foresight(_chance_in_view(table, board, outcomes), _chance_blind(table, board, outcomes))


def _chance_in_view(table: Table, board: Board, outcomes: _Outcomes) -> Fraction:
    # A state's bit is its lives, plus `levels` times its board's number.
    levels = board.lives + table.earns_lives * len(board) + 1
    shifts = _shifts(table, board.mask, levels, outcomes)
    width, shut = levels << len(board), (1 << levels) - 1
    with_a_life = ((1 << width) - 1) // shut * (shut - 1)
    shuttable = _shuttable(shifts, shut, len(board))
    throws = [
        (moves, earns, ways, ~reduce(or_, (shifts[move].allowed for move in moves), 0))
        for (moves, earns), (_, ways) in outcomes.items()
    ]
    steps_per_set = 1 + len(shifts) + sum(len(moves) + _STEPS_PER_ROLL for moves, _ in outcomes)
    sets_left = MAX_FORESIGHT_WORK // (steps_per_set * (_WORDS_PER_STEP + width // 64))

    first, certain = 1 << width - levels + board.lives, _certainty(table, board)
    chances: dict[int, _Chance] = {first: certain}  # Of reaching each set that is still to come.
    highest_first = [-first]
    won: _Chance = 0
    while highest_first:
        states = -heappop(highest_first)
        chance, counted_ways, afters = chances.pop(states), table.all_ways, []
        if states & shut:
            won += chance
            continue
        moved = {move: (states & allowed) >> by for move, (allowed, by) in shifts.items()}
        for moves, earns, ways, without_a_move in throws:
            after = reduce(or_, filter(None, map(moved.get, moves)), 0)
            if earns:
                after = after << 1 | states & without_a_move
            elif levels > 1:
                after |= (states & without_a_move & with_a_life) >> 1
            after &= shuttable
            if after == states:
                counted_ways -= ways
            elif after:
                afters.append((after, ways))
        share = _divided(table, chance, counted_ways)
        for after, ways in afters:
            if after not in chances:
                heappush(highest_first, -after)
                sets_left -= 1
            chances[after] = chances.get(after, 0) + share * ways
        if sets_left < 0:
            raise LimitError(
                "foresight from this board needs more work than the limit, "
                f"{MAX_FORESIGHT_WORK:,} word operations: give a board with fewer open tiles"
            )
    return Fraction(won) / certain


def _certainty(table: Table, board: Board) -> int:
    """The unit of chances: so large that, unless doubles earn lives, they are all integers."""
    certain: int = table.all_ways ** (len(board) + board.lives)
    return certain


def _divided(table: Table, chance: _Chance, ways: int) -> _Chance:
    return Fraction(chance) / ways if table.earns_lives else chance // ways


def _alike_outcomes(table: Table, start: int) -> _Outcomes:
    """Rolls are alike if the tiles of `start` give them the same moves, and they earn the same."""
    outcomes: _Outcomes = {}
    for roll, ways in table.outcomes(table.dice):
        moves = tuple(move for move in table.tile_sets(roll) if move & start == move)
        if moves or table.levels > 1:
            key = moves, table.earned(roll) > 0
            outcomes[key] = Outcome(roll, ways + (outcomes[key].ways if key in outcomes else 0))
    return outcomes


def _shifts(table: Table, start: int, levels: int, outcomes: _Outcomes) -> dict[int, _Shift]:
    """Boards are numbered by the open tiles of `start` alone, which keeps the sets short."""
    values = {bit: levels << place for place, bit in enumerate(bits_of(start))}
    every_state = (1 << (levels << len(values))) - 1
    # The states in which a tile is shut are alternate runs of bits, each as long as its value.
    shut = {bit: every_state // ((1 << value) + 1) for bit, value in values.items()}
    footprints = {
        move: table.tile_sets(roll)[move]
        for (moves, _), (roll, _) in outcomes.items()
        for move in moves
    }
    shifts = {}
    for move, footprint in footprints.items():
        allowed = every_state
        if start == table.full and not move & table.openers:
            allowed >>= levels
        for bit in bits_of(footprint & start):
            allowed &= ~shut[bit] if move >> bit & 1 else shut[bit]
        shifts[move] = _Shift(allowed, sum(values[bit] for bit in bits_of(move)))
    return shifts


def _shuttable(shifts: dict[int, _Shift], shut: int, most_moves: int) -> int:
    """The set of states that some rolls shut. Dropping the others makes more sets equal."""
    states = shut
    for _ in range(most_moves):
        for allowed, by in shifts.values():
            states |= (states << by) & allowed
    return states


def _chance_blind(table: Table, board: Board, outcomes: _Outcomes) -> Fraction:
    """Unlike `solve`, this visits only the states that the board leads to, so any box will do."""
    certain = _certainty(table, board)

    @cache
    def chance(state: int) -> _Chance:
        if turn.is_shut(table, state):
            return certain
        total = sum(
            ways * max(map(chance, afters))
            for roll, ways in outcomes.values()
            if (afters := turn.successors(table, state, roll)) not in ([], [state])
        )
        return _divided(table, total, turn.counted_ways(table, state, table.dice))

    return Fraction(chance(state_of(board))) / certain
