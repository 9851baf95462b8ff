"""Finding the odds of a match between policies, by computing them or else by playing it."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from .._base.blocks import Progress, slices
from .._base.errors import LimitError
from .._base.figures import Value
from .._base.limits import MAX_ROUNDS, MAX_UTILITY_SCORES
from .._base.sampling import standard_error
from .._base.work import MATCH_PASS, NUMPY_LINK
from .._match.estimates.independent import steady_payoffs
from .._match.methods import method_for
from .._match.model.limits import (
    MAX_LUCK_SLOWDOWN,
    MAX_MATCH_WORK,
    MAX_SIMULATION_WORK,
    MOST_USUAL_GAMES,
    SMALL_SIMULATION_WORK,
    USUAL_GAMES,
)
from .._match.model.seats import AsHard, Asked, Player, Steady, chances_of, first_place
from .._match.model.turns import turns_of
from .._match.sampling.luck import MOST_BANDS, TurnLuck
from .._match.sampling.simulation import simulated_payoffs
from .._match.sampling.work import Simulating, luck_work, simulating
from .._match.work import check_digits, is_hard_exact, may_reach_limit, steady_work
from .._play.policy import Policy
from .._play.scoreboard import Scoreboard
from .._players.hard import Hard, has_win_chances
from .._players.seating import seat_all
from .._rules.rules import Rules
from .._rules.table import table_of
from .._solver.compiling.backend import use_kernels

_WORK_AT_ONCE = 4 * 10**9
"""For an average turn of a batch of games, after which progress is reported."""
_MOST_AT_ONCE = 2**22
"""Games times scores and seats, in one batch."""
_FEWEST_GAMES = 10


class Result(NamedTuple):
    found: list[Value]
    """The shares of first place, and then the chance of a tie."""
    standard_errors: list[float]
    games: int


class _Sampling(NamedTuple):
    work: Simulating
    games: int
    """How many to play if the caller doesn't say."""
    takes_luck_out: bool

    def checked_games(self) -> int:
        if self.games < _FEWEST_GAMES:
            raise LimitError(
                f"this match can't be computed, and is too long to simulate even {_FEWEST_GAMES} "
                "times within the limit of about a minute: use fewer seats or rounds, or say how "
                "many games to play"
            )
        return self.games


