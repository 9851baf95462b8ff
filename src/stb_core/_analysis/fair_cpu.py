"""The CPU that makes a game as even as is wanted."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING

from .._base.blocks import Progress, check_options
from .._base.checks import show
from .._base.errors import OptionError
from .._base.forks import LateModule
from .._play.policy import PolicyLike
from .._play.scoreboard import Scoreboard
from .._play.standings import Ending
from .._players.levels import Cpu, scale_for
from .._players.names import as_policy
from .._rules.rules import Rules

if TYPE_CHECKING:
    from . import level_search
else:
    level_search = LateModule(".level_search", __package__)


def cpu_for(
    rules: Rules,
    rival: PolicyLike,
    win_chance: float = 0.5,
    rounds: int = 1,
    ending: Ending | None = None,
    *,
    progress: Progress | None = None,
) -> Cpu:
    """Find the `Cpu` with a given win chance in a game of two, averaged over who starts.

    Args:
        rules: The rules to play by.
        rival: The other seat's policy. For a person, `rating.cpu`, from `rate`.
        win_chance: The CPU's share of first place, from 0 to 1.
        rounds: How many turns each seat has.
        ending: An `Elimination`, an `UntilTotal` or a `FirstTo`, in place of `rounds`.
        progress: Called with `(done, total)` as the work goes on.

    Returns:
        The CPU. Its chance is within 1e-7 or, for a match that has to be simulated, within about
        the standard error of `win_chances`.

    Raises:
        OptionError: If no level has that win chance. The message gives the range that can be had.
        PolicyError: If the rival is no `Policy`, or answers illegally.
        GameError: If the rounds or the ending make no game.
        LimitError: If the box is too large for levels.

    Example:
        >>> round(stb.cpu_for(stb.Rules(), stb.Cpu(6), 0.5, rounds=3).level, 3)
        6.0
    """
    given: object = win_chance
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= win_chance <= 1:
        raise OptionError(f"win_chance must be a number from 0 to 1, not {show(given)}")
    check_options(None, progress)
    scale_for(rules)
    start = Scoreboard.start(2, rounds, ending, rules.instant_win)
    search = level_search.LevelSearch(rules, as_policy(rival), start, progress)
    return Cpu(search.level_with(float(win_chance)))
