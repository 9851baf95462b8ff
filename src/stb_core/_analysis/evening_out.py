"""The search for a handicap, among totals whose lowest is 0.

A seat's share falls as its own total rises, and grows with the others'. So the search adds to the
favourites' totals, in steps that halve, and tries the neighbours of the best totals at each size of
step. It does so first for seats that ignore the standings, whose shares are quick to find, and then
goes on from there with the seats as they really play.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import TypeAlias

from .._base.blocks import Meter, Progress, part_of
from .._base.limits import MAX_ROUNDS, MAX_SAFE_INTEGER
from .._base.work import MATCH_STAGE, SECOND
from .._match.model.limits import MAX_HANDICAP_WORK, SMALL_HANDICAP_WORK
from .._match.model.turns import turns_of
from .match_methods import Match, Result

Totals: TypeAlias = tuple[int, ...]
_Found: TypeAlias = tuple[Sequence[float], float]
"""Shares, and their largest standard error."""

_DIGITS = 12
"""Shares that agree this far differ only by rounding."""
_CLOSE = 1e-4
"""A gap between shares that is not worth much more work."""
_PARTS = 1_000
"""Of each search, for reports of progress."""
_FINE = 32
"""The real match's first step is this part of the highest total found for steady seats."""
_STEADY_STEPS = 3
"""From this many steps in one direction on, each is twice as long as the last."""
_MOST_FOR_GROUPS = 4
"""With up to this many seats, a neighbour may differ in the totals of any group of them."""


