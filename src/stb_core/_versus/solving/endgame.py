"""`Freeze` with three or four seats, exactly, once few tiles are in play.

Each seat plays for its own share, and chooses as Hard does:

    shares(position) = the mean over rolls of shares(after the roller's choice)

The seats that have ended matter only by the *target* that they set: their best score, and how many
have it. Those split whatever the playing seats don't win.

The positions that some number of rolls can lead to are a *stage*: any board that each playing seat
can have by then, with any target. A roll changes one axis of that array, so it is one call of
`roll`, with all the other axes as its columns.
"""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np

from ..._solver.arrays import ascending
from ..._solver.compiling.backend import use_kernels
from ..._solver.slots import LANES
from ..forms import Form, Miss
from ..machine import Position
from .choices import keen_seat
from .links import Array, Links, links_of, zeros
from .rolls import roll

MOST_TILES, FEWEST_TILES = 18, 12
"""Open tiles, between the seats that still play. See `exact_tiles`."""
_USUAL_LINKS = 128
"""For each board. Twelve tiles have 34 with two dice, and 86 with three."""
_LEADERS = 4
"""A target is its rank times this, plus one for each further seat that has it."""
NUMPY_SLOWDOWN = 8
"""How many times `endgame_work` it takes without numba."""

Hands: TypeAlias = tuple[tuple[int, int], ...]
"""A stage: the playing seats from the roller on, each with the number of moves that it has made."""


