"""Where each seat may finish a game, roughly, when no later turn heeds the standings.

Finishes are sorted into **cells**, in which seats are compared. From its total, a seat has a chance
to be `level` with each cell, and one to be `beaten` by it. The seats are independent, so products
of those chances give every seat's share at once, for any number of games.

Unlike Hard's estimate, this decides nothing. It only has to be close to the truth, and quick.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..._base.limits import MAX_ROUNDS
from ..._play.standings import Elimination, TotalEnding
from ..._solver.arrays import Floats, Places, Wholes, ascending
from ..model.positions import Situation
from ..model.spreads import SteadyTurn
from .over_rounds import sum_of
from .to_total import Grid, Stepping

_CELLS = 96
"""Over a set number of rounds."""
_POINTS = 48
"""Below an ending's total."""
_NEAR = 16
"""An ending that is more rounds away is taken for a set number of rounds."""
_GAP_BITS = 10
_ROUND_BITS = 3


class Cells(NamedTuple):
    """For some games before one turn."""

    chances: Callable[[int, Wholes], tuple[Floats, Places]]
    """For a seat and a row of totals in each game: a table, and each total's place in it.

    A place in the table has a row for `level`, and one for `beaten`.
    """
    weights: Floats
    """What first place in each cell counts for."""
    ties: Floats
    """The chance that seats which share each cell are truly level."""


class Finishes:
    """Of a match from `start`. `highest` is the highest score."""

    def __init__(self, seats: Sequence[SteadyTurn], start: Situation, highest: int) -> None:
        self._seats, self._ending = seats, start.ending
        self._tables: dict[SteadyTurn, Floats] = {}
        if start.ending:
            total = start.ending.total
            means = [one.scores.totals.clip(max=total) @ one.scores.chances for one in seats]
            self._means = np.maximum(means, 1 / MAX_ROUNDS)
            farthest = min(total - int(start.totals.min()), math.ceil(_NEAR * max(self._means)))
            self._grid = Grid(total, farthest, highest, _POINTS)

    def cells(self, now: Situation, contenders: list[int]) -> Iterator[tuple[Places, Cells]]:
        """The games in groups that share their cells. None depends on the others in its group."""
        seats = [self._seats[seat] for seat in contenders]
        if now.ending is None:
            yield np.arange(len(now.totals)), _over_rounds(seats, now)
            return
        to_go = (now.ending.total - now.totals).astype(float).clip(0)
        lasting = np.sort(np.ceil(to_go / self._means[contenders]).clip(max=MAX_ROUNDS))
        longest, last = lasting[:, [-1, -2] if isinstance(now.ending, Elimination) else [0, 0]].T
        is_near = (longest <= _NEAR) & (to_go.max(axis=1) <= self._grid.end * self._grid.step)
        rounds = np.where(is_near, longest, _rounded(last, _ROUND_BITS)).astype(np.intp)
        for kind in ascending(2 * rounds + is_near).tolist():
            games, count = np.flatnonzero(2 * rounds + is_near == kind), kind // 2
            if kind % 2:
                yield games, self._to_total(seats, now, _rounds_followed(count))
            else:
                some = now.only(games)._replace(rounds_left=max(count - 1, 0), ending=None)
                yield games, _over_rounds(seats, some)

    def _to_total(self, seats: list[SteadyTurn], now: Situation, rounds: int) -> Cells:
        """Each round has cells of its own, for a game that is settled in it."""
        grid, ending = self._grid, now.ending
        assert ending

        def chances(seat: int, totals: Wholes) -> tuple[Floats, Places]:
            if (turn := seats[seat]) not in self._tables:
                self._tables[turn] = _by_round(grid, turn, ending)
            points = grid.position(totals).round().astype(np.intp)
            lowest, first = points.min(), int(seat > now.seat)
            table = self._tables[turn][lowest : points.max() + 1, :, first : first + rounds]
            return table.reshape(len(table), 2, -1), points - lowest

        if isinstance(ending, Elimination):
            weights = np.ones(1 + grid.size - grid.end)
        else:
            weights = np.repeat([1.0, -1.0], [1 + grid.size, grid.end])
        ties = np.append(0.0, np.full(len(weights) - 1, 1 / grid.step))
        return Cells(chances, np.tile(weights, rounds), np.tile(ties, rounds))


