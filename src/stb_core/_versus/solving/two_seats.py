"""Best play for two seats, as tables. What a form declares chooses the method.

Where the dice pass after each roll, a move leads to an earlier pair of boards:

    cost(mine, theirs) = min over throws of
                         (sum over rolls with a move of chance * min over moves of
                          1 - cost(theirs, mine - move)) + chance of a miss * its cost

A miss that passes the dice leads back to the same pair. That is two linear equations for each pair
of throws, so nothing is iterated, and rounding is the only error.
"""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Progress
from ..forms import Form, Miss
from .links import Array, Group, Links, links_of, losing
from .rolls import moving, solve_alone
from .turns import ERROR_BOUND, solve_turns

_ROUNDING_BOUND = 1e-12


class Tables(NamedTuple):
    links: Links
    rolling: Array
    """The roller's win chance, by the rival's node and then its own. A shared board has one row."""
    alone: Array
    """Once the rival's play has ended: the roller's cost, by its node and the rival's rank."""
    error_bound: float

    def win_chance(self, mine: Array | int, theirs: Array | int, is_alone: bool) -> Array:
        """The roller's, by nodes."""
        if is_alone:
            return np.asarray(1 - self.alone[mine, self.links.ranks[theirs]])
        return np.asarray(self.rolling[theirs if len(self.rolling) > 1 else 0, mine])


def solve_tables(form: Form, progress: Progress | None) -> Tables:
    links, alone = links_of(form), np.empty(0)
    if form._keeps_dice:
        return Tables(links, solve_turns(links, progress), alone, ERROR_BOUND)
    if form._shares_board:
        rolling = solve_alone(links, 1, losing_on_a_miss, lambda cost: 1 - cost, progress)
        return Tables(links, rolling.T, alone, _ROUNDING_BOUND)
    if form._miss is Miss.ENDS:
        ranks = np.arange(links.ranks.max() + 1)
        alone = solve_alone(
            links,
            len(ranks),
            lambda nodes, moved, hit: moved + (1 - hit) * losing(links.ranks[nodes, None], ranks),
        )
    return Tables(links, _solve_pairs(form, links, alone, progress), alone, _ROUNDING_BOUND)


def losing_on_a_miss(nodes: Array | slice, moved: Array, hit: Array) -> Array:
    return np.asarray(moved + 1 - hit)


def _solve_pairs(form: Form, links: Links, alone: Array, progress: Progress | None) -> Array:
    """The rival's win chance as it rolls is the cost of moving there, so one table is both."""
    rolling, fast = links.blank(links.count), links.is_compiled(links.count)

    def throws(mine: Group, theirs: Group) -> list[tuple[Array, Array]]:
        """For each throw, the cost of the rolls that have a move, and their chance."""
        return [
            (
                moving(links, rolling, mine, theirs.nodes, throw, fast),
                links.hits[throw, mine.nodes, None],
            )
            for throw in mine.throws
        ]

    def lowest(options: list[tuple[Array, Array]], missed: Array | float) -> Array:
        each: list[Array] = [moved + (1 - hit) * missed for moved, hit in options]
        return reduce(np.minimum, each)

    def ending(mine: Group, theirs: Group) -> Array | float:
        if form._miss is Miss.LOSES:
            return 1.0
        return np.asarray(1 - alone[theirs.nodes].T[links.ranks[mine.nodes]])

    for done, mine in enumerate(links.groups):
        for theirs in links.groups[: done + 1]:
            own, other = throws(mine, theirs), throws(theirs, mine)
            if form._miss is Miss.PASSES:
                ranks = links.ranks[mine.nodes, None], links.ranks[theirs.nodes]
                cost = reduce(
                    np.minimum,
                    [reduce(np.maximum, [_circling(a, b, ranks) for b in other]) for a in own],
                )
                wins = 1 - cost.T
                rival_cost = lowest(other, wins)
            else:
                wins = 1 - lowest(own, ending(mine, theirs)).T
                rival_cost = lowest(other, ending(theirs, mine))
            rolling[mine.nodes, theirs.nodes] = 1 - rival_cost.T
            rolling[theirs.nodes, mine.nodes] = wins
            if progress:
                width = mine.nodes.stop - mine.nodes.start
                pairs = (mine.nodes.start - 1) ** 2 + width * (theirs.nodes.stop - 1)
                is_last = theirs is mine
                progress((mine.nodes.stop - 1) ** 2 if is_last else pairs, (links.count - 1) ** 2)
    return rolling


def _circling(
    mine: tuple[Array, Array], theirs: tuple[Array, Array], ranks: tuple[Array, Array]
) -> Array:
    """The roller's cost if both seats keep to these throws until one of them has a move."""
    (moved, hit), (their_moved, their_hit) = mine, theirs
    cost: Array = moved + (1 - hit) * (their_hit - their_moved).T
    either = hit + (1 - hit) * their_hit.T
    if hit.all() or their_hit.all():
        return np.asarray(cost / either)
    return np.asarray(np.divide(cost, either, out=losing(*ranks), where=either > 0))
