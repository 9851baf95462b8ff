"""Optimal play for one goal, and the value of every board and choice."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, overload

from .._base.blocks import Progress, check_options
from .._base.errors import LimitError
from .._base.figures import Figure, Value
from .._base.forks import LateModule
from .._base.limits import MAX_EXACT_BOARDS, MAX_GRAPH_LINKS, MAX_ROWS
from .._base.public import public
from .._base.work import EXACT_LINK, LOADING_NUMPY
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, Move, RollLike, board_at, check_board, state_of
from .._rules.labels import sum_text
from .._rules.listing import keyed_rolls, move_lister
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .array_types import np, npt, use_arrays
from .built_in import BuiltInPolicy
from .exact import ExactCosts, check_exact_size, solve_exactly
from .goals import NAMED_GOALS, Exact, Goal, check_goal, stuck_cost, tabulated
from .ranking import Cost, best_of, ranked
from .sizes import SMALL_BOARDS, graph_size, solves_exactly_within

if TYPE_CHECKING:
    from . import best_moves, costs, floats
    from .costs import FloatCosts
    from .graph import solver as graph_solver
    from .moves import array_input
    from .plan import Plan
else:
    FloatCosts = Plan = Any  # Their modules load NumPy.
    array_input = LateModule(".moves.array_input", __package__)
    best_moves = LateModule(".best_moves", __package__)
    costs = LateModule(".costs", __package__)
    floats = LateModule(".floats", __package__)
    graph_solver = LateModule(".graph.solver", __package__)

_MOST_DICE_LEARNT = 256
_BOARDS_PER_REPORT = 256
_COLUMNS = ("mask", "open", "score", "value", "dice", "roll", "move_mask", "move", "value_after")
_LIVES_COLUMNS = ("lives", "lives_after")


@public
class BestMoves(NamedTuple):
    """The answers of `Solution.best_moves`, one for each mask and roll.

    Attributes:
        moves: The best move's mask, or 0 where the roll allows none.
        values: The value after that move or, without one, after the life is spent or the turn has
            ended.
    """

    moves: npt.NDArray[Any]
    values: npt.NDArray[Any]


@overload
def solve(
    rules: Rules, goal: Goal = ..., exact: Literal[False] = ...,
    threads: int | None = ..., progress: Progress | None = ...,
) -> Solution[float]: ...  # fmt: skip
@overload
def solve(
    rules: Rules, goal: Goal = ..., *, exact: Literal[True],
    threads: int | None = ..., progress: Progress | None = ...,
) -> Solution[Fraction]: ...  # fmt: skip
@overload
def solve(
    rules: Rules, goal: Goal, exact: Literal[True],
    threads: int | None = ..., progress: Progress | None = ...,
) -> Solution[Fraction]: ...  # fmt: skip
@overload
def solve(
    rules: Rules, goal: Goal = ..., exact: bool = ...,
    threads: int | None = ..., progress: Progress | None = ...,
) -> Solution[Value]: ...  # fmt: skip
def solve(
    rules: Rules,
    goal: Goal = "score",
    exact: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution[Value]:
    """Find the best play from every board.

    Args:
        rules: The rules to play by.
        goal: "score" (the lowest expected score), "shut", `AtMost(target)` or `Maximize(utility)`.
        exact: Whether to give Fractions in place of floats.
        threads: The most to use; by default, one for each processor. It never changes the result.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The value of every board, which is also a policy.

    Raises:
        GoalError: If the goal is unknown, or a utility is no finite number.
        OptionError: If `threads` or `progress` can't be used.
        LimitError: If the rules are too large to solve as asked.

    Example:
        >>> stb.solve(stb.Rules(), goal="shut", exact=True).value()
        Fraction(956177159, 9795520512)
    """
    table = table_of(rules)
    if exact:
        check_exact_size(table)
    if threads is not None or progress is not None:
        threads = check_options(threads, progress)
    if type(goal) is not str or goal not in NAMED_GOALS:  # Checking is a tenth of a small solve.
        goal = tabulated(check_goal(goal), table)
    if exact:
        return Solution(rules, goal, exact_costs(table, goal, progress))
    return Solution(rules, goal, floats.solve_in_floats(table, goal, threads, progress))


def exact_costs(table: Table, goal: Goal, progress: Progress | None) -> ExactCosts:
    if (size := graph_size(table)) <= MAX_GRAPH_LINKS and use_arrays(size * EXACT_LINK):
        return graph_solver.GraphSolver(table).solve_exactly(goal, progress)
    return solve_exactly(table, goal, progress)


@public
class Solution(BuiltInPolicy, Generic[Figure]):
    """What `solve` finds. It is a policy, which plays for its goal whatever the standings."""

    # Each of these is found when it is first needed.
    _known_values: npt.NDArray[Any] | None = None
    _known_plan: Plan | None = None
    _known_dice: dict[int, int] | None = None
    _has_learnt_dice = False

    def __init__(
        self,
        rules: Rules,
        goal: Goal,
        costs: ExactCosts | FloatCosts,
        lowest_score: Solution | None = None,
    ) -> None:
        self._rules, self._goal, self._costs = rules, goal, costs
        self._known_lowest_score = lowest_score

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

    def value(self, board: Board | None = None) -> Figure:
        """Look up a board's value before a roll.

        Args:
            board: A board of the solved rules; by default, a turn's start.

        Returns:
            The expected score, chance or utility under the best play.

        Raises:
            BoardError: If the board is of other rules.
        """
        state = self._rules._table.start if board is None else state_of(self._checked(board))
        value: Figure = self._value_of(self._costs.of(state))
        return value

    @property
    def values(self) -> npt.NDArray[Any]:
        """Every board's value, in a read-only array indexed by mask. Impossible masks hold NaN.

        The lives are those that a turn starts with.
        """
        if self._known_values is None:
            values = self._costs.array(table_of(self._rules), 1 if self._goal == "score" else -1)
            values.flags.writeable = False
            self._known_values = values
        return self._known_values

    def move_values(self, board: Board, roll: RollLike) -> dict[Move, Figure]:
        """Rank the legal moves for a roll.

        Args:
            board: The open tiles and the lives.
            roll: The faces, or their total.

        Returns:
            The value after each move, best first; empty if the roll has none.

        Raises:
            BoardError: If the board is of other rules.
            RollError: If the dice can't make the roll.
        """
        table, state = table_of(self._rules), state_of(self._checked(board))
        checked = table.check_roll(roll)
        rolled = turn.after_roll(table, state, checked)
        moves = ranked(turn.moves(table, state, checked), *self._move_costs(rolled))
        return {Move._unchecked(self._rules, move): self._after(rolled, move) for move in moves}

    def dice_values(self, board: Board) -> dict[int, Figure]:
        """Rank the numbers of dice that may be thrown.

        Args:
            board: The open tiles and the lives.

        Returns:
            The value of throwing each, best first.

        Raises:
            BoardError: If the board is of other rules.
        """
        state = state_of(self._checked(board))
        options = ranked(board.dice_options, *self._dice_costs(state))
        return {dice: self._throwing(state, dice) for dice in options}

    def best_moves(
        self, masks: npt.ArrayLike, rolls: npt.ArrayLike, lives: npt.ArrayLike | None = None
    ) -> BestMoves:
        """Find the best move for arrays of boards and rolls. A single mask or roll serves for all.

        Args:
            masks: The boards, each as a `Board.mask`.
            rolls: A list of totals, or a row of faces for each mask, in which 0 is a die not
                thrown.
            lives: A number for each question, or one for all; by default, `rules.lives`.

        Returns:
            An array of moves, and one of their values.

        Raises:
            BoardError: If a mask is no board of these rules.
            RollError: If the dice can't make a roll.
        """
        rules = self._rules
        boards, outcomes = array_input.masks_and_outcomes(rules, masks, rolls)
        states, plan = array_input.states_of(rules, boards, lives), self._plan(rules)
        moves, least = best_moves.best_moves(
            table_of(rules), self._goal, self._costs, plan, states, outcomes
        )
        return BestMoves(moves, self._value_of(least))

    def best_dice(
        self, masks: npt.ArrayLike, lives: npt.ArrayLike | None = None
    ) -> npt.NDArray[Any]:
        """Find how many dice to throw on each of an array of boards.

        Args:
            masks: The boards, each as a `Board.mask`.
            lives: A number for each mask, or one for all; by default, `rules.lives`.

        Returns:
            The best number of dice for each mask.

        Raises:
            BoardError: If a mask is no board of these rules.
        """
        states = array_input.states_of(
            self._rules, array_input.check_masks(self._rules, masks), lives
        )
        return np.where(self._plan(self._rules).one_die[states], 1, self._rules.dice)

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat row for each board and roll, with the best move, for `pandas.DataFrame`.

        They are the rows of `export_csv`, with Fractions if the solution is exact.

        Raises:
            LimitError: If there would be too many.

        Example:
            >>> row = stb.solve(stb.Rules()).to_rows()[-1]
            >>> row["open"], row["roll"], row["move"]
            ('1 2 3 4 5 6 7 8 9', 12, '9+3')
        """
        table = table_of(self._rules)
        if (count := table.state_count * len(keyed_rolls(table))) > MAX_ROWS:
            raise LimitError(
                f"this solution has {count:,} rows, but the limit is {MAX_ROWS:,}: "
                "use values and best_moves, which give arrays"
            )
        columns = self._columns
        return [dict(zip(columns, row, strict=True)) for row in self._rows(lambda value: value)]

    @property
    def _columns(self) -> tuple[str, ...]:
        return _COLUMNS + _LIVES_COLUMNS * self._rules.has_lives

    def _rows(
        self, written: Callable[[Any], Any], progress: Progress | None = None
    ) -> Iterator[list[Any]]:
        """In the order of the masks and then of the lives, with each value as it is `written`."""
        rules, table = self._rules, table_of(self._rules)
        rolls = [
            (key if table.needs_faces else sum(roll), roll, move_lister(table, roll))
            for key, roll in keyed_rolls(table).items()
        ]
        values, move_text = {}, cache(partial(sum_text, table))
        for done, state in enumerate(turn.states(table), start=1):
            board, value = board_at(rules, state), written(self._value_of(self._costs.of(state)))
            dice = best_of(board.dice_options, *self._dice_costs(state))
            before = board.mask, " ".join(board.labels), board.score, value, dice
            stuck = written(self._value_of((Fraction if self.exact else float)(self._stuck(state))))
            values[state] = value
            for shown, roll, list_moves in rolls:
                if legal := list_moves(board.mask):
                    rolled = turn.after_roll(table, state, roll)
                    move = best_of(legal, *self._move_costs(rolled)) if legal[1:] else legal[0]
                    after: int | None = rolled - move
                else:
                    move, after = 0, turn.after_miss(table, state, roll)
                row = [
                    *before,
                    shown,
                    move,
                    move_text(move),
                    stuck if after is None else values[after],
                ]
                if rules.has_lives:
                    row += [board.lives, None if after is None else after // table.life]
                yield row
            if progress and (done % _BOARDS_PER_REPORT == 0 or done == table.state_count):
                progress(done, table.state_count)

    def _value_of(self, cost: Any) -> Any:
        return cost if self._goal == "score" else 0 - cost  # Negating 0.0 would give -0.0.

    def _after(self, rolled: int, move: int) -> Figure:
        """For a state that has any life that its roll earned, as in all that takes `rolled`."""
        value: Figure = self._value_of(self._costs.of(rolled - move))
        return value

    def _throwing(self, state: int, dice: int) -> Figure:
        cost = self._costs.of_throw(table_of(self._rules), state, dice, self._stuck(state))
        value: Figure = self._value_of(cost)
        return value

    def _rank_throw(self, state: int, dice: int) -> float:
        return self._costs.rank_throw(table_of(self._rules), state, dice, self._stuck(state))

    def _stuck(self, state: int) -> Exact:
        return stuck_cost(self._goal, table_of(self._rules).score(state))

    @property
    def _lowest_score(self) -> Solution:
        """The solution that settles this one's ties, found when there first is one."""
        if self._goal == "score":
            return self
        if self._known_lowest_score is None:
            self._known_lowest_score = solve(self._rules, exact=self.exact)
        return self._known_lowest_score

    def _move_costs(self, rolled: int) -> tuple[Cost, Cost]:
        return (
            lambda move: self._costs.rank(rolled - move),
            lambda move: self._lowest_score._costs.rank(rolled - move),
        )

    def _dice_costs(self, state: int) -> tuple[Cost, Cost]:
        return (
            lambda dice: self._rank_throw(state, dice),
            lambda dice: self._lowest_score._rank_throw(state, dice),
        )

    def _checked(self, board: Board) -> Board:
        return check_board(board, self._rules)

    def _dice(self, board: Board, standings: Standings | None) -> int:
        # Few boards have the choice, and it is slow.
        known = self._known_dice = self._known_dice or {}
        if (state := state_of(board)) not in known:
            known[state] = best_of(board.dice_options, *self._dice_costs(state))
        return known[state]

    def _learn_dice(self) -> None:
        """Choose the dice in advance where that is quick, so that no later decision waits."""
        if not self._has_learnt_dice:
            table = table_of(self._rules)
            for state in islice(turn.states(table), _MOST_DICE_LEARNT):
                if len(turn.throws(table, state)) > 1:
                    self._dice(board_at(self._rules, state), None)
            self._has_learnt_dice = True

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        return best_of(moves, *self._move_costs(state_of(rolled)))

    def _plan(self, rules: Rules) -> Plan:
        self._checked(rules.board())
        if self._known_plan is None:
            both = self._costs, self._lowest_score._costs
            self._known_plan = best_moves.plan_of(table_of(rules), self._goal, *both)
        return self._known_plan

    def __getstate__(self) -> tuple[Any, ...]:
        return self._rules, self._goal, self.exact, self._costs.parts

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rules, goal, exact, parts = state
        if exact:
            Solution.__init__(self, rules, goal, ExactCosts(*parts))
        else:
            Solution.__init__(self, rules, goal, costs.FloatCosts(*parts))

    def __repr__(self) -> str:
        return f"<Solution of {self._rules!r} for {self._goal!r}: {self.value()}>"


def cached_solution(
    rules: Rules, goal: Goal = "score", exact: bool | None = None, progress: Progress | None = None
) -> Solution:
    """For a checked goal. It is exact if that is asked for or, by default, if that is quicker."""
    boards, goal = table_of(rules).state_count, tabulated(goal, table_of(rules))
    if exact is None:
        exact = boards <= SMALL_BOARDS and solves_exactly_within(table_of(rules), LOADING_NUMPY)
    kept = _many_small if boards <= (SMALL_BOARDS if exact else MAX_EXACT_BOARDS) else _few_large
    place = kept(rules, goal, exact)
    if not place:
        costs = solve(rules, goal, exact, progress=progress)._costs
        lowest = None if goal == "score" else cached_solution(rules, "score", exact, progress)
        place[:] = [Solution(rules, goal, costs, lowest)]
    return place[0]


def _place(rules: Rules, goal: Goal, exact: bool) -> list[Solution]:
    """The caches hold places that callers fill, since `progress` is no part of the key."""
    return []


_many_small = lru_cache(maxsize=48)(_place)
_few_large = lru_cache(maxsize=3)(_place)