def cell_count(ending: TotalEnding | None, rounds: int, highest: int) -> int:
    """About how many cells an average turn has, in a game of this many rounds."""
    if ending is None:
        return _CELLS
    grid = Grid(ending.total, ending.total, highest, _POINTS)
    each = grid.size + (-grid.end if isinstance(ending, Elimination) else grid.end)
    near = min(rounds, _NEAR)
    return _CELLS + each * _rounds_followed(near // 2) * near // rounds


def _over_rounds(seats: list[SteadyTurn], now: Situation) -> Cells:
    """The cells are final totals, counted from a game's lowest, after one for instant wins."""
    sums = [sum_of(turn.scores, now.turns_to_come(seat))[0] for seat, turn in enumerate(seats)]
    # The seat to play may have the lowest total, and then its score counts too.
    pooled = [*sums, sum_of(seats[now.seat].scores, now.turns_to_come(now.seat) + 1)[0]]
    totals = np.concatenate([[0.0], *(one.totals for one in pooled)])
    order = totals.argsort(kind="stable")
    at_most = np.concatenate([[0.0], *(one.chances for one in pooled)])[order].cumsum()
    # Rare totals get more than their part of the cells, or their errors would outweigh all others.
    even = np.linspace(0, 1, _CELLS)
    wanted = (even**2 * (3 - 2 * even)).clip(max=1) * at_most[-1]
    starts = totals[order[at_most.searchsorted(wanted)]].round()
    if starts[-2] - starts[1] < 2 * _CELLS:  # The common totals are few enough for a cell each.
        starts = np.append(starts, np.arange(starts[1], starts[-2]))
    edges = ascending(np.append(starts, starts.max() + 1))
    lowest = now.totals.min(axis=1)[:, None]

    def chances(seat: int, totals: Wholes) -> tuple[Floats, Places]:
        gaps = _rounded((totals - lowest).astype(float), _GAP_BITS).clip(max=edges[-1])
        gaps, places = np.unique(gaps.ravel(), return_inverse=True)
        from_edge = sums[seat].at_least[sums[seat].totals.searchsorted(edges - gaps[:, None])]
        level = (-np.diff(from_edge, prepend=1.0)).clip(0)
        return np.stack([level, from_edge], axis=1), places.reshape(totals.shape)

    return Cells(chances, np.ones(len(edges)), np.append(0.0, 1 / np.diff(edges)))


def _by_round(grid: Grid, turn: SteadyTurn, ending: TotalEnding) -> Floats:
    """From each point, `level` and `beaten` for each number of turns and each cell of its round.

    A round's first cell is for instant wins. Under `Elimination` the others are the totals that go
    out. Under `UntilTotal` they are all the totals, and then, to be taken away again, those of a
    game that goes on.
    """
    totals, steps, end = np.eye(grid.size), Stepping(grid, turn.scores), grid.end
    gone, at_once = np.zeros((2, grid.size, 1))
    rounds = []
    for _ in range(_rounds_followed(_NEAR) + 1):
        if isinstance(ending, Elimination):
            cells = _lowest_wins(np.hstack([at_once, totals[:, end:]]))
            cells[:, 1] += gone
            cells[:, 1, 0] += totals[:, :end].sum(axis=1)
            gone = gone + totals[:, end:].sum(axis=1)[:, None]
        else:
            both = np.hstack([at_once, totals]), totals[:, :end]
            cells = np.concatenate([_lowest_wins(level) for level in both], axis=2)
        rounds.append(cells)
        at_once = turn.instant_win * totals[:, :end].sum(axis=1)[:, None]
        totals = steps.after(totals)
    return np.stack(rounds, axis=2)


def _lowest_wins(level: Floats) -> Floats:
    beaten = np.zeros_like(level)
    beaten[:, :-1] = level[:, :0:-1].cumsum(axis=1)[:, ::-1]
    return np.stack([level, beaten], axis=1)


def _rounds_followed(lasting: int) -> int:
    """Few games that are expected to last so long go on for longer than this."""
    return lasting + 2 * math.isqrt(lasting) + 3


def _rounded(numbers: Floats, bits: int) -> Floats:
    """To their leading bits, so that there are few different ones."""
    fractions, powers = np.frexp(numbers)
    return np.asarray(np.ldexp((fractions * 2**bits).round(), powers - bits))
