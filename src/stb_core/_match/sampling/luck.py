"""The luck of a sampled turn: what its score added to each payoff, beyond what was expected.

A turn's **surprise** is 1 for the score that it ended on, minus the chance of each score. Its luck
is the surprise times an estimate of the payoffs after each score. However poor that estimate is,
luck averages 0, so taking it out of a game's payoffs leaves their mean as it was. The better the
estimate, the less of their variance is left.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from ..._base.blocks import slices
from ..._play.scoreboard import Scoreboard
from ..._rules import turn
from ..._rules.dice import Faces
from ..._solver.arrays import Floats, Places, Wholes, ascending, distinct, sums_by
from ..estimates.finishes import Cells, Finishes
from ..estimates.rounds_won import rounds_won_payoffs
from ..model.positions import Positions, Situation
from ..model.seats import Steady, summary_of
from ..model.spreads import matrix_product
from ..model.turns import Turns

MOST_BANDS = 96
_CELLS_AT_ONCE = 2**13
_MOST_THROWS_KEPT = 2**13
_MOST_SPARE = 8
"""A product with a whole table is quicker than picking out this many times fewer of its rows."""


class TurnLuck:
    """In one match, which is estimated as if `seats` played it.

    Surprises are by **bands** of scores. Each score has its own band, unless they are too many.
    """

    def __init__(self, turns: Turns, start: Scoreboard, seats: Sequence[Steady]) -> None:
        self._turns, self._seats = turns, len(seats)
        self._summaries = [summary_of(turns, seat) for seat in seats]
        first = Positions.of(turns, start).situation
        self._finishes = Finishes(self._summaries, first, turns.highest)
        self._firsts = _bands(np.sum([seat.chances for seat in dict.fromkeys(seats)], axis=0))
        self._lasts = np.append(self._firsts[1:], len(turns.scores)) - 1
        self._middles = (self._firsts + self._lasts) // 2
        self._expected = lru_cache(_MOST_THROWS_KEPT)(self._before_roll)

    def of_turn(self, positions: Positions, surprises: Floats) -> Floats:
        """A row like `first_place` for each game."""
        now, contenders = positions.situation, positions.stage.contenders
        luck = np.zeros((len(surprises), self._seats + 1))
        # A score that wins at once leaves nothing to the rivals, and no tie.
        goes_on = ~self._turns.wins_at_once[self._middles]
        scores, surprises = self._turns.scores[self._middles[goes_on]], surprises[:, goes_on]
        columns = [*(contenders[seat] for seat in now.rivals), self._seats]
        if positions.stage.wins:
            rows, kinds = distinct(*now.totals.T)
            payoffs = rounds_won_payoffs(scores, self._summaries, now.only(rows), positions.stage)
            luck[:, columns] = np.einsum("gs,gsp->gp", surprises, payoffs[..., columns][kinds])
        else:
            for games, cells in self._finishes.cells(now, contenders):
                found = _for_rivals(cells, now.only(games), scores, surprises[games])
                luck[games[:, None], columns] = found
        luck[:, positions.stage.seat] = -luck[:, :-1].sum(axis=1)
        return luck

    def surprise_of_scores(self, places: Places, chances: Floats) -> Floats:
        """Of turns that ended on these places among the scores, each with its row of chances."""
        bands = self._firsts.searchsorted(places, "right") - 1
        is_drawn = np.arange(len(self._firsts)) == bands[:, None]
        return np.asarray(is_drawn - np.add.reduceat(chances, self._firsts, axis=1))

    def surprise_of_rolls(self, rolls: Sequence[tuple[int, Faces]]) -> Floats:
        """Of a turn whose chances are unknown, from each state and roll in it.

        Each roll changes the best chance to end in each band or lower, and by 0 on average.
        """
        change = np.zeros(len(self._firsts))
        for state, roll in rolls:
            change += self._after_roll(state, roll) - self._expected(state, len(roll))
        return np.diff(change, prepend=0.0)

    def _before_roll(self, state: int, dice: int) -> Floats:
        table = self._turns.table
        parts = [
            ways / table.all_ways * self._after_roll(state, roll)
            for roll, ways in table.outcomes(dice)
        ]
        return np.asarray(np.sum(parts, axis=0))

    def _after_roll(self, state: int, roll: Faces) -> Floats:
        solver = self._turns.solver
        if after := turn.successors(self._turns.table, state, roll):
            return np.asarray(self._at_most[solver.nodes[after]].max(axis=0))
        return np.asarray(1.0 * (solver.graph.scores[solver.nodes[state]] <= self._lasts))

    @cached_property
    def _at_most(self) -> Floats:
        """For each node of the graph, the best chance to end in each band or lower."""
        places, solve = np.arange(len(self._turns.scores)), self._turns.solver.solve_one
        return np.stack([-solve(-1.0 * (places <= last))[0] for last in self._lasts], axis=1)


def _bands(chances: Floats) -> Places:
    """Where each starts among the scores. They are about equally likely, and 0 has its own."""
    if len(chances) <= MOST_BANDS:
        return np.arange(len(chances))
    at_most = chances.cumsum()
    ends = at_most.searchsorted(np.linspace(0, at_most[-1], MOST_BANDS)[1:-1])
    return ascending(np.append([0, 1], ends))


def _weighted(table: Floats, places: Places, weights: Floats) -> Floats:
    """For each game, a weighted sum of some of the table's places. Games are the second axis."""
    games, rows = len(places), table.reshape(len(table), -1)
    if len(table) > _MOST_SPARE * places.shape[1]:
        sums = np.einsum("gs,gsc->gc", weights, rows[places])
    else:
        cells = places + len(table) * np.arange(games)[:, None]
        sums = matrix_product(sums_by(cells, weights, games * len(table)).reshape(games, -1), rows)
    return np.ascontiguousarray(sums.reshape(games, *table.shape[1:]).swapaxes(0, 1))


