"""What happens on the way through a turn: the boards, the tiles left and the number of rolls."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic

from .._base.blocks import Progress
from .._base.figures import Figure, figure_dict
from .._base.forks import LateModule
from .._base.public import FrozenDict, public, shapes
from .._play.policy import Policy
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, board_at, board_fields, state_of
from .._rules.labels import ascending_bits, label
from .._rules.table import Table, table_of
from .columns import board_columns, flat_row
from .tabulation import (
    END,
    Course,
    Steps,
    check_analysis_size,
    flows,
    follows_plan,
    in_order_of_play,
    most_boards,
    tabulate,
)

if TYPE_CHECKING:
    from .plans import distribution
else:
    distribution = LateModule(".plans.distribution", __package__)

_PLANNED_PER_ASKED = 64
"""Planning this many states takes about as long as asking a policy about one."""


@public
@dataclass(frozen=True, repr=False)
class TurnStatistics(Generic[Figure]):
    """What `turn_statistics` finds: in Fractions if it is exact, else in floats.

    Attributes:
        board: Where the turn starts.
        reached: The chance that the turn comes to each board that it can, each before those it
            leads to.
        ended: The chance that the turn ends on each board that it can.
        left_open: The chance that each tile is open at the end, by label. For equal tiles, that any
            is.
        mean_rolls: The expected number of rolls, counting those with no move.
    """

    board: Board
    reached: FrozenDict[Board, Figure]
    ended: FrozenDict[Board, Figure]
    left_open: FrozenDict[str, Figure]
    mean_rolls: Figure

    @classmethod
    def _unlisted(cls, chances: Callable[[str], Any], **others: Any) -> TurnStatistics[Any]:
        """Statistics whose `reached` and `ended` are made when they are first read."""
        statistics = object.__new__(cls)
        vars(statistics).update(others, _chances=chances)
        return statistics

    if not TYPE_CHECKING:  # A type checker would then let any misspelt attribute pass.

        def __getattr__(self, name: str) -> Any:
            if name not in ("reached", "ended") or "_chances" not in vars(self):
                return object.__getattribute__(self, name)
            return vars(self).setdefault(name, self._chances(name))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def to_dict(self) -> shapes.TurnStatisticsDict:
        """The figures, ready for JSON. `stb odds --details --json` prints them as "details"."""
        return {
            "mean_rolls": figure_dict(self.mean_rolls),
            "left_open": [{"tile": tile, **figure_dict(p)} for tile, p in self.left_open.items()],
            "reached": [{**board_fields(at), **figure_dict(p)} for at, p in self.reached.items()],
            "ended": [{**board_fields(at), **figure_dict(p)} for at, p in self.ended.items()],
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat row for each board that is reached, with the settings, for `pandas.DataFrame`.

        Returns:
            The rows, in the order of `reached`.
        """
        never = type(self.mean_rolls)(0)
        return [
            flat_row(
                board.rules,
                board_columns(board)
                | {"score": board.score, "reached": chance, "ended": self.ended.get(board, never)},
            )
            for board, chance in self.reached.items()
        ]

    def to_row(self) -> dict[str, Any]:
        """One flat row: the settings, the start, `mean_rolls`, and `left_open_1` and so on.

        Returns:
            The value of each column.
        """
        start = board_columns(self.board)
        tiles = {f"left_open_{tile}": chance for tile, chance in self.left_open.items()}
        return flat_row(self.board.rules, start | {"mean_rolls": self.mean_rolls} | tiles)

    def __repr__(self) -> str:
        boards, rolls = len(self.reached), float(self.mean_rolls)
        return f"<TurnStatistics: boards reached {boards:,}, mean rolls {rolls:.6g}>"


def statistics_of(
    policy: Policy,
    start: Board,
    standings: Standings | None,
    exact: bool,
    progress: Progress | None,
) -> TurnStatistics[Any]:
    rules, table = start.rules, table_of(start.rules)
    check_analysis_size(start, policy, "statistics")
    # A plan covers the whole box, which is wasted on a few open tiles of a large one.
    is_small = table.levels * table.life <= _PLANNED_PER_ASKED * most_boards(table, start)
    if is_small and follows_plan(policy, standings, exact):
        certain, course = (
            1,
            distribution.plan_course(table, policy._plan(rules), state_of(start), progress),
        )
    else:
        steps = tabulate(policy, start, standings, progress, exact=exact)
        certain, each_way = flows(table, steps, exact)
        course = _course(table, steps, each_way)

    def total(parts: Iterable[Any]) -> Any:
        return Fraction(sum(parts), certain) if exact else math.fsum(parts)

    def chance(parts: Iterable[Any]) -> Any:
        return total(parts) if exact else min(total(parts), 1.0)

    def by_board(name: str) -> FrozenDict[Board, Any]:
        parts = getattr(course, name)
        states = in_order_of_play(table, parts)
        return FrozenDict({board_at(rules, state): chance([parts[state]]) for state in states})

    left_open = {
        tile: chance([part for state, part in course.ended.items() if state & mask])
        for tile, mask in _masks_by_label(table).items()
    }
    return TurnStatistics._unlisted(
        by_board, board=start, left_open=FrozenDict(left_open), mean_rolls=total(course.rolls)
    )


def _course(table: Table, steps: dict[int, Steps], each_way: dict[int, Any]) -> Course:
    return Course(
        {state: each_way[state] * sum(some.values()) for state, some in steps.items()},
        {state: each_way[state] * some[END] for state, some in steps.items() if END in some},
        # A state's flow is spread over the rolls that leave it, but all of its rolls are thrown.
        [each_way[state] * table.all_ways for state in steps if not turn.is_shut(table, state)],
    )


def _masks_by_label(table: Table) -> dict[str, int]:
    masks: dict[str, int] = defaultdict(int)
    for bit in ascending_bits(table, table.full):
        masks[label(table, bit)] |= 1 << bit
    return masks
