"""A strategy in a few sentences, which plays just as they say."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, Literal, overload

from ..._base.blocks import Progress, check_options, part_of
from ..._base.checks import whole_number
from ..._base.errors import OptionError
from ..._base.figures import Figure, Value, figure_dict
from ..._base.limits import MAX_LINES, MAX_SHEET_LINKS
from ..._base.public import public, shapes
from ..._odds.columns import flat_row
from ..._play.standings import Standings, check_standings
from ..._rules.board import Board, Move, RollLike, check_board, playable_moves, state_of
from ..._rules.dice import Roll
from ..._rules.rules import Rules
from ..._rules.table import table_of
from ..._solver.goals import Goal, check_goal, goal_name, stuck_cost, tabulated
from ..._solver.ranking import tie_bound
from ..mistakes import best_play, check_size
from .page import Wording, page_of, sections_of
from .search import search
from .vocabulary import BEFORE_ROLL, Condition, Preference, sentence

_TEXT_WIDTH = 79


@public
@dataclass(frozen=True, repr=False)
class CheatSheet(Generic[Figure]):
    """What `cheat_sheet` finds. It is a policy, which ignores the standings.

    It plays the base rule's favourite among the moves that no exception rules out.

    Attributes:
        rules: The rules that it is for.
        goal: What it plays for.
        base_rule: The sentence that says which move to prefer.
        dice_rule: The sentence that says how many dice to throw.
        exceptions: Sentences that overrule those two. None contradicts another, so their order
            doesn't matter.
        value: The sheet's expected score, chance or utility.
        best_value: The same for the best play.
        loss_by_lines: The loss, in floats, of the sheet that each `lines` gives, from 0 up to this
            one's.
    """

    rules: Rules
    goal: Goal
    base_rule: str
    dice_rule: str
    exceptions: tuple[str, ...]
    value: Figure
    best_value: Figure
    loss_by_lines: tuple[float, ...]
    _meaning: tuple[Any, ...] = field(compare=False)
    """The base rule's moves, the dice rule's condition and the exceptions, as plain tuples."""

    face_blind = True

    @property
    def lines(self) -> tuple[str, ...]:
        """Every sentence: the base rule, the rule for the dice, and then the exceptions."""
        return self.base_rule, self.dice_rule, *self.exceptions

    @property
    def loss(self) -> Figure:
        """How much worse than the best play the sheet does in the average turn."""
        value: Any = self.value
        loss: Figure = abs(value - self.best_value)
        return loss

    def choose_dice(self, board: Board, standings: Standings | None = None) -> int:
        """How many dice to throw.

        Args:
            board: The board before the roll.
            standings: Ignored.

        Returns:
            One of the board's `dice_options`.

        Raises:
            BoardError: If `board` is not a board of the same rules.
            GameError: If `standings` is neither Standings nor None.
        """
        options = check_board(board, self.rules).dice_options
        check_standings(standings)
        if len(options) == 1:
            return options[0]
        allowed = self._allowed(board, BEFORE_ROLL, options)
        return allowed[-1] if Condition(*self._meaning[1]).holds(state_of(board)) else allowed[0]

    def choose_move(self, board: Board, roll: RollLike, standings: Standings | None = None) -> Move:
        """The move to play.

        Args:
            board: The board that was rolled on.
            roll: A total, or the faces.
            standings: Ignored.

        Returns:
            A legal move for the roll.

        Raises:
            BoardError: If `board` is not a board of the same rules.
            RollError: If the dice can't make the roll.
            MoveError: If the roll allows no move.
            GameError: If `standings` is neither Standings nor None.
        """
        moves, table = playable_moves(check_board(board, self.rules), roll), table_of(self.rules)
        check_standings(standings)
        checked = table.check_roll(roll)
        outcome = checked if isinstance(checked, int) else table.reduced(checked)
        allowed = self._allowed(board, outcome, moves)
        return Move._unchecked(self.rules, min(allowed, key=self._ranks.__getitem__))

    def _allowed(self, board: Board, roll: Roll, legal: Sequence[int]) -> list[int]:
        allowed, state = list(legal), state_of(board)
        for (_, rolls, wanted, shunned), condition in self._exceptions:
            if roll in rolls and not wanted.isdisjoint(legal) and condition.holds(state):
                allowed = [choice for choice in allowed if choice not in shunned]
        return allowed or list(legal)  # Exceptions can clash on a roll that the board can't throw.

    @cached_property
    def _ranks(self) -> dict[int, int]:
        return {move: rank for rank, move in enumerate(self._meaning[0])}

    @cached_property
    def _exceptions(self) -> list[tuple[Preference, Condition]]:
        return [(Preference(*one), Condition(*when)) for one, when in self._meaning[2]]

    def to_dict(self) -> shapes.CheatSheetDict:
        """What `stb cheat-sheet --json` prints."""
        return {
            "rules": self.rules.to_dict(),
            "goal": goal_name(self.goal),
            "exact": isinstance(self.value, Fraction),
            "base_rule": self.base_rule,
            "dice_rule": self.dice_rule,
            "exceptions": list(self.exceptions),
            "value": figure_dict(self.value),
            "best_value": figure_dict(self.best_value),
            "loss": figure_dict(self.loss),
            "loss_by_lines": list(self.loss_by_lines),
        }

    def to_row(self) -> dict[str, Any]:
        """One flat row, with the settings and the number of exceptions, for `pandas.DataFrame`.

        Returns:
            The settings, `goal`, `exceptions`, `value`, `best_value` and `loss`.
        """
        figures = {name: getattr(self, name) for name in ("value", "best_value", "loss")}
        own = {"goal": goal_name(self.goal), "exceptions": len(self.exceptions)}
        return flat_row(self.rules, own | figures)

    def html(self) -> str:
        """The sheet as a page to print.

        Returns:
            HTML that needs no other file.
        """
        return page_of(self._wording)

    @property
    def _wording(self) -> Wording:
        return Wording(self.rules, self.goal, self.lines, self.value, self.best_value)

    def __str__(self) -> str:
        parts = []
        for title, lines in sections_of(self._wording).items():
            texts = (
                textwrap.fill(line, _TEXT_WIDTH, initial_indent="  ", subsequent_indent="    ")
                for line in lines
            )
            parts.append("\n".join([title, *texts]))
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        return (
            f"<CheatSheet for {self.rules!r}: exceptions {len(self.exceptions)}, "
            f"loss {float(self.loss):.6g}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return CheatSheet, tuple(getattr(self, name) for name in self.__dataclass_fields__)


@overload
def cheat_sheet(
    rules: Rules, goal: Goal = ..., lines: int = ..., exact: Literal[False] = ...,
    *, progress: Progress | None = ...,
) -> CheatSheet[float]: ...  # fmt: skip
@overload
def cheat_sheet(
    rules: Rules, goal: Goal = ..., lines: int = ...,
    *, exact: Literal[True], progress: Progress | None = ...,
) -> CheatSheet[Fraction]: ...  # fmt: skip
@overload
def cheat_sheet(
    rules: Rules, goal: Goal = ..., lines: int = ..., exact: bool = ...,
    *, progress: Progress | None = ...,
) -> CheatSheet[Value]: ...  # fmt: skip
def cheat_sheet(
    rules: Rules,
    goal: Goal = "score",
    lines: int = 10,
    exact: bool = False,
    *,
    progress: Progress | None = None,
) -> CheatSheet:
    """Search for a base rule, a rule for the dice and a few exceptions that lose little.

    The same arguments always give the same sentences.

    Args:
        rules: The rules of the game.
        goal: What to play for, as in `solve`.
        lines: The most exceptions.
        exact: Whether the figures are fractions. The sentences are the same either way.
        progress: Called with the work done and the work in all.

    Returns:
        The sentences and what they lose, as a policy that plays by them.

    Raises:
        GoalError: If `goal` is not a goal.
        OptionError: If `lines` or `progress` can't be used.
        LimitError: If the rules have too many boards or moves, or `lines` is past the limit.

    Example:
        >>> sheet = stb.cheat_sheet(stb.Rules(6), lines=2)
        >>> len(sheet.exceptions) <= 2 and sheet.loss < 0.5
        True
    """
    table, goal = table_of(rules), check_goal(goal)
    lines = whole_number(lines, "lines", OptionError, limit=MAX_LINES)
    check_options(None, progress)
    check_size(rules, "cheat sheets", MAX_SHEET_LINKS)
    goal = tabulated(goal, table)
    best = best_play(rules, goal, exact, part_of(progress, 0, 2)).value()
    lowest = float(best if goal == "score" else -best)
    found = search(table, goal, lines, part_of(progress, 1, 2) if exact else progress)
    texts = tuple(sentence(one.text, when.text) for one, when in found.exceptions)
    exceptions = tuple((tuple(one), tuple(when)) for one, when in found.exceptions)
    meaning = found.base.moves, tuple(found.dice_rule), exceptions
    costs = [cost if cost > tie_bound(lowest) else lowest for cost in found.costs]
    losses = tuple(cost - lowest for cost in costs)
    cost: Any = costs[-1]
    if exact:
        cost = sum(stuck_cost(goal, score) * chance for score, chance in found.exact_odds().items())
    value = cost if goal == "score" else 0 - cost
    return CheatSheet(
        rules, goal, found.base.text, found.dice_text, texts, value, best, losses, meaning
    )
