"""The search for the level that has a given win chance against a rival.

A match that has to be simulated is slow, so the search is then made on a model, in which the rival
ignores the standings. The real match is played at the model's answer, to correct the model.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cache

from .._base.blocks import Meter, Progress
from .._base.errors import OptionError
from .._match.model.seats import AsHard
from .._odds.scale import TOP, root_of
from .._play.policy import Policy
from .._play.scoreboard import Scoreboard
from .._players.levels import Cpu
from .._players.seating import seat_all
from .._rules.rules import Rules
from .match_methods import Match

_TOLERANCE = 1e-7
_MODEL_TOLERANCE = 1e-4
_TRIAL_PART = 10
"""The first correction rests on this part of the usual games."""
_TRUSTED_ERRORS = 12
"""A correction of up to this many standard errors needs no check."""
_MOST_CORRECTIONS = 5
_PARTS = 2**20
"""Of the search, for reports of progress."""


class LevelSearch:
    def __init__(
        self, rules: Rules, rival: Policy, start: Scoreboard, progress: Progress | None
    ) -> None:
        self._match = match = Match(rules, [rival], start, False)
        (self._rival,) = match.players  # So it is asked about its turn only once.
        if isinstance(self._rival, AsHard):
            self._rival = AsHard(self._rival.policy, played={})
        self._meter, self._parts_left = Meter(progress, _PARTS), _PARTS
        self._matches, self._chance = cache(self._both_ways), cache(self._played)

    def level_with(self, wanted: float) -> float:
        is_simulated = any(match.work()[1] for match in self._matches(TOP / 2))
        level = self._by_model(wanted) if is_simulated else self._directly(wanted)
        self._meter.add(self._parts_left)
        return level

    def _directly(self, wanted: float) -> float:
        def miss(level: float) -> float:
            chance, error = self._chance(level)
            return chance - wanted if abs(chance - wanted) > error else 0.0

        level = _nearest(miss, 0)
        if miss(level):
            reach = [self._chance(level)[0] for level in range(TOP + 1)]
            raise _out_of_reach(wanted, f"{min(reach):.4f} to {max(reach):.4f}")
        return level

    def _by_model(self, wanted: float) -> float:
        @cache
        def model(level: float) -> float:
            first, second = (match.as_steady().estimate() for match in self._matches(level))
            return (first[0] + second[1]) / 2

        def corrected(level: float, chance: float) -> float:
            aim = wanted + model(level) - chance
            return _nearest(lambda other: model(other) - aim, _MODEL_TOLERANCE)

        level = _nearest(lambda level: model(level) - wanted, _MODEL_TOLERANCE)
        level = corrected(level, self._played(level, _TRIAL_PART)[0])
        for _ in range(_MOST_CORRECTIONS):
            chance, error = self._chance(level)
            if abs(chance - wanted) <= error:
                return level
            level, before = corrected(level, chance), level
            if abs(chance - wanted) <= _TRUSTED_ERRORS * error and 0 < level < TOP:
                return level
            if level == before:
                ends = sorted((chance, self._chance(0 if level else TOP)[0]))
                raise _out_of_reach(wanted, f"about {ends[0]:.3f} to {ends[1]:.3f}")
        return self._directly(wanted)  # The model is too unlike this rival.

    def _both_ways(self, level: float) -> tuple[Match, Match]:
        """With the CPU in the first seat, and in the second."""
        first, second = copy(self._match), copy(self._match)
        (cpu,) = seat_all(first.rules, [Cpu(level)], first.start.standings)
        first.players, second.players = (cpu, self._rival), (self._rival, cpu)
        return first, second

    def _played(self, level: float, part: int = 1) -> tuple[float, float]:
        """The CPU's win chance, and its standard error."""
        chance, variance = 0.0, 0.0
        for seat, match in enumerate(self._matches(level)):
            # The number of matches isn't known, so each counts for a part of what is left.
            share = self._parts_left // (4 * part)
            self._parts_left -= share
            games = max(match.usual_games() // part, 2) if part > 1 else None
            result = match.result(games, 0, self._meter.part(share))
            chance += float(result.found[seat]) / 2
            variance += (result.standard_errors[seat] / 2) ** 2
        return chance, max(variance**0.5, _TOLERANCE)


def _nearest(miss: Callable[[float], float], tolerance: float) -> float:
    """A level with no miss, or else the whole level with the least."""

    def within(level: float) -> float:
        return min(max(level, 0), TOP)

    # The level is of one turn against par, so in a match the highest need not win the most.
    for level in (0, TOP, *range(1, TOP)):
        if miss(0) * miss(level) <= 0 or abs(miss(level)) <= tolerance:
            ends = (0, miss(0)), (level, miss(level))
            return within(root_of(lambda other: miss(within(other)), *ends, tolerance))
    return min(range(TOP + 1), key=lambda level: abs(miss(level)))


def _out_of_reach(wanted: float, reach: str) -> OptionError:
    return OptionError(
        f"no level has a win chance of {wanted:g} in this match: levels 0 to {TOP} win from {reach}"
    )
