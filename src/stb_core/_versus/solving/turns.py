"""Two seats where the roller keeps the dice after a move, and may reopen the rival's tiles.

    cost(mine, shut) = min over throws of the mean over rolls of
                       min over moves of cost(mine - move, shut) and of cost(mine, shut - move),
                       or 1 - cost(the same position, seen by the rival) if there is no move

`shut` is the rival's shut tiles. Only a miss leads back, so one sweep is one turn, and sweeps are
repeated until they change nothing much. The row of the shut board and the column of the full one
are no positions. They stay 0, and winning moves lead there.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..._base.blocks import Progress, run_blocks
from ..._base.errors import LimitError
from ..._base.forks import LateModule
from ..._solver.moves.masks import sums_of
from ..._solver.slots import LANE_BITS, LANES, row_bits_of
from .choices import LOWEST, WEIGHED, Seat, keen_seat
from .links import Array, Links, losing, zeros
from .rolls import Offer, roll_in_numpy

if TYPE_CHECKING:
    from . import kernel
else:
    kernel = LateModule(".kernel", __package__)

ERROR_BOUND = 1e-9
MOST_SWEEPS = 20_000

_SETTLED = (1e-11, 1e-13, *[1e-14] * 30)
"""The change at which to try to prove the bound, for each attempt."""
_USUAL_SWEEPS, _REPORTS, _DIGITS = 50, 100, 12
_PATIENCE = 24
"""Two seats that both stall can swap values for ever. So many sweeps with no gain show that."""
_ROUNDING = 1e-14
_BLOCK_CELLS = 2**16
"""The positions of one call of the kernel. Fewer would not pay for a thread."""
_ODDS_ERROR = 1e-10
_STEADY_RATE, _SLOWEST_LEAP = 0.05, 0.99
"""How closely two rates must agree for a leap, and the highest rate at which to leap."""


class Sweep(NamedTuple):
    """One turn of a seat, from every position."""

    seat: Seat
    costs: Array
    values: Array
    """They are filled in."""
    rival: Array
    """The values when the rival rolls."""
    sign: float
    """-1 for a chance to lose, which a miss turns round, and 1 for the chance of a tie."""


class Sweeper(ABC):
    def __init__(self, links: Links, rows: Array, places: Array) -> None:
        """Each node has a row as the roller's board, and a place as the rival's shut tiles."""
        self.links, self._rows, self._columns = links, rows, places[links.flipped]

    def laid_out(self, by_nodes: Array, last: float = np.inf) -> Array:
        """A table for sweeps, from one by the roller's node and then the rival's."""
        table = self.links.blank(int(self._columns[0]) + 1, last)
        sources = np.zeros(table.shape[1], np.intp)
        sources[self._columns] = np.arange(self.links.count)
        for row, own in zip(self._rows[1:], by_nodes[1:], strict=True):
            table[row] = own.take(sources)
        table[:-1, sources == 0] = 0
        return table

    def by_nodes(self, table: Array) -> Array:
        return table.take(self._rows, 0).take(self._columns, 1)

    def at_start(self, table: Array) -> float:
        return float(table[self._rows[-1], self._columns[-1]])

    @abstractmethod
    def sweep(self, sweep: Sweep) -> float:
        """Returns the largest change."""


class _InNumPy(Sweeper):
    def __init__(self, links: Links) -> None:
        super().__init__(links, links.rows[:-1], links.rows[:-1])
        self._padded = cache(lambda first, end, roll: links.padded(np.arange(first, end), roll))

    def sweep(self, sweep: Sweep) -> float:
        seat, costs, values, rival, sign = sweep
        links, flipped, change = self.links, self.links.flipped, 0.0
        for rows, _ in links.groups:
            # Copies of these rows, turned, in which reopening the last tile leads to 0.
            turned = [table[rows, : links.count + 1].T.copy() for table in (costs, values)]
            turned[0][0], turned[0][-1], turned[1][0] = 0, np.inf, 0
            missed = (sign < 0) + sign * rival[:, flipped[rows]][flipped]
            cost = missed if seat.sharpness == LOWEST else 1 - costs[:, flipped[rows]][flipped]
            shutting = cache(partial(self._shutting, sweep, rows))
            for columns in [slice(0, 1), *(group.nodes for group in links.groups)]:
                offer = partial(self._offer, seat, shutting, turned, columns)
                moved, hits = roll_in_numpy(links, seat, seat.throws[:, rows], offer, cost[columns])
                new = (moved + (1 - hits) * missed[columns]) * (flipped[columns, None] > 0)
                change = max(change, abs(new.T - values[rows, columns]).max())
                values[rows, columns] = new.T
                turned[seat.sharpness != LOWEST][columns] = new * (columns.start > 0)
        return change

    def _shutting(self, sweep: Sweep, rows: slice, outcome: int) -> Offer:
        """By the move, the column and the row."""
        places, to = self._padded(rows.start, rows.stop, outcome)
        weights, costs = sweep.seat.weights(self.links, places, to), sweep.costs[to]
        if sweep.seat.sharpness == LOWEST:  # Only the best of them can matter.
            best = costs.min(0, initial=np.inf).T[None]
            return Offer(np.reshape(weights.any(0), (1, 1, -1)), best, best)
        return Offer(weights[:, None], costs.swapaxes(1, 2), sweep.values[to].swapaxes(1, 2))

    def _offer(
        self, seat: Seat, shutting: Callable[[int], Offer], turned: list[Array], columns: slice,
        outcome: int,
    ) -> Offer:  # fmt: skip
        own, (places, to) = shutting(outcome), self._padded(columns.start, columns.stop, outcome)
        costs = np.concatenate([own.costs[:, columns], turned[0][to]])
        if seat.sharpness == LOWEST:
            best = costs.min(0, keepdims=True)
            return Offer(best < np.inf, best, best)
        weights = np.empty(costs.shape)
        weights[: len(own.costs)] = own.weights
        weights[len(own.costs) :] = seat.weights(self.links, places, to)[..., None]
        if seat.sharpness == WEIGHED:  # It reopens only when it can't shut.
            weights[len(own.costs) :] *= ~own.weights.any(0)
        return Offer(weights, costs, np.concatenate([own.values[:, columns], turned[1][to]]))


class _Compiled(Sweeper):
    """The rival's shut tiles have a place in the row that is a sum over those tiles.

    So a reopening is a load from a fixed distance back. The four highest tiles choose the lane.
    Each of them also moves the place on by a vector, or its reopening would lead into the very
    vector that is being worked out. The lanes of one vector then differ in a few more tiles, which
    had best be high ones, since those are in the fewest moves.
    """

    def __init__(self, links: Links) -> None:
        low_tiles = row_bits_of(links.table.size)
        steps = [LANES << bit for bit in reversed(range(low_tiles))]
        places = sums_of(steps + [LANES + (1 << bit) for bit in range(LANE_BITS)], links.masks)
        # Rows go by mask, so that most moves lead to rows that are still in the cache.
        super().__init__(links, links.masks, places)
        self._turned = self._columns[links.nodes].astype(np.int32)
        rows = links.masks.astype(np.int32)
        self._moves = links.first, links.to, rows, links.first_outcome, links.chances
        self._list_reopenings(places)
        # A block's rows agree in the highest tiles, so it leads only to blocks with fewer of those.
        self._block = min(_BLOCK_CELLS // links.count, links.count)
        blocks = range(links.count // self._block)
        self._stages = [
            [block * self._block for block in blocks if block.bit_count() == tiles]
            for tiles in range(len(blocks).bit_length())
        ]

    def _list_reopenings(self, places: Array) -> None:
        """Those of one vector and outcome that take the same tiles are one load, unless they win.

        Loads are in canonical order. The last node, as the rival's shut tiles, is no position.
        """
        links, outcomes = self.links, len(self.links.chances)
        counts = np.diff(links.first[:-outcomes])
        node, outcome = np.divmod(np.arange(len(counts)).repeat(counts), outcomes)
        to = links.to[: len(node)]
        source, target = places[node], np.where(to, places[to], places[-1])
        ranks = np.argsort(sorted(range(links.count), key=links.table.canonical_key))
        item = source // LANES * outcomes + outcome
        order = item * links.count + ranks[links.masks[node] - links.masks[to]]
        _, firsts, loads = np.unique(2 * order + (to == 0), True, True)
        self._lanes = loads * LANES + source % LANES
        """Of each link, among those of all the loads."""
        reopenings = (
            item[firsts].searchsorted(np.arange((places[-1] // LANES + 1) * outcomes + 1)),
            (target - source)[firsts],
            np.bincount(loads, 1 << source % LANES),
        )
        self._reopenings = [one.astype(np.int32) for one in reopenings]

    def sweep(self, sweep: Sweep) -> float:
        seat, links, weights, changes = sweep.seat, self.links, np.empty(0), []
        if seat.sharpness == WEIGHED:
            weights = np.zeros(len(self._reopenings[1]) * LANES)
            weights[self._lanes] = seat.moves[: len(self._lanes)]
        plan = self._moves, (*self._reopenings, weights), tuple(seat), links.nodes, self._turned

        def sweep_rows(first: int, rows: int = self._block) -> None:
            spare = zeros((2, sweep.values.shape[1])), np.empty(LANES)
            changes.append(kernel.sweep_rows(*plan, first or 1, first + rows, *sweep[1:], *spare))

        if sweep.rival is sweep.values:  # Each row then reads from all the others, so no threads.
            sweep_rows(0, links.count)
        else:
            run_blocks(sweep_rows, self._stages)
        return max(changes)


def _sweeper_for(links: Links) -> Sweeper:
    work = _USUAL_SWEEPS * links.count, _USUAL_SWEEPS * len(links.groups) ** 2
    return (_Compiled if links.count >= LANES and links.is_compiled(*work) else _InNumPy)(links)


def _first_costs(links: Links) -> tuple[Array, Array]:
    """By nodes: a tie where play goes on and the result elsewhere, and where it goes on."""
    nodes, costs = np.arange(links.count), np.full((links.count, links.count), 0.5)
    goes_on = links.goes_on(nodes[:, None], nodes, reopens=True)
    mine, theirs = (~goes_on).nonzero()
    costs[mine, theirs] = losing(links.ranks[mine], links.ranks[theirs])
    return costs, goes_on


def solve_turns(links: Links, progress: Progress | None) -> Array:
    """The roller's win chance, by the rival's node and then its own, to within ERROR_BOUND."""
    sweeper, seat, report = _sweeper_for(links), keen_seat(links, LOWEST), _by_digits(progress)
    first, goes_on = _first_costs(links)
    costs, is_open = sweeper.laid_out(first), sweeper.laid_out(goes_on, 0)[:-1] > 0
    sweeps = count()

    def sweep(mine: Array, theirs: Array) -> float:
        if next(sweeps) > MOST_SWEEPS:
            raise _too_long()
        change = sweeper.sweep(Sweep(seat, mine, mine, theirs, -1.0))
        report(change or _ROUNDING)
        return change

    for settled in _SETTLED:
        changes = [math.inf] * _PATIENCE
        while settled < (change := sweep(costs, costs)) < changes[-_PATIENCE] * (1 - 1e-6):
            changes.append(change)
        # Shift every cost in one seat's favour. If sweeps pull them all back, no solution lies
        # beyond the shift. Only a seat that is behind may keep it, by playing on for ever.
        found, high, low = costs[:-1], zeros(costs.shape), zeros(costs.shape)
        high[-1] = low[-1] = np.inf
        np.minimum(found + ERROR_BOUND * is_open, 1, out=high[:-1])
        np.maximum(found - ERROR_BOUND * is_open, 0, out=low[:-1])
        is_ahead, is_behind = found < 0.5 - ERROR_BOUND, found > 0.5 + ERROR_BOUND
        for _ in changes:
            sweep(high, low), sweep(low, high)
            is_doubtful = _strays(high, costs, is_ahead) | _strays(costs, low, is_behind)
            if not is_doubtful.any():
                report(0)
                chances: Array = np.subtract(1, sweeper.by_nodes(costs).T, order="C")
                chances[0] = 0
                return chances
        found[is_doubtful] = 0.5  # Stalling can hold on to a hope from the early sweeps.
    raise _too_long()


def _too_long() -> LimitError:
    return LimitError(
        f"games under these rules last too long to be solved to within {ERROR_BOUND} in the limit "
        f"of {MOST_SWEEPS:,} turns: use dice that have a move more often"
    )


def _strays(high: Array, low: Array, must_shrink: Array) -> Array:
    gaps = high[:-1] - low[:-1]
    strays: Array = gaps > ERROR_BOUND + _ROUNDING
    return strays | (must_shrink & (gaps > ERROR_BOUND - _ROUNDING))


def odds_by_turns(
    links: Links, seats: Sequence[Seat], rolling: Array | None, progress: Progress | None
) -> tuple[float, float]:
    """The first seat's share, and the chance of a tie. Keen seats go by `solve_turns`'s result."""
    sweeper, report = _sweeper_for(links), _by_digits(progress)
    first, _ = _first_costs(links)
    costs = sweeper.laid_out(first if rolling is None else 1 - rolling.T)

    def rounds(start: Array, sign: float) -> Iterator[Array]:
        """The values when the first seat rolls, after each further turn of both seats."""
        mine, theirs = sweeper.laid_out(start, 0), zeros(costs.shape)

        def play_round() -> float:
            sweeper.sweep(Sweep(seats[1], costs, theirs, mine, sign))
            change = sweeper.sweep(Sweep(seats[0], costs, mine, theirs, sign))
            report(change or _ROUNDING)
            return change

        return _settling(mine, play_round)

    *_, lost = rounds(first, -1.0)
    share, tie = 1 - sweeper.at_start(lost), 0.0
    del lost
    for tied in rounds(first == 0.5, 1.0):
        if tied.max() < 1 - ERROR_BOUND:  # Every position can end in a win, and none in a tie.
            break
    else:
        tie = sweeper.at_start(tied)
    report(0)
    return share, tie


def _settling(values: Array, improve: Callable[[], float]) -> Iterator[Array]:
    """The values after each call of `improve`, which returns its change, until they have settled.

    Changes soon shrink at a steady rate: the chance that a game goes on for another round. Then a
    leap adds all those still to come. The next calls mend whatever it got wrong.
    """
    before, slowest = np.empty(values.shape), 0.0
    last = last_rate = math.nan  # Every comparison with an unknown one fails.
    for _ in range(MOST_SWEEPS):
        if last_rate < _SLOWEST_LEAP:
            before[:] = values
        change = improve()
        yield values
        rate = change / last
        if change < _ROUNDING or change < _ODDS_ERROR * (1 - max(rate, slowest)):
            return
        if last_rate < _SLOWEST_LEAP and abs(rate - last_rate) < _STEADY_RATE * (1 - rate):
            before -= values
            before *= rate / (1 - rate)
            values -= before
            last, last_rate, slowest = math.nan, math.nan, max(rate, slowest)
        else:
            last, last_rate = change, rate
    raise _too_long()


def _by_digits(progress: Progress | None) -> Callable[[float], None]:
    """Reports for work that goes on until an error has shrunk away. An error of 0 ends it."""
    done = 1

    def report(error: float) -> None:
        nonlocal done
        if progress:
            gained = int(-math.log10(error) / _DIGITS * _REPORTS) if error else _REPORTS
            done = max(done, min(gained, _REPORTS - bool(error)))
            progress(done, _REPORTS)

    return report
