"""The odds of two policies, computed by passing each position's chance on to those that follow.

This is `seats.py` and the machine again, for arrays of positions. A position is a *cell*: the seat
that rolls, the rival's node or, if its play has ended, its score, and the roller's node. Three last
cells collect the wins of each seat, and the ties.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from .._base.blocks import Progress
from .._odds.tabulation import _is_face_blind, _rolls
from .._play.policy import Policy, dice_chances, move_chances
from .._rules.board import board_at
from .._solver.arrays import ascending
from .forms import Form, Miss
from .solving.links import Array, links_of
from .solving.rolls import STALLING, leaning
from .solving.turns import MOST_SWEEPS, progress_by_digits, too_long
from .solving.two_seats import Tables

_NEGLIGIBLE = 1e-12
_ROWS_AT_ONCE = 32
"""Of a block of positions, so that its steps take little memory."""
_WINS, _TIES = -3, -1


class Keen(NamedTuple):
    """A seat that goes by the win chances in some tables."""

    tables: Tables
    sharpness: float


class Solo:
    """A seat that plays as it would alone. Its policy is asked about a board once it is reached."""

    def __init__(self, form: Form, policy: Policy) -> None:
        self._rules, self._policy, self._links = form.rules, policy, links_of(form)
        links, table = self._links, self._links.table
        is_blind = _is_face_blind(policy)
        self._rolls = [one for dice in table.dice_counts for one in _rolls(table, dice, is_blind)]
        self._is_known = np.zeros(links.allowed.shape, np.bool_)
        self.throws = links.allowed.astype(float)
        """The chance of each throw on each node."""
        self.moves = np.ones(len(links.to) + 1)
        """The chance of each link, given its outcome."""

    def learn_throws(self, nodes: Array) -> None:
        for node in ascending(nodes[self.throws[:, nodes].sum(0) > 1.5]):
            board = board_at(self._rules, int(self._links.masks[node]))
            chances = dice_chances(self._policy, board, None)
            self.throws[:, node] = [chances.get(dice, 0) for dice in self._links.table.dice_counts]

    def learn_moves(self, throw: int, nodes: Array) -> None:
        links = self._links
        for node in ascending(nodes[~self._is_known[throw, nodes]]).tolist():
            self._is_known[throw, node] = True
            board = board_at(self._rules, int(links.masks[node]))
            for outcome in links.outcomes[throw]:
                first, end = links.first[node * len(links.chances) + outcome :][:2]
                if end - first > 1:
                    legal = (board.mask - links.masks[links.to[first:end]]).tolist()
                    weights = dict.fromkeys(legal, 0.0)
                    for faces, ways in self._rolls[outcome]:
                        asked = move_chances(self._policy, board, faces, legal, None)
                        for move, chance in asked.items():
                            weights[move] += float(chance * ways)
                    self.moves[first:end] = np.divide([*weights.values()], sum(weights.values()))


Seat: TypeAlias = Keen | Solo


class _Steps(NamedTuple):
    """For each step: which of some positions it leaves, the cell that it leads to, its chance."""

    owners: Array
    cells: Array
    chances: Array


def _cut(runs: list[slice]) -> list[slice]:
    return [
        slice(at, min(at + _ROWS_AT_ONCE, run.stop))
        for run in runs
        for at in range(run.start, run.stop, _ROWS_AT_ONCE)
    ]


class Flow:
    def __init__(self, form: Form, seats: list[Seat]) -> None:
        self._form, self._seats, self._links = form, seats, links_of(form)
        count, ranks = self._links.count, np.zeros(0)
        if form._miss is Miss.ENDS:
            ranks = self._links.ranks
        self._stand_ins = np.unique(ranks, return_index=True)[1]
        """Only the score of an ended board matters, so one node stands for all of each rank."""
        self._rows = 1 if form._shares_board else count
        self._reached = np.zeros(2 * (self._rows + len(self._stand_ins)) * count + 3)
        grid = self._reached[:-3].reshape(2, -1, count)
        self._grid, self._alone = grid[:, : self._rows], grid[:, self._rows :]
        self._grid[0, -1, -1] = 1

    def odds(self, progress: Progress | None) -> list[float]:
        """The chance that each seat wins outright, and that of a tie."""
        (self._turn_by_turn if self._form._keeps_dice else self._pair_by_pair)(progress)
        ends: list[float] = (self._reached[-3:] / self._reached[-3:].sum()).tolist()
        return ends

    def _pair_by_pair(self, progress: Progress | None) -> None:
        """Boards only shrink, so each block of them is visited once, for both seats."""
        form, groups = self._form, [group.nodes for group in reversed(self._links.groups)]
        others = [slice(0, 1)] if form._shares_board else _cut(groups)
        blocks, grid = list(product(groups, others)), self._grid
        for done, (first, second) in enumerate(blocks, start=1):
            mirrored = grid[1, second, first] if form._shares_board else grid[1, first, second].T
            both = np.array([grid[0, second, first], mirrored])
            rows, columns = np.nonzero(both.any(0))
            nodes, reached = (columns + first.start, rows + second.start), both[:, rows, columns]
            sides = [nodes, nodes if form._shares_board else nodes[::-1]]
            steps = [self._steps(seat, 0, *sides[seat]) for seat in (0, 1) if len(rows)]
            if steps and form._miss is Miss.PASSES:  # Count every return after two misses.
                leaves = []
                for seat, (owners, cells, chances) in enumerate(steps):
                    chances[cells == self._cell(1 - seat, 0, *sides[1 - seat])[owners]] = 0
                    leaves.append(np.bincount(owners, chances, len(rows)))
                either = leaves[0] + leaves[1] - leaves[0] * leaves[1]
                reached = (reached + (reached * (1 - np.array(leaves)))[::-1]) / either
            for some, (owners, cells, chances) in zip(reached, steps, strict=False):
                np.add.at(self._reached, cells, some[owners] * chances)
            if progress:
                progress(done, len(blocks))
        for seat, mine, ranks in product((0, 1), groups, _cut([slice(0, len(self._stand_ins))])):
            block = self._alone[seat, ranks, mine]
            rows, columns = block.nonzero()
            if len(rows):
                nodes = columns + mine.start, self._stand_ins[ranks][rows]
                owners, cells, chances = self._steps(seat, 1, *nodes)
                np.add.at(self._reached, cells, block[rows, columns][owners] * chances)

    def _turn_by_turn(self, progress: Progress | None) -> None:
        """Play turns until next to nothing is left, or what is left never ends."""
        groups = [group.nodes for group in self._links.groups]
        blocks = list(product((0, 1), reversed(groups), groups))
        known: list[list[_Steps]] = [[] for _ in blocks]
        is_known, report = np.zeros(self._grid.shape, np.bool_), progress_by_digits(progress)
        left, quiet = 1.0, 0
        for _ in range(MOST_SWEEPS):
            for (seat, mine, theirs), steps in zip(blocks, known, strict=True):
                block = self._grid[seat, theirs, mine]
                rows, columns = ((block > 0) & ~is_known[seat, theirs, mine]).nonzero()
                if len(rows):
                    is_known[seat, theirs, mine][rows, columns] = True
                    new = self._steps(seat, 0, columns + mine.start, rows + theirs.start)
                    places = (rows * block.shape[1] + columns).astype(
                        np.min_scalar_type(block.size - 1)
                    )
                    steps.append(new._replace(owners=places[new.owners]))
                reached, block[:] = block.flatten(), 0
                for owners, cells, chances in steps:
                    np.add.at(self._reached, cells, reached[owners] * chances)
            before, left = left, self._grid.sum()
            quiet = quiet + 1 if before - left < 1e-14 * left else 0
            if left < _NEGLIGIBLE or quiet > 2 * self._links.table.size:
                self._reached[_TIES] += left * (left >= _NEGLIGIBLE)
                return report(0)
            report(left)
        raise too_long()

    def _cell(self, seat: int, is_alone: int, mine: Array, theirs: Array) -> Array:
        row = self._rows + self._links.ranks[theirs] if is_alone else theirs * (self._rows > 1)
        rows = self._rows + len(self._stand_ins)
        return np.asarray((seat * rows + row) * self._links.count + mine)

    def _steps(self, seat: int, is_alone: int, mine: Array, theirs: Array) -> _Steps:
        links, player = self._links, self._seats[seat]
        if isinstance(player, Solo):
            player.learn_throws(mine)
            throws = player.throws[:, mine]
        else:
            throws = np.where(links.allowed[:, mine], 0.0, -np.inf)
        missed, missed_worth = self._after_miss(seat, is_alone, mine, theirs)
        found = []
        for throw, each in enumerate(throws):
            at = np.flatnonzero(each > (0 if isinstance(player, Solo) else -1))
            miss, worth = np.zeros(len(at)), np.zeros(len(at))
            for chance, cells, shares, worths in self._moves(
                seat, is_alone, throw, mine[at], theirs[at]
            ):
                miss += chance * ~shares.any(0)
                worth += chance * worths.max(0, initial=0)
                choices, owners = shares.nonzero()
                found.append(
                    (throw, at[owners], cells[choices, owners], chance * shares[choices, owners])
                )
            found.append((throw, at[miss > 0], missed[at[miss > 0]], miss[miss > 0]))
            if isinstance(player, Keen):
                stalls = ~links.can_move(throw, mine[at], theirs[at], self._form._reopens)
                each[at] = worth + miss * missed_worth[at] - STALLING * stalls
        if isinstance(player, Keen):
            throws = leaning(-throws, player.sharpness)
        weighed = [(owners, cells, p * throws[throw, owners]) for throw, owners, cells, p in found]
        owners, cells, chances = map(np.concatenate, zip(*weighed, strict=True))
        return _Steps(
            owners[chances > 0], cells[chances > 0].astype(np.int32), chances[chances > 0]
        )

    def _moves(
        self, seat: int, is_alone: int, throw: int, mine: Array, theirs: Array
    ) -> Iterator[tuple[float, Array, Array, Array]]:
        """Each outcome's chance and, with a row for each choice, its cell, share and worth."""
        form, links, player = self._form, self._links, self._seats[seat]
        boards = [mine, links.flipped[theirs]] if form._reopens else [mine]
        if isinstance(player, Solo):
            player.learn_moves(throw, np.concatenate(boards))
        for outcome in links.outcomes[throw]:
            found = [links.padded(board, outcome) for board in boards]
            places, to = map(np.concatenate, zip(*found, strict=True))
            is_legal, shuts = to < links.count, (np.arange(len(to)) < len(found[0][1]))[:, None]
            to = to * is_legal
            own, other = to, to if form._shares_board else theirs
            if form._reopens:
                own, other = np.where(shuts, to, mine), np.where(shuts, theirs, links.flipped[to])
            rolls_again = form._keeps_dice or bool(is_alone)
            roller, pair = (seat, (own, other)) if rolls_again else (1 - seat, (other, own))
            cells = np.where(to > 0, self._cell(roller, is_alone, *pair), _WINS + seat)
            worths = np.zeros(to.shape)
            if isinstance(player, Solo):
                counts = is_legal & (shuts | ~(is_legal & shuts).any(0))
                shares = player.moves.take(places, mode="clip") * counts
            else:
                chance = player.tables.win_chance(pair[0], pair[1], bool(is_alone))
                worths = np.where(to > 0, chance if rolls_again else 1 - chance, 1)
                worths[~is_legal] = -np.inf
                shares = leaning(-worths, player.sharpness)
            yield links.chances[outcome], cells, shares, worths

    def _after_miss(
        self, seat: int, is_alone: int, mine: Array, theirs: Array
    ) -> tuple[Array, Array]:
        """The cell that a miss leads to and, for a keen seat, its worth."""
        form, links, player = self._form, self._links, self._seats[seat]
        if form._miss is Miss.LOSES:
            return np.full(len(mine), _WINS + 1 - seat), np.zeros(len(mine))
        ends = form._miss is Miss.ENDS
        lead = np.sign(links.ranks[theirs] - links.ranks[mine]) + 1
        cells, worths = np.array([_WINS + 1 - seat, _TIES, _WINS + seat])[lead], lead / 2
        if not is_alone:
            goes_on = ends or links.goes_on(mine, theirs, form._reopens)
            cells = np.where(goes_on, self._cell(1 - seat, ends, theirs, mine), cells)
            if isinstance(player, Keen):
                worths = 1 - player.tables.win_chance(theirs, mine, ends)
        return cells, worths
