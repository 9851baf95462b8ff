"""Where a policy departs from the best play, and what that costs.

The best play's value would stay the same on average from step to step, were it not for each
mistake's cost. So over a whole turn, the policy loses the sum of each cost times its chance.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, cast, overload

from .._base.blocks import Progress, check_options, part_of
from .._base.checks import whole_number
from .._base.errors import LimitError, OptionError
from .._base.figures import Figure, Value, figure_dict
from .._base.forks import LateModule
from .._base.limits import MAX_ANALYSED_LINKS, MAX_ASKED_BOARDS, MAX_JSON_MISTAKES, MAX_MISTAKE_ROWS
from .._base.public import public, shapes
from .._base.wording import dice_text, roll_text
from .._odds.columns import board_columns, flat_row
from .._odds.course import course_of
from .._odds.tabulation import check_analysis_size
from .._play.policy import PolicyLike
from .._players.names import as_policy, policy_name
from .._rules.board import Board, Move, board_fields, check_board, choice_dict
from .._rules.dice import Roll, plain_roll
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.goals import Goal, check_goal, goal_name, tabulated
from .._solver.sizes import graph_size
from .._solver.solution import Solution, solve

if TYPE_CHECKING:
    from .._solver.graph import solver
    from . import slips
else:
    slips = LateModule(".slips", __package__)
    solver = LateModule(".._solver.graph.solver", __package__)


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
    graph = solver.GraphSolver(table_of(rules))
    lowest_score: Solution = Solution(rules, "score", graph.solve("score"))
    if goal == "score":
        return lowest_score
    return Solution(rules, goal, graph.solve(goal), lowest_score)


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
    _found: Sequence[Mistake[Figure]]

    @overload
    def __getitem__(self, index: int) -> Mistake[Figure]: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Mistake[Figure], ...]: ...
    def __getitem__(self, index: int | slice) -> Mistake[Figure] | tuple[Mistake[Figure], ...]:
        return tuple(self._found[index]) if isinstance(index, slice) else self._found[index]

    def __len__(self) -> int:
        return len(self._found)

    def to_dict(self, top: int | None = None) -> shapes.MistakesDict:
        """What `stb mistakes --json` prints, with all the mistakes or the `top` few."""
        return {
            **self.board.to_dict(),
            "policy": self.policy,
            "goal": goal_name(self.goal),
            "exact": isinstance(self.loss, Fraction),
            "best_value": figure_dict(self.best_value),
            "loss": figure_dict(self.loss),
            "count": len(self),
            "mistakes": [mistake.to_dict() for mistake in self._top(top, MAX_JSON_MISTAKES)],
        }

    def to_rows(self, top: int | None = None) -> list[dict[str, Any]]:
        """A flat row for each mistake or the `top` few, with the settings, for `pandas.DataFrame`.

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
            for mistake in self._top(top, MAX_MISTAKE_ROWS)
        ]

    @property
    def columns(self) -> tuple[str, ...]:
        """The keys of `to_rows`, which a table needs even when there is no mistake."""
        own = "roll", "played", "best", "cost", "chance", "loss"
        return tuple(self._row(self.board, dict.fromkeys(own)))

    def _top(self, top: int | None, most: int) -> Sequence[Mistake[Figure]]:
        count = len(self) if top is None else min(whole_number(top, "top", OptionError), len(self))
        if count > most:
            raise LimitError(
                f"{count:,} mistakes are past the limit for writing them out, {most:,}: "
                "ask for the top few"
            )
        return self[:count]

    def _row(self, board: Board, own: dict[str, Any]) -> dict[str, Any]:
        played = {"policy": self.policy, "goal": goal_name(self.goal)}
        return flat_row(board.rules, played | board_columns(board) | own)

    def __repr__(self) -> str:
        return f"<Mistakes of {self.policy}: {len(self):,}, which lose {float(self.loss):.6g}>"


class _Unlisted(Sequence[Mistake[Any]]):
    """It stands for a tuple, and makes each of what may be millions when it is read."""

    def __init__(self, found: slips.Slips) -> None:
        self._found = found

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        return Mistake(*self._found.fields(places))

    def __len__(self) -> int:
        return len(self._found)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _Unlisted) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)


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
    found = slips.Slips(best, course_of(policy, start, None, progress, exact=exact))
    return Mistakes(
        start, policy_name(policy), best.goal, best.value(start), found.loss, _Unlisted(found)
    )
