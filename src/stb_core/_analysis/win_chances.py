"""Who wins a match, and how often."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, overload

from .._base.blocks import Progress, check_options
from .._base.checks import items_of, whole_number
from .._base.errors import OptionError, PolicyError
from .._base.figures import Figure, Value, fraction_text
from .._base.forks import LateModule
from .._base.limits import MAX_SEATS, MAX_SIMULATED_GAMES
from .._base.public import public, shapes
from .._base.sampling import UpTo
from .._match.model.limits import USUAL_GAMES
from .._play.policy import Policy, PolicyLike
from .._play.scoreboard import Scoreboard
from .._play.seeded_dice import check_seed
from .._play.standings import Elimination, Ending, FirstTo, UntilTotal
from .._players.names import as_policy, policy_name
from .._rules.rules import Rules
from .._rules.table import table_of

if TYPE_CHECKING:
    from . import match_methods
    from .match_methods import Result
else:
    match_methods = LateModule(".match_methods", __package__)


_USUAL_GAMES = UpTo(USUAL_GAMES)


@public
@dataclass(frozen=True)
class MatchOdds(Generic[Figure]):
    """Each seat's expected share of first place: in Fractions if they are exact, else in floats.

    Attributes:
        shares: Each seat's win chance, with a shared first place split evenly.
        standard_errors: Of each share; 0 where the shares are computed.
        games: How many games were simulated; 0 where the shares are computed.
        tie_chance: The chance that first place is shared.
        rules: The rules that were played.
        policies: Each seat's policy, by its name for `policy_named` or else by its class.
        rounds: How many rounds the match has; None under an ending.
        ending: What ends the match instead of a number of rounds.
        starting_totals: Each seat's total before its first turn.
        note: Where a limit has changed how the match is played, a sentence or two that say how.
    """

    shares: tuple[Figure, ...]
    standard_errors: tuple[float, ...]
    games: int
    tie_chance: Figure = field(default=float("nan"), compare=False)  # type: ignore[assignment]
    rules: Rules | None = field(default=None, repr=False, compare=False)
    policies: tuple[str, ...] = field(default=(), repr=False, compare=False)
    rounds: int | None = field(default=None, repr=False, compare=False)
    ending: Ending | None = field(default=None, repr=False, compare=False)
    starting_totals: tuple[int, ...] = field(default=(), repr=False, compare=False)
    note: str | None = field(default=None, repr=False, compare=False)

    def __repr__(self) -> str:
        names = [one.name for one in fields(self) if one.repr]
        if any(self.starting_totals):  # They are a handicap's answer.
            names.append("starting_totals")
        if self.note:
            names.append("note")
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({shown})"

    @property
    def is_simulated(self) -> bool:
        """Whether the shares come from seeded games, because computing them isn't feasible."""
        return self.games > 0

    def to_dict(self) -> shapes.MatchOddsDict:
        """What `stb match --json` prints."""
        # A pickle of release 1.0 has no rules, names or chance of a tie.
        unknown: Any = None
        names = self.policies or (unknown,) * len(self.shares)
        totals = self.starting_totals or (0,) * len(self.shares)
        seats = zip(names, totals, self.shares, self.standard_errors, strict=True)
        return {
            "rules": self.rules.to_dict() if self.rules else unknown,
            "rounds": self.rounds,
            "elimination": self.ending.total if isinstance(self.ending, Elimination) else None,
            "until": self.ending.total if isinstance(self.ending, UntilTotal) else None,
            "first_to": self.ending.wins if isinstance(self.ending, FirstTo) else None,
            "is_simulated": self.is_simulated,
            "games": self.games,
            "seats": [
                {
                    "policy": name,
                    "starting_total": total,
                    "share": float(share),
                    "share_fraction": fraction_text(share),
                    "standard_error": error,
                }
                for name, total, share, error in seats
            ],
            "tie_chance": float(self.tie_chance) if self.rules else unknown,
            "tie_chance_fraction": fraction_text(self.tie_chance),
            "note": self.note,
        }


