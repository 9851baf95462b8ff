"""Where a policy departs from the best play, and what that costs.

The best play's value would stay the same on average from step to step, were it not for each
mistake's cost. So over a whole turn, the policy loses the sum of each cost times its chance.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, cast, overload

from .._base.blocks import Progress, check_options, part_of
from .._base.errors import LimitError
from .._base.figures import Figure, Value, figure_dict
from .._base.forks import LateModule
from .._base.limits import MAX_ANALYSED_LINKS, MAX_ASKED_BOARDS
from .._base.public import public, shapes
from .._base.wording import dice_text, roll_text
from .._odds.columns import board_columns, flat_row
from .._odds.tabulation import Play, check_analysis_size, flows, tabulate
from .._play.policy import PolicyLike
from .._players.names import as_policy, policy_name
from .._rules import turn
from .._rules.board import Board, Move, board_at, board_fields, check_board, choice_dict
from .._rules.dice import Faces, Roll, plain_roll
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal, check_goal, goal_name, tabulated
from .._solver.ranking import best_of, tie_bound
from .._solver.sizes import graph_size
from .._solver.solution import Solution, solve

if TYPE_CHECKING:
    from .._solver.graph import solver as solver_module
else:
    solver_module = LateModule(".._solver.graph.solver", __package__)


def check_size(rules: Rules, subject: str, most_links: int = MAX_ANALYSED_LINKS) -> None:
    table = table_of(rules)
    if table.state_count > MAX_ASKED_BOARDS:
        raise LimitError(
            f"these rules have {table.state_count:,} boards, but the limit for {subject} is "
            f"{MAX_ASKED_BOARDS:,} (16 tiles): use fewer tiles or lives"
        )
    if (links := graph_size(table)) > most_links:
        raise LimitError(
            f"these rules have about {links:,} rolls and moves on all their boards, but the limit "
            f"for {subject} is {most_links:,}: use fewer tiles, lives or dice"
        )


def best_play(rules: Rules, goal: Goal, exact: bool, progress: Progress | None) -> Solution:
    """As `solve`, for a tabulated goal, but with floats that are the same on either back end.

    Only fractions take long enough to report progress.
    """
    if exact:
        return solve(rules, goal, exact=True, progress=progress)
    solver = solver_module.goal_solver(table_of(rules))
    lowest_score: Solution = Solution(rules, "score", solver.solve("score"))
    if goal == "score":
        return lowest_score
    return Solution(rules, goal, solver.solve(goal), lowest_score)


@public
@dataclass(frozen=True, repr=False)
class Mistake(Generic[Figure]):
    """A move or, without a roll, a number of dice that is worse than the best.

    Attributes:
        board: Where the choice is made.
        roll: The total, or the faces where they matter to the rules or to the policy.
        played: The policy's move, or its number of dice.
        best: The best choice for the goal.
        cost: The expected points, chance or utility that it loses each time. Always above 0.
        chance: The chance that the policy makes this mistake in a turn.
    """

    board: Board
    roll: Roll | None
    played: Move | int
    best: Move | int
    cost: Figure
    chance: Figure

    @property
    def loss(self) -> Figure:
        """What it loses in the average turn: its chance times its cost."""
        chance: Any = self.chance
        return cast("Figure", chance * self.cost)

    def to_dict(self) -> shapes.MistakeDict:
        """The mistake, ready for JSON."""
        return {
            **board_fields(self.board),
            "roll": None if self.roll is None else plain_roll(self.roll),
            "played": choice_dict(self.played),
            "best": choice_dict(self.best),
            "cost": figure_dict(self.cost),
            "chance": figure_dict(self.chance),
            "loss": figure_dict(self.loss),
        }

    def __repr__(self) -> str:
        roll = "" if self.roll is None else f", roll {roll_text(self.roll)}"
        lives = f", lives {self.board.lives}" if self.board.rules.has_lives else ""
        return (
            f"<Mistake with {self.board} open{lives}{roll}: {_choice_text(self.played)}, not "
            f"{_choice_text(self.best)}; cost {float(self.cost):.6g}, "
            f"chance {float(self.chance):.6g}>"
        )


@public
@dataclass(frozen=True, repr=False)
class Mistakes(Sequence[Mistake[Figure]]):
    """A sequence of all that `mistakes` finds, the greatest loss first.

    Attributes:
        board: Where the turn starts.
        policy: The policy's name.
        goal: What the choices are judged by.
        best_value: The expected score, chance or utility of the best play.
        loss: How much worse the policy does. It is the sum of the mistakes' losses.
    """

    board: Board
    policy: str
    goal: Goal
    best_value: Figure
    loss: Figure
    _found: tuple[Mistake[Figure], ...]

    @overload
    def __getitem__(self, index: int) -> Mistake[Figure]: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Mistake[Figure], ...]: ...
    def __getitem__(self, index: int | slice) -> Mistake[Figure] | tuple[Mistake[Figure], ...]:
        return self._found[index]

    def __len__(self) -> int:
        return len(self._found)

    def to_dict(self) -> shapes.MistakesDict:
        """What `stb mistakes --json` prints."""
        return {
            **self.board.to_dict(),
            "policy": self.policy,
            "goal": goal_name(self.goal),
            "exact": isinstance(self.loss, Fraction),
            "best_value": figure_dict(self.best_value),
            "loss": figure_dict(self.loss),
            "count": len(self),
            "mistakes": [mistake.to_dict() for mistake in self._found],
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat row for each mistake, with the settings, for `pandas.DataFrame`.

        Returns:
            The rows, the greatest loss first, each with the keys in `columns`.
        """
        return [
            self._row(
                mistake.board,
                {
                    "roll": None if mistake.roll is None else roll_text(mistake.roll),
                    "played": _choice_text(mistake.played),
                    "best": _choice_text(mistake.best),
                    "cost": mistake.cost,
                    "chance": mistake.chance,
                    "loss": mistake.loss,
                },
            )
            for mistake in self._found
        ]

    @property
    def columns(self) -> tuple[str, ...]:
        """The keys of `to_rows`, which a table needs even when there is no mistake."""
        own = "roll", "played", "best", "cost", "chance", "loss"
        return tuple(self._row(self.board, dict.fromkeys(own)))

    def _row(self, board: Board, own: dict[str, Any]) -> dict[str, Any]:
        played = {"policy": self.policy, "goal": goal_name(self.goal)}
        return flat_row(board.rules, played | board_columns(board) | own)

    def __repr__(self) -> str:
        return f"<Mistakes of {self.policy}: {len(self):,}, which lose {float(self.loss):.6g}>"


