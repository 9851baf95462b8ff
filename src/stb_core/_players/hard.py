"""The CPU that plays to win the game, not just the turn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from .._base.blocks import Progress
from .._base.errors import LimitError
from .._base.forks import LateModule
from .._base.limits import MAX_MATCH_BOARD_SCORES, MAX_MATCH_BOARD_SETS, MAX_MATCH_BOARDS
from .._base.public import public
from .._play.scoreboard import Scoreboard
from .._play.standings import Standings, check_standings
from .._rules.board import Board, check_board, state_of
from .._rules.rules import Rules
from .._rules.table import Table, table_of
from .._solver.built_in import BuiltInPolicy
from .._solver.ranking import best_of
from .._solver.solution import cached_solution

if TYPE_CHECKING:
    from .._match import outlooks
    from .._match.model.seats import Player
    from .._match.outlooks import Outlook
    from .._solver.plan import Plan
else:
    outlooks = LateModule(".._match.outlooks", __package__)


@public
class WinChance(float):
    """An expected share of first place: a float that knows whether it is exact.

    Args:
        value: The chance, from 0 to 1.

    Attributes:
        is_estimate: Whether it rests on a simpler model of the turns to come than everyone's best
            play.
    """

    __slots__ = ("is_estimate",)
    is_estimate: bool

    def __new__(cls, value: float, is_estimate: bool = False) -> WinChance:
        chance = super().__new__(cls, value)
        object.__setattr__(chance, "is_estimate", is_estimate)
        return chance

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a WinChance can't be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return WinChance, (float(self), self.is_estimate)

    def __repr__(self) -> str:
        return f"WinChance({self}, is_estimate=True)" if self.is_estimate else str(self)

    __str__ = float.__repr__


@public
@dataclass(frozen=True)
class Hard(BuiltInPolicy):
    """Plays for the highest win chance given the standings; alone, for the lowest score.

    Example:
        >>> board = stb.Rules().board([1, 3, 6, 8])
        >>> print(stb.Hard().choose_move(board, (4, 5), stb.Standings([12, 0], seat=1)))
        6+3
    """

    _heeds_standings = True

    def win_chance(self, board: Board, standings: Standings) -> WinChance:
        """The seat's expected share of first place, before it rolls on this board.

        Args:
            board: The open tiles and the lives.
            standings: The game as the seat's turn began.

        Returns:
            The chance, which says whether it is an estimate. Without rivals it is 1.

        Raises:
            LimitError: If the box is too large for win chances.
        """
        rules, checked = check_board(board).rules, check_standings(standings)
        if outlook := outlook_for(rules, checked):
            return win_chance_of(outlook, lambda one: one.chance(state_of(board)))
        if checked and checked.rivals:
            check_win_chances(rules)
        return WinChance(1.0)

    def _prepare(self, rules: Rules, standings: Standings | None) -> None:
        """Do a turn's thinking at its first decision, even one that leaves no choice."""
        if not outlook_for(rules, standings):
            cached_solution(rules)._learn_dice()

    def _dice(self, board: Board, standings: Standings | None) -> int:
        if outlook := outlook_for(board.rules, standings):
            return outlook.dice(board)
        return cached_solution(board.rules)._dice(board, None)

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        if outlook := outlook_for(rolled.rules, standings):
            return best_of(moves, *outlook.move_costs(state_of(rolled)))
        return cached_solution(rolled.rules)._move(rolled, moves, None)

    def _plan(self, rules: Rules) -> Plan:
        return cached_solution(rules)._plan(rules)


@lru_cache(maxsize=256)
def has_win_chances(table: Table) -> bool:
    """Whether a box is small enough for Hard to heed the standings."""
    if table.state_count > MAX_MATCH_BOARDS:
        return False
    sets = sum(len(table.tile_sets(roll)) or 1 for roll in table.rolls)
    return (
        table.state_count * len(table.scores) <= MAX_MATCH_BOARD_SCORES
        and table.state_count * sets <= MAX_MATCH_BOARD_SETS
    )


def check_win_chances(rules: Rules, subject: str = "win chances") -> None:
    if not has_win_chances(table_of(rules)):
        raise LimitError(
            f"{rules!r} is too large for {subject}: the limits are {MAX_MATCH_BOARDS:,} "
            f"boards, {MAX_MATCH_BOARD_SCORES:,} boards times scores, and "
            f"{MAX_MATCH_BOARD_SETS:,} boards times tile sets"
        )


def win_chance_of(outlook: Outlook, figure: Callable[[Outlook], float]) -> WinChance:
    return WinChance(figure(outlook), outlook.is_estimate(figure))


def outlook_for(
    rules: Rules,
    standings: Standings | None,
    progress: Progress | None = None,
    rivals: tuple[tuple[int, Player], ...] = (),
) -> Outlook | None:
    """The turn solved for the win chance, unless the seat is alone or the box too large.

    `rivals` pairs seats with their players. The seats that it leaves out play as Hard.
    """
    if standings is None or not has_win_chances(table_of(rules)):
        return None
    place = _place(rules, standings, rivals)
    if not place:
        outlook = None
        if standings.rivals:
            now = Scoreboard.at(standings, rules.instant_win)
            outlook = outlooks.solve_turn(rules, now, dict(rivals), progress)
        place[:] = [outlook]
    return place[0]


@lru_cache(maxsize=64)
def _place(rules: Rules, standings: Standings, rivals: object) -> list[Outlook | None]:
    """The cache holds places that callers fill, since `progress` is no part of the key."""
    return []