@overload
def win_chances(
    rules: Rules, policies: Iterable[PolicyLike], rounds: int = ..., ending: Ending | None = ..., *,
    games: int = ..., seed: int = ..., progress: Progress | None = ...,
    exact: Literal[False] = ..., starting_totals: Iterable[int] | None = ...,
) -> MatchOdds[float]: ...  # fmt: skip
@overload
def win_chances(
    rules: Rules, policies: Iterable[PolicyLike], rounds: int = ..., ending: Ending | None = ..., *,
    games: int = ..., seed: int = ..., progress: Progress | None = ...,
    exact: Literal[True], starting_totals: Iterable[int] | None = ...,
) -> MatchOdds[Fraction]: ...  # fmt: skip
@overload
def win_chances(
    rules: Rules, policies: Iterable[PolicyLike], rounds: int = ..., ending: Ending | None = ..., *,
    games: int = ..., seed: int = ..., progress: Progress | None = ...,
    exact: bool, starting_totals: Iterable[int] | None = ...,
) -> MatchOdds[Value]: ...  # fmt: skip
def win_chances(
    rules: Rules,
    policies: Iterable[PolicyLike],
    rounds: int = 1,
    ending: Ending | None = None,
    *,
    games: int = _USUAL_GAMES,
    seed: int = 0,
    progress: Progress | None = None,
    exact: bool = False,
    starting_totals: Iterable[int] | None = None,
) -> MatchOdds[Value]:
    """Find each seat's win chance: computed where that is feasible, and otherwise simulated.

    A simulation takes each turn's luck out of its games, so few games give a small error.

    Args:
        rules: The rules to play by.
        policies: One for each seat, in the order of play.
        rounds: How many turns each seat has.
        ending: An `Elimination`, an `UntilTotal` or a `FirstTo`, in place of `rounds`.
        games: How many games to simulate, if it comes to that. Left out, a very long match gets
            fewer than usual, and one of very quick games gets more.
        seed: The seed of the simulated dice.
        progress: Called with `(done, total)` as the work goes on.
        exact: Whether to give Fractions. A match too large for that is refused.
        starting_totals: Each seat's total before its first turn; by default, 0.

    Returns:
        The shares, and whether they were simulated.

    Raises:
        PolicyError: If a policy is no `Policy`, or answers illegally.
        GameError: If the seats, rounds, ending, seed or starting totals make no game.
        OptionError: If `games` is no whole number of at least 2.
        LimitError: If the match is too large for what was asked.

    Example:
        >>> odds = stb.win_chances(stb.Rules(), [stb.Hard(), stb.Hard()])
        >>> round(odds.shares[0], 4), odds.is_simulated
        (0.4968, False)
    """
    seated, start = seated_at(rules, policies, rounds, ending, starting_totals)
    count = whole_number(games, "games", OptionError, 2, limit=MAX_SIMULATED_GAMES)
    seed = check_seed(seed)
    check_options(None, progress)
    if len(seated) == 1:
        return odds_of(rules, seated, start, None, kind=Fraction if exact else float)
    match = match_methods.Match(rules, seated, start, bool(exact))
    result = match.result(None if games is _USUAL_GAMES else count, seed, progress)
    return odds_of(rules, seated, start, result, match.note())


def seated_at(
    rules: Rules, policies: object, rounds: object, ending: object, totals: object
) -> tuple[list[Policy], Scoreboard]:
    """A caller's policies, and the scoreboard that their match starts from."""
    table_of(rules)
    seated = [as_policy(one) for one in items_of(policies, "policies", PolicyError, MAX_SEATS)]
    return seated, Scoreboard.start(len(seated), rounds, ending, rules.instant_win, totals)


def odds_of(
    rules: Rules,
    seated: list[Policy],
    start: Scoreboard,
    result: Result | None,
    note: str | None = None,
    kind: type = float,
) -> MatchOdds[Any]:
    """A seat that plays alone needs no result, only the `kind` of its figures."""
    (*shares, ties), errors, games = result or ([kind(1), kind(0)], [0.0], 0)
    match = rules, tuple(map(policy_name, seated)), start.rounds, start.ending, start.totals
    return MatchOdds(tuple(shares), tuple(errors), games, ties, *match, note)
