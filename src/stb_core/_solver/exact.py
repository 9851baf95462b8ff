"""The exact solver, in Python's own integers.

    cost(board) = min over dice of the mean over rolls of
                  min over moves of cost(board - move), or stuck(board) if there is no move

A turn has at most one roll that counts for each tile, so every cost is a whole number once it is
scaled by `all_ways ** tiles`, and no fraction needs reducing until the end.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .._base.blocks import Progress
from .._base.errors import LimitError
from .._base.limits import MAX_EXACT_BOARDS, MAX_UTILITY_DENOMINATOR_BITS
from .._rules.table import Table
from .goals import Exact, Goal, Maximize, stuck_cost

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BOARDS_PER_REPORT = 1024


def throw_cost(table: Table, cost: Callable[[int], Any], board: int, dice: int, stuck: Any) -> Any:
    """The cost of throwing these dice, times `box.all_ways`."""
    total = 0
    for roll, ways in table.outcomes(dice):
        after = [cost(board ^ move) for move in table.moves(board, roll)]
        total += ways * (min(after) if after else stuck)
    return total


def solve_exactly(table: Table, goal: Goal, progress: Progress | None) -> ExactCosts:
    scale = table.all_ways**table.size * _common_denominator(table, goal)
    costs: dict[int, int] = {}
    for done, board in enumerate(table.boards(), start=1):
        stuck = int(stuck_cost(goal, table.score(board)) * scale)
        options = table.dice_options(board)
        best = min(throw_cost(table, costs.__getitem__, board, dice, stuck) for dice in options)
        costs[board] = best // table.all_ways
        if progress and (done % _BOARDS_PER_REPORT == 0 or board == table.full):
            progress(done, table.board_count)
    return ExactCosts(costs, scale)


@dataclass(frozen=True)
class ExactCosts:
    """Every possible board's cost."""

    scaled: dict[int, int]
    scale: int

    def of(self, mask: int) -> Fraction:
        return Fraction(self.scaled[mask], self.scale)

    def rank(self, mask: int) -> int:
        """A number that orders boards as their costs do."""
        return self.scaled[mask]

    def rank_throw(self, table: Table, mask: int, dice: int, stuck: Exact) -> int:
        """As `rank`, for throwing these dice."""
        total: int = throw_cost(table, self.rank, mask, dice, int(stuck * self.scale))
        return total

    def of_throw(self, table: Table, mask: int, dice: int, stuck: Exact) -> Fraction:
        return Fraction(self.rank_throw(table, mask, dice, stuck), self.scale * table.all_ways)

    def take(self, masks: NDArray[Any]) -> NDArray[Any]:
        import numpy as np

        distinct, which = np.unique(masks, return_inverse=True)
        return np.array([self.of(mask) for mask in distinct.tolist()], object)[which]

    def array(self, sign: int) -> NDArray[Any]:
        import numpy as np

        values = np.full(max(self.scaled) + 1, math.nan, object)
        values[list(self.scaled)] = [sign * self.of(mask) for mask in self.scaled]
        return values


def check_exact_size(table: Table) -> None:
    if table.board_count > MAX_EXACT_BOARDS:
        raise LimitError(
            f"these rules have {table.board_count:,} boards, but the limit for exact answers is "
            f"{MAX_EXACT_BOARDS:,} (16 tiles): ask for floats instead"
        )


def _common_denominator(table: Table, goal: Goal) -> int:
    common = 1
    for score in table.scores if isinstance(goal, Maximize) else ():
        common = math.lcm(common, stuck_cost(goal, score).denominator)
        if common.bit_length() > MAX_UTILITY_DENOMINATOR_BITS:
            raise LimitError(
                "the utilities' common denominator is past the limit for exact answers, "
                f"{MAX_UTILITY_DENOMINATOR_BITS:,} bits: ask for floats instead"
            )
    return common
