"""What happens on the way through a turn: the boards, the tiles left and the number of rolls."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Generic

from .._base.blocks import Progress
from .._base.figures import Figure, figure_dict
from .._base.public import FrozenDict, public, shapes
from .._play.policy import Policy
from .._play.standings import Standings
from .._released import fields_by_name
from .._rules import turn
from .._rules.board import Board, board_at, board_fields
from .._rules.labels import ascending_bits, label
from .._rules.table import Table, table_of
from .._solver.graph.chain import listed
from .columns import board_columns, flat_row
from .course import Course, course_of
from .tabulation import check_analysis_size, in_order_of_play

_NEGLIGIBLE = 1e-12
_MOST_IDLE_ROLLS = 100
"""Where rolls can change nothing, turns are listed up to this much longer than any without them."""
_ROLLS = "rolls", "rolls_to_shut", "more_rolls"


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
        rolls: The chance that the turn ends with its nth roll, for each n that it can. It is empty
            in statistics that were pickled without it, so `==` skips the last three fields.
        rolls_to_shut: The same for a shut box, so it adds up to the chance to shut.
        more_rolls: The chance of a longer turn than `rolls` lists. It is 0 unless doubles earn
            lives, since only then is there no longest turn.
    """

    board: Board
    reached: FrozenDict[Board, Figure]
    ended: FrozenDict[Board, Figure]
    left_open: FrozenDict[str, Figure]
    mean_rolls: Figure
    rolls: FrozenDict[int, Figure] = field(default_factory=FrozenDict, compare=False)
    rolls_to_shut: FrozenDict[int, Figure] = field(default_factory=FrozenDict, compare=False)
    more_rolls: Figure = field(default_factory=float, compare=False)  # type: ignore[assignment]

    @classmethod
    def _unlisted(cls, find: Callable[[str], dict[str, Any]], **known: Any) -> TurnStatistics[Any]:
        """Statistics whose other fields are made when first read: `find` gives one or more."""
        statistics = object.__new__(cls)
        vars(statistics).update(known, _find=find)
        return statistics

    if not TYPE_CHECKING:  # A type checker would then let any misspelt attribute pass.

        def __getattr__(self, name: str) -> Any:
            if name in ("reached", "ended", *_ROLLS) and "_find" in vars(self):
                vars(self).update(self._find(name))
            return object.__getattribute__(self, name)

    def __getstate__(self) -> dict[str, Any]:
        return {one.name: getattr(self, one.name) for one in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(fields_by_name(TurnStatistics, state))

    def to_dict(self) -> shapes.TurnStatisticsDict:
        """The figures, ready for JSON. `stb odds --details --json` prints them as "details"."""
        return {
            "mean_rolls": figure_dict(self.mean_rolls),
            "left_open": [{"tile": tile, **figure_dict(p)} for tile, p in self.left_open.items()],
            "reached": [{**board_fields(at), **figure_dict(p)} for at, p in self.reached.items()],
            "ended": [{**board_fields(at), **figure_dict(p)} for at, p in self.ended.items()],
            "rolls": [{"rolls": n, **figure_dict(p)} for n, p in self.rolls.items()],
            "rolls_to_shut": [
                {"rolls": n, **figure_dict(p)} for n, p in self.rolls_to_shut.items()
            ],
            "more_rolls": figure_dict(self.more_rolls),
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
    course = course_of(policy, start, standings, progress, exact=exact)
    chain, each_way = course.chain, course.chain.forward()

    def chance(total: Any) -> Any:
        return total if exact else min(total, 1.0)

    def find(name: str) -> dict[str, Any]:
        if name in _ROLLS:
            return dict(zip(_ROLLS, _lengths(table, course), strict=True))
        parts = course.by_state(
            each_way, chain.stuck_ways if name == "ended" else chain.counted_ways
        )
        states = in_order_of_play(table, parts)
        by_board = {board_at(rules, at): chance(course.total([parts[at]])) for at in states}
        return {name: FrozenDict(by_board)}

    tiles = _masks_by_label(table)
    left_open = map(chance, course.totals_with(each_way, chain.stuck_ways, tiles.values()))
    return TurnStatistics._unlisted(
        find,
        board=start,
        left_open=FrozenDict(zip(tiles, left_open, strict=True)),
        mean_rolls=mean_rolls(table, course, each_way),
    )


def mean_rolls(table: Table, course: Course, each_way: Any) -> Any:
    return course.totals_with(each_way, course.chain.all_ways, [table.full])[0]


def _lengths(table: Table, course: Course) -> tuple[Any, Any, Any]:
    """The last three fields of the statistics."""
    chain, longest = course.chain, turn.longest(table)
    divide = operator.floordiv if chain.is_whole else operator.truediv
    states, stuck, every = map(listed, (course.states, chain.stuck_ways, chain.all_ways))
    shut = [node for node, state in enumerate(states) if not state & table.full]
    ending = [node for node, state in enumerate(states) if state & table.full and stuck[node]]
    rolls: dict[int, Any] = defaultdict(int)
    to_shut = {}
    for count, (chances, certain) in enumerate(chain.roll_by_roll()):
        here = listed(chances)
        if just_shut := course.total([here[node] for node in shut], certain):
            to_shut[count] = just_shut
            rolls[count] += just_shut
        if table.earns_lives and count > longest:
            more = course.total([*here, *(-here[node] for node in shut)], certain)
            if more < _NEGLIGIBLE or count >= longest + _MOST_IDLE_ROLLS:
                return FrozenDict(rolls), FrozenDict(to_shut), more
        parts = [divide(here[node], every[node]) * stuck[node] for node in ending if here[node]]
        if parts:
            rolls[count + 1] = course.total(parts, certain)
    return FrozenDict(rolls), FrozenDict(to_shut), course.total([])


def _masks_by_label(table: Table) -> dict[str, int]:
    masks: dict[str, int] = defaultdict(int)
    for bit in ascending_bits(table, table.full):
        masks[label(table, bit)] |= 1 << bit
    return masks
