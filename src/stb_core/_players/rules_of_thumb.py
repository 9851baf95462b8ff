"""The policies that follow a rule of thumb."""

from __future__ import annotations

import random
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from .._base.forks import LateModule
from .._base.public import public
from .._play.standings import Standings
from .._rules.board import Board, Move, RollLike, playable_moves, surviving_ways
from .._rules.labels import numbers_of
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .._solver.array_types import np
from .._solver.built_in import BuiltInPolicy

if TYPE_CHECKING:
    from .._solver import plan
    from .._solver.moves import array_input, masks
    from .._solver.plan import Plan
else:
    array_input = LateModule(".._solver.moves.array_input", __package__)
    masks = LateModule(".._solver.moves.masks", __package__)
    plan = LateModule(".._solver.plan", __package__)


@public
@dataclass(frozen=True)
class Easy(BuiltInPolicy):
    """Shuts the most tiles and, among those, the smallest. Always throws all the dice."""

    def _dice(self, board: Board, standings: Standings | None) -> int:
        return board.rules.dice

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        return min(moves, key=lambda move: _most_and_smallest(table_of(rolled.rules), move))

    def _plan(self, rules: Rules) -> Plan:
        return plan.make_plan(table_of(rules), lambda _: plan.ALL_DICE, order=_most_and_smallest)


def _most_and_smallest(table: Table, move: int) -> tuple[int, tuple[int, ...]]:
    return -move.bit_count(), numbers_of(table, move)


@public
@dataclass(frozen=True)
class Normal(BuiltInPolicy):
    """Shuts the box if it can, and otherwise plays to survive the next roll."""

    def _dice(self, board: Board, standings: Standings | None) -> int:
        table = table_of(board.rules)
        return max(board.dice_options, key=partial(surviving_ways, table, board.mask))

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        if rolled.mask in moves:
            return rolled.mask
        table, mask = table_of(rolled.rules), rolled.mask
        survivals = [_best_survivals(table, mask ^ move) for move in moves]
        return moves[survivals.index(max(survivals))]

    def _plan(self, rules: Rules) -> Plan:
        return _plan_to_survive(table_of(rules))


@lru_cache(maxsize=1)
def _plan_to_survive(table: Table) -> Plan:
    """The latest is kept, since on the largest boxes it takes longer than any use of it."""

    def cost(boards: Any) -> Any:
        ways, low = array_input.survivals(table, boards, 0), masks.is_low(table, boards)
        if len(table.dice_counts) > 1:
            all_dice = ways[low] * (table.dice in table.dice_when_low)
            ways[low] = np.maximum(all_dice, array_input.survivals(table, boards[low], 1))
        return np.where(boards, -ways, -2.0 * table.all_ways)

    def dice(states: Any) -> Any:
        boards = states & table.full
        return plan.ONE_DIE * (
            array_input.survivals(table, boards, 1) > array_input.survivals(table, boards, 0)
        )

    return plan.make_plan(table, dice, costs=plan.costs_by_mask(table, cost))


@lru_cache(maxsize=2**14)
def _best_survivals(table: Table, mask: int) -> int:
    return max(surviving_ways(table, mask, dice) for dice in table.dice_options(mask))


@public
@dataclass(frozen=True)
class HighTile(BuiltInPolicy):
    """Shuts the highest tile it can, and throws one die when the open tiles' total is that low."""

    def _dice(self, board: Board, standings: Standings | None) -> int:
        return 1 if sum(board.tiles) <= board.rules.faces else board.rules.dice

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        return moves[0]

    def _plan(self, rules: Rules) -> Plan:
        table = table_of(rules)
        return plan.make_plan(
            table,
            lambda at: plan.ONE_DIE * (masks.sums_of(rules.tiles, at & table.full) <= rules.faces),
        )


_UNSEEDED = random.SystemRandom()


@public
@dataclass(frozen=True)
class RandomPolicy(BuiltInPolicy):
    """Makes every legal choice with equal chance.

    Games and simulations draw its choices from their own seed. Asked directly, it is unseeded.
    """

    _is_random = True

    def dice_probabilities(
        self, board: Board, standings: Standings | None = None
    ) -> dict[int, Fraction]:
        """The chance of each number of dice.

        Args:
            board: The open tiles and the lives.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            An equal chance for each of `board.dice_options`.
        """
        options = self._checked(board).dice_options
        return dict.fromkeys(options, Fraction(1, len(options)))

    def move_probabilities(
        self, board: Board, roll: RollLike, standings: Standings | None = None
    ) -> dict[Move, Fraction]:
        """The chance of each legal move.

        Args:
            board: The open tiles and the lives.
            roll: The faces, or their total.
            standings: The game as the seat's turn began; None when it plays alone.

        Returns:
            An equal chance for each of `board.moves(roll)`.

        Raises:
            RollError: If the dice can't make the roll.
            MoveError: If the roll has no move.
        """
        moves = [Move._unchecked(board.rules, mask) for mask in playable_moves(board, roll)]
        return dict.fromkeys(moves, Fraction(1, len(moves)))

    def _dice(self, board: Board, standings: Standings | None) -> int:
        return _UNSEEDED.choice(board.dice_options)

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        return _UNSEEDED.choice(moves)

    def _plan(self, rules: Rules) -> Plan:
        return plan.make_plan(table_of(rules), lambda _: plan.EITHER, sharpness=0)
