"""Sheets in the making, on one base rule: their exact costs, and the lines worth trying next."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..._solver.arrays import Floats, Ints, distinct, runs
from ..._solver.moves.masks import sums_of
from .decisions import Indices, PricedPlay, PricedTurn, lowest_bits
from .vocabulary import BaseRule, Condition, Numbers, Preference, Scope, Vocabulary

_MOST_SAMPLED_NODES, _MOST_SAMPLED_OPTIONS = 1_500, 40_000
_MOST_SCOPES, _MOST_PAIRS = 16, 160
_MOST_ESTIMATED = 192
_GAIN_UNITS = 2.0**32

Line = tuple[int, int]
"""An exception: its places among the preferences and the conditions."""
_Content = tuple[int, frozenset[Line]]
"""All that a draft's play depends on: its rule for the dice, and its lines."""


class Conditions:
    """Every condition, and whether it holds at each node. Each is followed by its opposite."""

    def __init__(self, vocabulary: Vocabulary, states: Ints) -> None:
        self.all: list[Condition] = list(vocabulary.conditions())
        sums = {weights: sums_of(weights, states) for weights in {c.weights for c in self.all}}
        self.hold = np.array([(sums[c.weights] >= c.bound) == c.at_least for c in self.all])

    @staticmethod
    def totals(gains: Floats, holds: Floats) -> Floats:
        """The total of some gains by node under each condition, given every second one.

        The product is not left to BLAS, whose threads make a busy machine many times slower.
        """
        totals = np.einsum("n,cn->c", gains, holds).repeat(2)
        totals[1::2] = gains.sum() - totals[1::2]
        return np.asarray(totals)


class Draft(NamedTuple):
    drafter: Drafter
    dice_rule: int
    """The condition for rolling one die."""
    lines: tuple[Line, ...]
    allowed: Ints
    """For each decision, the options that no exception rules out."""
    picks: Indices
    """For each decision, the option that is taken."""
    play: PricedPlay

    @property
    def cost(self) -> float:
        return self.play.cost


class Strikes:
    """What each of some preferences rules out in some decisions.

    Many preferences rule out the same options, so each such `strike` of a decision is listed once.
    Those that are the same in all the decisions of a pattern are of one `kind`.
    """

    def __init__(self, by_pattern: Ints, pattern_of: Indices) -> None:
        count, patterns = by_pattern.shape
        strikers, struck = by_pattern.nonzero()
        self._first_kind = strikers.searchsorted(np.arange(count + 1))
        examples, self._kinds = distinct(struck, by_pattern[strikers, struck])
        firsts = struck[examples].searchsorted(np.arange(patterns + 1))
        self.decisions, self._kind_of = runs(firsts[pattern_of], firsts[pattern_of + 1])
        self.sets: Ints = by_pattern[strikers, struck][examples][self._kind_of]
        self._kind_count = len(examples)
        self.of = lru_cache(maxsize=None)(self._of)

    def _of(self, preference: int) -> Indices:
        """A preference's strikes."""
        is_its = np.zeros(self._kind_count, np.bool_)
        first, end = self._first_kind[preference : preference + 2]
        is_its[self._kinds[first:end]] = True
        return np.flatnonzero(is_its[self._kind_of])

    def totals(self, strikes: Indices, figures: Floats) -> Floats:
        """For each preference, the sum of the figures of those of these strikes that are its."""
        by_kind = np.bincount(self._kind_of[strikes], figures, self._kind_count)
        totals: Floats = np.add.reduceat(
            by_kind.take(self._kinds), self._first_kind[:-1], dtype=float
        )
        return totals


