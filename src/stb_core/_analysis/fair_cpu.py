"""The CPU that makes a game as even as is wanted."""

from __future__ import annotations

from functools import cache
from numbers import Real
from typing import TYPE_CHECKING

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
    from .._match.model import turns
    from .._match.whole import seats
    from .._odds import scale
    from .._players import seating
    from . import match_methods
else:
    match_methods = LateModule(".match_methods", __package__)
    scale = LateModule(".._odds.scale", __package__)
    seating = LateModule(".._players.seating", __package__)
    seats = LateModule(".._match.whole.seats", __package__)
    turns = LateModule(".._match.model.turns", __package__)

_TOLERANCE = 1e-7


def cpu_for(
    rules: Rules,
    rival: PolicyLike,
    win_chance: float = 0.5,
    rounds: int = 1,
    ending: Ending | None = None,
) -> Cpu:
    """Find the `Cpu` with a given win chance in a game of two, averaged over who starts.

    Args:
        rules: The rules to play by.
        rival: The other seat's policy. For a person, `rating.cpu`, from `rate`.
        win_chance: The CPU's share of first place, from 0 to 1.
        rounds: How many turns each seat has.
        ending: An `Elimination` or an `UntilTotal`, in place of `rounds`.

    Returns:
        The CPU. Its chance is within 1e-7 or, for a match that has to be simulated, within the
        standard error.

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
    scale_for(rules)
    start, wanted = Scoreboard.start(2, rounds, ending, rules.instant_win), float(win_chance)
    match = match_methods.Match(rules, [as_policy(rival)], start, False)
    (other,) = match.players  # So the rival is asked about its turn only once.
    if isinstance(other, seats.AsHard):
        other = seats.AsHard(other.policy, played={})

    @cache
    def miss(level: float) -> float:
        (cpu,) = seating.seat_all(
            turns.turns_of(rules), [Cpu(min(max(level, 0), scale.TOP))], start.standings
        )
        chance, error = 0.0, _TOLERANCE
        for seat, players in enumerate([(cpu, other), (other, cpu)]):
            match.players = players
            shares, errors, _ = match.result(None, 0, None)
            error = max(error, errors[seat] / 2)
            chance += float(shares[seat]) / 2
        return chance - wanted if abs(chance - wanted) > error else 0.0

    # The level is of one turn against par, so in a match the highest need not win the most.
    for level in (0, scale.TOP, *range(1, scale.TOP)):
        if miss(0) * miss(level) <= 0:
            found = scale.root_of(miss, (0, miss(0)), (level, miss(level)), 0)
            return Cpu(min(max(found, 0), scale.TOP))
    reach = [wanted + miss(level) for level in range(scale.TOP + 1)]
    raise OptionError(
        f"no level has a win chance of {wanted:g} in this match: levels 0 to {scale.TOP} win from "
        f"{min(reach):.4f} to {max(reach):.4f}"
    )
