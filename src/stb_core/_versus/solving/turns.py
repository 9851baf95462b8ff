"""Two seats where the roller keeps the dice after a move, and may reopen the rival's tiles.

    cost(mine, shut) = min over throws of the mean over rolls of
                       min over moves of cost(mine - move, shut) and of cost(mine, shut - move),
                       or 1 - cost(the same position, seen by the rival) if there is no move

`shut` is the rival's shut tiles. Only a miss leads back, so one sweep is about one turn, and sweeps
are repeated until they change nothing much. The row of the shut board and the column of the full
one are no positions. They stay 0, and winning moves lead there.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ..._base.blocks import Progress
from ..._base.errors import LimitError
from ..._base.forks import LateModule
from ..._solver.slots import LANES, row_bits_of, slot_of
from .links import Array, Links, losing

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


class _InNumPy:
    def __init__(self, links: Links) -> None:
        self.links, self.places = links, links.nodes
        """The row of each mask, and its column too."""
        self._to = cache(lambda first, end, roll: links.padded(np.arange(first, end), roll)[1])
        self._columns = [slice(0, 1), *(group.nodes for group in links.groups)]

    def sweep(self, costs: Array, rival: Array) -> float:
        links, flipped, change = self.links, self.links.flipped, 0.0
        for rows, throws in links.groups:
            # Its own copy, turned, in which reopening the last tile leads to a cost of 0.
            turned = links.blank(1).repeat(rows.stop - rows.start, 1)
            missed = 1 - rival[:, flipped[rows]][flipped]
            shutting = {
                outcome: costs[self._to(rows.start, rows.stop, outcome)].min(0, initial=np.inf).T
                for throw in throws
                for outcome in links.outcomes[throw]
            }
            for columns in self._columns:
                each = np.zeros((len(throws), *missed[columns].shape))
                for total, throw in zip(each, throws, strict=True):
                    for outcome in links.outcomes[throw]:
                        best = turned[self._to(columns.start, columns.stop, outcome)]
                        best = np.minimum(best.min(0, initial=np.inf), shutting[outcome][columns])
                        total += links.chances[outcome] * np.where(best > 2, missed[columns], best)
                new = each.min(0) * (flipped[columns, None] > 0)
                change = max(change, abs(new.T - costs[rows, columns]).max())
                costs[rows, columns] = new.T
                turned[columns] = new * (columns.start > 0)
        return change


class _Compiled:
    def __init__(self, links: Links, width: int) -> None:
        full, outcomes = links.table.full, len(links.chances)
        self.places = slot_of(np.arange(full + 1), row_bits_of(links.table.size))
        slots = self.places[links.masks]
        node, outcome = np.divmod(np.arange(links.count * outcomes), outcomes)
        each = np.diff(links.first)
        source, target = slots[node].repeat(each), slots[links.to]
        # Links of one vector and outcome that go equally far are one load.
        item = source // LANES * outcomes + outcome.repeat(each)
        shift = np.where(target, target, full) - source
        loads, which = np.unique(item * 2 * full + shift + full - 1, return_inverse=True)
        item, shift = np.divmod(loads, 2 * full)
        places = (
            slots.argsort(),
            links.first,
            target * width,
            item.searchsorted(np.arange(links.count // LANES * outcomes + 1)),
            shift - full + 1,
            np.bincount(which, 1 << source % LANES),
            [0, *(some.stop for some in links.outcomes)],
        )
        self._tables: list[Array] = [np.array(one, np.int32) for one in places]
        self._tables += [links.allowed, links.chances]

    def sweep(self, costs: Array, rival: Array) -> float:
        return kernel.sweep_turns(*[*self._tables, costs, rival, np.zeros(len(costs))])


def solve_turns(links: Links, progress: Progress | None) -> Array:
    """The roller's win chance, by the rival's node and then its own, to within ERROR_BOUND."""
    costs, full = links.blank(links.count), links.table.full
    work = _USUAL_SWEEPS * links.count, _USUAL_SWEEPS * len(links.groups) ** 2
    is_compiled = links.count >= LANES and links.is_compiled(*work)
    sweeper = _Compiled(links, costs.shape[1]) if is_compiled else _InNumPy(links)
    by_nodes = np.ix_(sweeper.places[links.masks], sweeper.places[full ^ links.masks])

    nodes = np.arange(links.count)
    goes_on = links.goes_on(nodes[:, None], nodes, reopens=True)
    first = np.where(goes_on, 0.5, losing(links.ranks[:, None], links.ranks))
    first[0] = first[:, 0] = goes_on[0] = goes_on[:, 0] = 0
    is_open = np.zeros(costs.shape, np.bool_)
    costs[by_nodes], is_open[by_nodes] = first, goes_on

    sweeps, report = 0, progress_by_digits(progress)

    def sweep(mine: Array, theirs: Array) -> float:
        nonlocal sweeps
        if (sweeps := sweeps + 1) > MOST_SWEEPS:
            raise too_long()
        change = sweeper.sweep(mine, theirs)
        report(change or _ROUNDING)
        return change

    for settled in _SETTLED:
        changes = [math.inf] * _PATIENCE
        while settled < (change := sweep(costs, costs)) < changes[-_PATIENCE] * (1 - 1e-6):
            changes.append(change)
        # Shift every cost in one seat's favour. If sweeps pull them all back, no solution lies
        # beyond the shift. Only a seat that is behind may keep it, by playing on for ever.
        high, low = costs.copy(), costs.copy()
        high[is_open] = np.minimum(costs[is_open] + ERROR_BOUND, 1)
        low[is_open] = np.maximum(costs[is_open] - ERROR_BOUND, 0)
        pull = np.where(abs(costs - 0.5) > ERROR_BOUND, np.sign(0.5 - costs), 0).astype(np.int8)
        for _ in range(len(changes)):
            sweep(high, low), sweep(low, high)
            is_doubtful = _strays(high, costs, pull > 0) | _strays(costs, low, pull < 0)
            if not is_doubtful.any():
                report(0)
                chances: Array = 1 - costs[by_nodes].T
                chances[0] = 0
                return chances
        costs[:-1][is_doubtful] = 0.5  # Stalling can hold on to a hope from the early sweeps.
    raise too_long()


def progress_by_digits(progress: Progress | None) -> Callable[[float], None]:
    """Reports for work that goes on until an error has shrunk away. An error of 0 ends it."""
    done = 1

    def report(error: float) -> None:
        nonlocal done
        if progress:
            gained = int(-math.log10(error) / _DIGITS * _REPORTS) if error else _REPORTS
            done = max(done, min(gained, _REPORTS - bool(error)))
            progress(done, _REPORTS)

    return report


def _strays(high: Array, low: Array, must_shrink: Array) -> Array:
    gaps = high[:-1] - low[:-1]
    strays: Array = gaps > ERROR_BOUND + _ROUNDING
    return strays | (must_shrink[:-1] & (gaps > ERROR_BOUND - _ROUNDING))


def too_long() -> LimitError:
    return LimitError(
        f"games under these rules last too long to be solved to within {ERROR_BOUND} in the limit "
        f"of {MOST_SWEEPS:,} turns: use dice that have a move more often"
    )
