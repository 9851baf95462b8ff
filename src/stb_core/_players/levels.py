"""A CPU of any strength."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import TYPE_CHECKING

from .._base.checks import show
from .._base.errors import PolicyError
from .._base.forks import LateModule
from .._base.public import public
from .._play.policy import sample
from .._play.standings import Standings
from .._rules import turn
from .._rules.board import Board, Move, RollLike, playable_moves, state_of
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.array_types import np
from .._solver.built_in import BuiltInPolicy
from .hard import check_win_chances

if TYPE_CHECKING:
    from .._odds import scale
    from .._odds.scale import Scale
    from .._solver import plan
    from .._solver.plan import Plan
else:
    plan = LateModule(".._solver.plan", __package__)
    scale = LateModule(".._odds.scale", __package__)

_UNSEEDED = random.SystemRandom()


def scale_for(rules: Rules) -> Scale:
    check_win_chances(rules, "levels")
    return scale.scale_of(table_of(rules))


@public
@dataclass(frozen=True)
class Cpu(BuiltInPolicy):
    """Plays at a level under any rules: it makes cheap slips often, and blunders seldom.

    It ignores the standings. Games and simulations draw its choices from their own seed. Asked
    directly, it is unseeded.

    Attributes:
        level: From 0, which is random play, to 10, which is the best.

    Raises:
        PolicyError: If `level` is no number from 0 to 10.

    Example:
        >>> round(stb.evaluate(stb.Rules(), stb.Cpu(4.5)).mean)
        16
    """

    level: float

    _is_random = True
    _has_fractions = False

    def __post_init__(self) -> None:
        level: object = self.level
        if isinstance(level, bool) or not isinstance(level, Real) or not 0 <= self.level <= 10:
            raise PolicyError(f"a level must be a number from 0 to 10, not {show(level)}")
        object.__setattr__(self, "level", abs(float(level)))

    def sharpness(self, rules: Rules) -> float:
        """How strongly it prefers the better choices.

        Args:
            rules: The rules in force.

        Returns:
            The number by which each choice gets a chance in proportion to
            `exp(sharpness * p)`, where p is the best chance to beat a typical score after it. It is
            0 at level 0, and infinite at level 10.

        Raises:
            LimitError: If the box is too large for levels.
        """
        table_of(rules)
        return _sharpness(rules, self.level)

    def dice_probabilities(
        self, board: Board, standings: Standings | None = None
    ) -> dict[int, float]:
        """The chance of each number of dice.

        Args:
            board: The open tiles and the lives.
            standings: Ignored.

        Returns:
            A chance for each of `board.dice_options`.

        Raises:
            LimitError: If the box is too large for levels.
        """
        rules = self._checked(board).rules
        return self._chances(rules, scale_for(rules).dice_gaps(state_of(board)))

    def move_probabilities(
        self, board: Board, roll: RollLike, standings: Standings | None = None
    ) -> dict[Move, float]:
        """The chance of each legal move.

        Args:
            board: The open tiles and the lives.
            roll: The faces, or their total.
            standings: Ignored.

        Returns:
            A chance for each of `board.moves(roll)`.

        Raises:
            RollError: If the dice can't make the roll.
            MoveError: If the roll has no move.
            LimitError: If the box is too large for levels.
        """
        moves, rules = playable_moves(self._checked(board), roll), board.rules
        table = table_of(rules)
        rolled = turn.after_roll(table, state_of(board), table.check_roll(roll))
        chances = self._chances(rules, scale_for(rules).move_gaps(rolled, moves))
        return {Move._unchecked(rules, move): chance for move, chance in chances.items()}

    def _chances(self, rules: Rules, gaps: dict[int, float]) -> dict[int, float]:
        weights = plan.weight_of(np.array([*gaps.values()]), self.sharpness(rules))
        # Unlike `sum`, `cumsum` adds in order on every version and platform.
        return dict(zip(gaps, (weights / weights.cumsum()[-1]).tolist(), strict=True))

    def _dice(self, board: Board, standings: Standings | None) -> int:
        return sample(Cpu.dice_probabilities(self, board), _UNSEEDED.random)

    def _move(self, rolled: Board, moves: list[int], standings: Standings | None) -> int:
        gaps = scale_for(rolled.rules).move_gaps(state_of(rolled), moves)
        return sample(self._chances(rolled.rules, gaps), _UNSEEDED.random)

    def _plan(self, rules: Rules) -> Plan:
        return scale_for(rules).plan(self.sharpness(rules))


@lru_cache(maxsize=256)
def _sharpness(rules: Rules, level: float) -> float:
    return scale_for(rules).sharpness(level)
