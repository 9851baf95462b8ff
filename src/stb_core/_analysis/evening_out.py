"""The search for a handicap, among totals whose lowest is 0.

A seat's share falls as its own total rises, and grows with the others'. So a search adds to the
favourites' totals, in steps that halve, and tries the neighbours of the best totals.

The real match may be slow to work out, so the search is made on a model, in which no seat heeds the
standings. The real match is tried at the model's answer, the model is corrected by what it missed
there, and so on until they agree. Only the last few steps are taken in the real match.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from operator import add
from typing import TypeAlias

from .._base.blocks import Meter, Progress, part_of
from .._base.errors import LimitError
from .._base.limits import MAX_ROUNDS, MAX_SAFE_INTEGER
from .._base.work import MATCH_STAGE, SECOND
from .._match.model.limits import MAX_HANDICAP_WORK, SMALL_HANDICAP_WORK
from .._match.model.turns import turns_of
from .._play.standings import AtTotal
from .match_methods import Match, Result

Totals: TypeAlias = tuple[int, ...]
_Found: TypeAlias = tuple[Sequence[float], float]
"""Shares, and their largest standard error."""

_DIGITS = 12
"""Shares that agree this far differ only by rounding."""
_CLOSE = 0.002
"""A gap between shares that is not worth much more work."""
_FAIR = 0.02
"""The widest gap that a search may leave when its work runs out."""
_MOST_ERROR = 0.005
"""The standard error at which a simulated match can tell a fair gap from a wider one."""
_TRIAL_GAMES = 200
"""For the first correction, which also shows how many games are needed."""
_MOST_TIMES_USUAL = 16
_FEWEST_TRIES = 6
"""A search may make this many, whatever their work."""
_PARTS = 1_000
"""Of each search, for reports of progress."""
_FINE = 32
"""Near an answer, the first step is this part of its highest total."""
_STEADY_STEPS = 3
"""From this many steps in one direction on, each is twice as long as the last."""
_MOST_FOR_GROUPS = 4
"""With up to this many seats, a neighbour may differ in the totals of any group of them."""


def most_even(match: Match, seed: int, progress: Progress | None) -> tuple[Match, Result]:
    """The match from its most even totals, and its result."""
    model, results = _Model(match), dict[Totals, Result]()
    meter, seats = Meter(progress, 5 * _PARTS), len(match.players)
    totals, games = model.most_even(meter.part(_PARTS)), None
    first = match.starting_from(totals)
    work, is_simulated = first.work()
    if is_simulated and not match.is_steady:
        usual = first.usual_games()
        trial = first.result(min(usual, _TRIAL_GAMES), seed, meter.part(_PARTS))
        games = _games_needed(trial, usual)
        work = work * (games or usual) // usual
        search = model.corrected(totals, [float(share) for share in trial.found[:seats]])
        totals = search.run(totals, max(totals) // _FINE)

    def shares_from(totals: Totals, progress: Progress | None) -> _Found:
        result = results[totals] = match.starting_from(totals).result(games, seed, progress)
        return [float(share) for share in result.found[:seats]], max(result.standard_errors)

    real = _TotalsSearch(shares_from, work, seats, model.top, meter.part(3 * _PARTS))
    agrees = False
    with suppress(_EnoughError):
        while totals not in results and not real.is_close:
            search = model.corrected(totals, real.shares(totals))
            better = search.run(totals, max(totals) // _FINE)
            totals, agrees = better, better == totals and not search.has_run_out
    is_settled = agrees or real.gap <= _FAIR
    # Among simulated neighbours, the most even would only be the luckiest.
    if not (is_settled and is_simulated):
        real.is_close |= is_settled and seats > 2  # The neighbours are many, and unlikely.
        widest = 1 if is_settled else max(real.best) // _FINE
        real.run(real.best, widest, looks_around=not is_simulated)
    if real.has_run_out and not is_settled and real.gap > _FAIR:
        raise LimitError(
            f"the search for a handicap reached its limit on work with the win chances still "
            f"{real.gap:.1%} apart, at the totals {real.best}: use fewer seats, rounds or tiles"
        )
    if progress:
        progress(5 * _PARTS, 5 * _PARTS)
    return match.starting_from(real.best), results[real.best]


def _games_needed(trial: Result, usual: int) -> int | None:
    """For totals that are even, and don't just look it. None if the usual number will do."""
    games = math.ceil(trial.games * (max(trial.standard_errors) / _MOST_ERROR) ** 2)
    if games > _MOST_TIMES_USUAL * usual:
        raise LimitError(
            f"a handicap for this match needs about {games:,} simulated games for each try, and "
            f"the limit is {_MOST_TIMES_USUAL * usual:,}: use fewer seats, rounds or tiles"
        )
    return games if games > usual else None


