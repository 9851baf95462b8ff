"""Win chances for more than two seats, from each board by itself.

If each board is played in one fixed way, whatever the others show, it has a distribution of
*results*, best first: shut already, shut on the next roll, on the one after and so on, and then
left on each score. Boards are independent, and the best result wins. That is exact for seats that
ignore their rivals, and an estimate for those that play to win.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import mul

import numpy as np

from ..forms import Form, Miss
from ..machine import NO_MOVE, Position
from .choices import Seat
from .links import Array, Links, links_of
from .rolls import Cost, roll, solve_alone
from .weights import by_costs, weighed_everywhere

SINGLE_ROLLS = 256
"""In a race, so many rolls are a result each. Later ones come in runs, which grow longer."""
_RUNS_PER_DOUBLING = 32
_LONGEST_WAITS = 64
"""No board that can be shut takes so many times the longest mean wait for a move."""
_RACE_PATIENCE = 0.9
"""In a race, a board is played as if the game went on for each further roll with this chance."""
_SCORE_WEIGHT = 1e-6
"""In a race, what the worst score costs beside not shutting the box."""


class Results:
    """The results of one form. A board is known by its chance to do worse than each of them.

    Those chances follow a 1, so that each result's own chance is a difference of two.
    """

    def __init__(self, form: Form) -> None:
        self.links = links = links_of(form)
        self._passes = form._miss is Miss.PASSES
        self.runs = _runs(links) if self._passes else [1] * links.table.size
        """How many rolls each result of shutting the box stands for."""
        self._scores = slice(2 + len(self.runs), 3 + len(self.runs) + int(links.ranks.max()))
        self.width = self._scores.stop
        # Within one result, a board's place is even over its rolls or, for a score, from 0 to 1.
        # A share is a cubic in that place at most, so two points give its mean.
        self._step = np.zeros(self.width - 1)
        self._step[: 1 + len(self.runs)] = 1 / np.array([1, *self.runs], float)
        spread = np.sqrt((1 - self._step**2) / 12)
        self._places = (1 - self._step) / 2 + np.array([-spread, spread])

    def ended_on(self, nodes: Array | int) -> Array:
        last = self._scores.start + np.asarray(self.links.ranks[nodes])[..., None]
        return np.asarray(np.arange(self.width) < last, float)

    def missed(self, table: Array, node: int) -> Array:
        """What a roll with no move leaves of a board."""
        return np.asarray(table[node]) if self._passes else self.ended_on(node)

    def table(self, seat: Seat) -> Array:
        """A row for each node that a seat with weights can reach."""
        links, every, scores = self.links, slice(0, self.width), self._scores
        worse, fast = links.blank(self.width, last=0.0), links.is_compiled(self.width)
        worse[:, 0] = 1
        for nodes in seat.reached(links):
            moved, hits = roll(links, seat, nodes, every, worse, worse, 0.0, fast)
            own, hit = self.ended_on(nodes), hits[:, :1]
            if self._passes:
                moved = np.where(hit > 0, moved / np.where(hit > 0, hit, 1), own)
                own[:, scores] = moved[:, scores]
                own[:, 1 : scores.start] = self._waiting(moved[:, 1 : scores.start], hit)
            else:
                own *= 1 - hit
                own[:, scores] += moved[:, scores]
                own[:, 2 : scores.start] += moved[:, 1 : scores.start - 1]
                own[:, :2] = 1
            worse[nodes, every] = own
        return worse[:, every]

    def _waiting(self, moved: Array, hit: Array) -> Array:
        """The chances to be open after each run of rolls, from those that count from a move.

        Within a run, the latter are taken to fall in a straight line.
        """
        runs = np.array(self.runs, float)
        stays = (1 - hit) ** runs
        late = np.where((runs > 1) & (hit > 0), 1 - (1 - stays) / (runs * hit + (hit == 0)), 0)
        added = ((1 - stays - late) * moved[:, :-1] + late * moved[:, 1:]).T
        is_open = np.ones(moved.shape[::-1])
        for run, staying in enumerate(stays.T):
            is_open[run + 1] = staying * is_open[run] + added[run]
        return is_open.T

    def shares(self, boards: Sequence[Array]) -> Array:
        """The shares of boards in the order in which they roll, and then the chance of a tie."""
        rows = np.array(boards)
        worse, own = rows[:, 1:], rows[:, :-1] - rows[:, 1:]
        beats_earlier = worse[:, None] + own[:, None] * self._places
        beats_later = beats_earlier + (own * self._step)[:, None]
        shares = [
            np.vdot(own[k], reduce(mul, [*beats_earlier[:k], *beats_later[k + 1 :]]).sum(0)) / 2
            for k in range(len(rows))
        ]
        # Of the chance that a score is the best result, what is left when one board alone has it.
        first = self._scores.start - 1
        none, one, any_number = 1.0, 0.0, rows[:, first:-1].prod(0)
        for beaten, equal in zip(worse[:, first:], own[:, first:], strict=True):
            none, one = none * beaten, one * beaten + none * equal
        return np.array([*shares, (any_number - none - one).sum()])

    def last_shares(self, rivals: Sequence[Array], boards: Array) -> Array:
        """For each of some boards, its share if it rolls after all these."""
        rows = np.array(rivals)[:, None]
        beats = rows[..., 1:] + (rows[..., :-1] - rows[..., 1:]) * self._places
        return np.asarray((boards[:, :-1] - boards[:, 1:]) @ beats.prod(0).mean(0))


def _runs(links: Links) -> list[int]:
    runs, longest = [1] * SINGLE_ROLLS, _LONGEST_WAITS / links.hits[links.hits > 0].min(initial=1)
    while (rolls := sum(runs)) < longest:
        runs += [rolls // _RUNS_PER_DOUBLING] * _RUNS_PER_DOUBLING
    return runs


class Estimate:
    """Every seat plays its board in the one way that does best against typical rivals."""

    def __init__(self, form: Form, seats: int) -> None:
        self.results = results = Results(form)
        self._links = links = results.links
        stuck = links.ranks[:, None] / (links.ranks.max() + 1)
        if form._miss is Miss.PASSES:
            self._aim_for(_racing(stuck))
        else:  # For a low score, and then to beat rivals who play so.
            self._aim_for(_ending_on(stuck))
            start = results.table(self.seat(math.inf))[links.count - 1].copy()
            at = 2 + len(results.runs) + links.ranks[:, None]
            self._aim_for(_ending_on(1 - ((start[at - 1] + start[at]) / 2) ** (seats - 1)))
        self.best = self.seat(math.inf)
        self.table = results.table(self.best)

    def _aim_for(self, cost: Cost) -> None:
        self._cost, self._costs = cost, solve_alone(self._links, 1, cost)

    def seat(self, sharpness: float) -> Seat:
        return weighed_everywhere(self._links, by_costs(sharpness, self._costs, self._cost))

    def shares(self, position: Position) -> list[float]:
        """Each seat's, in a game that isn't over."""
        seats = [*position.order, *sorted(position.ended)]
        shares = self.results.shares([self._board(position, seat) for seat in seats])
        return [float(shares[seats.index(seat)]) for seat in range(len(seats))]

    def after_moves(self, position: Position, moves: list[int]) -> list[float]:
        """The roller's share after each of some moves, of which one may be NO_MOVE."""
        nodes = self._links.nodes[position.boards[position.seat] - np.array(moves)]
        rivals, rows = [*position.order[1:], *sorted(position.ended)], self.table[nodes]
        if NO_MOVE in moves:
            at = moves.index(NO_MOVE)
            rows[at] = self.results.missed(self.table, nodes[at])
        shares = self.results.last_shares([self._board(position, one) for one in rivals], rows)
        return list(shares.tolist())

    def _board(self, position: Position, seat: int) -> Array:
        node = self._links.nodes[position.boards[seat]]
        return self.results.ended_on(node) if seat in position.ended else self.table[node]


def _ending_on(stuck: Array) -> Cost:
    return lambda nodes, moved, hit: moved + (1 - hit) * stuck[nodes]


def _racing(stuck: Array) -> Cost:
    return lambda nodes, moved, hit: np.where(
        hit > 0,
        (1 - _RACE_PATIENCE + _RACE_PATIENCE * moved) / (1 - _RACE_PATIENCE * (1 - hit)),
        1 + _SCORE_WEIGHT * stuck[nodes],
    )


estimate_of = lru_cache(maxsize=2)(Estimate)