class Drafter:
    """Gains are estimated on the decisions that play comes to most. Costs are always exact."""

    def __init__(
        self, vocabulary: Vocabulary, turn: PricedTurn, conditions: Conditions, base: BaseRule
    ) -> None:
        self.base, self._turn, self._conditions = base, turn, conditions
        self._decisions = turn.decisions.ordered(turn.ranks(base))
        # The search comes back to many drafts, by adding their lines in another order.
        self._known_costs: dict[_Content, float] = {}
        self._known_lines: dict[tuple[_Content, int, bool], list[Line]] = {}
        self._patterns = self._decisions.only(turn.examples)
        self._struck = lru_cache(maxsize=64)(self._struck_by)
        self.blank = self.with_best_dice_rule(self._priced(0, (), self._decisions.every))

        chances = turn.chances(self.blank.play) + turn.chances(turn.best)
        self._sampled = self._likeliest(chances)
        self._sample = sample = self._decisions.only(self._sampled)
        nodes, self._columns = np.unique(sample.nodes, return_inverse=True)
        self._hold = conditions.hold[::2, nodes].astype(np.float64, order="C")

        # Of preferences that do the same in the sample, the first is kept.
        patterns, pattern_of = np.unique(turn.pattern_of[self._sampled], return_inverse=True)
        examples = self._patterns.only(patterns)
        effects: dict[bytes, Preference] = {}
        for preference in self._shortlist(vocabulary, chances[self._sampled]):
            if (sets := turn.struck(examples, preference)).any():
                effects.setdefault(sets.tobytes(), preference)
        self.preferences = list(effects.values())
        self._is_sweeping = np.array(list(map(vocabulary.is_sweeping, self.preferences)), bool)
        by_pattern = np.frombuffer(b"".join(effects), np.int64).reshape(len(effects), len(patterns))
        self._strikes = Strikes(by_pattern, pattern_of)

    def draft(self, dice_rule: int, lines: tuple[Line, ...]) -> Draft:
        allowed = self._decisions.every.copy()
        for line in lines:
            self._rule_out(allowed, line)
        return self._priced(dice_rule, lines, allowed)

    def extensions(
        self, draft: Draft, count: int, may_sweep: bool, below: float = math.inf
    ) -> Iterator[Draft]:
        """The draft with each of the `count` most promising lines that contradict no other.

        Those that are already known to cost `below` or more are left out.
        """
        question = (draft.dice_rule, frozenset(draft.lines)), count, may_sweep
        if question not in self._known_lines:
            lines = self._promising(draft, may_sweep)
            fitting = (line for line in lines if self._rule_out(draft.allowed.copy(), line))
            self._known_lines[question] = list(islice(fitting, count))
        for line in self._known_lines[question]:
            longer = (*draft.lines, line)
            if self._known_costs.get((draft.dice_rule, frozenset(longer)), -math.inf) < below:
                self._rule_out(allowed := draft.allowed.copy(), line)
                yield self._priced(draft.dice_rule, longer, allowed)

    def with_best_dice_rule(self, draft: Draft) -> Draft:
        """Better throws change which throws are better, so this goes on until nothing is gained."""
        decisions, on_dice = self._decisions, self._turn.on_dice
        firsts, nodes = decisions.firsts[on_dice], decisions.nodes[on_dice]
        while len(nodes):
            all_dice, one_die = (draft.play.costs[decisions.targets[firsts + n]] for n in (0, 1))
            gains = self._turn.chances(draft.play)[on_dice] * (all_dice - one_die)
            gains = _in_units(gains * (draft.allowed[on_dice] == 0b11), np.abs(gains).max() * 2**8)
            best = int(Conditions.totals(gains, self._conditions.hold[::2, nodes]).argmax())
            other = self._priced(best, draft.lines, draft.allowed)
            if not other.cost < draft.cost:
                break
            draft = other
        return draft

    def _priced(self, dice_rule: int, lines: tuple[Line, ...], allowed: Ints) -> Draft:
        decisions, on_dice = self._decisions, self._turn.on_dice
        picks = decisions.firsts + lowest_bits(allowed)
        prefers_one = self._conditions.hold[dice_rule][decisions.nodes[on_dice]]
        picks[on_dice] += prefers_one & (allowed[on_dice] == 0b11)
        play = self._turn.play(decisions.targets[picks])
        self._known_costs[dice_rule, frozenset(lines)] = play.cost
        return Draft(self, dice_rule, lines, allowed, picks, play)

    def _rule_out(self, allowed: Ints, line: Line) -> bool:
        """Apply a line, and say whether every decision still has an option."""
        where, sets = self._struck(line[0])
        holds = self._conditions.hold[line[1]][self._decisions.nodes[where]]
        allowed[where] = left = allowed[where] & ~(sets * holds)
        return bool(left.all())

    def _struck_by(self, preference: int) -> tuple[Indices, Ints]:
        """The decisions in which a preference rules options out, and those options."""
        turn = self._turn
        sets = turn.struck(self._patterns, self.preferences[preference])[turn.pattern_of]
        where = np.flatnonzero(sets)
        return where, sets[where]

    def _promising(self, draft: Draft, may_sweep: bool) -> Iterator[Line]:
        """Each preference with its best condition, by what it would gain if nothing else changed.

        No condition gains more than one that picked out just the decisions that gain. So the
        preferences are looked into in the order of that hope, and only as far as they are needed.
        """
        strikes = self._strikes
        changes, gains, clashes = self._gains(draft)
        hopes = strikes.totals(changes, np.maximum(gains, 0.0))
        hopes[self._is_sweeping] *= may_sweep
        largest = strikes.totals(changes, np.abs(gains)).max(initial=0.0)
        units = np.zeros(len(strikes.sets))
        units[changes] = _in_units(gains, largest)
        units[clashes] = -2 * _GAIN_UNITS  # No gain makes up for a contradiction.
        bounds = _in_units(hopes, largest) + len(self._sampled)  # Each gain was rounded.

        found: list[tuple[float, int, int]] = []
        hopeful = (-hopes).argsort(kind="stable")[: min((hopes > 0).sum(), _MOST_ESTIMATED)]
        for preference in hopeful.tolist():
            while found and -found[0][0] > bounds[preference]:
                yield heappop(found)[1:]
            own = strikes.of(preference)
            columns = self._columns[strikes.decisions[own]]
            by_node = np.bincount(columns, units[own], self._hold.shape[1])
            estimates = Conditions.totals(np.asarray(by_node, np.float64), self._hold)
            if (best := estimates.max()) > 0:
                heappush(found, (-best, preference, int(estimates.argmax())))
        yield from (one[1:] for one in sorted(found))

    def _gains(self, draft: Draft) -> tuple[Indices, Floats, Indices]:
        """The strikes that change a pick, what each gains, and those of them that leave no option.

        A gain is the chance of the decision, times the fall in cost there.
        """
        sample, sampled, strikes = self._sample, self._sampled, self._strikes
        places = draft.picks[sampled] - self._decisions.firsts[sampled]
        changes = np.flatnonzero(strikes.sets & (np.int64(1) << places)[strikes.decisions])
        where = strikes.decisions[changes]
        left = draft.allowed[sampled][where] & ~strikes.sets[changes]
        costs = draft.play.costs[sample.targets]
        falls = (
            costs[sample.firsts + places][where] - costs[sample.firsts[where] + lowest_bits(left)]
        )
        gains = self._turn.chances(draft.play)[sampled][where] * falls * (left != 0)
        return changes, gains, changes[left == 0]

    def _likeliest(self, chances: Floats) -> Indices:
        decisions = self._decisions
        nodes = (-np.bincount(decisions.nodes, chances)).argsort(kind="stable")
        options = np.bincount(decisions.nodes, decisions.counts)[nodes].cumsum()
        count = min(
            max(options.searchsorted(_MOST_SAMPLED_OPTIONS, "right"), 1), _MOST_SAMPLED_NODES
        )
        return np.flatnonzero(np.isin(decisions.nodes, nodes[:count]))

    def _shortlist(self, vocabulary: Vocabulary, chances: Floats) -> list[Preference]:
        """The preferences that bear on the base rule's worst choices, the most general first."""
        sample, numbers = self._sample, list(vocabulary.moves.values())
        costs, firsts = self._turn.best.costs[sample.targets], sample.firsts[sample.owners]
        pairs: dict[tuple[Scope, Numbers, Numbers], float] = defaultdict(float)
        scopes: dict[Scope, float] = defaultdict(float)
        # An exception can bring the base rule's second choice into play, so that is judged too.
        for place, weight in (0, 1.0), (1, 0.25):
            regrets = weight * chances[sample.owners] * (costs[firsts + place] - costs)
            options = np.flatnonzero((regrets > 0) & (sample.choices < len(numbers)))
            for roll, better, worse, regret in zip(
                sample.rolls[sample.owners[options]].tolist(),
                sample.choices[options].tolist(),
                sample.choices[firsts[options] + place].tolist(),
                regrets[options].tolist(),
                strict=True,
            ):
                scope = vocabulary.scopes[vocabulary.rolls[roll]]
                scopes[scope] += regret
                if numbers[better] != numbers[worse]:
                    for within in vocabulary.scopes_for(scope):
                        pairs[within, numbers[better], numbers[worse]] += regret
        listed = [*vocabulary.dice_preferences(), *vocabulary.about_tiles(vocabulary.any_roll)]
        for pair in sorted(pairs, key=lambda pair: -pairs[pair])[:_MOST_PAIRS]:
            listed += vocabulary.about_moves(*pair)
        for scope in sorted(scopes, key=lambda scope: -scopes[scope])[:_MOST_SCOPES]:
            listed += vocabulary.about_tiles(scope)
        return list(dict.fromkeys(listed))


def _in_units(gains: Floats, largest: float) -> Floats:
    """Whole numbers, which add up exactly in whatever order a processor takes them."""
    return np.rint(gains / (largest or 1.0) * _GAIN_UNITS)