def _choice_text(choice: Move | int) -> str:
    return str(choice) if isinstance(choice, Move) else dice_text(choice)


@overload
def mistakes(
    rules: Rules, policy: PolicyLike, goal: Goal = ..., exact: Literal[False] = ...,
    *, board: Board | None = ..., progress: Progress | None = ...,
) -> Mistakes[float]: ...  # fmt: skip
@overload
def mistakes(
    rules: Rules, policy: PolicyLike, goal: Goal = ...,
    *, exact: Literal[True], board: Board | None = ..., progress: Progress | None = ...,
) -> Mistakes[Fraction]: ...  # fmt: skip
@overload
def mistakes(
    rules: Rules, policy: PolicyLike, goal: Goal = ..., exact: bool = ...,
    *, board: Board | None = ..., progress: Progress | None = ...,
) -> Mistakes[Value]: ...  # fmt: skip
def mistakes(
    rules: Rules,
    policy: PolicyLike,
    goal: Goal = "score",
    exact: bool = False,
    *,
    board: Board | None = None,
    progress: Progress | None = None,
) -> Mistakes:
    """List every choice of a policy that is worse than the best for a goal, in a solo turn.

    A choice that is as good as the best is no mistake, and nor is one that play never comes to.

    Args:
        rules: The rules to play by.
        policy: The policy to judge.
        goal: "score" (the lowest expected score), "shut", `AtMost(target)` or `Maximize(utility)`.
        exact: Whether to give Fractions in place of floats.
        board: Where the turn starts; by default, on the full board.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The mistakes, the greatest loss first.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        GoalError: If the goal is unknown.
        BoardError: If the board is of other rules.
        LimitError: If the rules have too many boards, rolls or moves.

    Example:
        >>> worst = stb.mistakes(stb.Rules(), stb.HighTile())[0]
        >>> print(worst.board, "|", worst.played, "|", worst.best)
        1, 2, 3, 4, 5, 7, 9 | 5+1 | 4+2
    """
    table = table_of(rules)
    policy, goal = as_policy(policy), check_goal(goal)
    start = rules.board() if board is None else check_board(board, rules)
    check_options(None, progress)
    check_size(rules, "mistakes")
    check_analysis_size(start, policy, "mistakes")
    best = best_play(rules, tabulated(goal, table), exact, part_of(progress, 0, 2))
    progress = part_of(progress, 1, 2) if exact else progress
    departures: list[tuple[int, _Departure]] = []

    def watch(state: int, plays: list[Play]) -> None:
        for judge in _worse_throws, _worse_moves:
            departures.extend((state, found) for found in judge(best, state, plays))

    steps = tabulate(policy, start, None, progress, watch, exact=exact)
    certain, each_way = flows(table, steps, exact)
    found = []
    for state, (roll, played, better, cost, ways) in departures:
        chance = Fraction(each_way[state] * ways, certain) if exact else each_way[state] * ways
        found.append(Mistake(board_at(rules, state), roll, played, better, cost, chance))
    found.sort(key=_order)
    losses = [mistake.loss for mistake in found]
    loss = sum(losses, Fraction()) if exact else math.fsum(losses)
    return Mistakes(start, policy_name(policy), best.goal, best.value(start), loss, tuple(found))


