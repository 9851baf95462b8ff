"""Sheets in the making, on one base rule: their exact costs, and the lines worth trying next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._solver.arrays import Floats, Ints
from ..._solver.moves.masks import sums_of
from .decisions import Indices, Play, PricedTurn, lowest_bits
from .vocabulary import BaseRule, Condition, Numbers, Preference, Scope, Vocabulary

_MOST_SAMPLED_NODES, _MOST_SAMPLED_OPTIONS = 1_500, 40_000
_MOST_SCOPES, _MOST_PAIRS = 16, 160
_MOST_ESTIMATED = 192
_GAIN_UNITS = 2.0**32

Line = tuple[int, int]
"""An exception: its places among the preferences and the conditions."""


class Conditions:
    """Every condition, and whether it holds at each node. Each is followed by its opposite."""

    def __init__(self, vocabulary: Vocabulary, states: Ints) -> None:
        self.all: list[Condition] = list(vocabulary.conditions())
        sums = {weights: sums_of(weights, states) for weights in {c.weights for c in self.all}}
        self.hold = np.array([(sums[c.weights] >= c.bound) == c.at_least for c in self.all])

    @staticmethod
    def totals(gains: Floats, holds: Floats) -> Floats:
        """For each row of gains by node, its total under each condition, given every second one.

        The product is not left to BLAS, whose threads make a busy machine many times slower.
        """
        sums = np.einsum("gn,cn->gc", gains, holds)
        return np.stack([sums, gains.sum(axis=1)[:, None] - sums], axis=2).reshape(len(gains), -1)


class Draft(NamedTuple):
    drafter: Drafter
    dice_rule: int
    """The condition for rolling one die."""
    lines: tuple[Line, ...]
    allowed: Ints
    """For each decision, the options that no exception rules out."""
    picks: Indices
    """For each decision, the option that is taken."""
    play: Play

    @property
    def cost(self) -> float:
        return self.play.cost


class Drafter:
    """Gains are estimated on the decisions that play comes to most. Costs are always exact."""

    def __init__(
        self, vocabulary: Vocabulary, turn: PricedTurn, conditions: Conditions, base: BaseRule
    ) -> None:
        self.base, self._turn, self._conditions = base, turn, conditions
        self._decisions = turn.decisions.ordered(turn.ranks(base))
        self._struck = lru_cache(maxsize=64)(self._struck_by)
        self.blank = self.with_best_dice_rule(self._priced(0, (), self._decisions.every))

        chances = turn.chances(self.blank.play) + turn.chances(turn.best)
        self._sampled = self._likeliest(chances)
        self._sample = sample = self._decisions.only(self._sampled)
        nodes, self._columns = np.unique(sample.nodes, return_inverse=True)
        self._hold = conditions.hold[::2, nodes].astype(np.float64, order="C")

        self.preferences: list[Preference] = []
        strikes: dict[bytes, tuple[Indices, Ints]] = {b"": (self._sampled[:0], sample.every[:0])}
        for preference in self._shortlist(vocabulary, chances[self._sampled]):
            where, sets = turn.struck(sample, preference)
            if (effect := where.tobytes() + sets.tobytes()) not in strikes:
                strikes[effect] = where, sets
                self.preferences.append(preference)
        self._is_sweeping = np.array(
            [vocabulary.is_sweeping(one) for one in self.preferences], bool
        )
        wheres, all_sets = zip(*strikes.values(), strict=True)
        self._strikers = np.arange(-1, len(self.preferences)).repeat(list(map(len, wheres)))
        self._where, self._sets = np.concatenate(wheres), np.concatenate(all_sets)

    def draft(self, dice_rule: int, lines: tuple[Line, ...]) -> Draft:
        allowed = self._decisions.every.copy()
        for line in lines:
            self._rule_out(allowed, line)
        return self._priced(dice_rule, lines, allowed)

    def extensions(self, draft: Draft, count: int, may_sweep: bool) -> Iterator[Draft]:
        """The draft with each of the `count` most promising lines that contradict no other."""
        for line in self._promising(draft, may_sweep):
            allowed = draft.allowed.copy()
            if self._rule_out(allowed, line):
                yield self._priced(draft.dice_rule, (*draft.lines, line), allowed)
                if not (count := count - 1):
                    return

    def with_best_dice_rule(self, draft: Draft) -> Draft:
        """Better throws change which throws are better, so this goes on until nothing is gained."""
        decisions, on_dice = self._decisions, self._turn.on_dice
        firsts, nodes = decisions.firsts[on_dice], decisions.nodes[on_dice]
        while len(nodes):
            all_dice, one_die = (draft.play.costs[decisions.targets[firsts + n]] for n in (0, 1))
            gains = self._turn.chances(draft.play)[on_dice] * (all_dice - one_die)
            gains = _in_units(gains * (draft.allowed[on_dice] == 0b11), np.abs(gains).max() * 2**8)
            best = int(Conditions.totals(gains[None], self._conditions.hold[::2, nodes]).argmax())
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
        return Draft(self, dice_rule, lines, allowed, picks, play)

    def _rule_out(self, allowed: Ints, line: Line) -> bool:
        """Apply a line, and say whether every decision still has an option."""
        where, sets = self._struck(line[0])
        holds = self._conditions.hold[line[1]][self._decisions.nodes[where]]
        allowed[where] = left = allowed[where] & ~(sets * holds)
        return bool(left.all())

    def _struck_by(self, preference: int) -> tuple[Indices, Ints]:
        return self._turn.struck(self._decisions, self.preferences[preference])

    def _promising(self, draft: Draft, may_sweep: bool) -> list[Line]:
        """Each preference with its best condition, by what it would gain if nothing else changed.

        That is the chance of each decision that it changes, times the fall in cost there.
        """
        sample, sampled = self._sample, self._sampled
        places = draft.picks[sampled] - self._decisions.firsts[sampled]
        changes = np.flatnonzero(self._sets & (np.int64(1) << places)[self._where])
        where, strikers = self._where[changes], self._strikers[changes]
        left = draft.allowed[sampled][where] & ~self._sets[changes]
        costs = draft.play.costs[sample.targets]
        falls = (
            costs[sample.firsts + places][where] - costs[sample.firsts[where] + lowest_bits(left)]
        )
        gains = self._turn.chances(draft.play)[sampled][where] * falls * (left != 0)

        hopes = np.bincount(strikers, np.maximum(gains, 0.0), len(self.preferences))
        hopes[self._is_sweeping] *= may_sweep
        hopeful = np.sort(
            (-hopes).argsort(kind="stable")[: min((hopes > 0).sum(), _MOST_ESTIMATED)]
        )
        if not len(hopeful):
            return []
        gains = _in_units(gains, np.bincount(strikers, np.abs(gains)).max())
        gains[left == 0] = -2 * _GAIN_UNITS  # No gain makes up for a contradiction.
        rows = np.full(len(hopes), len(hopeful))
        rows[hopeful] = np.arange(len(hopeful))
        width = self._hold.shape[1]
        cells = rows[strikers] * width + self._columns[where]
        by_node = np.bincount(cells, gains, (len(hopeful) + 1) * width).reshape(-1, width)
        estimates = Conditions.totals(np.asarray(by_node[:-1], np.float64), self._hold)
        best, conditions = estimates.max(axis=1), estimates.argmax(axis=1)
        order = (-best).argsort(kind="stable")[: (best > 0).sum()]
        return list(zip(hopeful[order].tolist(), conditions[order].tolist(), strict=True))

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
