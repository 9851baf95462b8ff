"""A turn as arrays of decisions, on which a way of deciding is priced in a few NumPy calls.

No sum here depends on the back end or on threads, so the search takes the same path every time.
"""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._solver.arrays import Floats, Ints, distinct, runs
from ..._solver.goals import Goal, stuck_cost
from ..._solver.graph.chain import Chain
from ..._solver.graph.solver import goal_solver
from ..._solver.moves.finder import outcomes_of
from .vocabulary import BEFORE_ROLL, BaseRule, Preference, Vocabulary

Indices = NDArray[np.intp]

_BITS = 62
"""A set of a decision's options is an integer, so a sheet must leave one of the first so many."""


class Decisions:
    """Some decisions, each with its options in order.

    Rolls and choices are numbered as in the vocabulary. After those come BEFORE_ROLL, and the
    choices of all the dice and of one.
    """

    def __init__(
        self, nodes: Indices, rolls: Indices, counts: Indices, choices: Indices, targets: Indices
    ) -> None:
        self.nodes, self.rolls, self.counts = nodes, rolls, counts
        self.choices = choices
        self.targets = targets
        """For each option, the place of its cost in `PricedPlay.costs`."""
        self.firsts = counts.cumsum() - counts
        self.owners = np.arange(len(counts)).repeat(counts)
        places = np.arange(len(choices), dtype=np.int64) - self.firsts[self.owners]
        self._bits = (places < _BITS).astype(np.int64) << np.minimum(places, _BITS)
        self.every = self.sets_of(np.ones(len(choices), np.bool_))
        self._by_rolls: dict[frozenset[int], tuple[Indices, Decisions]] = {}

    def sets_of(self, is_member: NDArray[np.bool_]) -> Ints:
        """For each decision, the options that are members, as bits."""
        sets: Ints = np.add.reduceat(self._bits * is_member, self.firsts)
        return sets

    def only(self, some: Indices) -> Decisions:
        firsts, counts = self.firsts[some], self.counts[some]
        options = runs(firsts, firsts + counts)[1].astype(np.intp)
        return Decisions(
            self.nodes[some], self.rolls[some], counts, self.choices[options], self.targets[options]
        )

    def on_rolls(self, rolls: frozenset[int]) -> tuple[Indices, Decisions]:
        """Where the decisions on some rolls are, and those decisions."""
        if rolls not in self._by_rolls:
            some = np.flatnonzero(np.isin(self.rolls, list(rolls)))
            self._by_rolls[rolls] = some, self.only(some)
        return self._by_rolls[rolls]

    def patterns(self) -> tuple[Indices, Indices]:
        """One decision of each pattern, and the pattern of every decision.

        Those of a pattern have the same roll and choices, so rules that name no board treat them
        alike. There are about ten times fewer patterns than decisions.
        """
        words, bits = np.divmod(self.choices.astype(np.int64), _BITS)
        sets = (
            np.add.reduceat((words == word).astype(np.int64) << bits, self.firsts)
            for word in range(words.max(initial=0) + 1)
        )
        return distinct(self.rolls, *sets)

    def ordered(self, ranks: Ints) -> Decisions:
        """With each decision's options sorted by the ranks of their choices."""
        order = (self.owners.astype(np.int64) * len(ranks) + ranks[self.choices]).argsort()
        return Decisions(
            self.nodes, self.rolls, self.counts, self.choices[order], self.targets[order]
        )

    def lowest(self, keys: NDArray[Any]) -> Indices:
        """For each decision, the first option with the lowest key."""
        is_lowest = keys == np.minimum.reduceat(keys, self.firsts)[self.owners]
        options = np.flatnonzero(is_lowest)
        return options[np.diff(self.owners[options], prepend=-1) > 0]


def lowest_bits(sets: Ints) -> Indices:
    places: Indices = np.frexp((sets & -sets).astype(np.float64))[1].astype(np.intp) - 1
    return places


class PricedPlay(NamedTuple):
    """A turn with every decision made."""

    to: Indices
    """The node that each branch leads to."""
    throws: Indices
    """The throw that each node takes."""
    costs: Floats
    """Of each node, and then of each throw, where its node has a choice of them."""
    cost: float
    """Of the whole turn."""