_Departure = tuple[Roll | None, Move | int, Move | int, Any, Any]
"""A Mistake's fields after the board, with the ways of its board's rolls in place of the chance."""


def _worse_throws(best: Solution, state: int, plays: list[Play]) -> Iterator[_Departure]:
    table = table_of(best.rules)
    options = turn.throws(table, state)
    if len(options) == 1 or turn.is_shut(table, state):
        return
    better = best_of(options, *best._dice_costs(state))
    for dice in options:
        ways = sum(ways for roll, _, after, ways in plays if len(roll) == dice and after != state)
        if ways and _is_worse(best._rank_throw(state, dice), best._rank_throw(state, better)):
            # A roll that changes nothing is thrown again, so the choice lasts until one counts.
            throws = Fraction(table.all_ways, turn.counted_ways(table, state, dice))
            cost = _gap(best._throwing(state, dice), best._throwing(state, better)) * throws
            yield None, dice, better, cost, ways


def _worse_moves(best: Solution, state: int, plays: list[Play]) -> Iterator[_Departure]:
    rules, table = best.rules, table_of(best.rules)
    # For each outcome and move, the ways of each roll for which that move is played.
    outcomes: dict[Roll, dict[int, dict[Faces, Any]]] = defaultdict(lambda: defaultdict(dict))
    for faces, move, _, ways in plays:
        if move:
            outcomes[table.reduced(faces)][move][faces] = ways
    for outcome, moves in outcomes.items():
        rolled = turn.after_roll(table, state, outcome)
        cost_of, tie_cost_of = best._move_costs(rolled)
        better = best_of(turn.moves(table, state, outcome), cost_of, tie_cost_of)
        asked = {faces for rolls in moves.values() for faces in rolls}
        for move, rolls in moves.items():
            if _is_worse(cost_of(move), cost_of(better)):
                choices = Move._unchecked(rules, move), Move._unchecked(rules, better)
                cost = _gap(best._after(rolled, move), best._after(rolled, better))
                if len(rolls) < len(asked):
                    yield from ((faces, *choices, cost, ways) for faces, ways in rolls.items())
                else:
                    roll = max(rolls) if table.needs_faces else outcome
                    yield roll, *choices, cost, sum(rolls.values())


def _is_worse(cost: Any, lowest: Any) -> bool:
    return bool(cost > (tie_bound(lowest) if isinstance(lowest, float) else lowest))


def _gap(value: Any, best_value: Any) -> Any:
    """The best is the lowest score, but the highest chance or utility."""
    return abs(value - best_value)


def _order(mistake: Mistake) -> tuple[Any, ...]:
    """Losses are compared as floats first, because comparing Fractions is slow."""
    return -float(mistake.loss), -mistake.loss, -mistake.board.mask, -mistake.board.lives
