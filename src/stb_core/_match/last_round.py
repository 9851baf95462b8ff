"""The exact race in a game's last round, for any number of seats.

All that matters of the seats that have played is the lead, their lowest total, and how many hold
it. Each seat still to play does its best for that, knowing that those after it will too.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from .._rules.rules import Rules
from .._rules.standings import Standings
from .._rules.table import table_of
from .._solver.graph.solver import goal_solver
from .._solver.moves.finder import Floats

Lead: TypeAlias = tuple[int, int]
"""The score with which a seat would tie the lead, and how many hold it."""
Target: TypeAlias = tuple[int, int]
"""How many of the scores beat the lead and, if the next one ties it, how many hold it; else 0."""


def last_round_chances(rules: Rules, standings: Standings) -> Floats:
    """The win chance after each final score."""
    totals, mine = standings.totals, standings.totals[standings.seat]
    seat = _seat(rules, tuple(total - mine for total in totals[standings.seat + 1 :]))
    earlier = totals[: standings.seat]
    target = len(table_of(rules).scores), 0
    if earlier:
        target = seat.target((min(earlier) - mine, earlier.count(min(earlier))))
    return seat.chances([target]).ravel()


class _Seat:
    """A seat about to play, given how far the totals of the seats after it are above its own."""

    def __init__(self, rules: Rules, later: tuple[int, ...]) -> None:
        self.rules, self.scores = rules, table_of(rules).scores
        self.gap = later[0] if later else 0
        self.next = _seat(rules, tuple(total - self.gap for total in later[1:])) if later else None
        self._misses: dict[Target, tuple[float, float]] = {}
        self._after_tie: dict[Target, float] = {}
        self._after_taking_lead: Floats = np.empty(0)

    def target(self, lead: Lead) -> Target:
        score, holders = lead
        below = bisect_left(self.scores, score)
        return below, holders if self.scores[below : below + 1] == (score,) else 0

    def chances(self, targets: list[Target]) -> Floats:
        """For each target, a row with this seat's win chance after each score."""
        self._look_ahead((), targets)
        chances = np.zeros((len(targets), len(self.scores)))
        for row, (below, holders) in zip(chances, targets, strict=True):
            row[:below] = self._after_taking_lead[:below]
            if holders:
                row[below] = self._after_tie[below, holders]
        if self.rules.instant_win:
            chances[:, 0] = 1.0
        return chances

    def keeps(self, leads: Collection[Lead]) -> dict[Lead, float]:
        """The win chance of one who holds each lead, with this seat still to play."""
        targets = {lead: self.target(lead) for lead in leads}
        unknown = sorted(set(targets.values()) - self._misses.keys())
        if self.next is None:
            # The holders share whatever the last seat doesn't win.
            self._learn_losses(unknown)
            return {lead: self._misses[target][0] / lead[1] for lead, target in targets.items()}
        shared = {(score, holders + 1) for (score, holders), (_, tie) in targets.items() if tie}
        after = self._look_ahead({*leads, *shared}, unknown)
        self._learn_misses(unknown)
        result = {}
        for (score, holders), target in targets.items():
            behind, level = self._misses[target]
            result[score, holders] = behind * after[score, holders]
            if level:
                result[score, holders] += level * after[score, holders + 1]
        return result

    def _after_turn(self, leads: Collection[Lead]) -> dict[Lead, float]:
        if self.next is None:
            return {(score, holders): 1 / holders for score, holders in leads}
        kept = self.next.keeps([(score - self.gap, holders) for score, holders in leads])
        return {(score + self.gap, holders): chance for (score, holders), chance in kept.items()}

    def _look_ahead(self, leads: Collection[Lead], targets: Iterable[Target]) -> dict[Lead, float]:
        """Learn what it is worth to take the lead or tie each target, and what `leads` are worth.

        It is one question to the later seats, because each question walks all of them.
        """
        ties = {
            (below, holders): (self.scores[below], holders + 1)
            for below, holders in targets
            if holders and (below, holders) not in self._after_tie
        }
        taken = [] if len(self._after_taking_lead) else [(score, 1) for score in self.scores]
        asked = {*leads, *ties.values(), *taken}
        after = self._after_turn(asked) if asked else {}
        self._after_tie.update({target: after[lead] for target, lead in ties.items()})
        if taken:
            self._after_taking_lead = np.array([after[lead] for lead in taken])
        return after

    def _goals(self, targets: list[Target]) -> Callable[[slice], Floats]:
        # Whatever needs the later seats is found now, so that the solver's threads only read.
        self._look_ahead((), targets)
        return lambda part: -self.chances(targets[part])

    def _learn_losses(self, targets: list[Target]) -> None:
        if targets:
            costs = goal_solver(table_of(self.rules)).costs(len(targets), self._goals(targets))
            for target, cost in zip(targets, costs.tolist(), strict=True):
                self._misses[target] = max(1 + cost, 0.0), 0.0

    def _learn_misses(self, targets: list[Target]) -> None:
        """How likely this seat's best play is to end behind each target, and level with it."""

        def note(part: slice, chances: Floats) -> None:
            if self.rules.instant_win:
                chances[:, 0] = 0.0
            for (below, holders), row in zip(targets[part], chances, strict=True):
                level = float(row[below]) if holders else 0.0
                behind = float(row[below + bool(holders) :].sum())
                # A lead out of reach is safe for certain, whatever the rounding.
                is_safe = not (below or holders or self.rules.instant_win)
                self._misses[below, holders] = 1.0 if is_safe else behind, level

        if targets:
            solver, floors = goal_solver(table_of(self.rules)), [below for below, _ in targets]
            solver.distributions(len(targets), self._goals(targets), note, floors)


_seat = lru_cache(maxsize=64)(_Seat)
