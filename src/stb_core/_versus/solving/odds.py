"""The odds of two seats whose ways to play are given: the solver's own passes, with their choices.

Each pass finds the mean of one payoff: the first seat's share, or whether the game is a tie.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Progress, part_of
from ..forms import Form, Miss
from .choices import WEIGHED, Seat
from .links import Array, Links, links_of, zeros
from .rolls import roll
from .turns import odds_by_turns
from .two_seats import Tables


class _Payoff(NamedTuple):
    """By the result for one of the seats."""

    won: float
    tied: float
    lost: float

    @property
    def rivals(self) -> _Payoff:
        """The same payoff, by the other seat's result."""
        return _Payoff(*self[::-1])

    def of_scores(self, mine: Array, theirs: Array) -> Array:
        """By their ranks."""
        return np.asarray(np.array(self)[np.sign(mine - theirs) + 1])


_SHARE, _TIE = _Payoff(1.0, 0.5, 0.0), _Payoff(0.0, 1.0, 0.0)


def two_seat_odds(
    form: Form, seats: Sequence[Seat], tables: Tables | None, progress: Progress | None
) -> tuple[float, float]:
    """The first seat's share, and the chance of a tie. Keen seats go by the tables.

    On a shared board every seat has weights. A seat with weights has no throws on the boards that
    it never reaches.
    """
    links = links_of(form)
    if form._keeps_dice:
        return odds_by_turns(links, seats, tables and tables.rolling, progress)
    if form._shares_board:
        return _on_one_board(links, seats, progress), 0.0
    # In a race, only boards on which no roll has a move can tie.
    can_tie = form._miss is Miss.ENDS or not (links.allowed * links.hits).any(0)[1:].all()
    payoffs = [_SHARE, _TIE][: 1 + can_tie]
    found = [
        _Pairs(form, seats, tables, payoff).at_start(part_of(progress, done, len(payoffs)))
        for done, payoff in enumerate(payoffs)
    ]
    return found[0], found[1] if can_tie else 0.0


def _on_one_board(links: Links, seats: Sequence[Seat], progress: Progress | None) -> float:
    """The first seat's share."""
    after = [links.blank(1, last=0.0) for _ in seats]
    """For each seat, its share once it has moved to each node."""
    after[0][0] = after[1][0] = 1
    for group in links.groups:
        for seat, own, rivals in zip(seats, after, after[::-1], strict=True):
            if len(nodes := seat.plays_on(group)):
                rivals[nodes] = 1 - roll(links, seat, nodes, slice(0, 1), own, own, 0.0, False)[0]
        if progress:
            progress(group.nodes.stop, links.count)
    return float(1 - after[1][links.count - 1, 0])


class _Pairs:
    """A board each, where the dice pass after each roll. See `two_seats.py`.

    The *outer* seat's boards are taken a few at a time, with all of the *inner* seat's. The inner
    seat's moves stay among those, so only the positions where it is to roll are kept in a table.
    """

    def __init__(
        self, form: Form, seats: Sequence[Seat], tables: Tables | None, payoff: _Payoff
    ) -> None:
        self._links, self._tables, self._ends = links_of(form), tables, form._miss is Miss.ENDS
        self._fast = self._links.is_compiled(self._links.count)
        # A seat with weights reaches few boards, and it is the outer seat's that can be left out.
        self._first_is_outer = seats[0].sharpness == WEIGHED or seats[1].sharpness != WEIGHED
        self._outer, self._inner = seats if self._first_is_outer else seats[::-1]
        self._payoff = payoff if self._first_is_outer else payoff.rivals
        """By the outer seat's result."""
        if self._ends:
            self._outer_alone = self._alone(self._outer, self._payoff)
            self._inner_alone = self._alone(self._inner, self._payoff.rivals)

    def at_start(self, progress: Progress | None) -> float:
        links, inner_nodes = self._links, self._inner.reached(self._links)
        inner_rolls = links.blank(links.count, last=0.0)
        """By the outer seat's node, and then its own."""
        inner_rolls[0] = self._payoff.won
        for mine in self._outer.reached(links):
            outer_rolls = links.blank(max(len(mine), 2), last=0.0)
            """By the inner seat's node, and then these."""
            outer_rolls[0] = self._payoff.lost
            inner_costs = self._columns(mine, outer_rolls)
            for theirs in inner_nodes:
                self._block(mine, theirs, inner_rolls, outer_rolls, inner_costs)
            if progress:
                progress(int(mine[-1]) + 1, links.count)
        start = links.count - 1
        if self._first_is_outer:
            return float(outer_rolls[start, len(mine) - 1])
        return float(inner_rolls[start, start])

    def _columns(self, mine: Array, like: Array) -> Array:
        """The inner seat's costs against some boards."""
        if self._inner.sharpness == WEIGHED or not self._tables:
            return like
        costs = zeros(like.shape)
        costs[:, : len(mine)] = self._tables.rolling.take(mine, 1)
        return costs

    def _block(
        self, mine: Array, theirs: Array, inner_rolls: Array, outer_rolls: Array, inner_costs: Array
    ) -> None:
        links, ranks = self._links, self._links.ranks
        columns, every = slice(int(theirs[0]), int(theirs[-1]) + 1), slice(0, len(mine))
        costs = self._tables.rolling if self._tables else inner_rolls
        missed = self._miss_cost(self._outer, mine, np.arange(columns.start, columns.stop))
        found = roll(links, self._outer, mine, columns, costs, inner_rolls, missed, self._fast)
        moved, hit = (one.T[theirs - columns.start] for one in found)
        missed = self._miss_cost(self._inner, theirs, mine)
        their_moved, their_hit = roll(
            links, self._inner, theirs, every, inner_costs, outer_rolls, missed, self._fast
        )
        if self._ends:
            own = moved + (1 - hit) * self._inner_alone[theirs[:, None], ranks[mine]]
            after_miss = self._outer_alone[mine, ranks[theirs, None]]
        else:  # Two misses lead back here.
            own, either = moved + (1 - hit) * their_moved, hit + (1 - hit) * their_hit
            if not either.all():
                own += (either == 0) * self._payoff.of_scores(ranks[mine], ranks[theirs, None])
                either += either == 0
            after_miss = own = own / either
        outer_rolls[theirs, every] = own
        block = np.zeros((len(mine), columns.stop - columns.start))
        block.T[theirs - columns.start] = their_moved + (1 - their_hit) * after_miss
        inner_rolls[mine, columns] = block

    def _miss_cost(self, seat: Seat, mine: Array, theirs: Array) -> Array | float:
        """It matters only to a keen seat that has a choice of dice."""
        if not self._tables or not seat.weighs_throws(mine):
            return 0.0
        return self._tables.win_chance(theirs, mine[:, None], self._ends)

    def _alone(self, seat: Seat, payoff: _Payoff) -> Array:
        """The payoff once the rival's play has ended, by the seat's node and the rival's rank."""
        links, ranks = self._links, np.arange(self._links.ranks.max() + 1)
        values, every = links.blank(len(ranks), last=0.0), slice(0, len(ranks))
        values[0] = payoff.won
        costs = self._tables.alone if self._tables else values
        fast = self._fast and len(ranks) > 1
        for nodes in seat.reached(links):
            own = links.ranks[nodes, None]
            missed = _SHARE.rivals.of_scores(own, ranks)
            moved, hit = roll(links, seat, nodes, every, costs, values, missed, fast)
            values[nodes, every] = moved + (1 - hit) * payoff.of_scores(own, ranks)
        return values