class PricedTurn:
    """The state graph for one goal. Decisions on moves come before those on dice."""

    def __init__(self, vocabulary: Vocabulary, goal: Goal) -> None:
        table = vocabulary.table
        self._solver = solver = goal_solver(table)
        graph, self.states = solver.graph, solver.states
        first_node, first_throw, first_branch, first_link, to, outcomes = (
            getattr(graph, name).astype(np.intp)
            for name in [
                "first_node",
                "first_throw",
                "first_branch",
                "first_link",
                "to",
                "outcomes",
            ]
        )
        self._size = size = len(self.states)
        throwers = np.arange(size).repeat(np.diff(first_throw))
        self._throw_of = np.arange(len(throwers)).repeat(np.diff(first_branch))
        self._node_of, self._throws = throwers[self._throw_of], first_throw[:-1]
        shares = graph.ways[outcomes] / graph.counted_ways[self._throw_of]
        stuck = np.array([float(stuck_cost(goal, score)) for score in table.scores])
        self._stuck = stuck[graph.scores[throwers]] * (graph.stuck_ways / graph.counted_ways)
        first_step, ones = first_branch[first_throw[first_node]], np.ones(size)
        steps = self._node_of, to[first_link[:-1]], shares
        self._undecided = Chain(first_node, first_step, *steps, np.zeros(size), ones, ones)

        links = np.diff(first_link)
        self._branches = branches = np.flatnonzero(links > 1)
        self._choosers = choosers = np.flatnonzero(np.diff(first_throw) > 1)
        self._of_choosers = np.flatnonzero(np.diff(first_throw)[self._node_of] > 1)
        """The branches of the throws that may not be taken."""
        self.on_dice = slice(len(branches), None)
        self._moves = np.array(list(vocabulary.moves), np.int64)
        self._roll_ids = {roll: at for at, roll in enumerate([*vocabulary.rolls, BEFORE_ROLL])}
        self._dice_ids = {table.dice: len(self._moves), 1: len(self._moves) + 1}
        rolls = np.array([self._roll_ids[table.reduced(r)] for r, _ in outcomes_of(table)])
        afters = to[(links > 1).repeat(links)]
        befores = self._node_of[branches].repeat(links[branches])
        moves = (self.states[befores] ^ self.states[afters]) & table.full
        both = np.tile(np.arange(2), len(choosers))
        self.decisions = Decisions(
            np.concatenate([self._node_of[branches], choosers]),
            np.concatenate(
                [rolls[outcomes[branches]], np.full(len(choosers), len(vocabulary.rolls))]
            ),
            np.concatenate([links[branches], np.full(len(choosers), 2)]),
            np.concatenate([self._moves.searchsorted(moves), len(self._moves) + both]),
            np.concatenate([afters, size + first_throw[choosers].repeat(2) + both]),
        )

        self.examples, self.pattern_of = self.decisions.patterns()

        best_costs, takes_second = solver.solve_one(stuck)
        costs = np.concatenate([best_costs, np.zeros(len(throwers))])
        targets = self.decisions.targets[self.decisions.lowest(costs[self.decisions.targets])]
        targets[self.on_dice] += takes_second[choosers]
        self.best = self.play(targets)

    def ranks(self, base: BaseRule) -> Ints:
        """Each choice's place in a base rule's order. All the dice come before one."""
        places = np.array(base.moves, np.int64).argsort()
        return np.concatenate([places, np.arange(2, dtype=np.int64)])

    def struck(self, decisions: Decisions, preference: Preference) -> Ints:
        """For each decision, the options that a preference rules out."""
        where, some = decisions.on_rolls(
            frozenset(map(self._roll_ids.__getitem__, preference.rolls))
        )
        wanted, shunned = (
            self._flags(choices, BEFORE_ROLL in preference.rolls)[some.choices]
            for choices in (preference.wanted, preference.shunned)
        )
        sets = np.zeros(len(decisions.nodes), np.int64)
        sets[where] = some.sets_of(shunned) * np.logical_or.reduceat(wanted, some.firsts)
        return sets

    def _flags(self, choices: frozenset[int], are_dice: bool) -> NDArray[np.bool_]:
        flags = np.zeros(len(self._moves) + 2, np.bool_)
        if are_dice:
            flags[[self._dice_ids[dice] for dice in choices]] = True
        else:
            flags[self._moves.searchsorted(np.fromiter(choices, np.int64))] = True
        return flags

    def play(self, targets: Indices) -> PricedPlay:
        """The costs when each decision goes to this target."""
        undecided, optional = self._undecided, self._of_choosers
        to, throws = undecided.to.copy(), self._throws.copy()
        to[self._branches] = targets[: self.on_dice.start]
        throws[self._choosers] = targets[self.on_dice] - self._size
        costs = self._chain(to, throws).backward(self._stuck[throws])
        going_on = undecided.ways[optional] * costs[to[optional]]
        of_throws = self._stuck + np.bincount(self._throw_of[optional], going_on, len(self._stuck))
        return PricedPlay(to, throws, np.concatenate([costs, of_throws]), float(costs[-1]))

    def _chain(self, to: Indices, throws: Indices) -> Chain:
        """With a step for each of the graph's branches, of no weight if its throw isn't taken."""
        shares, optional = self._undecided.ways.copy(), self._of_choosers
        shares[optional] *= throws[self._node_of[optional]] == self._throw_of[optional]
        return self._undecided._replace(to=to, ways=shares)

    def chances(self, play: PricedPlay) -> Floats:
        """How likely the turn is to come to each decision."""
        chain, branches = self._chain(play.to, play.throws), self._branches
        reached = chain.forward()
        flows = chain.ways[branches] * reached[self._node_of[branches]]
        return np.concatenate([flows, reached[self._choosers]])

    def exact_odds(self, play: PricedPlay) -> dict[int, Fraction]:
        """The chance of each final score."""
        graph, throws, scores = self._solver._whole, play.throws, self._solver.table.scores
        is_taken = throws[self._node_of] == self._throw_of
        chain = self._undecided._replace(
            to=play.to,
            ways=graph.ways[graph.outcomes] * is_taken,
            stuck_ways=graph.stuck_ways[throws],
            counted_ways=graph.counted_ways[throws],
        ).in_whole_numbers()
        ends = Counter[int]()
        for place, chance, ways in zip(
            graph.scores.tolist(), chain.forward(), chain.stuck_ways, strict=True
        ):
            ends[scores[place]] += chance * ways
        return {score: Fraction(chance, chain.certain) for score, chance in ends.items()}