class Match:
    """Two or more seats."""

    def __init__(
        self, rules: Rules, policies: Sequence[Policy], start: Scoreboard, exact: bool
    ) -> None:
        self.rules, self.start, self.exact, table = rules, start, exact, table_of(rules)
        if exact and start.ending:
            raise LimitError(
                f"fractions are for a set number of rounds, not for {start.ending}: "
                "leave out exact, and the floats are still computed wherever that is feasible"
            )
        if exact and not has_win_chances(table):
            raise too_large_for_fractions("this box")
        self._has_hard = any(isinstance(one, Hard) for one in policies)
        self.players: Sequence[Player] = [Asked(one, can_be_tabulated=False) for one in policies]
        if table.most_scores <= MAX_UTILITY_SCORES:
            self.players = seat_all(rules, policies, start.standings, exact)

    def note(self) -> str | None:
        """How any limit has made this another match than the one that was asked for."""
        turns, start, notes = turns_of(self.rules), self.start, []
        is_solved = has_win_chances(turns.table)
        if self._has_hard and not is_solved:
            notes.append(
                "This box is too large for Hard to play to win: it plays for the lowest score."
            )
        elif self._has_hard and not is_hard_exact(turns, start):
            notes.append("This match is too large for Hard to solve: it plays by an estimate.")
        is_known = is_solved or self.is_steady
        if start.ending and is_known and may_reach_limit(turns, start, self.players):
            notes.append(f"A game may reach the limit of {MAX_ROUNDS:,} rounds, which ends it.")
        return " ".join(notes) or None

    def starting_from(self, totals: tuple[int, ...]) -> Match:
        other = copy(self)
        other.start = self.start.starting_from(totals)
        return other

    @property
    def is_steady(self) -> bool:
        """Whether no seat heeds the standings."""
        return len(self._steady) == len(self.players)

    @property
    def _steady(self) -> list[Steady]:
        return [one for one in self.players if isinstance(one, Steady)]

    def as_steady(self) -> Match:
        """The match if Hard played for the lowest score, and the others as in a first turn."""
        turns, other = turns_of(self.rules), copy(self)

        def steady(player: Player) -> Steady:
            if isinstance(player, Asked) and player.can_be_tabulated:
                return Steady(chances_of(turns, player.policy, self.start.standings, False))
            return player if isinstance(player, Steady) else Steady(turns.lowest_score_chances)

        stand_ins = {player: steady(player) for player in dict.fromkeys(self.players)}
        other.players = [stand_ins[player] for player in self.players]
        if self.start.end_total > 2 * MAX_ROUNDS * turns.highest:
            other.start = replace(self.start, rounds=MAX_ROUNDS, ending=None)  # It never comes.
        return other

    def median_scores(self) -> list[int]:
        scores = turns_of(self.rules).scores
        return [int(scores[one.chances.cumsum().searchsorted(0.5)]) for one in self._steady]

    def estimate(self) -> list[float]:
        """The shares of a steady match, on a grid if its totals are too many to list."""
        found = steady_payoffs(turns_of(self.rules), self.start, self._steady, may_estimate=True)
        assert found is not None
        return list(found[:-1].tolist())

    def estimate_work(self) -> int:
        """With the passes that even the smallest match takes, since a search makes many."""
        turns, start, seats = turns_of(self.rules), self.start, len(self.players)
        rounds = simulating(turns, start, self.players).rounds + 20 if start.end_total else 1
        return steady_work(turns, start, self._steady) + rounds * seats**2 * MATCH_PASS

    def work(self) -> tuple[int, bool]:
        """About the work of `result` where some seat isn't steady, and whether it is simulated."""
        turns = turns_of(self.rules)
        if method := method_for(turns, self.start, self.players):
            return method.work, False
        sampling = self._sampling()
        return sampling.work.each_batch + sampling.checked_games() * sampling.work.each_game, True

    def usual_games(self) -> int:
        """How many `result` plays, if it has to simulate."""
        return self._sampling().checked_games()

    def result(self, games: int | None, seed: int, progress: Progress | None) -> Result:
        """Computed if that is feasible. Without `games`, their number depends on their work."""
        if (found := self._computed(progress)) is not None:
            return Result(found, [0.0] * len(self.players), 0)
        return self._simulated(games, seed, progress)

    def _computed(self, progress: Progress | None) -> list[Value] | None:
        players, turns, found = self.players, turns_of(self.rules), None
        if self.exact:
            check_digits(turns, self.start)
        elif self.is_steady and steady_work(turns, self.start, self._steady) <= MAX_MATCH_WORK:
            found = steady_payoffs(turns, self.start, self._steady, progress)
        if found is None and has_win_chances(turns.table):
            method = method_for(turns, self.start, players, self.exact)
            found = method.solve(first_place, progress) if method else None
        if found is None and self.exact:
            raise too_large_for_fractions("this match")
        return None if found is None else list((found if self.exact else found.clip(0, 1)).tolist())

    def _sampling(self) -> _Sampling:
        turns, start, players = turns_of(self.rules), self.start, self.players
        plain = simulating(turns, start, players)
        # The luck of a policy's own rolls is found from the turn's graph.
        if self.is_steady or has_win_chances(turns.table):
            extra = luck_work(turns, start, players)
            both = Simulating(
                plain.rounds, plain.each_game + extra.each_game, plain.each_batch + extra.each_batch
            )
            fit = both.games_within(MAX_SIMULATION_WORK)
            if extra.each_game <= MAX_LUCK_SLOWDOWN * plain.each_game and fit >= _FEWEST_GAMES:
                return _Sampling(both, min(fit, USUAL_GAMES), takes_luck_out=True)
        usual = min(max(plain.games_within(SMALL_SIMULATION_WORK), USUAL_GAMES), MOST_USUAL_GAMES)
        fit = plain.games_within(MAX_SIMULATION_WORK)
        return _Sampling(plain, min(fit, usual), takes_luck_out=False)

    def _simulated(self, asked: int | None, seed: int, progress: Progress | None) -> Result:
        turns, seats, sampling = turns_of(self.rules), len(self.players), self._sampling()
        work, games, luck = sampling.work, asked or sampling.checked_games(), None
        if sampling.takes_luck_out:
            luck = TurnLuck(turns, self.start, self.as_steady()._steady)
        width = seats + (len(turns.scores) if AsHard() in self.players else MOST_BANDS * bool(luck))
        steps = work.rounds * seats
        if hard_seats := self.players.count(AsHard()):
            # So that numba is loaded at once if it will pay back, and not after many slow turns.
            use_kernels(games * work.rounds * hard_seats * turns.links * NUMPY_LINK)
        at_once = min(_WORK_AT_ONCE * steps // work.each_game, _MOST_AT_ONCE // width)
        sums, squares = np.zeros(seats + 1), np.zeros(seats + 1)

        def report(batch: range, turns_played: int) -> None:
            done = batch.start + len(batch) * min(turns_played, steps) // (steps + 1)
            if progress and done:
                progress(done, games)

        for part in slices(games, max(at_once, 1)):
            batch = range(games)[part]
            paid = simulated_payoffs(
                turns, self.start, self.players, seed, batch, luck, partial(report, batch)
            )
            sums += paid.sum(axis=0)
            squares += (paid**2).sum(axis=0)
            if progress:
                progress(batch.stop, games)
        means = sums / games
        # With the luck taken out, a chance near 0 can come out below it.
        found = means.clip(0, 1)
        found[:seats] /= found[:seats].sum()
        variances = squares / games - means**2
        errors = [standard_error(found[seat], variances[seat], games) for seat in range(seats)]
        return Result(found.tolist(), errors, games)


def too_large_for_fractions(what: str) -> LimitError:
    return LimitError(
        f"{what} is past the limit for fractions, which takes in one standard round of nine Hard "
        "seats, or four of two: leave out exact, or use fewer seats, rounds or tiles"
    )
