"""The search for a sheet: a beam of drafts that grow a line at a time, and trade old lines for new.

A line about every roll gains much at first, but contradicts many that would gain more together. So
a second, narrow beam does without such lines, and hands its best draft to the first at each length.

The drafts of each length don't depend on the length asked for, so more lines never lose more.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..._base.blocks import Progress
from ..._rules.dice import total_of
from ..._rules.table import Table
from ..._solver.goals import Goal
from ..._solver.ranking import tie_bound
from .decisions import PricedTurn
from .drafts import Conditions, Draft, Drafter
from .vocabulary import BaseRule, Condition, Criterion, Preference, Vocabulary

_WIDEST_BEAM, _MOST_TRADES = 2, 10
_TRIED, _TRIED_IN_TRADE = 4, 2
"""How many of the most promising lines are priced, for a longer draft and for a trade."""
_BEAM_WORK, _ORDER_WORK = 40_000, 20_000_000
"""Budgets, counted in options rather than seconds so that every machine finds the same sheet."""
_WORK_PER_MOVE, _WORK_PER_ORDER = 100, 20_000


class FoundSheet(NamedTuple):
    base: BaseRule
    dice_text: str
    dice_rule: Condition
    exceptions: list[tuple[Preference, Condition]]
    costs: list[float]
    """Of the best sheet of each length, from no exceptions up to this one."""
    exact_odds: Callable[[], dict[int, Fraction]]
    """Finds this sheet's chance of each final score."""


def search(table: Table, goal: Goal, lines: int, progress: Progress | None) -> FoundSheet:
    def report(done: int) -> None:
        if progress:
            progress(done, lines + 2)

    report(0)
    vocabulary = Vocabulary(table)
    turn = PricedTurn(vocabulary, goal)
    conditions = Conditions(vocabulary, turn.states)
    width = min(max(_BEAM_WORK // max(len(turn.decisions.choices), 1), 1), _WIDEST_BEAM)
    bases = _best_bases(vocabulary, turn)[: width + 1]
    report(1)
    beam = _best([Drafter(vocabulary, turn, conditions, base).blank for base in bases], len(bases))
    narrow, costs = beam, [beam[0].cost]
    for length in range(1, lines + 1):
        if not _is_better(turn.best.cost, beam[0].cost):
            break
        report(1 + length)
        narrow = _grown(narrow, [], width, may_sweep=False)
        beam = _grown(beam, narrow[:1], width, may_sweep=True)
        costs.append(beam[0].cost)
    costs += costs[-1:] * (lines + 1 - len(costs))
    report(lines + 2)

    best = beam[0]
    dice_rule = conditions.all[best.dice_rule]
    exceptions = [(best.drafter.preferences[p], conditions.all[c]) for p, c in best.lines]
    exceptions.sort(key=lambda pair: _place_on_page(pair[0]))
    dice_text, odds = vocabulary.dice_rule(dice_rule), partial(turn.exact_odds, best.play)
    return FoundSheet(best.drafter.base, dice_text, dice_rule, exceptions, costs, odds)


def _place_on_page(preference: Preference) -> tuple[bool, int, str]:
    """Dice first, then what holds for any roll, then roll by roll."""
    totals = set(map(total_of, preference.rolls))
    return len(totals) == 1 and totals != {0}, max(totals), preference.text


def _is_better(cost: float, other: float) -> bool:
    return bool(tie_bound(cost) < other)


def _best(drafts: Iterable[Draft], count: int) -> list[Draft]:
    """Of drafts that cost the same, only the shortest is kept."""
    kept: list[Draft] = []
    for draft in sorted(drafts, key=lambda draft: draft.cost):
        if not kept or _is_better(kept[-1].cost, draft.cost):
            kept.append(draft)
        elif len(draft.lines) < len(kept[-1].lines):
            kept[-1] = draft
    return kept[:count]


def _grown(beam: list[Draft], others: list[Draft], width: int, may_sweep: bool) -> list[Draft]:
    """The best drafts of up to one more line, as the `others` already are."""
    longer = [more for one in beam for more in one.drafter.extensions(one, _TRIED, may_sweep)]
    improved = [_improved(draft, may_sweep) for draft in [*_best(longer, width), *others]]
    return _best([*beam, *improved], width)


def _improved(draft: Draft, may_sweep: bool) -> Draft:
    """Trade each of the oldest lines for the best there is now, and then the rule for the dice."""
    drafter = draft.drafter
    for _ in range(min(len(draft.lines) - 1, _MOST_TRADES)):
        oldest, *others = draft.lines
        shorter = drafter.draft(draft.dice_rule, tuple(others))
        draft = draft._replace(lines=(*others, oldest))
        for other in drafter.extensions(shorter, _TRIED_IN_TRADE, may_sweep, below=draft.cost):
            if _is_better(other.cost, draft.cost):
                draft = other
        if not _is_better(draft.cost, shorter.cost):
            draft = shorter
    return drafter.with_best_dice_rule(draft)


def _best_bases(vocabulary: Vocabulary, turn: PricedTurn) -> list[BaseRule]:
    """Base rules that play differently, the best first, judged with the best play's dice."""
    decisions, patterns = turn.decisions, turn.decisions.only(turn.examples)
    best_picks = decisions.lowest(turn.best.costs[decisions.targets])
    # With the choices in one order, a pattern's pick is at the same place in all its decisions.
    by_choice = np.arange(len(vocabulary.moves) + 2, dtype=np.int64)
    in_order, patterns = decisions.ordered(by_choice), patterns.ordered(by_choice)

    def cost_of(base: BaseRule) -> float:
        places = patterns.lowest(turn.ranks(base)[patterns.choices]) - patterns.firsts
        targets = in_order.targets[in_order.firsts + places[turn.pattern_of]]
        targets[turn.on_dice] = decisions.targets[best_picks[turn.on_dice]]
        return turn.play(targets).cost

    def with_best_order(aim: Criterion, tries: int) -> BaseRule:
        """From the highest first, shift one number at a time, the shortest shifts first."""
        order = vocabulary.numbers[::-1]
        cost, is_improving = cost_of(vocabulary.base(aim, order)), True
        shifts = sorted(permutations(range(len(order)), 2), key=lambda s: abs(s[0] - s[1]))
        shifts = [(old, new) for old, new in shifts if new != old - 1]  # The same as its reverse.
        while is_improving:
            is_improving = False
            for old, new in shifts[:tries]:
                other, tries = order.copy(), tries - 1
                other.insert(new, other.pop(old))
                if _is_better(other_cost := cost_of(vocabulary.base(aim, other)), cost):
                    order, cost, is_improving = other, other_cost, True
        return vocabulary.base(aim, order)

    costs = {base: cost_of(base) for base in vocabulary.plain_bases()}
    aims = sorted(
        vocabulary.aims(), key=lambda aim: cost_of(vocabulary.base(aim, vocabulary.numbers[::-1]))
    )
    work = len(decisions.choices) + _WORK_PER_MOVE * len(vocabulary.moves) + _WORK_PER_ORDER
    for aim in aims[:2]:
        base = with_best_order(aim, _ORDER_WORK // work // 2)
        costs[base] = cost_of(base)
    bases: dict[float, BaseRule] = {}
    for base, cost in costs.items():
        bases.setdefault(cost, base)
    return [bases[cost] for cost in sorted(bases)]
