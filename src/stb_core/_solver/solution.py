"""Optimal play for one goal, and the value of every board and choice."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .._base.blocks import Progress, check_options
from .._base.public import public
from .._rules.board import Board, Move, RollLike, check_board
from .._rules.rules import Rules
from .._rules.standings import Standings
from .._rules.table import table_of
from .built_in import BuiltInPolicy
from .exact import ExactCosts, check_exact_size, solve_exactly
from .goals import NAMED_GOALS, Exact, Goal, check_goal, stuck_cost, tabulated
from .ranking import Cost, best_of, ranked

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from .costs import FloatCosts
    from .plans import Plan

Value: TypeAlias = float | Fraction
"""A Fraction where the answer is exact."""

_MOST_DICE_LEARNT = 256


@public
class BestMoves(NamedTuple):
    """The answers of `Solution.best_moves`, one for each mask and roll."""

    moves: NDArray[Any]
    """The best move's mask, or 0 where the roll allows none."""
    values: NDArray[Any]
    """The value after that move, or of being stuck."""


def solve(
    rules: Rules,
    goal: Goal = "score",
    exact: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Find the best play from every board.

    `goal` is "score" (the lowest expected score), "shut", `AtMost(target)` or
    `Maximize(utility)`. With `exact`, values are Fractions. `threads` defaults to one for each
    processor, and `progress(done, total)` is called as the work goes on.
    """
    table = table_of(rules)
    if exact:
        check_exact_size(table)
    threads = check_options(threads, progress)
    if type(goal) is not str or goal not in NAMED_GOALS:  # Checking is a tenth of a small solve.
        goal = tabulated(check_goal(goal), table)
    if exact:
        return Solution(rules, goal, solve_exactly(table, goal, progress))
    return Solution(rules, goal, _float_solver(table).solve(goal, threads, progress))


def _float_solver(table: Any) -> Any:
    """Import numba on first use, and step aside: even a repeated import slows a small solve."""
    global _float_solver
    from .fast.solver import float_solver

    _float_solver = float_solver
    return float_solver(table)


@public
class Solution(BuiltInPolicy):
    """What `solve` finds. It is a policy, which plays for its goal whatever the standings."""

    __slots__ = ("_costs", "_found", "_goal", "_rules")

    def __init__(self, rules: Rules, goal: Goal, costs: ExactCosts | FloatCosts) -> None:
        self._rules, self._goal, self._costs = rules, goal, costs
        self._found: dict[str, Any] = {}

    @property
    def rules(self) -> Rules:
        """The rules that were solved."""
        return self._rules

    @property
    def goal(self) -> Goal:
        """The goal. A `Maximize` holds its utility as a table."""
        return self._goal

    @property
    def exact(self) -> bool:
        """Whether values are Fractions."""
        return isinstance(self._costs, ExactCosts)

    def value(self, board: Board | None = None) -> Value:
        """The expected score, chance or utility before a roll; by default, on the full board."""
        mask = table_of(self._rules).full if board is None else self._checked(board).mask
        return self._after(mask, 0)

    @property
    def values(self) -> NDArray[Any]:
        """Every board's value, in a read-only array indexed by mask. Impossible masks hold NaN."""
        if "values" not in self._found:
            values = self._costs.array(1 if self._goal == "score" else -1)
            values.flags.writeable = False
            self._found["values"] = values
        found: NDArray[Any] = self._found["values"]
        return found

    def move_values(self, board: Board, roll: RollLike) -> dict[Move, Value]:
        """The value after each legal move, best first."""
        table, mask = table_of(self._rules), self._checked(board).mask
        moves = ranked(table.moves(mask, table.check_roll(roll)), *self._move_costs(mask))
        return {Move._unchecked(self._rules, move): self._after(mask, move) for move in moves}

    def dice_values(self, board: Board) -> dict[int, Value]:
        """The value of throwing each allowed number of dice, best first."""
        mask = self._checked(board).mask
        options = ranked(board.dice_options, *self._dice_costs(mask))
        return {dice: self._throwing(mask, dice) for dice in options}

    def best_moves(self, masks: ArrayLike, rolls: ArrayLike) -> BestMoves:
        """The best move and its value for arrays of masks and rolls, as `legal_moves` takes."""
        from .arrays import best_moves

        moves, costs = best_moves(self._rules, self._goal, self._costs, self._plan, masks, rolls)
        return BestMoves(moves, self._value_of(costs))

    def best_dice(self, masks: ArrayLike) -> NDArray[Any]:
        """How many dice to throw on each of an array of masks."""
        from .arrays import best_dice

        return best_dice(self._rules, self._plan, masks)

    def _value_of(self, cost: Any) -> Any:
        return cost if self._goal == "score" else 0 - cost  # Negating 0.0 would give -0.0.

    def _after(self, mask: int, move: int) -> Value:
        value: Value = self._value_of(self._costs.of(mask ^ move))
        return value

    def _throwing(self, mask: int, dice: int) -> Value:
        cost = self._costs.of_throw(table_of(self._rules), mask, dice, self._stuck(mask))
        value: Value = self._value_of(cost)
        return value

    def _rank_throw(self, mask: int, dice: int) -> float:
        return self._costs.rank_throw(table_of(self._rules), mask, dice, self._stuck(mask))

    def _stuck(self, mask: int) -> Exact:
        return stuck_cost(self._goal, table_of(self._rules).score(mask))

    @property
    def _lowest_score(self) -> Solution:
        """The solution that settles this one's ties, found when there first is one."""
        if self._goal == "score":
            return self
        if "lowest_score" not in self._found:
            self._found["lowest_score"] = solve(self._rules, exact=self.exact)
        found: Solution = self._found["lowest_score"]
        return found

    def _move_costs(self, mask: int) -> tuple[Cost, Cost]:
        return (
            lambda move: self._costs.rank(mask ^ move),
            lambda move: self._lowest_score._costs.rank(mask ^ move),
        )

    def _dice_costs(self, mask: int) -> tuple[Cost, Cost]:
        return (
            lambda dice: self._rank_throw(mask, dice),
            lambda dice: self._lowest_score._rank_throw(mask, dice),
        )

    def _checked(self, board: Board) -> Board:
        return check_board(board, self._rules)

    def _dice(self, board: Board, standings: Standings | None) -> int:
        known = self._found.setdefault("dice", {})  # Few boards have the choice, and it is slow.
        if board.mask not in known:
            known[board.mask] = best_of(board.dice_options, *self._dice_costs(board.mask))
        dice: int = known[board.mask]
        return dice

    def _learn_dice(self) -> None:
        """Choose the dice in advance where that is quick, so that no later decision waits."""
        if "all_dice" not in self._found:
            table = table_of(self._rules)
            for mask in table.boards()[:_MOST_DICE_LEARNT]:
                if len(table.dice_options(mask)) > 1:
                    self._dice(Board._unchecked(self._rules, mask), None)
            self._found["all_dice"] = True

    def _move(self, board: Board, moves: list[int], standings: Standings | None) -> int:
        return best_of(moves, *self._move_costs(board.mask))

    def _plan(self, rules: Rules) -> Plan:
        self._checked(rules.board())
        if "plan" not in self._found:
            from .plans import exact_plan, float_plan

            costs, ties = self._costs, self._lowest_score._costs
            if isinstance(costs, ExactCosts):
                self._found["plan"] = exact_plan(rules, costs.rank, ties.rank, self.choose_dice)
            else:
                assert not isinstance(ties, ExactCosts)
                self._found["plan"] = float_plan(table_of(rules), self._goal, costs, ties)
        plan: Plan = self._found["plan"]
        return plan

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._rules, self._goal, self._costs)

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r} for {self._goal!r}: {self.value()}>"
