"""Win chances for more than two seats, estimated from each board by itself.

Each board is taken to be played in one fixed way, whatever the others show. That gives it a
distribution of *results*, best first: shut on the first roll, on the second and so on, and then
left on each score. Boards are then independent, and the best result wins.

The last seat still playing has a known score to beat, and so its chance is exact.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..forms import Form, Miss
from ..machine import Position
from .links import Array, links_of

_MOST_ROLLS = 256
"""Boards that take longer to shut count as tied."""
_MOST_SCORES = 128
"""Past this, neighbouring scores count as tied."""
_PATIENCE = 0.9
"""In a race, a board is played as if the game went on for each further roll with this chance."""
_SCORE_WEIGHT = 1e-6
"""In a race, what the worst score costs beside not shutting the box."""
_TIE_POINTS = (0.5 - 12**-0.5, 0.5 + 12**-0.5)
"""A tie with k rivals is worth the integral of t**k from 0 to 1. These points give it up to k=3."""

Cost = Callable[[slice, Array, Array], Array]


class Estimate:
    def __init__(self, form: Form, seats: int) -> None:
        self.links = links = links_of(form)
        self._passes, scores = form._miss is Miss.PASSES, links.ranks.max() + 1
        self._bins = links.ranks * min(scores, _MOST_SCORES) // scores
        self._rolls = _MOST_ROLLS if self._passes else links.table.size
        self._against = lru_cache(maxsize=256)(self._last_seat)

        stuck = links.ranks[:, None] / scores
        if self._passes:
            results = self._results(
                lambda nodes, moving, hit: np.where(
                    hit > 0,
                    (1 - _PATIENCE + _PATIENCE * moving) / (1 - _PATIENCE * (1 - hit)),
                    1 + _SCORE_WEIGHT * stuck[nodes],
                )
            )
        else:
            for _ in range(2):  # For a low score, and then to beat rivals who play so.
                results = self._results(_ending_on(stuck))
                start = results[links.count - 1]
                worse = 1 - start.cumsum() + start / 2
                stuck = 1 - worse[self._rolls + 1 + self._bins, None] ** (seats - 1)

        # Rows for seats whose play has ended follow those of the nodes.
        results = np.vstack([results, np.eye(results.shape[1])[self._rolls + 1 :]])
        worse, rolls = (1 - results.cumsum(1)).clip(0), self._rolls
        tying = [worse[:, rolls:] + point * results[:, rolls:] for point in _TIE_POINTS]
        self.own = np.hstack([results[:, :rolls], *[results[:, rolls:] / 2] * 2])
        """The chance of each result. Those that can tie stand once for each of _TIE_POINTS."""
        self.beats_earlier = np.hstack([worse[:, :rolls], *tying])
        """The chance that each result beats this board, if this board rolls sooner."""
        self.beats_later = np.hstack([(worse + results)[:, :rolls], *tying])

    def _results(self, cost: Cost) -> Array:
        """For play at the lowest cost: shut on each roll, shut later, or left on each score."""
        links, every = self.links, np.arange(self.links.count)
        costs = links.solve_alone(1, cost)
        nodes, column = slice(0, links.count), slice(0, 1)
        by_throw = [
            cost(nodes, links.moving(costs, nodes, column, throw, False), hits[:, None])[:, 0]
            for throw, hits in enumerate(links.hits)
        ]
        throws = np.where(links.allowed, by_throw, np.inf).argmin(0)
        hits = links.hits[throws, every]
        steps = []
        for throw, outcomes in enumerate(links.outcomes):
            for outcome in outcomes:
                if len(to := links.padded(every, outcome)[1]):
                    best = to[costs[to, 0].argmin(0), every]
                    chance = links.chances[outcome] * ((throws == throw) & (best < links.count))
                    steps.append((best % links.count, chance))

        shut = np.zeros((self._rolls + 1, links.count))
        shut[0, 0] = 1
        waits = (1 - hits) * self._passes * (every > 0)
        for roll in range(self._rolls):
            shut[roll + 1] = sum((p * shut[roll, to] for to, p in steps), waits * shut[roll])

        left = np.zeros((links.count, self._bins.max() + 1))
        left[every[1:], self._bins[1:]] = (hits == 0 if self._passes else 1 - hits)[1:]
        counted = np.where(self._passes & (hits > 0), hits, 1)
        for some, _ in links.groups:
            for to, chance in steps:
                left[some] += (chance / counted)[some, None] * left[to[some]]
        later = 1 - shut.sum(0) - left.sum(1)
        return np.column_stack([shut[1:].T, later.clip(0), left])

    def _last_seat(self, rank: int, leaders: int) -> Array:
        """Each node's win chance against ended seats, of which some lead on this score."""
        ranks = self.links.ranks[:, None]
        stuck = np.where(ranks == rank, leaders / (leaders + 1), ranks > rank)
        return 1 - self.links.solve_alone(1, _ending_on(stuck))[:, 0]

    def win_chance(self, position: Position, seat: int) -> float:
        """In a game that isn't over."""
        links, order = self.links, position.order
        nodes = [links.nodes[board] for board in position.boards]
        if len(order) == 1:
            best = min(links.ranks[nodes[one]] for one in position.ended)
            leaders = [one for one in position.ended if links.ranks[nodes[one]] == best]
            last = float(self._against(best, len(leaders))[nodes[position.seat]])
            return last if seat == position.seat else (seat in leaders) * (1 - last) / len(leaders)
        for one in position.ended:
            nodes[one] = links.count + self._bins[nodes[one]]
        earlier = order[: order.index(seat)] if seat in order else order
        chances = self.own[nodes[seat]]
        for one, node in enumerate(nodes):
            if one != seat:
                chances = (
                    chances * (self.beats_earlier if one in earlier else self.beats_later)[node]
                )
        return float(chances.sum())


def _ending_on(stuck: Array) -> Cost:
    return lambda nodes, moving, hit: moving + (1 - hit) * stuck[nodes]


estimate_of = lru_cache(maxsize=4)(Estimate)