class _Model:
    """A match as if no seat heeded the standings. Its shares are quick to find."""

    def __init__(self, match: Match) -> None:
        self._steady = steady = match.as_steady()
        start, self._seats = steady.start, len(match.players)
        ends_at = start.ending.total if isinstance(start.ending, AtTotal) else None
        self._rounds = None if ends_at else start.rounds or 1
        """Over which the totals add up. Under `FirstTo` they start afresh in each."""
        # No turns can make up for more than this.
        reach = (self._rounds or 1) * turns_of(match.rules).reach[1] + 1
        self.top = min(ends_at - 1 if ends_at else reach, MAX_SAFE_INTEGER)
        apart = tuple(min(seat, self.top) for seat in range(self._seats))
        self._work = steady.starting_from(apart).estimate_work()
        self._shares = cache(lambda totals: steady.starting_from(totals).estimate())

    def most_even(self, progress: Progress | None) -> Totals:
        """From the totals at which all the seats would finish level with their middling scores."""
        scores = self._steady.median_scores()
        rounds = self._rounds or min((self.top + 1) / max(*scores, 1), MAX_ROUNDS)
        first = tuple(min(round((max(scores) - one) * rounds), self.top) for one in scores)
        return self._search([0.0] * self._seats, progress).run(first, max(first) // 2)

    def corrected(self, totals: Totals, shares: Sequence[float]) -> _TotalsSearch:
        """A search in which it misses the real shares everywhere by as much as at these totals."""
        misses = [real - own for real, own in zip(shares, self._shares(totals), strict=True)]
        return self._search(misses, None)

    def _search(self, misses: list[float], progress: Progress | None) -> _TotalsSearch:
        def shares_from(totals: Totals, _: Progress | None) -> _Found:
            return list(map(add, self._shares(totals), misses)), 0.0

        return _TotalsSearch(shares_from, self._work, self._seats, self.top, progress)


class _EnoughError(Exception):
    """The search has done all the work that it should."""


class _TotalsSearch:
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
        self._work = work + 2 * seats * MATCH_STAGE
        self._most_tries = max(MAX_HANDICAP_WORK // self._work + 1, _FEWEST_TRIES)
        self._is_small = ((top + 1) ** seats - top**seats) * self._work <= SMALL_HANDICAP_WORK
        self.is_close = self.has_run_out = False
        self._tried: dict[Totals, Sequence[float]] = {}
        self._progress, self._done = progress, 0.0

    def run(self, first: Totals, widest: int, looks_around: bool = True) -> Totals:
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
        return self.best

    def shares(self, totals: Totals) -> Sequence[float]:
        if totals not in self._tried:
            tries = len(self._tried)
            self.has_run_out = tries >= self._most_tries
            if self.has_run_out or (self.is_close and tries * self._work > SECOND):
                raise _EnoughError
            progress = self._progress and part_of(self._report, tries, self._most_tries)
            self._tried[totals], error = self._shares_from(totals, progress)
            self._report(tries + 1, self._most_tries)
            self.is_close |= self._rank(totals)[0] < min(max(_CLOSE, 2 * error), _FAIR)
        return self._tried[totals]

    def _report(self, done: int, total: int) -> None:
        """Of the steps or of the work: the search ends with whichever runs out first."""
        self._done = max(self._done, done / total)
        if self._progress:
            self._progress(int(self._done * _PARTS), _PARTS)

    @property
    def best(self) -> Totals:
        return min(self._tried, key=self._rank)

    @property
    def gap(self) -> float:
        """Between the highest and the lowest share, from the best totals."""
        return self._rank(self.best)[0]

    def _rank(self, totals: Totals) -> tuple[float, int, Totals]:
        shares = self.shares(totals)
        return round(max(shares) - min(shares), _DIGITS), sum(totals), totals

    def _walk(self, step: int, chosen: Callable[[Sequence[float]], list[int]], most: float) -> None:
        """Add to the chosen seats' totals, again and again, until that leads round in a circle.

        It also ends after `most` steps, unless it is then on a long way in one direction.
        """
        totals, passed = self.best, set[Totals]()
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
        even = sum(shares) / len(shares)
        return [seat for seat, share in enumerate(shares) if round(share - even, _DIGITS) > 0]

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
        while centre != (centre := self.best):
            for group, change in product(groups, (step, -step)):
                self.shares(self._moved(centre, group, change))

    def _moved(self, totals: Totals, seats: Iterable[int], change: int) -> Totals:
        moved = list(totals)
        for seat in seats:
            moved[seat] += change
        lowest = min(moved)
        return tuple(min(total - lowest, self._top) for total in moved)