def exact_tiles(links: Links) -> int:
    """MOST_TILES, less one for each doubling of the moves past what ordinary rules have."""
    doublings = (len(links.to) // (links.count * _USUAL_LINKS)).bit_length()
    return max(MOST_TILES - doublings, FEWEST_TILES)


def endgame_work(links: Links, tiles: int) -> int:
    """Of the endgame that follows a position with so many tiles in play."""
    return 3 * max(len(links.to) // links.count, 1) << min(tiles, exact_tiles(links))


def tiles_in_play(position: Position) -> int:
    return sum(position.boards[seat].bit_count() for seat in position.order)


def is_endgame(form: Form, position: Position) -> bool:
    return form._miss is Miss.ENDS and tiles_in_play(position) <= exact_tiles(links_of(form))


class Endgame:
    """Every position that play can reach from one. A cost is 1 less a seat's share."""

    def __init__(self, links: Links, start: Position) -> None:
        self.links, self._seat = links, keen_seat(links, math.inf)
        self._first_target = _target_of(links, start)
        self._boards = {seat: _boards_ahead(links, start.boards[seat]) for seat in start.order}
        self._known_targets: dict[tuple[frozenset[int], int], Array] = {}
        self._stages: dict[Hands, Array] = {}
        self._fast = use_kernels(NUMPY_SLOWDOWN * endgame_work(links, tiles_in_play(start)))
        self._costs(tuple((seat, 0) for seat in start.order))

    def shares(self, position: Position) -> list[float] | None:
        """Each seat's, if the position is among those solved."""
        links, order, target = self.links, position.order, _target_of(self.links, position)
        wanted = [*(links.nodes[position.boards[seat]] for seat in order), target]
        for hands, costs in self._stages.items():
            if [seat for seat, _ in hands] != order:
                continue
            axes = [*(self._boards[seat][moves] for seat, moves in hands), self._targets(hands)]
            at = [axis.searchsorted(one) for axis, one in zip(axes, wanted, strict=True)]
            if all(one in axis[k : k + 1] for axis, k, one in zip(axes, at, wanted, strict=True)):
                playing = dict(zip(order, (1 - costs[:, *at]).tolist(), strict=True))
                left = (1 - sum(playing.values())) / (target % _LEADERS + 1)
                ranks = links.ranks[links.nodes[list(position.boards)]]
                return [
                    playing.get(seat, left * (rank == target // _LEADERS))
                    for seat, rank in enumerate(ranks.tolist())
                ]
        return None

    def _targets(self, hands: Hands) -> Array:
        """Those that the seats which have ended since the start can have set."""
        ended, moves = key = frozenset(self._boards.keys() - dict(hands).keys()), hands[-1][1]
        if key not in self._known_targets:
            targets = np.array([self._first_target])
            for seat in ended:
                ranks = self.links.ranks[np.concatenate(self._boards[seat][: moves + 1])]
                targets = ascending(_joined(targets, ascending(ranks)[:, None]))
            self._known_targets[key] = targets
        return self._known_targets[key]

    def _costs(self, hands: Hands) -> Array:
        """By the playing seat, then the board of each, and then the target."""
        if hands not in self._stages:
            self._stages[hands] = self._solve(hands)
        return self._stages[hands]

    def _solve(self, hands: Hands) -> Array:
        links, (roller, moves), others = self.links, hands[0], hands[1:]
        nodes, targets = self._boards[roller][moves], self._targets(hands)
        later_nodes = self._boards[roller][moves + 1]
        shape = (*(len(self._boards[seat][made]) for seat, made in others), len(targets))
        planes, width = len(hands), math.prod(shape)

        # After a move the roller is the last to play. Row 0 is for shutting the box.
        values = zeros((planes, len(later_nodes) + 2, -(-width // LANES) * LANES))
        values[1:, 0] = 1
        if len(later_nodes):
            following = (*others, (roller, moves + 1))
            later, kept = self._costs(following), self._targets(following)
            if len(kept) > len(targets):
                later = later.take(kept.searchsorted(targets), -1)
            later = np.moveaxis(later, -2, 1)
            moved_to = values[:, 1:-1, :width].reshape(later.shape)
            moved_to[0], moved_to[1:] = later[-1], later[:-1]
        rows = np.full(links.count + 1, -1, np.int32)
        rows[0], rows[later_nodes] = 0, np.arange(1, len(later_nodes) + 1)
        costs = values[0] if self._fast else np.vstack([values[0, :-1], values[0, -1] + np.inf])

        missed = self._missed(hands, nodes).reshape(planes, len(nodes), width)
        moved, hits = roll(
            links, self._seat, nodes, slice(0, width), costs, values, missed[0], self._fast, rows
        )
        missed *= 1 - hits
        missed += moved
        return missed.reshape(planes, len(nodes), *shape)

    def _missed(self, hands: Hands, nodes: Array) -> Array:
        """A stage's costs if the roller has no move."""
        others, ranks = hands[1:], self.links.ranks[nodes, None]
        targets = _joined(self._targets(hands), ranks)
        part = (targets // _LEADERS == ranks) / (targets % _LEADERS + 1)
        if not others:
            return np.asarray(1 - part[None])
        places = self._targets(others).searchsorted(targets)
        later = np.moveaxis(self._costs(others).take(places, -1), -2, 1)
        missed = np.empty((len(hands), *later.shape[1:]))
        missed[1:] = later
        left = later.sum(0) - (len(others) - 1)
        missed[0] = 1 - left * part.reshape(len(nodes), *[1] * len(others), -1)
        return missed


def _boards_ahead(links: Links, board: int) -> list[Array]:
    """The nodes that each number of moves can leave, but for the shut board, until none is left."""
    ahead = [links.nodes[[board]].astype(np.intp)]
    while len(ahead[-1]):
        nodes = ascending(links.to[links.links_from(ahead[-1])])
        ahead.append(nodes[nodes > 0].astype(np.intp))
    return ahead


def _joined(targets: Array, ranks: Array | int) -> Array:
    """The targets once another seat has ended on each of these ranks."""
    is_tied = targets // _LEADERS == ranks
    return np.asarray(np.minimum(targets + is_tied, ranks * _LEADERS + is_tied * _LEADERS))


def _target_of(links: Links, position: Position) -> int:
    target = np.array(links.count * _LEADERS)  # Beyond every rank.
    for seat in position.ended:
        target = _joined(target, links.ranks[links.nodes[position.boards[seat]]])
    return int(target)


_latest: list[Endgame] = []


def exact_shares(form: Form, position: Position) -> list[float]:
    """Each seat's share in an endgame. The last one is kept, since a game stays within it."""
    links = links_of(form)
    for shares in [known.shares(position) for known in _latest[:] if known.links is links]:
        if shares:
            return shares
    _latest.clear()  # So that two never take up memory at once.
    _latest[:] = [endgame := Endgame(links, position)]
    shares = endgame.shares(position)
    assert shares
    return shares