def most_even(match: Match, seed: int, progress: Progress | None) -> tuple[Match, Result]:
    """The match from its most even totals, and its result."""
    steady, turns = match.as_steady(), turns_of(match.rules)
    start, seats = steady.start, len(match.players)
    # Over a set number of rounds, no turns can make up for more than this.
    top = start.ending.total - 1 if start.ending else (start.rounds or 1) * turns.reach[1] + 1
    top, meter = min(top, MAX_SAFE_INTEGER), Meter(progress, 2 * _PARTS)

    def estimate_from(totals: Totals, _: Progress | None) -> _Found:
        return steady.starting_from(totals).estimate(), 0.0

    apart = tuple(min(seat, top) for seat in range(seats))
    work = steady.starting_from(apart).estimate_work() + 2 * seats * MATCH_STAGE
    rough = _Search(estimate_from, work, seats, top, meter.part(_PARTS))
    even = rough.run(_even_on_average(steady, top), top, looks_around=True)

    results: dict[Totals, Result] = {}

    def shares_from(totals: Totals, progress: Progress | None) -> _Found:
        result = results[totals] = match.starting_from(totals).result(None, seed, progress)
        return [float(share) for share in result.found[:seats]], max(result.standard_errors)

    if match.is_steady:
        shares_from(even, meter.part(_PARTS))
    else:
        work, is_simulated = match.starting_from(even).work()
        real = _Search(shares_from, work + 2 * seats * MATCH_STAGE, seats, top, meter.part(_PARTS))
        # Among simulated neighbours, the most even would only be the luckiest.
        even = real.run(even, max(even) // _FINE, looks_around=not is_simulated)
    if progress:
        progress(2 * _PARTS, 2 * _PARTS)
    return match.starting_from(even), results[even]


def _even_on_average(steady: Match, top: int) -> Totals:
    """The totals from which all the seats expect to finish level."""
    means, start = steady.mean_scores(), steady.start
    rounds = start.rounds or min((top + 1) / max(*means, 1e-9), MAX_ROUNDS)
    return tuple(min(round((max(means) - mean) * rounds), top) for mean in means)


class _EnoughError(Exception):
    """The search has done all the work that it should."""


class _Search:
    """Totals run from 0 to `top`, and finding the shares for any of them takes about `work`."""

    def __init__(
        self,
        shares_from: Callable[[Totals, Progress | None], _Found],
        work: int,
        seats: int,
        top: int,
        progress: Progress | None,
    ) -> None:
        self._shares_from, self._seats, self._top = shares_from, seats, top
        self._work, self._is_close = work, False
        self._is_small = ((top + 1) ** seats - top**seats) * work <= SMALL_HANDICAP_WORK
        self._tried: dict[Totals, Sequence[float]] = {}
        self._progress, self._done = progress, 0.0

    def run(self, first: Totals, widest: int, looks_around: bool) -> Totals:
        steps = [1 << power for power in reversed(range(max(widest.bit_length(), 1)))]
        with suppress(_EnoughError):
            self.shares(first)
            if self._is_small:
                every = product(range(self._top + 1), repeat=self._seats)
                return min((totals for totals in every if 0 in totals), key=self._rank)
            # Wide steps for all the seats at once come first, in case the work runs out.
            for step in steps:
                self._walk(step, self._above_even, most=3)
            for done, step in enumerate(steps, start=1):
                self._walk(step, self._favourite, most=math.inf)
                if looks_around:
                    self._look_around(step)
                self._report(done, len(steps))
        return self._best

    def shares(self, totals: Totals) -> Sequence[float]:
        if totals not in self._tried:
            spent = len(self._tried) * self._work
            if spent > (SECOND if self._is_close else MAX_HANDICAP_WORK):
                raise _EnoughError
            most = MAX_HANDICAP_WORK // self._work + 1
            progress = self._progress and part_of(self._report, len(self._tried), most)
            self._tried[totals], error = self._shares_from(totals, progress)
            self._report(len(self._tried), most)
            self._is_close |= self._rank(totals)[0] < max(_CLOSE, error)
        return self._tried[totals]

    def _report(self, done: int, total: int) -> None:
        """Of the steps or of the work: the search ends with whichever runs out first."""
        self._done = max(self._done, done / total)
        if self._progress:
            self._progress(int(self._done * _PARTS), _PARTS)

    @property
    def _best(self) -> Totals:
        return min(self._tried, key=self._rank)

    def _rank(self, totals: Totals) -> tuple[float, int, Totals]:
        shares = self.shares(totals)
        return round(max(shares) - min(shares), _DIGITS), sum(totals), totals

    def _walk(self, step: int, chosen: Callable[[Sequence[float]], list[int]], most: float) -> None:
        """Add to the chosen seats' totals, again and again, until that leads round in a circle.

        It also ends after `most` steps, unless it is then on a long way in one direction.
        """
        totals, passed = self._best, set[Totals]()
        before, run, stride = None, 0, step
        while totals not in passed and (len(passed) < most or stride > step):
            passed.add(totals)
            seats = chosen(self.shares(totals))
            before, run = seats, run + 1 if seats == before else 0
            if run + 1 >= _STEADY_STEPS:
                stride *= 2
            elif stride > step:  # It has gone too far, and comes back by halves.
                stride //= 2
            totals = self._moved(totals, seats, stride)

    def _above_even(self, shares: Sequence[float]) -> list[int]:
        return [
            seat for seat, share in enumerate(shares) if round(share * len(shares), _DIGITS) > 1
        ]

    def _favourite(self, shares: Sequence[float]) -> list[int]:
        return [
            seat for seat, share in enumerate(shares) if not round(max(shares) - share, _DIGITS)
        ]

    def _look_around(self, step: int) -> None:
        """Try the neighbours of the best totals, until those have no better one."""
        seats, centre = range(self._seats), None
        groups: list[Iterable[int]] = [[seat] for seat in seats]
        if self._seats <= _MOST_FOR_GROUPS:
            groups = [[k for k in seats if bits >> k & 1] for bits in range(1, 2**self._seats - 1)]
        while centre != (centre := self._best):
            for group, change in product(groups, (step, -step)):
                self.shares(self._moved(centre, group, change))

    def _moved(self, totals: Totals, seats: Iterable[int], change: int) -> Totals:
        moved = list(totals)
        for seat in seats:
            moved[seat] += change
        lowest = min(moved)
        return tuple(min(total - lowest, self._top) for total in moved)