def _for_rivals(cells: Cells, now: Situation, scores: Wholes, surprises: Floats) -> Floats:
    """The luck of each rival of the seat to play, and then that of a tie.

    Only this seat's chances must enter linearly, for the luck to average 0.
    """
    own, own_places = cells.chances(now.seat, now.mine + scores)
    rivals = []
    for seat in now.rivals:
        table, places = cells.chances(seat, now.totals[:, seat, None])
        level, beaten = table[:, 0], table[:, 1]
        claim = level / (beaten + level / 2 + 1e-300)
        rivals.append((np.stack([level, beaten, beaten + level, claim]), places[:, 0]))
    luck = np.empty((len(surprises), len(rivals) + 1))
    for games in slices(len(luck), max(_CELLS_AT_ONCE // len(cells.weights), 1)):
        my_level, my_beaten = _weighted(own, own_places[games], surprises[games])
        # The chances that one of the rivals is in a cell, that none is, and that none is ahead.
        first, *others = (table.take(places[games], axis=1) for table, places in rivals)
        (one, none, any_level, all_claims), claims = first, [first[-1]]
        for level, beaten, not_ahead, claim in others:
            one *= beaten
            one += none * level
            none *= beaten
            any_level *= not_ahead
            all_claims = all_claims + claim
            claims.append(claim)
        some = any_level - none
        several = some - one
        # Level with me, one rival keeps half of first place, and several about two thirds.
        theirs = my_beaten * some + my_level * (some / 2 + several / 6)
        theirs *= cells.weights / (all_claims + 1e-300)
        for rival, claim in enumerate(claims):
            luck[games, rival] = np.einsum("gc,gc->g", theirs, claim)
        tied = my_beaten * several + my_level * some
        luck[games, -1] = np.einsum("gc,c->g", tied, cells.weights * cells.ties)
    return luck
